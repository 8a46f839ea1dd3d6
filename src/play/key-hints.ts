import { isDirection } from "../base/direction.ts";
import type { Action } from "../scene/input/action.ts";
import { COMMAND_KEYS, type Command, type Controls, keyLabel, MENU_COMMANDS } from "./controls.ts";
import type { Words } from "./words/english.ts";

/** Keys, and what they do. */
export type KeyHint = readonly [keys: string, meaning: string];

/** What it takes to speak of a scene's keys. A Session has it all. */
export interface Keyboard {
  readonly controls: Controls;
  readonly words: Words;
  say(text: string): string;
}

export const actionTitle = ({ words, say }: Keyboard, { name, title }: Action): string =>
  title === undefined && isDirection(name) ? words.directions[name] : say(title ?? name);

export const keyLabels = ({ words }: Keyboard, keys: readonly string[]): string[] =>
  keys.map((key) => keyLabel(key, words));

/** The scene's keys in brief, with the four directions as one. */
export function actionHints(keyboard: Keyboard): KeyHint[] {
  const { controls, words } = keyboard;
  const directions = controls.keyed.filter(({ name, title }) => isDirection(name) && title === undefined);
  const sets = (directions[0]?.keys ?? []).map((_, index) => {
    const keys = directions.flatMap(({ keys }) => keys[index] ?? []);
    return keyLabels(keyboard, keys).join("").replace("ADWS", "WASD");
  });
  const others = controls.keyed
    .filter((action) => !directions.includes(action))
    .map((action): KeyHint => [keyLabels(keyboard, action.keys).join(" "), actionTitle(keyboard, action)]);
  if (controls.hasPointer) others.unshift([`${controls.actionOf("ArrowLeft") ? "Shift+" : ""}←→↑↓`, words.cursor]);
  return sets.length > 0 ? [[sets.join(" "), words.move], ...others] : others;
}

/** The commands' keys. One that the scene has taken is reached through the pause menu. */
export function commandHints(keyboard: Keyboard, commands: readonly Command[]): KeyHint[] {
  const { controls, words } = keyboard;
  return commands.flatMap((command): KeyHint[] => {
    const [key, menuKey] = [controls.keyOf(command), controls.keyOf("menu")];
    const keys = key
      ? [key]
      : menuKey && [...MENU_COMMANDS, "quit"].includes(command) && [menuKey, COMMAND_KEYS[command][0]];
    return keys ? [[keyLabels(keyboard, keys).join(), words.commands[command]]] : [];
  });
}
