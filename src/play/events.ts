import type { Emitter } from "mitt";

/** What a Play tells the app that draws it. */
export type PlayEvents = Emitter<{
  /** An input or a tick has been dealt with, and anything may look different. */
  changed: undefined;
  /** A tick was played or a turn undone, at this time of the session's. `line` is its input. */
  tick: { readonly time: number; readonly line?: string };
  /** The game has begun or jumped, so nothing should slide. */
  cut: undefined;
  /** Inside a tick: a hold will play its look on the board as it is now. */
  hold: undefined;
}>;
