/** Thrown from any depth of the search when time or memory runs out. */
export class OutOfBudget extends Error {}

/** A unit of work is about one visit to one cell, so this is around a millisecond. */
const WORK_BETWEEN_POLLS = 50_000;
const WORK_BETWEEN_PAUSES = 200_000;

/** Counts work and memory. Searches take turns by work, not by the clock, so that results repeat. */
export class Meter {
  work = 0;
  expanded = 0;
  private nextPoll = 0;
  private nextPause = WORK_BETWEEN_PAUSES;

  constructor(
    private freeBytes = Infinity,
    private readonly shouldStop = (): boolean => false,
  ) {}

  spend(work: number): void {
    this.work += work;
    if (this.work < this.nextPoll) return;
    this.nextPoll = this.work + WORK_BETWEEN_POLLS;
    if (this.shouldStop()) throw new OutOfBudget();
  }

  /** True every few milliseconds of work. */
  isPauseDue(): boolean {
    if (this.work < this.nextPause) return false;
    this.nextPause = this.work + WORK_BETWEEN_PAUSES;
    return true;
  }

  /** Memory is never released from the count: a discarded array stays in memory until it is collected. */
  reserve(bytes: number): void {
    this.freeBytes -= bytes;
    if (this.freeBytes < 0) throw new OutOfBudget();
    this.spend(Math.floor(bytes / 64));
  }

  ints(length: number): Int32Array {
    this.reserve(length * 4);
    return new Int32Array(length);
  }

  bytes(length: number): Uint8Array {
    this.reserve(length);
    return new Uint8Array(length);
  }
}
