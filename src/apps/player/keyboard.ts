import { actionFor, commandFor } from "./keys.ts";
import type { Player } from "./player.ts";
import type { Session } from "./session.ts";

/** Hands a key to the open dialog, the scene or the player, in that order. Returns whether it was used. */
export function pressKey(player: Player, session: Session | undefined, event: KeyboardEvent): boolean {
  const { key, repeat } = event;
  if (!key || event.ctrlKey || event.metaKey || event.altKey) return false;
  const focused = event.composedPath()[0] as Element;
  const isTyping = focused.matches("input, select");
  const action = session && actionFor(session.game.actions, key);
  const command = action ? undefined : commandFor(key);
  if (player.dialogs.isOpen) {
    // A key still held from the game must not work the menu that follows it.
    if ((repeat && action) || player.dialogs.press(key, isTyping)) return true;
    const isOver = session !== undefined && session.game.status !== "playing";
    const reachesThrough = command === "mute" || (isOver && (command === "undo" || command === "restart"));
    if (isTyping || !reachesThrough) return false;
  }
  if (isTyping && command !== "menu") return false;
  // Somebody who has tabbed to a button means to press it.
  if ((key === " " || key === "Enter") && focused.matches("button:focus-visible")) return false;
  if (action) session.act(action.name, repeat);
  else if (command && (!repeat || command === "undo" || command === "redo")) player.run(command);
  return Boolean(action ?? command);
}
