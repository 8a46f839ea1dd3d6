import { isDirection } from "../../base/direction.ts";
import type { Line } from "../../view/text/lines.ts";
import { THEME } from "../../view/text/theme.ts";
import { COMMAND_KEYS, type Command, keyLabel, MENU_COMMANDS } from "./controls.ts";
import type { Session } from "./session.ts";
import { commandWord } from "./typed.ts";

/** Keys, and what they do. */
export type KeyHint = readonly [keys: string, meaning: string];

export const hintLine = ([keys, meaning]: KeyHint): Line => [
  [keys, THEME.key],
  [` ${meaning}`, THEME.quiet],
];

/** The scene's keys in brief, with the four directions as one. By lines, only letters can be typed. */
export function actionHints(session: Session, isPlain = false): KeyHint[] {
  const { controls, words } = session;
  const labels = (keys: readonly string[]): string[] =>
    keys.filter((key) => !isPlain || /^\S$/u.test(key)).map((key) => keyLabel(key, words));
  const directions = isPlain ? [] : controls.keyed.filter(({ name }) => isDirection(name));
  const sets = (directions[0]?.keys ?? []).map((_, index) =>
    labels(directions.flatMap(({ keys }) => keys[index] ?? []))
      .join("")
      .replace("ADWS", "WASD"),
  );
  const others = controls.keyed
    .filter((action) => !directions.includes(action))
    .map((action): KeyHint => [labels(action.keys).join(" ") || `"${action.name}"`, session.actionTitle(action)]);
  return sets.length > 0 ? [[sets.join(" "), words.move], ...others] : others;
}

/** The front end's keys. One that the scene has taken is reached through the pause menu, or by its word. */
export function commandHints(session: Session, commands: readonly Command[], isPlain = false): KeyHint[] {
  const { controls, words } = session;
  return commands.flatMap((command): KeyHint[] => {
    const key = controls.keyOf(command);
    const meaning = words.commands[command];
    if (isPlain && key?.length !== 1) return [[`"${commandWord(session, command)}"`, ""]];
    if (key !== undefined) return [[keyLabel(key, words), meaning]];
    const menuKey = controls.keyOf("menu");
    if (menuKey === undefined || !MENU_COMMANDS.includes(command)) return [];
    return [[`${keyLabel(menuKey, words)},${keyLabel(COMMAND_KEYS[command][0], words)}`, meaning]];
  });
}
