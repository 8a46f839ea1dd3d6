import { readFileSync } from "node:fs";

/**
 * The fenced blocks of a page, in order. `page` is a path from the project's root, such as "docs/making/bots.md".
 * A fence may name a file after its language (```ts test/first.test.ts), which becomes `name`.
 */
export function examples(page: string, language?: string) {
  const text = readFileSync(new URL(`../../${page}`, import.meta.url), "utf8");
  const blocks = [...text.matchAll(/^```(\S*) *(.*)\n([\s\S]*?)^```$/gm)]
    .map(([, language, name, code]) => ({ language, name, code }))
    .filter((block) => language === undefined || block.language === language);
  if (blocks.length === 0) throw new Error(`${page} has no ${language ?? "fenced"} block`);
  return blocks;
}
