// A mismatch in plain words.

import { capitalized } from "../../../base/wording.ts";
import { MOVE_BITS, MOVE_MASK } from "../compile/facts.ts";
import { movesOf } from "../language/expand.ts";
import type { Term } from "../language/parse.ts";
import { MOVES } from "../language/words.ts";
import type { Bitboard } from "../run/bitboard.ts";
import type { Mismatch, NearestMatch } from "./nearest-match.ts";

const listed = (words: readonly string[], joiner: string): string =>
  words.length > 1 ? `${words.slice(0, -1).join(", ")} ${joiner} ${words.at(-1)}` : words.join();

export const termText = ({ prefix, name }: Term): string => `${prefix} ${name.text}`.trim();

export const cellText = (bitboard: Bitboard, cell: number): string => `(${bitboard.xOf(cell)}, ${bitboard.yOf(cell)})`;

function movementText(moves: readonly string[]): string {
  if (moves.length === 1 && moves[0] === "stationary") return "standing still";
  if (moves.length === 1 && moves[0] === "action") return "marked by the action key";
  return moves.includes("action") ? "moving" : `moving ${listed(moves, "or")}`;
}

/** Reads the bitboard, so call it while that is as it was for `match`. `kinds` are the tiles' names by number, from 1. */
export function describeMismatch(bitboard: Bitboard, kinds: readonly string[], match: NearestMatch): string {
  const { kind, cell, term, state } = match.mismatch as Mismatch;
  const place = cellText(bitboard, cell);
  const nameOf = (tile: number): string | undefined => kinds[(tile >> MOVE_BITS) - 1];
  const lead = match.otherPattern === undefined ? "" : `pattern ${match.otherPattern + 1} matches nowhere. At best, `;
  const sentence = (): string => {
    if (kind === "outside" || !term) return `the pattern does not fit: it goes off the board beyond ${place}`;
    const needs = `"${termText(term)}" does not match at ${place}`;
    if (kind === "present") return `${needs}: the cell has ${nameOf(state)}`;
    if (kind === "movement") {
      const [actual, wanted] = [[MOVES[state & MOVE_MASK]], movesOf(term.prefix, match.direction)].map(movementText);
      return `${needs}: ${nameOf(state)} is ${actual}, not ${wanted}`;
    }
    const slots = bitboard.states.subarray(cell << bitboard.layerBits, (cell + 1) << bitboard.layerBits);
    const tiles = [...slots].flatMap((tile) => nameOf(tile) ?? []);
    return `${needs}: the cell ${tiles.length > 0 ? `has only ${listed(tiles, "and")}` : "is empty"}`;
  };
  return capitalized(`${lead}${sentence()}.`);
}
