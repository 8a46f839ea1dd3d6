import { createWriteStream } from "node:fs";
import { constants } from "node:os";
import type { Writable } from "node:stream";
import { TextCanvas } from "../../../view/text/canvas.ts";
import { ENTER_SCREEN, LEAVE_SCREEN, REPORTS, type Report, TerminalPainter } from "./ansi.ts";
import { type Input, InputReader } from "./keys.ts";

export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
export const exitCodeOf = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];

/** Thrown where input is waited for, when a signal or the end of input ends the program. */
export class Interruption extends Error {
  constructor(readonly exitCode: number) {
    super("interrupted");
  }
}

const ESCAPE_MILLISECONDS = 60;

/** The terminal in raw mode: input in, canvases out. It is put back as it was however the program ends or stops. */
export class Tty {
  /** What the terminal should report from the next picture on. */
  reports: readonly Report[] = [];
  private readonly painter = new TerminalPainter(process.stdout.getColorDepth());
  // Node's own stream blocks on a slow terminal, and would stop the game's clock. On Windows it does not.
  private readonly output: Writable =
    process.platform === "win32" ? process.stdout : createWriteStream("", { fd: 1, autoClose: false });
  private readonly inputs: Input[] = [];
  private reporting: readonly Report[] = [];
  private writing: Promise<void> | undefined;
  private waiting: TextCanvas | undefined;
  private failure: unknown;
  private isEntered = false;
  /** Who is to be stopped: 0 for the whole job, as Ctrl-Z does it. */
  private stopping: number | undefined;
  /** Ends the wait in `next`. */
  wake: () => void = () => {};

  constructor() {
    const { stdin, stdout } = process;
    const reader = new InputReader();
    const flush = setTimeout(() => this.receive(reader.flush()), ESCAPE_MILLISECONDS).unref();
    stdin.setEncoding("utf8").on("data", (text: string) => {
      this.receive(reader.read(text));
      flush.refresh();
    });
    const hangUp = (): void => this.fail(new Interruption(exitCodeOf("SIGHUP")));
    stdin.on("end", hangUp).on("error", hangUp);
    this.output.on("error", hangUp);
    stdout.on("resize", () => this.redraw());
    for (const signal of ENDING_SIGNALS) process.once(signal, () => this.fail(new Interruption(exitCodeOf(signal))));
    process.on("SIGTSTP", this.onStop).on("exit", () => this.leave());
    this.enter();
  }

  /** In milliseconds. */
  now(): number {
    return performance.now();
  }

  /** Whether `next` has input ready. */
  get hasInput(): boolean {
    return this.inputs.length > 0;
  }

  /** A blank canvas of the terminal's present size. */
  canvas(): TextCanvas {
    return new TextCanvas(process.stdout.columns || 80, process.stdout.rows || 24);
  }

  /** While the terminal is still taking one picture, only the latest of the next is kept. */
  show(canvas: TextCanvas): void {
    this.waiting = canvas;
    this.writing ??= this.writeWaiting().finally(() => {
      this.writing = undefined;
      if (this.waiting) this.show(this.waiting);
    });
  }

  /** The next input. Undefined after `seconds`, or when the screen should be drawn again. */
  async next(seconds?: number): Promise<Input | undefined> {
    if (this.inputs.length === 0 && !this.failure && this.stopping === undefined) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        if (seconds !== undefined) timer = setTimeout(resolve, seconds * 1000);
      });
      clearTimeout(timer);
    }
    if (this.failure) throw this.failure;
    return this.stopping === undefined ? this.inputs.shift() : this.suspend(this.stopping);
  }

  async close(): Promise<void> {
    this.waiting = undefined;
    while (this.writing) await this.writing;
    this.leave();
  }

  private async writeWaiting(): Promise<void> {
    const text = this.waiting && this.isEntered ? this.switchTo(this.reports) + this.painter.paint(this.waiting) : "";
    this.waiting = undefined;
    if (text !== "") await new Promise((resolve) => this.output.write(text, resolve));
  }

  /** The codes that make the terminal report just `wanted`. */
  private switchTo(wanted: readonly Report[]): string {
    const { reporting } = this;
    this.reporting = wanted;
    const off = reporting.filter((report) => !wanted.includes(report)).map((report) => REPORTS[report][1]);
    return [...off, ...wanted.filter((report) => !reporting.includes(report)).map((report) => REPORTS[report][0])].join(
      "",
    );
  }

  private receive(inputs: Input[]): void {
    for (const input of inputs) {
      const key = input.type === "down" && input.key;
      if (key === "Ctrl+c") this.fail(new Interruption(exitCodeOf("SIGINT")));
      else if (key === "Ctrl+z") this.stopping = process.platform === "win32" ? undefined : 0;
      else if (key === "Ctrl+l") this.redraw();
      else this.inputs.push(input);
    }
    if (inputs.length > 0) this.wake();
  }

  private readonly onStop = (): void => {
    this.stopping = process.pid;
    this.wake();
  };

  private async suspend(pid: number): Promise<Input> {
    await this.close();
    process.off("SIGTSTP", this.onStop);
    // This returns once the shell lets the program go on.
    process.kill(pid, "SIGTSTP");
    process.on("SIGTSTP", this.onStop);
    this.stopping = undefined;
    this.enter();
    // The size may have changed meanwhile, and only the foreground is told of that.
    process.kill(process.pid, "SIGWINCH");
    return { type: "blur" };
  }

  private redraw(): void {
    this.painter.forget();
    this.wake();
  }

  private fail(error: unknown): void {
    this.failure ??= error;
    this.wake();
  }

  private enter(): void {
    this.isEntered = true;
    process.stdin.setRawMode(true).resume();
    process.stdout.write(ENTER_SCREEN);
    this.painter.forget();
  }

  private leave(): void {
    if (!this.isEntered) return;
    this.isEntered = false;
    process.stdin.setRawMode(false).pause();
    process.stdout.write(this.switchTo([]) + LEAVE_SCREEN);
  }
}
