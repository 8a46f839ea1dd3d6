const BAR_CELLS = 24;
const REDRAW_MILLISECONDS = 500;
const CLEAR_LINE = "\r\x1b[K";

/** Rewrites the last line of a terminal; "" clears it. Anywhere else it prints nothing. */
export function showStatus(text: string): void {
  const { stderr, env } = process;
  // A line that wraps could not be cleared.
  if (stderr.isTTY && env.TERM !== "dumb") stderr.write(CLEAR_LINE + text.slice(0, (stderr.columns || Infinity) - 1));
}

export const barOf = (share: number): string => `[${"#".repeat(Math.floor(BAR_CELLS * share)).padEnd(BAR_CELLS, "-")}]`;

/** A bar in the status line. */
export class ProgressBar {
  private done = 0;
  private note = "";
  private readonly began = performance.now();
  private readonly timer = setInterval(() => this.draw(), REDRAW_MILLISECONDS).unref();

  constructor(private readonly total: number) {}

  /** Counts one item as done. `print` runs while the bar is out of its way. */
  advance(note: string, print: () => void): void {
    showStatus("");
    print();
    this.done++;
    this.note = note;
    this.draw();
  }

  close(): void {
    clearInterval(this.timer);
    showStatus("");
  }

  private draw(): void {
    const seconds = Math.floor((performance.now() - this.began) / 1000);
    showStatus(`${barOf(this.done / this.total)} ${this.done}/${this.total}  ${seconds} s  ${this.note}`);
  }
}
