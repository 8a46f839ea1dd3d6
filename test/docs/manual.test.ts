import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { follow, linkedProject, shell } from "./follow.ts";

// With all tests, it is followed on the installed package instead.
test.skipIf(import.meta.env.MODE === "all")("the tutorial works as written", () => {
  const folder = linkedProject();
  shell("npx gridot init .", folder);
  follow("docs/making/tutorial.md", folder);
  expect(readFileSync(join(folder, "coins.html"), "utf8")).toContain("After you");
});

test.each([
  "README.md",
  "docs/reference/scenes.md",
  "docs/reference/api.md",
  "docs/reference/await.md",
  "docs/reference/rules.md",
  "docs/making/animation.md",
  "docs/making/godot.md",
  "docs/making/interface.md",
  "docs/making/players.md",
  "docs/making/solver.md",
  "docs/reference/command-line.md",
])("the examples of %s work", (page) => {
  expect(readFileSync(page, "utf8")).toContain("```console");
  follow(page, linkedProject());
});

const PAGES = readdirSync("docs", { recursive: true }).flatMap((file) => (file.endsWith(".md") ? `docs/${file}` : []));

test("every link leads somewhere, and the README lists every page", () => {
  for (const page of ["README.md", ...PAGES])
    for (const [, target] of readFileSync(page, "utf8").matchAll(/\]\((?!http|#)([^)#]+)/g))
      expect(existsSync(join(dirname(page), target)), `${page} links to ${target}`).toBe(true);
  for (const page of PAGES) expect(readFileSync("README.md", "utf8")).toContain(`(${page})`);
});
