/** What a game has printed. It is no state: no rule can read it, and replaying prints it again. */
export class Log {
  lines: string[] = [];
  private ticks: number[] = [];

  add(line: string, tick: number): void {
    this.lines.push(line);
    this.ticks.push(tick);
  }

  /** Drops what was printed after `tick`. */
  cutAfter(tick: number): void {
    const { ticks } = this;
    while (ticks.length > 0 && ticks[ticks.length - 1] > tick) {
      ticks.pop();
      this.lines.pop();
    }
  }

  /** The lines of `tick`, which is the latest. */
  linesOf(tick: number): string[] {
    let first = this.ticks.length;
    while (first > 0 && this.ticks[first - 1] === tick) first--;
    return this.lines.slice(first);
  }

  copyFrom(other: Log): void {
    this.lines = [...other.lines];
    this.ticks = [...other.ticks];
  }
}
