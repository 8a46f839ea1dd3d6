import type { Action } from "../../scene/input/action.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Words } from "./words/english.ts";

/** What the front end does for every game. */
export type Command = keyof Words["commands"];

/** The first key that the scene leaves free is the one shown. */
export const COMMAND_KEYS: Record<Command, readonly string[]> = {
  pause: [" "],
  undo: ["z", "Backspace"],
  redo: ["y"],
  restart: ["r"],
  hint: ["h"],
  save: ["s"],
  load: ["o"],
  type: [":"],
  giveUp: ["m"],
  help: ["?", "F1"],
  menu: ["Escape", "F10"],
  quit: ["x"],
};

/** Those of the pause menu, where no scene can take their keys. */
export const MENU_COMMANDS: readonly Command[] = ["undo", "redo", "restart", "hint", "save", "load", "help", "giveUp"];

/** Letter case does not matter. */
export const sameKey = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

const ARROWS: Record<string, string> = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

export function keyLabel(key: string, words: Words): string {
  if (key === " ") return words.spaceKey;
  return ARROWS[key] ?? (key === "Escape" ? "Esc" : key.length === 1 ? key.toUpperCase() : key);
}

/** The keys of one scene: its own, and those of the front end that it leaves free. */
export class Controls {
  /** The actions that a key can give. */
  readonly keyed: readonly Action[];
  /** The actions that have to be typed. */
  readonly typed: readonly Action[];
  /** The commands that make sense in this game. */
  readonly commands: readonly Command[];

  constructor({ actions, isRealTime, height }: Scene) {
    this.keyed = actions.filter(({ keys, args }) => keys.length > 0 && args.length === 0);
    this.typed = actions.filter((action) => !this.keyed.includes(action));
    const suits: Partial<Record<Command, boolean>> = {
      pause: isRealTime,
      hint: !isRealTime && height > 0,
      type: this.typed.length > 0 && this.keyed.length > 0,
    };
    this.commands = (Object.keys(COMMAND_KEYS) as Command[]).filter((command) => suits[command] ?? true);
  }

  actionOf(key: string): Action | undefined {
    const exact = this.keyed.find(({ keys }) => keys.includes(key));
    return exact ?? this.keyed.find(({ keys }) => keys.some((own) => sameKey(own, key)));
  }

  commandOf(key: string): Command | undefined {
    if (this.actionOf(key)) return undefined;
    return this.commands.find((command) => COMMAND_KEYS[command].some((own) => sameKey(own, key)));
  }

  keyOf(command: Command): string | undefined {
    return COMMAND_KEYS[command].find((key) => !this.actionOf(key));
  }
}
