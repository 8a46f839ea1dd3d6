// Working the open menu by keys or a gamepad. The selection is the browser's focus.

import type { Menu } from "../../../play/menu.ts";

const FOCUS_STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

const controlsIn = (root: ParentNode): HTMLElement[] => [
  ...root.querySelectorAll<HTMLElement>(".box button, .box input:is(form *, .slider *)"),
];

/** The control that has the focus when a menu opens. An entry that the player comes back to goes before the sliders. */
export const firstControl = (root: ParentNode): HTMLElement | undefined =>
  root.querySelector<HTMLElement>(".box form input, .box .primary:not(:first-child)") ??
  root.querySelector<HTMLElement>(".slider input, .box .primary") ??
  controlsIn(root)[0];

/** Enter chooses, an arrow moves the focus or a slider, and an entry's own key chooses it. Returns whether the key was used. */
export function pressInMenu(root: ParentNode, { items }: Menu, key: string): boolean {
  const controls = controlsIn(root);
  const focused = controls.findIndex((control) => control.matches(":focus"));
  if (key === "Enter") {
    const control = controls[focused] ?? firstControl(root);
    (control instanceof HTMLInputElement ? control.form?.querySelector("button") : control)?.click();
    return true;
  }
  const slider = controls[focused];
  if (slider instanceof HTMLInputElement && slider.type === "range" && /Left|Right/.test(key)) {
    slider.stepUp(FOCUS_STEPS[key]);
    slider.dispatchEvent(new Event("input"));
    return true;
  }
  if (key in FOCUS_STEPS) {
    controls.at((focused + FOCUS_STEPS[key]) % controls.length)?.focus();
    return true;
  }
  const matches = items.filter((item) => key.length === 1 && item.key.startsWith(key.toLowerCase()));
  // With several, a digit could be the start of a longer number.
  if (matches.length === 1) matches[0].run();
  return matches.length > 0;
}
