import type { Emitter } from "mitt";

/** What a Play tells the app that draws it. */
export type PlayEvents = Emitter<{
  /** An input or a tick has been dealt with, and anything may look different. */
  changed: undefined;
  /** A tick was played or a turn undone. */
  tick: undefined;
  /** The game has begun or jumped. */
  cut: undefined;
  /** The timeline has reached the scene's sound of this name. */
  sound: string;
}>;
