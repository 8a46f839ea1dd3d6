import type { Action } from "../../scene/input/action.ts";
import type { KeyPress } from "../input/controls.ts";

/** In milliseconds. Nobody taps a key this fast, so it is the keyboard's own repeat. */
export const QUICKEST_TAP = 90;
/** The longest that a keyboard waits before its first repeat. */
const FIRST_REPEAT = 700;

export interface ActionPress extends Pick<KeyPress, "repeat" | "isTap"> {
  readonly action: string;
}

/** Decides by their timing which key presses count, and which are repeats on a keyboard that does not say so. */
export class KeyTiming {
  /** The key that came last, when that was, and when it last counted. */
  private last = { key: "", time: 0, counted: 0 };
  /** A second tap of a key. It is dropped if more follow at once, since the key is then being held. */
  private pending: ActionPress | undefined;

  /** `interval` is the least time between two presses of one key, in milliseconds. */
  constructor(private readonly interval: number) {}

  /** Returns the presses that count now. A tap can be delayed only while the clock `isRunning`. */
  down(action: Action, { key, isTap, repeat: isReported }: KeyPress, time: number, isRunning: boolean): ActionPress[] {
    const { last, pending } = this;
    const gap = key === last.key ? time - last.time : Infinity;
    const isTooSoon = key === last.key && time - last.counted < this.interval;
    const repeat = isTap ? gap < QUICKEST_TAP : isReported;
    const press = { action: action.name, repeat, isTap };
    const comesOnce = action.repeat === false || action.pointer !== undefined;
    const mayBeHeld = isTap && isRunning && comesOnce && !repeat && gap < FIRST_REPEAT;
    this.last = { key, time, counted: isTooSoon ? last.counted : time };
    this.pending = mayBeHeld ? press : undefined;
    return [...(pending && !repeat ? [pending] : []), ...(mayBeHeld || isTooSoon ? [] : [press])];
  }

  /** Returns the delayed tap, once it is clear that its key is not being held. */
  takeDue(time: number): ActionPress | undefined {
    const { pending } = this;
    if (time - this.last.time < QUICKEST_TAP) return undefined;
    this.pending = undefined;
    return pending;
  }
}
