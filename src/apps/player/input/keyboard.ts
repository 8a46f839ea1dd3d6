import type { Play } from "../../../play/play.ts";
import type { MenuView } from "../menus/menu-view.ts";

/** Hands a key to the focused control, the open menu or the game. Returns whether the browser should leave it be. */
export function pressKey(play: Play, menus: MenuView, event: KeyboardEvent): boolean {
  const { key, repeat } = event;
  if (!key || event.ctrlKey || event.metaKey || event.altKey) return false;
  const focused = event.composedPath()[0] as Element;
  const isTyping = focused.matches("input, select") && key !== "Escape";
  const isPress = key === " " || key === "Enter";
  if (play.menu) {
    // A key still held from the game must not work the menu that follows it.
    if (repeat && (isPress || play.session?.controls.actionOf(key))) return true;
    return !isTyping && (play.keyDown(event) || menus.press(key));
  }
  // Somebody who has tabbed to a button means to press it.
  return !isTyping && !(isPress && focused.matches("button:focus-visible")) && play.keyDown(event);
}
