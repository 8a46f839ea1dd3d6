/** After a longer stall, as when the machine slept, the rest is not made up. */
const LONGEST_CATCH_UP = 0.5;

/** In seconds. */
export const now = (): number => performance.now() / 1000;

/** Turns the time that has passed into ticks, so that a game's speed does not depend on how often it is drawn. */
export class Clock {
  private owed = 0;

  /** `time` is in seconds, as in `advance`. */
  constructor(private time: number) {}

  /** Calls `tick` for each that is due, until it returns false. Returns the seconds that have passed. */
  advance(time: number, ticksPerSecond: number, tick: () => boolean): number {
    const passed = Math.min(time - this.time, LONGEST_CATCH_UP);
    this.time = time;
    this.owed += passed * ticksPerSecond;
    while (this.owed >= 1) this.owed = tick() ? this.owed - 1 : 0;
    return passed;
  }
}
