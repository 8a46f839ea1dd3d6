import { WAIT } from "./inputs.ts";

/** Plays `inputs`, and returns those that were played up to a failure, if one comes. */
export type Attempt = (inputs: readonly string[]) => readonly string[] | undefined;

/** How many inputs shrinking may play, so that a long failure cannot hold up a run. */
const BUDGET = 300_000;

/** Removes ever smaller ranges from `failing`, for as long as it still fails. */
export function shrink(failing: readonly string[], attempt: Attempt): readonly string[] {
  let best = failing;
  let spent = 0;
  for (let before = Infinity; best.length < before; ) {
    before = best.length;
    for (let size = best.length >> 1; size > 0; size = size > 4 ? size >> 1 : size - 1)
      for (let start = 0; start + size <= best.length && spent < BUDGET; spent += best.length) {
        const shorter = attempt(best.toSpliced(start, size));
        if (shorter) best = shorter;
        else start += size > 4 ? size : 1;
      }
  }
  return best.includes(WAIT) ? withFewerKeys(best, attempt) : best;
}

/** In real time a tick may be needed though its key is not. */
function withFewerKeys(failing: readonly string[], attempt: Attempt): readonly string[] {
  let best = failing;
  for (let index = 0, spent = 0; index < best.length && spent < BUDGET; index++) {
    if (best[index] === WAIT) continue;
    spent += best.length;
    best = attempt(best.with(index, WAIT)) ?? best;
  }
  return best;
}
