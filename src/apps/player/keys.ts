import type { Action } from "../../scene/input/action.ts";

/** The player's own keys. Those that a scene uses are the scene's. */
export const COMMAND_KEYS = {
  undo: ["z", "u", "backspace"],
  redo: ["y"],
  restart: ["r"],
  hint: ["h"],
  pause: [" "],
  mute: ["m"],
  saves: ["s", "o"],
  menu: ["escape"],
};

export type Command = keyof typeof COMMAND_KEYS;

const KEY_NAMES: Record<string, string> = {
  " ": "Space",
  escape: "Esc",
  arrowleft: "←",
  arrowright: "→",
  arrowup: "↑",
  arrowdown: "↓",
};

const plainKey = (key: string): string => key.toLowerCase().replace(/^space$/, " ");

export const keyName = (key: string): string => KEY_NAMES[plainKey(key)] ?? key[0].toUpperCase() + key.slice(1);

/** The action that a key stands for. The exact key counts first, so that a scene may tell "a" from "A". */
export function actionFor(actions: readonly Action[], key: string): Action | undefined {
  const plain = actions.filter(({ args }) => args.length === 0);
  const isLike = (own: string): boolean => plainKey(own) === plainKey(key);
  return plain.find(({ keys }) => keys.includes(key)) ?? plain.find(({ keys }) => keys.some(isLike));
}

export function commandFor(key: string): Command | undefined {
  return (Object.keys(COMMAND_KEYS) as Command[]).find((command) => COMMAND_KEYS[command].includes(plainKey(key)));
}

/** The first of a command's keys that the scene leaves to it. */
export function freeKey(actions: readonly Action[], command: Command): string | undefined {
  return COMMAND_KEYS[command].find((key) => !actionFor(actions, key));
}
