import { createWriteStream } from "node:fs";
import { constants } from "node:os";
import { emitKeypressEvents, type Key as Keypress } from "node:readline";
import type { Writable } from "node:stream";
import { TextCanvas } from "../../view/text/canvas.ts";
import { ENTER_SCREEN, LEAVE_SCREEN, Painter } from "./ansi.ts";
import { type Key, keysOf } from "./keys.ts";
import { Quit } from "./ui.ts";

/** Not a key: the program goes on after Ctrl-Z. */
export const RESUMED = "Resumed";
export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
export const exitCodeOf = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];

const ESCAPE_MILLISECONDS = 60;
/** The terminal in raw mode: keys in, canvases out. It is put back as it was however the program ends or stops. */
export class Tty {
  private readonly painter = new Painter(process.stdout.getColorDepth());
  // Node's own stream blocks on a slow terminal, and would stop the game's clock. On Windows it does not.
  private readonly output: Writable =
    process.platform === "win32" ? process.stdout : createWriteStream("", { fd: 1, autoClose: false });
  private readonly keys: Key[] = [];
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
    emitKeypressEvents(stdin, { escapeCodeTimeout: ESCAPE_MILLISECONDS } as never);
    stdin.on("keypress", (_text: string, press: Keypress) => this.receive(keysOf(press)));
    const hangUp = (): void => this.fail(new Quit(exitCodeOf("SIGHUP")));
    stdin.on("end", hangUp).on("error", hangUp);
    this.output.on("error", hangUp);
    stdout.on("resize", () => this.redraw());
    for (const signal of ENDING_SIGNALS) process.once(signal, () => this.fail(new Quit(exitCodeOf(signal))));
    process.on("SIGTSTP", this.onStop).on("exit", () => this.leave());
    this.enter();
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

  async flush(): Promise<void> {
    while (this.writing) await this.writing;
  }

  /** The next key. Undefined after `seconds`, or when the screen should be drawn again. */
  async next(seconds?: number): Promise<Key | undefined> {
    if (this.keys.length === 0 && !this.failure && this.stopping === undefined) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        if (seconds !== undefined) timer = setTimeout(resolve, seconds * 1000);
      });
      clearTimeout(timer);
    }
    if (this.failure) throw this.failure;
    return this.stopping === undefined ? this.keys.shift() : this.suspend(this.stopping);
  }

  async close(): Promise<void> {
    this.waiting = undefined;
    await this.flush();
    this.leave();
  }

  private async writeWaiting(): Promise<void> {
    const text = this.waiting && this.isEntered ? this.painter.paint(this.waiting) : "";
    this.waiting = undefined;
    if (text !== "") await new Promise((resolve) => this.output.write(text, resolve));
  }

  private receive(keys: Key[]): void {
    for (const key of keys) {
      if (key.name === "Ctrl+c") this.fail(new Quit(exitCodeOf("SIGINT")));
      else if (key.name === "Ctrl+z") this.stopping = process.platform === "win32" ? undefined : 0;
      else if (key.name === "Ctrl+l") this.redraw();
      else this.keys.push(key);
    }
    this.wake();
  }

  private readonly onStop = (): void => {
    this.stopping = process.pid;
    this.wake();
  };

  private async suspend(pid: number): Promise<Key> {
    await this.close();
    process.off("SIGTSTP", this.onStop);
    // This returns once the shell lets the program go on.
    process.kill(pid, "SIGTSTP");
    process.on("SIGTSTP", this.onStop);
    this.stopping = undefined;
    this.enter();
    // The size may have changed meanwhile, and only the foreground is told of that.
    process.kill(process.pid, "SIGWINCH");
    return { name: RESUMED };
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
    process.stdout.write(LEAVE_SCREEN);
  }
}
