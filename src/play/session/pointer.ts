import { ahead, isDirection, type Point } from "../../base/direction.ts";
import type { KeyPress } from "../controls.ts";
import type { Session } from "./session.ts";

/** Where the keyboard's cursor is, or first appears. */
export function cursorOf({ cursor, game: { board } }: Session): Point {
  return cursor && board.contains(cursor) ? cursor : { x: board.width >> 1, y: board.height >> 1 };
}

/** Where an arrow key takes the cursor. An arrow that the scene has a use for needs Shift. */
export function movedCursor(session: Session, { key, shiftKey }: KeyPress): Point | undefined {
  const { controls, game } = session;
  const direction = key.replace("Arrow", "").toLowerCase();
  if (!controls.hasPointer || !isDirection(direction) || (!shiftKey && controls.actionOf(key))) return undefined;
  const from = cursorOf(session);
  const to = ahead(from, direction);
  return game.board.contains(to) ? to : from;
}
