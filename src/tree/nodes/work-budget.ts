// The compiler makes each loop and function of a script call this, so that endless work is an error like any other.
// The limit counts work and never time, so a busy machine plays the same game as an idle one.

import { GridotError, isStackOverflow } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { grouped } from "../../base/wording.ts";
import { running } from "../tick/running.ts";

export const $loop = {
  begin: (): number => running.rounds,
  /** `began` is the result of `begin` just before this loop. */
  round(began: number): void {
    if (++running.rounds > LIMITS.loopRounds) pastLimit(began);
  },
  /** A function begins. */
  call(): void {
    if (++running.rounds > LIMITS.loopRounds) tooManyCalls();
  },
  isOverflow: isStackOverflow,
};

function pastLimit(began: number): void {
  const limit = LIMITS.loopRounds;
  // Lets a short loop inside the endless one finish, so that the error points at the endless one.
  if (began > limit / 2 && running.rounds < limit * 1.1) return;
  throw new GridotError(`this loop does not end: it is past the limit of ${grouped(limit)} rounds in one tick`);
}

function tooManyCalls(): void {
  // Loops come first, so that an endless loop of calls is reported as a loop.
  if (running.rounds < LIMITS.loopRounds * 1.2) return;
  const limit = grouped(LIMITS.loopRounds);
  throw new GridotError(`this recursion does not end: it is past the limit of ${limit} calls in one tick`);
}
