import { DIRECTIONS, type Direction } from "../../base/direction.ts";
import type { InputEvent } from "../nodes/node.ts";

/** All that the player does in one tick. */
export interface TickInput {
  readonly events: readonly InputEvent[];
  /** The events that are directions, as indexes, worked out once. */
  readonly directions: readonly number[];
}

export function tickInput(events: readonly InputEvent[]): TickInput {
  const directions = events.map(({ action }) => DIRECTIONS.indexOf(action as Direction)).filter((index) => index >= 0);
  return { events, directions };
}

export const NO_INPUT = tickInput([]);
