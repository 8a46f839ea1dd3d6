import { DIRECTIONS, type Direction } from "../../base/direction.ts";
import type { InputEvent } from "../nodes/node.ts";

/** One part of a line of input: an action of the scene, or one of the words that every game understands. */
export interface GivenEvent extends InputEvent {
  /** Set for `press`, `release` and `answer`, unless the scene has an action of that name. */
  readonly isBuiltin?: boolean;
}

/** All that the player does in one tick. */
export interface TickInput {
  readonly events: readonly GivenEvent[];
  /** The events that are directions, as indexes, worked out once. */
  readonly directions: readonly number[];
  /** True if no event names a cell or is built in, so that systems can take the events as they are. */
  readonly isPlain: boolean;
}

const NO_DIRECTIONS: readonly number[] = [];

export function tickInput(events: readonly GivenEvent[]): TickInput {
  let directions = NO_DIRECTIONS;
  let isPlain = true;
  for (const { action, cell, isBuiltin } of events) {
    const direction = DIRECTIONS.indexOf(action as Direction);
    if (direction >= 0) directions = [...directions, direction];
    if (cell || isBuiltin) isPlain = false;
  }
  return { events, directions, isPlain };
}

export const NO_INPUT = tickInput([]);

/** Whether the input holds anything but releases of keys. */
export const hasAction = ({ events }: TickInput): boolean =>
  events.some(({ action, isBuiltin }) => !isBuiltin || action !== "release");
