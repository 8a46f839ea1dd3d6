import { LIMITS } from "../../base/limits.ts";

/** A run-length notation, in which `3x` and `2(xy)` repeat. */
export interface Notation {
  /** By character code: 1 for a symbol, 2 for a character to pass over. */
  kinds: Uint8Array;
  limit: number;
  tooLong: string;
  unknown(character: string): string;
}

export type Refuse = (message: string, offset: number) => Error;

const SYMBOL = 1;
const IGNORED = 2;
const [ZERO, NINE, OPEN, CLOSE] = [48, 57, 40, 41];

export function characterKinds(symbols: string, ignored = ""): Uint8Array {
  const kinds = new Uint8Array(0x10000);
  for (const symbol of symbols) kinds[symbol.charCodeAt(0)] = SYMBOL;
  for (const character of ignored) kinds[character.charCodeAt(0)] = IGNORED;
  return kinds;
}

/** For each symbol of the expanded text, its offset in `text`. The length is checked before anything is built. */
export function expandRepeats(text: string, notation: Notation, refuse: Refuse): Int32Array {
  const offsets = new Int32Array(measure(text, notation, refuse));
  const groups: { from: number; times: number; silent: boolean }[] = [];
  let length = 0;
  let count = -1;
  let silent = false; // inside a group that repeats 0 times
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (notation.kinds[code] === IGNORED) continue;
    if (code >= ZERO && code <= NINE) {
      count = withDigit(count, code, notation);
      continue;
    }
    const times = Math.abs(count);
    count = -1;
    if (code === OPEN) {
      groups.push({ from: length, times, silent });
      silent ||= times === 0;
    } else if (code === CLOSE) {
      const [group] = groups.splice(-1);
      const end = group.from + (length - group.from) * group.times;
      for (; length < end; length = Math.min(end, 2 * length - group.from))
        offsets.copyWithin(length, group.from, Math.min(length, group.from + end - length));
      silent = group.silent;
    } else if (!silent) {
      for (let left = times; left > 0; left--) offsets[length++] = at;
    }
  }
  return offsets;
}

/** A count is -1 until its first digit, and stops growing once it is past the limit. */
function withDigit(count: number, code: number, { limit }: Notation): number {
  return Math.min(Math.max(count, 0) * 10 + code - ZERO, limit + 1);
}

function measure(text: string, notation: Notation, refuse: Refuse): number {
  const { kinds, limit } = notation;
  const openedAt = new Int32Array(LIMITS.nesting);
  const outerFactors = new Int32Array(LIMITS.nesting);
  let [depth, factor, length, count, countAt] = [0, 1, 0, -1, 0];
  const dangling = () => refuse("this number has nothing after it to repeat", countAt);
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (kinds[code] === IGNORED) continue;
    if (code >= ZERO && code <= NINE) {
      if (count < 0) countAt = at;
      count = withDigit(count, code, notation);
      continue;
    }
    if (kinds[code] === SYMBOL) {
      length += factor * Math.abs(count);
      if (length > limit) throw refuse(notation.tooLong, at);
    } else if (code === OPEN) {
      if (depth === LIMITS.nesting) throw refuse(`repeats are nested past the limit of ${LIMITS.nesting}`, at);
      openedAt[depth] = at;
      outerFactors[depth++] = factor;
      factor = Math.min(factor * Math.abs(count), limit + 1);
    } else if (code === CLOSE) {
      if (count >= 0) throw dangling();
      if (depth === 0) throw refuse('this ")" has no "(" before it', at);
      factor = outerFactors[--depth];
    } else {
      throw refuse(notation.unknown(String.fromCodePoint(text.codePointAt(at) ?? code)), at);
    }
    count = -1;
  }
  if (count >= 0) throw dangling();
  if (depth > 0) throw refuse('this "(" is never closed; add a ")"', openedAt[depth - 1]);
  return length;
}
