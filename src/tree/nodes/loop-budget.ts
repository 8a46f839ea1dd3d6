// The compiler makes each loop of a script call this, so that an endless one is an error like any other.
// The limit counts work and never time, so a busy machine plays the same game as an idle one.

import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { grouped } from "../../base/wording.ts";
import { running } from "../tick/running.ts";

export const $loop = {
  begin: (): number => running.rounds,
  /** `began` is the result of `begin` just before this loop. */
  round(began: number): void {
    if (++running.rounds > LIMITS.loopRounds) pastLimit(began);
  },
};

function pastLimit(began: number): void {
  const limit = LIMITS.loopRounds;
  // Lets a short loop inside the endless one finish, so that the error points at the endless one.
  if (began > limit / 2 && running.rounds < limit * 1.1) return;
  throw new GridotError(`this loop does not end: it is past the limit of ${grouped(limit)} rounds in one tick`);
}
