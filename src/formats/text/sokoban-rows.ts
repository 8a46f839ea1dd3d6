import { GridotError, type Problem } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { quote } from "../../base/wording.ts";
import type { TextSpan } from "./heading.ts";
import { characterKinds, expandRepeats, type Notation } from "./repeats.ts";
import { type Row, SIDE_LIMIT, type Source, throwProblems } from "./source.ts";

const TOO_LARGE = `this board is past ${SIDE_LIMIT}`;
const SPELLINGS: Record<string, string> = { p: "@", P: "+", b: "$", B: "*", "-": " ", _: " ", "\u00a0": " " };

const ROWS: Notation = {
  kinds: characterKinds(`#@+$*. |${Object.keys(SPELLINGS).join("")}`),
  limit: (LIMITS.boardSide + 1) * LIMITS.boardSide,
  tooLong: TOO_LARGE,
  unknown: (character) =>
    character === "\t"
      ? "a tab in a row has no certain width; use spaces"
      : `${quote(character)} is not a Sokoban glyph; use # @ + $ * . or a space`,
};

/** Turns the lines of a Sokoban board, in any spelling, into rows of `#@+$*.` and spaces. */
export function readSokobanRows(source: Source, lines: readonly TextSpan[]): Row[] {
  const rows: Row[] = [];
  const problems: Problem[] = [];
  for (const { text, start, end } of lines) {
    let offsets: Int32Array;
    try {
      offsets = expandRepeats(text, ROWS, (message, offset) => source.error(message, start + offset));
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      if (problems.push(...error.problems) >= LIMITS.problems) break;
      continue;
    }
    // A "|" at the end of a line adds no row.
    for (let from = 0; from === 0 || from < offsets.length; ) {
      let glyphs = "";
      let to = from;
      for (; to < offsets.length && text[offsets[to]] !== "|"; to++) {
        if (to - from === LIMITS.boardSide) throw source.error(TOO_LARGE, start + offsets[to]);
        glyphs += SPELLINGS[text[offsets[to]]] ?? text[offsets[to]];
      }
      const skipped = from === 0 ? 0 : offsets[from];
      rows.push({
        glyphs,
        offsets: offsets.subarray(from, to).map((offset) => offset - skipped),
        start: start + skipped,
        end: to < offsets.length - 1 ? start + offsets[to] : end,
      });
      if (rows.length > LIMITS.boardSide) throw source.error(TOO_LARGE, start + skipped);
      from = to + 1;
    }
  }
  throwProblems(problems);
  return rows;
}

/** Whether the player, were the boxes gone, could walk to the first or the last row. */
export function isOpenAt(map: readonly string[], side: "top" | "bottom"): boolean {
  const width = map[0].length;
  const cells = [...map.join("")];
  const edge = side === "top" ? 0 : map.length - 1;
  const reached = [cells.findIndex((glyph) => glyph === "@" || glyph === "+")];
  for (const cell of reached) {
    if ((cells[cell] ?? "#") === "#") continue;
    if (Math.floor(cell / width) === edge) return true;
    cells[cell] = "#";
    reached.push(cell - width, cell + width);
    if (cell % width > 0) reached.push(cell - 1);
    if (cell % width < width - 1) reached.push(cell + 1);
  }
  return false;
}

/** Plays `l r u d` moves. Gives them with pushes in capitals, as files have them, and whether they win. */
export function playMoves(map: readonly string[], moves: string): { spelled: string; wins: boolean } {
  const cells = map.map((row) => `${row}#`).join("");
  const width = map[0].length + 1;
  const steps: Record<string, number> = { l: -1, r: 1, u: -width, d: width };
  const boxes = [...cells].map((glyph) => glyph === "$" || glyph === "*");
  const isFree = (cell: number) => (cells[cell] ?? "#") !== "#" && !boxes[cell];
  const letters = new TextEncoder().encode(moves);
  let player = cells.search(/[@+]/);
  for (let turn = 0; turn < moves.length; turn++) {
    const step = steps[moves[turn]];
    const next = player + step;
    if (boxes[next] && isFree(next + step)) {
      [boxes[next], boxes[next + step]] = [false, true];
      letters[turn] = moves[turn].toUpperCase().charCodeAt(0);
    }
    if (isFree(next)) player = next;
  }
  const wins = boxes.every((box, cell) => !box || ".*+".includes(cells[cell]));
  return { spelled: new TextDecoder().decode(letters), wins };
}
