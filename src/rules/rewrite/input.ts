import { DIRECTIONS } from "../../base/direction.ts";
import type { TickInput } from "../../tree/tick/tick-input.ts";
import { ACTION, moveOf } from "./language/words.ts";

const MOVE_OF_DIRECTION = DIRECTIONS.map(moveOf);

/** The player's movement for a tick's input: the first direction, or else the action key, or else 0. */
export function moveOfInput({ directions, events }: TickInput): number {
  if (directions.length > 0) return MOVE_OF_DIRECTION[directions[0]];
  for (let i = 0; i < events.length; i++) if (events[i].action === "action") return ACTION;
  return 0;
}
