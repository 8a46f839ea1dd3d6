import { GridotError } from "../base/errors.ts";
import { readBoard } from "./board/board.ts";
import { detectFormat } from "./detect.ts";
import { readLay } from "./lay/lay.ts";
import type { ReadLevel } from "./level.ts";
import { readSlc } from "./slc/slc.ts";
import { type ParsedLevel, Source } from "./text/source.ts";
import { readXsb } from "./xsb/xsb.ts";

export { detectFormat, type Format } from "./detect.ts";

/** A reader for each level of a file that is not JSON. A level's own mistakes are thrown when it is read. */
export function readLevels(text: string, file: string): (() => ReadLevel)[] {
  return parseLevels(new Source(text, file));
}

/** As `readLevels`, with where each part of a level stands. */
export function parseLevels(source: Source): (() => ParsedLevel)[] {
  switch (detectFormat(source.text)) {
    case "board":
      return [() => readBoard(source)];
    case "lay":
      return [() => readLay(source)];
    case "xsb":
      return readXsb(source);
    case "slc":
      return readSlc(source);
    case "json":
      throw source.error("this is a JSON scene, not a board, XSB, SLC or .lay file", source.start);
    case "puzzlescript":
      throw source.error("this is a whole PuzzleScript game, not a board, XSB, SLC or .lay file", source.start);
    case "tiled":
      throw source.error("this is a Tiled map, which only Tiled can change", source.start);
    default:
      throw new GridotError(whyUnknown(source.text), { file: source.file, line: 1 });
  }
}

function whyUnknown(text: string): string {
  if (text.trim() === "") return "the file is empty";
  if (text.includes("\0")) return "this is not UTF-8 text; if it is a level, save it again as UTF-8";
  return 'this is no level: expected a JSON scene, a PuzzleScript game, a Tiled map, a board file (which begins with its size, such as "7 3"), a Sokoban file (XSB, SOK, SLC) or a .lay maze';
}
