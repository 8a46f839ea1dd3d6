/** In milliseconds. After a longer stall, as when the machine slept, the rest is not made up. */
export const LONGEST_CATCH_UP = 500;

/** Turns the time that passes into ticks, so that a game's speed does not depend on how often it is drawn. */
export class Clock {
  /** In milliseconds. */
  time = 0;
  private due = 0;

  /** Calls `tick` with the time of each that is due, one every `period`, until it returns false. */
  pass(milliseconds: number, period: number, tick: (time: number) => boolean): void {
    this.time += milliseconds;
    while (this.due <= this.time && tick(this.due)) this.due += period;
    this.due = Math.max(this.due, this.time);
  }
}
