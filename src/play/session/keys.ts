import { ahead, isDirection, type Point } from "../../base/direction.ts";
import type { KeyPress } from "../controls.ts";
import type { Session } from "./session.ts";

/** In milliseconds. Nobody taps a key this fast, so it is the keyboard's own repeat. */
const QUICKEST_TAP = 90;
/** The longest that a keyboard waits before its first repeat. */
const FIRST_REPEAT = 700;

/** Where the keyboard's cursor is, or first appears. */
export function cursorOf({ cursor, game: { board } }: Session): Point {
  return cursor && board.contains(cursor) ? cursor : { x: board.width >> 1, y: board.height >> 1 };
}

/** Where an arrow key takes the cursor. An arrow that the scene has a use for needs Shift. */
function movedCursor(session: Session, { key, shiftKey }: KeyPress): Point | undefined {
  const { controls, game } = session;
  const direction = key.replace("Arrow", "").toLowerCase();
  if (!controls.hasPointer || !isDirection(direction) || (!shiftKey && controls.actionOf(key))) return undefined;
  const from = cursorOf(session);
  const to = ahead(from, direction);
  return game.board.contains(to) ? to : from;
}

/** Turns the scene's own keys into its actions. */
export class Keys {
  /** The key that came last, when that was, and when it last counted. */
  private last = { key: "", time: 0, counted: 0 };
  /** An action whose key has come again: a second tap, unless more follows at once and shows that the key is held. */
  private doubted: string | undefined;

  constructor(private readonly session: Session) {}

  /** Returns whether the key is one of the scene's. */
  down(press: KeyPress): boolean {
    const { session, last } = this;
    const { controls, time, game } = session;
    const key = controls.meant(press);
    const action = controls.actionOf(key);
    const cell = movedCursor(session, press);
    const isSame = key === last.key;
    const isTooSoon = isSame && time - last.counted < 1000 * (game.scene.data.keyInterval ?? 0);
    const repeat = press.isTap ? isSame && time - last.time < QUICKEST_TAP : press.repeat;
    this.last = { key, time, counted: isTooSoon ? last.counted : time };
    if (press.isTap) {
      if (repeat) this.doubted = undefined;
      else this.giveDoubted();
      const mayBeHeld = game.scene.isRealTime && !session.isPaused && isSame && time - last.time < FIRST_REPEAT;
      if (mayBeHeld && !repeat && (action?.repeat === false || action?.pointer)) {
        this.doubted = action.name;
        return true;
      }
    }
    if (cell) session.point(cell);
    else if (action && !isTooSoon) session.press(action.name, { isTap: press.isTap, repeat });
    return Boolean(cell || action);
  }

  /** Call it as time passes. */
  follow(): void {
    if (this.session.time - this.last.time >= QUICKEST_TAP) this.giveDoubted();
  }

  private giveDoubted(): void {
    const { doubted } = this;
    this.doubted = undefined;
    if (doubted) this.session.press(doubted, { isTap: true });
  }

  up(press: KeyPress): void {
    const { controls } = this.session;
    const action = controls.actionOf(controls.meant(press));
    if (action) this.session.release(action.name);
  }
}
