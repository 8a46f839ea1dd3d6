// How the formats other than JSON list their levels.

import { GridotError } from "../../base/errors.ts";
import { detectFormat, parseLevels } from "../../formats/read.ts";
import { readBack, sameRows } from "../../formats/read-back.ts";
import { rewriteLevel, whyNot } from "../../formats/replace-level.ts";
import { Source, type Span } from "../../formats/text/source.ts";
import { oneLine, spellRows, xmlText } from "../../formats/text/spelling.ts";
import { PUZZLESCRIPT } from "./puzzlescript.ts";

/** A level or a message. A level that cannot be read has no map. */
export interface Listed {
  readonly title?: string;
  readonly map?: string[];
  readonly target?: string[];
  readonly solution?: string | readonly string[];
  readonly message?: string;
}

export interface ListFormat {
  /** What it can hold besides one level's rows. Without `inputLines`, a solution must be moves. */
  readonly holds: readonly ("levels" | "message" | "title" | "solution" | "inputLines")[];
  /** Between two levels. */
  readonly lineBreaks: number;
  /** `span` is all the text of one, where that is known. */
  entries(text: string, file: string): { item: Listed; span?: Span }[];
  rewrite(text: string, file: string, index: number, item: Listed): string;
  /** Ways to write a new entry, each as its lines. */
  spell(item: Listed): string[][];
}

const ONE_LEVEL: ListFormat = {
  holds: ["title"],
  lineBreaks: 2,
  entries: (text, file) =>
    parseLevels(new Source(text, file)).map((read) => {
      try {
        const { data, layout } = read();
        const { title, map, target, solution } = data;
        return { item: { title, map, target, solution }, span: layout.whole };
      } catch (error) {
        if (error instanceof GridotError) return { item: {} };
        throw error;
      }
    }),
  rewrite: (text, file, index, { map = [], target, title = "", solution = "" }) =>
    rewriteLevel(text, file, index, { map, target, title, solution: String(solution) }),
  spell() {
    throw new GridotError("this file holds one level only");
  },
};

const XSB: ListFormat = {
  ...ONE_LEVEL,
  holds: ["levels", "title", "solution"],
  spell({ map = [], title, solution }) {
    const rows = spellRows(map, "xsb", "this level");
    if (!sameRows(readBack(rows.join("\n"))[0]?.(), { map }))
      throw new GridotError(`an XSB file cannot hold this level${whyNot(map, "xsb")}`);
    const heading = oneLine(title) ? [`Title: ${oneLine(title)}`] : [];
    const moves = solution ? ["Solution:", String(solution)] : [];
    return [
      [...rows, ...heading, ...moves],
      [...heading, ...rows, ...moves],
    ];
  },
};

const SLC: ListFormat = {
  ...ONE_LEVEL,
  holds: ["levels", "title"],
  lineBreaks: 1,
  spell({ map = [], title }) {
    const rows = spellRows(map, "slc", "this level").map((row) => `  <L>${row}</L>`);
    return [
      [`<Level Id="${xmlText(oneLine(title))}" Width="${map[0].length}" Height="${map.length}">`, ...rows, "</Level>"],
    ];
  },
};

const FORMATS: Record<string, ListFormat> = {
  xsb: XSB,
  slc: SLC,
  puzzlescript: PUZZLESCRIPT,
  lay: { ...ONE_LEVEL, holds: [] },
};

/** `holds` is undefined for JSON, which holds anything. */
export const canHoldSolution = (holds: ListFormat["holds"] | undefined, solution: Listed["solution"]): boolean =>
  !holds || holds.includes(typeof solution === "string" ? "solution" : "inputLines");

export const listFormatOf = (text: string): ListFormat => FORMATS[detectFormat(text) ?? ""] ?? ONE_LEVEL;
