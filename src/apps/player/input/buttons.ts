import { isDirection } from "../../../base/direction.ts";
import { capitalized } from "../../../base/wording.ts";
import { keyLabel } from "../../../play/controls.ts";
import { actionHints } from "../../../play/key-hints.ts";
import type { Play } from "../../../play/play.ts";
import type { Session } from "../../../play/session/session.ts";
import type { Action } from "../../../scene/input/action.ts";
import { type Child, el } from "../dom.ts";
import { pageWord } from "../words.ts";

export const keyCap = ({ words }: Session, key: string | undefined): Child =>
  key && el("kbd", { ariaHidden: "true" }, keyLabel(key, words));

/**
 * A game's own controls: a cross of the directions that it has, for touch screens; a button for each other action;
 * and in words, what no button shows.
 */
export function actionControls(play: Play, session: Session): HTMLElement[] {
  const plain = session.game.actions.filter(({ args }) => args.length === 0);
  const [directions, others] = [true, false].map((wanted) => plain.filter(({ name }) => isDirection(name) === wanted));
  const buttonOf = (action: Action, ...children: Child[]): HTMLElement => {
    const { name } = action;
    const button = el("button", { ariaLabel: capitalized(session.actionTitle(action)) }, ...children);
    button.onpointerdown = ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      session.press(name);
    };
    button.onlostpointercapture = () => session.release(name);
    button.oncontextmenu = () => false;
    // A click without a pointer comes from a keyboard or a screen reader.
    button.onclick = (event) => void ((event as PointerEvent).pointerType || event.detail || session.act(name));
    return button;
  };
  const cross = directions.map((action) => Object.assign(buttonOf(action), { className: action.name }));
  const buttons = others.map((action) =>
    buttonOf(action, capitalized(session.actionTitle(action)), keyCap(session, action.keys[0])),
  );
  const hint = (className: string, keys: string, meaning: string): HTMLElement =>
    el("span", className, el("kbd", {}, keys), ` ${meaning}`);
  const titles = others.map((action) => session.actionTitle(action));
  const hints = actionHints(session).flatMap(([keys, meaning]) =>
    titles.includes(meaning) ? [] : hint("fine", keys, meaning),
  );
  for (const action of session.game.actions) {
    const [title, isLeft] = [session.actionTitle(action), action.pointer === "left"];
    if (!action.pointer) continue;
    const keys = hints.find(({ lastChild }) => lastChild?.textContent === ` ${title}`);
    keys?.prepend(el("kbd", {}, pageWord(play, isLeft ? "click" : "rightClick")));
    hints.push(hint("coarse", pageWord(play, isLeft ? "tap" : "longPress"), title));
  }
  return [el("div", "hints", ...hints), el("div", "cross", ...cross), el("div", "actions", ...buttons)];
}
