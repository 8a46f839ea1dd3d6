import type { Place } from "../base/errors.ts";

/** What a level file can say: a scene that extends a shipped one. */
export interface LevelData {
  version: 1;
  extends: string;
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
  /** The place in the file of a path into `data`. `["map", y, x]` is one glyph. */
  locate(path: readonly (string | number)[]): Place;
}
