import type { Direction, Point } from "../../../base/direction.ts";
import type { Session } from "../../../play/session/session.ts";
import type { BoardView } from "../screen/board-view.ts";

/** In CSS pixels: the first step of a swipe, and each further one the same way. */
const SWIPE = { first: 22, further: 70 };
/** In milliseconds. */
const LONG_PRESS = 380;

/**
 * Passes on what a finger or the mouse does over the board. A tap is a click, and a long press is the right button.
 * A drag steers, and may turn corners without lifting; where there is nothing to steer, it moves the view.
 */
export function listenToBoard(board: BoardView, session: Session): void {
  const { element } = board;
  const has = (action: string): boolean => session.game.actions.some(({ name }) => name === action);
  const hasRight = session.game.actions.some(({ pointer }) => pointer === "right");
  const moves = session.controls.hasPointer && !has("left");
  let from: Point | undefined;
  /** What the press has become, if it is no tap. */
  let last: Direction | "held" | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  element.onpointerdown = (event) => {
    if (!event.isPrimary) return;
    if (hasRight && event.button === 2) session.click(board.cellAt(event), "right");
    if (event.button !== 0) return;
    [from, last] = [event, undefined];
    element.setPointerCapture(event.pointerId);
    if (hasRight && event.pointerType !== "mouse")
      timer = setTimeout(() => {
        [from, last] = [undefined, "held"];
        session.click(board.cellAt(event), "right");
      }, LONG_PRESS);
  };
  element.onpointermove = (event) => {
    if (event.pointerType === "mouse") session.point(board.cellAt(event));
    if (!from || !event.isPrimary) return;
    const [dx, dy] = [event.x - from.x, event.y - from.y];
    const direction = Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? "left" : "right") : dy < 0 ? "up" : "down";
    if (!(moves && last) && Math.hypot(dx, dy) < (direction === last ? SWIPE.further : SWIPE.first)) return;
    clearTimeout(timer);
    [from, last] = [event, direction];
    if (moves) board.drag(dx, dy);
    else if (has(direction)) session.act(direction);
  };
  element.onpointerup = ({ isPrimary }) => {
    if (from && !last && isPrimary) session.click(board.cellAt(from), "left");
  };
  element.onlostpointercapture = () => {
    clearTimeout(timer);
    from = undefined;
  };
  element.onpointerleave = () => session.point(undefined);
  element.oncontextmenu = () => !hasRight;
}
