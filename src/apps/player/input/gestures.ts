import type { Direction, Point } from "../../../base/direction.ts";
import type { Input } from "../../../play/input/input.ts";
import type { Session } from "../../../play/session/session.ts";
import type { BoardView } from "../screen/board-view.ts";

/** In CSS pixels: the first step of a swipe, and each further one the same way. */
const SWIPE = { first: 22, further: 70 };
/** In milliseconds. */
const LONG_PRESS = 380;

const isTouch = ({ pointerType }: PointerEvent): boolean => pointerType !== "mouse";

const directionOf = (dx: number, dy: number): Direction =>
  Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? "left" : "right") : dy < 0 ? "up" : "down";

/**
 * Passes on what a finger or the mouse does over the board. A tap is a click, and a long press is the right button.
 * A drag steers, and may turn corners without lifting; where there is nothing to steer, it moves the view.
 * `mayClick` is asked as each press begins.
 */
export function listenToBoard(board: BoardView, session: Session, input: Input, mayClick: () => boolean): void {
  const { element } = board;
  const has = (action: string): boolean => session.game.actions.some(({ name }) => name === action);
  const hasRightClick = session.game.actions.some(({ pointer }) => pointer === "right");
  const dragsView = session.controls.hasPointer && !has("left");
  /** The press that is under way: where its latest step began, that step's direction, and whether it is a click. */
  let press: { from: Point; direction?: Direction; isClick: boolean } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const end = (): void => {
    clearTimeout(timer);
    press = undefined;
  };
  element.onpointerdown = (event) => {
    if (!event.isPrimary) return;
    const isClick = mayClick();
    const rightClick = (): void => {
      end();
      if (isClick) input.click(board.cellAt(event), "right", isTouch(event));
    };
    if (hasRightClick && event.button === 2) rightClick();
    if (event.button !== 0) return;
    press = { from: event, isClick };
    element.setPointerCapture(event.pointerId);
    if (hasRightClick && isTouch(event)) timer = setTimeout(rightClick, LONG_PRESS);
  };
  element.onpointermove = (event) => {
    if (!isTouch(event)) input.point(board.cellAt(event));
    if (!press || !event.isPrimary) return;
    const [dx, dy] = [event.x - press.from.x, event.y - press.from.y];
    const direction = directionOf(dx, dy);
    const needed = direction === press.direction ? SWIPE.further : SWIPE.first;
    if (Math.hypot(dx, dy) < needed && !(dragsView && press.direction)) return;
    clearTimeout(timer);
    press = { from: event, direction, isClick: false };
    if (dragsView) board.drag(dx, dy);
    else if (has(direction)) input.act(direction);
  };
  element.onpointerup = (event) => {
    if (press?.isClick && event.isPrimary && !input.filter.isPointerStale)
      input.click(board.cellAt(press.from), "left", isTouch(event));
  };
  element.onlostpointercapture = end;
  element.onpointerleave = (event) => isTouch(event) || input.point(undefined);
  element.oncontextmenu = () => !hasRightClick;
}
