import type { Place } from "../base/errors.ts";

/** The formats that hold only a level's rows. A shipped scene that `opens` one gives it its rules. */
export type TextFormat = "board" | "xsb" | "slc" | "lay";

/** What a level file can say. */
export interface LevelData {
  version: 1;
  /** The scene whose level it is. A text format does not say. */
  extends?: string;
  title?: string;
  author?: string;
  /** Free text, lines joined by "\n". */
  notes?: string;
  /** Rows of equal length, in the glyphs of the extended scene's legend. */
  map: string[];
  target?: string[];
  /** Moves that win, in the `--moves` notation. */
  solution?: string;
  /** Moves of an unfinished game. */
  progress?: string;
}

export interface ReadLevel {
  data: LevelData;
  format: TextFormat;
  /** The place in the file of a path into `data`. `["map", y, x]` is one glyph. */
  locate(path: readonly (string | number)[]): Place;
}
