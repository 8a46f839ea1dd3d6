import { LIMITS } from "../base/limits.ts";
import { SEPARATOR, STONES_ROW, sizeOn } from "./board/board.ts";
import { LAY_ROW } from "./lay/lay.ts";
import { isPuzzleScript } from "./puzzlescript/detect.ts";
import { Source } from "./text/source.ts";
import { tiledKind } from "./tiled/detect.ts";
import { isRow } from "./xsb/boards.ts";

export type Format = "json" | "board" | "xsb" | "slc" | "lay" | "puzzlescript" | "tiled";

/** Enough for the largest board file with a long heading. */
const SAMPLED_LINES = 5 * LIMITS.boardSide;
const SAMPLED_LENGTH = 4 * LIMITS.boardSide;

/** Tells a file's format from its content. A broken file gets the format it was meant to have. */
export function detectFormat(text: string): Format | undefined {
  if (tiledKind(text)) return "tiled";
  const opening = text.trimStart().slice(0, SAMPLED_LENGTH);
  if (/^(?:\{\s*(?:["'/}]|\w+\s*:|$)|\[\s*[{["\]]|"\w+"\s*:)/.test(afterComments(text))) return "json";
  if (/^<(?:\?xml|!--|!doctype|sokobanlevels|levelcollection|level\s+\w+\s*=|level>\s*<)/i.test(opening)) return "slc";
  if (isPuzzleScript(text)) return "puzzlescript";
  const format = detectGrid(new Source(text, ""));
  if (format) return format;
  if (/^(?:[{[]|\/[/*])|"(?:version|extends)"\s*:/.test(opening)) return "json";
  if (/<(?:sokobanlevels|l>)/i.test(opening)) return "slc";
  return /^[ \t]*###/m.test(text) ? "xsb" : undefined;
}

function afterComments(text: string): string {
  let rest = text.trimStart();
  for (let count = 0; count < SAMPLED_LINES && /^\/[/*]/.test(rest); count++) {
    const end = rest[1] === "/" ? rest.search(/[\r\n]/) : rest.indexOf("*/", 2) + 1;
    if (end <= 0) return "";
    rest = rest.slice(end + 1).trimStart();
  }
  return rest.slice(0, SAMPLED_LENGTH);
}

/** The three formats of plain rows share glyphs, so each is known by what the others lack. */
function detectGrid(source: Source): Format | undefined {
  const seen = { size: false, wall: false, sokoban: false, player: false, hero: false, separator: false, layRows: 0 };
  let separatorDue = -1;
  let count = 0;
  for (const line of source.lines()) {
    if (++count > SAMPLED_LINES) break;
    const text = line.text.slice(0, SAMPLED_LENGTH);
    const size = seen.size || seen.player ? undefined : sizeOn({ ...line, text });
    if (size) [seen.size, separatorDue] = [true, count + size.height + 1];
    if (SEPARATOR.test(text)) {
      if (count === separatorDue) return "board";
      seen.separator = true;
    }
    if (seen.size || !isRow(text)) seen.hero ||= STONES_ROW.test(text) && text.includes("*") && /[A-Z.]/.test(text);
    if (isRow(text)) {
      const wall = text.includes("#");
      seen.wall ||= wall;
      seen.player ||= wall && /[@+pP]/.test(text);
      seen.sokoban ||= (wall && /[@+$]/.test(text)) || (text.includes("$") && /[@+.]/.test(text));
    } else {
      seen.sokoban ||= !seen.size && /^\s*#/.test(text) && text.includes("$") && /[@+.]/.test(text);
    }
    if (LAY_ROW.test(text)) seen.layRows += /[P.]/i.test(text) ? 2 : 1;
    if (seen.sokoban && count >= separatorDue) return "xsb";
  }
  if (seen.sokoban) return "xsb";
  if (seen.layRows >= 2 && !seen.wall && !(seen.size && (seen.hero || seen.separator))) return "lay";
  if (seen.size) return seen.player && !seen.hero && !seen.separator ? "xsb" : "board";
  if (seen.hero || (seen.separator && seen.wall && !seen.player)) return "board";
  return seen.wall ? "xsb" : undefined;
}
