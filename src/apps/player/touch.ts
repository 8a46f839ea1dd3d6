import type { Direction, Point } from "../../base/direction.ts";
import { isDirection } from "../../base/direction.ts";
import { capitalized } from "../../base/wording.ts";
import type { Action } from "../../scene/input/action.ts";
import { button, el } from "./dom.ts";
import { keyName } from "./keys.ts";

/** In CSS pixels: the first step of a swipe, and each further one the same way. */
const SWIPE = { first: 22, further: 70 };

/** Calls `swiped` as a finger or the mouse is dragged. It may turn corners without lifting. */
export function listenForSwipes(element: HTMLElement, swiped: (direction: Direction) => void): void {
  let from: Point | undefined;
  let last: Direction | undefined;
  element.onpointerdown = ({ x, y, pointerId }) => {
    [from, last] = [{ x, y }, undefined];
    element.setPointerCapture(pointerId);
  };
  element.onlostpointercapture = () => {
    from = undefined;
  };
  element.onpointermove = ({ x, y }) => {
    if (!from) return;
    const [dx, dy] = [x - from.x, y - from.y];
    const direction = Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? "left" : "right") : dy < 0 ? "up" : "down";
    if (Math.hypot(dx, dy) < (direction === last ? SWIPE.further : SWIPE.first)) return;
    [from, last] = [{ x, y }, direction];
    swiped(direction);
  };
}

/** A cross for the directions, which shows on touch screens, and a button for each other action without arguments. */
export function actionButtons(actions: readonly Action[], act: (action: string) => void): HTMLElement[] {
  const plain = actions.filter(({ args }) => args.length === 0);
  const cross = plain
    .filter(({ name }) => isDirection(name))
    .map(({ name }) => {
      // A press counts at once, not on release. A click without a pointer comes from a keyboard or a screen reader.
      const onclick = (event: MouseEvent): unknown => (event as PointerEvent).pointerType || event.detail || act(name);
      return el("button", { className: name, ariaLabel: name, onpointerdown: () => act(name), onclick });
    });
  const others = plain
    .filter(({ name }) => !isDirection(name))
    .map(({ name, title, keys: [key] }) =>
      button([capitalized(title ?? name), key ? el("kbd", {}, keyName(key)) : undefined], () => act(name), "action"),
    );
  return [el("div", "cross", ...cross), el("div", "actions", ...others)];
}
