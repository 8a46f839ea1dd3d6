/** What a game has printed. It is not state: no rule can read it, and replaying prints it again. */
export class Log {
  lines: string[] = [];
  private ticks: number[] = [];
  /** Where the lines begin that `carryOver` last added. */
  private carriedFrom = 0;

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

  /** Adds the lines of a tick that restarted the game to the end of `tick`, which the restart returned to. */
  carryOver(lines: readonly string[], tick: number): void {
    this.carriedFrom = this.lines.length;
    for (const line of lines) this.add(line, tick);
  }

  /** Drops all but the first `length` lines. */
  truncate(length: number): void {
    this.lines.splice(length);
    this.ticks.splice(length);
    this.carriedFrom = 0;
  }

  /** The lines of `tick`, which is the latest. */
  linesOf(tick: number): string[] {
    let first = this.ticks.length;
    while (first !== this.carriedFrom && first > 0 && this.ticks[first - 1] === tick) first--;
    return this.lines.slice(first);
  }

  copyFrom(other: Log): void {
    this.lines = [...other.lines];
    this.ticks = [...other.ticks];
    this.carriedFrom = other.carriedFrom;
  }
}
