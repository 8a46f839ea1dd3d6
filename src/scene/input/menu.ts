import { quote, suggest } from "../../base/wording.ts";
import type { Report } from "../json/shapes.ts";
import type { Scene } from "../scene.ts";

/** The engine's entries that a scene's `menu` can list, in their default order. */
export const MENU_ENTRIES = [
  "undo",
  "redo",
  "restart",
  "newBoard",
  "hint",
  "opponent",
  "save",
  "load",
  "help",
  "giveUp",
  "levels",
  "scores",
] as const;
export type MenuEntry = (typeof MENU_ENTRIES)[number];

export const isMenuEntry = (name: string): name is MenuEntry => MENU_ENTRIES.includes(name as MenuEntry);

/** Whether a scene's `menu`, if it has one, leaves the player this entry. */
export const offersEntry = ({ menu }: Scene["data"], entry: MenuEntry): boolean => menu?.includes(entry) ?? true;

/** Checks the keys that shape a game's interface against its actions and players. */
export function checkInterface({ data, actions, players }: Scene, report: Report): void {
  const known = [...MENU_ENTRIES, ...actions.filter(({ args }) => args.length === 0).map(({ name }) => name)];
  for (const [index, entry] of data.menu?.entries() ?? []) {
    if (!known.includes(entry)) report(["menu", index], `unknown menu entry ${quote(entry)}; ${suggest(entry, known)}`);
    else if (data.menu?.indexOf(entry) !== index) report(["menu", index], `${quote(entry)} is listed twice`);
  }
  if (data.undo === "turn" && players.length === 0)
    report(["undo"], '"turn" needs "players"; in a game for one, call tree.clearUndo() in a script');
  for (const { name, pointer, preview, unavailable, args } of actions) {
    if (preview && !pointer) report(["input", name, "preview"], 'only an action with "pointer" can have a preview');
    if (unavailable && args.length > 0)
      report(["input", name, "unavailable"], '"unavailable" is for an action without arguments or "pointer"');
  }
}
