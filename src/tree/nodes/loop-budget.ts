// The compiler makes each loop of a script call this, so that an endless one is an error like any other.

import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { grouped } from "../../base/wording.ts";
import { running } from "../tick/running.ts";

/** Less 1, as a mask: the clock is read once in so many rounds. */
const CHECK_EVERY = 1023;
/** A longer gap between two readings is a debugger's pause or a sleeping machine. */
const LONGEST_GAP_MS = 5000;
// biome-ignore lint/style/noRestrictedGlobals: it only ends a tick that has hung. Taken now, since `check` replaces it.
const { now } = Date;

let lastReading = 0;
let spentMs = 0;
/** The round in which the budget ran out, or 0. */
let spentAt = 0;

export const $loop = {
  begin: (): number => running.rounds,
  round(began: number): void {
    if ((++running.rounds & CHECK_EVERY) === 0 || spentAt !== 0) check(began);
  },
};

function check(began: number): void {
  const { rounds, tree } = running;
  if (rounds <= CHECK_EVERY + 1) spentMs = spentAt = lastReading = 0;
  if (spentAt === 0) {
    const reading = now();
    if (tree && lastReading) spentMs += Math.min(reading - lastReading, LONGEST_GAP_MS);
    lastReading = reading;
    if (rounds <= LIMITS.loopRounds && spentMs <= 1000 * LIMITS.loopSeconds) return;
    spentAt = rounds;
  }
  // A short loop inside the endless one is not to blame, so it may finish.
  if (began > spentAt / 2 && rounds < spentAt * 1.1) return;
  const limit = spentAt > LIMITS.loopRounds ? `${grouped(LIMITS.loopRounds)} rounds` : `${LIMITS.loopSeconds} seconds`;
  throw new GridotError(`this loop does not end: it is past the limit of ${limit} in one tick`);
}
