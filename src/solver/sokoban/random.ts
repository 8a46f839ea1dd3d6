/** A fixed stream of numbers for breaking ties, so that every run is alike. */
export class Random {
  constructor(private state = 1) {}

  below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0;
    return Math.floor(((this.state >>> 0) / 2 ** 32) * limit);
  }
}
