import { CANCEL, type CompiledCommands, RESTART } from "../compile/rule.ts";
import { Stack } from "./stack.ts";

/** The commands that rules have given in the current pass. They take effect when it ends. */
export class CommandQueue {
  flags = 0;
  message: string | undefined = undefined;
  /** The signals of the whole turn, as pairs of a signal and a cell. */
  readonly signals = new Stack();
  private passStart = 0;

  beginPass(): void {
    this.passStart = this.signals.length;
    this.drop();
  }

  drop(): void {
    this.flags = 0;
    this.message = undefined;
    this.signals.length = this.passStart;
  }

  /** `cancel` overrides all other commands, and `restart` all but `cancel`. Returns whether these were queued. */
  take({ flags, message }: CompiledCommands): boolean {
    if (this.flags & CANCEL || (this.flags & RESTART && !(flags & CANCEL))) return false;
    if (flags & (CANCEL | RESTART)) this.drop();
    this.flags |= flags;
    this.message ??= message;
    return true;
  }

  signal(signals: readonly number[] | undefined, cell: number): void {
    if (signals === undefined) return;
    for (let i = 0; i < signals.length; i++) this.signals.pushPair(signals[i], cell);
  }
}
