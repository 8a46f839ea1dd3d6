import type { SceneData } from "../scene/schema.ts";

export const LANGUAGES = ["en", "pl"] as const;
export type Language = (typeof LANGUAGES)[number];

/** The language for a locale such as "pl_PL.UTF-8" or "pl-PL". */
export function languageOf(locale: string): Language {
  const code = locale.toLowerCase().split(/[^a-z]/)[0];
  return LANGUAGES.find((language) => language === code) ?? "en";
}

const HOLE = /\{(\d+)\}/;

/** What stands in the holes of `key` in `text`, by their numbers, if the rest is alike. */
function fillings(key: string, text: string): Record<string, string> | undefined {
  const [start, ...rest] = key.split(HOLE);
  const found: Record<string, string> = {};
  if (rest.length === 0 || !text.startsWith(start)) return undefined;
  for (let at = start.length; rest.length > 0; ) {
    const [hole, after] = rest.splice(0, 2);
    const end = rest.length > 0 ? text.indexOf(after, at + 1) : text.length - after.length;
    if (end <= at || !text.startsWith(after, end)) return undefined;
    found[hole] = text.slice(at, end);
    at = end + after.length;
  }
  return found;
}

/**
 * One of a scene's own texts in `language`, or as it stands if the scene has no translation.
 * A key may have holes, as in "{0} attacks {1}"; what fills them is translated too.
 */
export function translate({ translations }: Pick<SceneData, "translations">, language: string, text: string): string {
  const table = translations?.[language] ?? {};
  const exact = (text: string): string => (typeof table[text] === "string" ? table[text] : text);
  if (Object.hasOwn(table, text)) return exact(text);
  for (const key of Object.keys(table)) {
    const found = fillings(key, text);
    if (found) return exact(key).replace(new RegExp(HOLE, "g"), (_, hole) => exact(found[hole] ?? ""));
  }
  return text;
}

/** The printed lines that a screen shows beside a board: those that the scene's `logOnly` does not name. */
export const besideBoard = ({ logOnly = [] }: SceneData, lines: readonly string[]): string[] =>
  lines.filter((line) => !logOnly.some((key) => key === line || fillings(key, line)));
