import type { Command } from "../../../play/input/controls.ts";
import type { Play } from "../../../play/play.ts";
import { pressInMenu } from "../menus/menu-keys.ts";

const MODIFIERS = ["Control", "Alt", "Meta"];
const WITHOUT_MENU: readonly Command[] = ["undo", "redo", "restart", "hint", "pause", "mute"];

/** Whether a key neither opens a menu nor works one. */
export function isForBoard({ input, menu }: Play, event: KeyboardEvent): boolean {
  const command = input.commandOf(event);
  return command ? WITHOUT_MENU.includes(command) : !menu;
}

/** Whether a control of the page around `host` needs a key. A button or a link keeps the focus after a click, but needs few. */
export function isForPage({ key, target }: KeyboardEvent, host: Element): boolean {
  const focused = target as Element;
  return focused.matches("button, a, summary") ? [" ", "Enter", "Tab"].includes(key) : !focused.contains(host);
}

/** Hands a key to the open menu or the game, unless the focused control needs it. Returns whether it was used up. */
export function pressKey(play: Play, root: ParentNode, event: KeyboardEvent): boolean {
  const { key } = event;
  const { input, menu } = play;
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !MODIFIERS.includes(key);
  if (!key || isShortcut) return false;
  const focused = event.composedPath()[0] as Element;
  const isTyping = focused.matches("input:not([type=range])") && key !== "Escape";
  const activates = key === " " || key === "Enter";
  if (!input.accepts(event, isTyping)) return true;
  if (isTyping) return false;
  if (menu)
    return input.keyDown(event) || pressInMenu(root, menu, activates || input.closesMessage(key) ? "Enter" : key);
  // Somebody who has tabbed to a button means to press it.
  return !(activates && focused.matches("button:focus-visible")) && input.keyDown(event);
}
