// The components that the core itself reads.

import { defineComponent } from "./component.ts";
import { counter, flag, int, internal, oneOf, reference, text, withHelp } from "./fields.ts";

/** The id of every tree's root node. 0 is not an entity. */
export const ROOT = 1;

export const STATUSES = ["playing", "won", "lost", "draw"] as const;
export type Status = (typeof STATUSES)[number];

/** On the root: the state of the game as a whole. */
export const Globals = defineComponent("globals", { status: oneOf(STATUSES), lastId: int(), random: int() });

/** Every living entity has this. */
export const Identity = defineComponent("node", { name: text(), parent: reference(), script: text() });

/** On the root, once a script has set the board's size. */
export const BoardSize = defineComponent("world:size", { width: int(), height: int() });

/** On the root, once a rule has set the tick that a restart returns to. Searches leave it out of positions. */
export const Checkpoint = defineComponent("world:checkpoint", { tick: counter() });

/** On the root, once a rule has set the last tick that a player cannot undo. Searches leave it out of positions. */
export const UndoLimit = defineComponent("world:undoLimit", { tick: counter() });

export const Position = defineComponent("position", { x: int(), y: int() });

/** `name` picks one of the scene's looks; `glyph` stands for the node in rows of text. */
export const Look = defineComponent("look", { name: text(), glyph: text(), layer: int() });

/** A group's connection has the root as `from`. */
export const Connection = defineComponent("connection", {
  signal: text(),
  from: reference(),
  group: text(),
  to: reference(),
  method: text(),
  oneShot: flag(),
  deferred: flag(),
  /** The JSON of the arguments that replace the signal's, or empty. */
  args: text(),
  /** The component that the signal's first argument must have, or empty. */
  by: text(),
});

/** Emits `timeout` after `wait` ticks. `due` is 0 until it starts and -1 once it has run out. */
export const Timer = defineComponent("timer", {
  wait: withHelp(int(1, { min: 1 }), "The time until it emits timeout.", "ticks"),
  repeat: withHelp(flag(), "Whether it starts again after each timeout."),
  autoFree: withHelp(flag(), "Whether the node is freed after its timeout."),
  due: internal(int()),
});
