import { DIRECTIONS, type Direction, isDirection } from "../../base/direction.ts";
import type { Action } from "../../scene/input/action.ts";
import { isMenuEntry } from "../../scene/input/menu.ts";
import type { Words } from "../words/english.ts";
import { POLISH } from "../words/polish.ts";
import { COMMAND_KEYS, type Command, type Controls, keyLabel } from "./controls.ts";

/** Keys, and what they do. */
export type KeyHint = readonly [keys: string, meaning: string];

/** What is needed to describe a scene's keys. A Session has it all. */
export interface Keyboard {
  readonly controls: Controls;
  readonly words: Words;
  localize(text: string): string;
}

export const actionTitle = ({ words, localize }: Keyboard, { name, title }: Action): string =>
  title === undefined && isDirection(name) ? words.directions[name] : localize(title ?? name);

export const keyLabels = ({ words }: Keyboard, keys: readonly string[]): string[] =>
  keys.map((key) => keyLabel(key, words));

const isPlainDirection = ({ name, title }: Action): boolean => isDirection(name) && title === undefined;

/** The keys of an action that are worth showing. L, P, G and D as directions mean something only in Polish. */
export function shownKeys({ controls, words }: Keyboard, action: Action): readonly string[] {
  const initialOf = (name: Direction): string => POLISH.directionInitials[DIRECTIONS.indexOf(name)];
  const isPolish = DIRECTIONS.every((name) => controls.actionOf(initialOf(name))?.name === name);
  if (!isPolish || words === POLISH || !isDirection(action.name) || action.keys.length === 1) return action.keys;
  const initial = initialOf(action.name);
  return action.keys.filter((key) => key.toUpperCase() !== initial);
}

/** Each set of keys that moves, such as "←→↑↓" and "WASD". */
export function directionKeys(keyboard: Keyboard): string[] {
  const all = keyboard.controls.keyed.filter(isPlainDirection).map((action) => shownKeys(keyboard, action));
  return (all[0] ?? []).map((_, index) => {
    const set = all.flatMap((keys) => keys[index] ?? []);
    const labels = keyLabels(keyboard, set);
    return labels.join(labels.some(({ length }) => length > 1) ? " " : "").replace("ADWS", "WASD");
  });
}

export const actionHint = (keyboard: Keyboard, action: Action): KeyHint => [
  keyLabels(keyboard, action.keys).join(" "),
  actionTitle(keyboard, action),
];

export const cursorHint = ({ controls, words }: Keyboard): KeyHint => [
  `${controls.actionOf("ArrowLeft") ? "Shift+" : ""}←→↑↓`,
  words.cursor,
];

/** The scene's keys in brief, with the four directions as one. `wanted` picks among the other actions. */
export function actionHints(keyboard: Keyboard, wanted = (_action: Action): boolean => true): KeyHint[] {
  const { controls, words } = keyboard;
  const moves = directionKeys(keyboard);
  const hints = controls.keyed
    .filter((action) => !isPlainDirection(action) && wanted(action))
    .map((action) => actionHint(keyboard, action));
  if (controls.hasPointer) hints.unshift(cursorHint(keyboard));
  if (moves.length > 0) hints.unshift([moves.join(" "), words.move]);
  return hints;
}

/** What a click on the board does. `buttons` names the two kinds of click: the mouse's, or a finger's. */
export function pointerHints(keyboard: Keyboard, buttons = keyboard.words.clicks): KeyHint[] {
  const { controls, words } = keyboard;
  const hints = [...controls.keyed, ...controls.typed].flatMap((action): KeyHint[] =>
    action.pointer ? [[buttons[action.pointer], actionTitle(keyboard, action)]] : [],
  );
  return controls.walksOnClick ? [[buttons.left, words.walk], ...hints] : hints;
}

/** The commands' keys. One that the scene has taken is reached through the pause menu. */
export function commandHints(keyboard: Keyboard, commands: readonly Command[]): KeyHint[] {
  const { controls, words } = keyboard;
  return commands.flatMap((command): KeyHint[] => {
    const [key, menuKey] = [controls.keyOf(command), controls.keyOf("menu")];
    const keys = key
      ? [key]
      : menuKey && (isMenuEntry(command) || command === "quit") && [menuKey, COMMAND_KEYS[command][0]];
    return keys ? [[keyLabels(keyboard, keys).join(), words.commands[command]]] : [];
  });
}
