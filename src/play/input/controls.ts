import { type Direction, isDirection } from "../../base/direction.ts";
import type { Action } from "../../scene/input/action.ts";
import { isMenuEntry, offersEntry } from "../../scene/input/menu.ts";
import type { Scene } from "../../scene/scene.ts";
import { whyUnplayable } from "../../solver/players/playable.ts";
import type { OwnKeys } from "../records/settings.ts";
import { isRun } from "../runs.ts";
import type { Words } from "../words/english.ts";

/** What a player can do in every game. */
export type Command = keyof Words["commands"];

/** As a browser's KeyboardEvent has it. */
export interface KeyPress {
  readonly key: string;
  /** The key's place, by its letter on an American keyboard: "KeyZ". */
  readonly code?: string;
  readonly repeat?: boolean;
  readonly shiftKey?: boolean;
  /** The keyboard will not tell when this key comes up, nor whether it is a repeat. */
  readonly isTap?: boolean;
}

/** The first key that the scene leaves free is the one shown. */
export const COMMAND_KEYS: Record<Command, readonly string[]> = {
  pause: [" ", "p"],
  undo: ["z", "u", "Backspace"],
  redo: ["y"],
  restart: ["r"],
  newBoard: ["n"],
  hint: ["h"],
  opponent: ["b"],
  save: ["s"],
  load: ["o"],
  type: [":"],
  mute: ["v"],
  giveUp: ["m"],
  help: ["?", "F1"],
  menu: ["Escape", "F10"],
  quit: ["x"],
};

/** Something that a key can be chosen for, with the keys that it has now. */
export interface Binding {
  /** Its name among the player's `OwnKeys`. */
  readonly name: string;
  readonly action?: Action;
  readonly command?: Command;
  readonly keys: readonly string[];
}

/** For a pointer action that has no keys of its own: the first that is free. */
const POINTER_KEYS = { left: ["Enter", "d", "1"], right: ["f", "Delete", "2"] };
const WASD = ["w", "a", "s", "d"];
const KEY_LABELS: Record<string, string> = {
  arrowleft: "←",
  arrowright: "→",
  arrowup: "↑",
  arrowdown: "↓",
  escape: "Esc",
};

const plainKey = (key: string): string => key.toLowerCase().replace(/^space$/, " ");

/** Letter case does not matter. */
export const sameKey = (a: string, b: string): boolean => plainKey(a) === plainKey(b);

export function keyLabel(key: string, words: Words): string {
  if (sameKey(key, " ")) return words.spaceKey;
  return KEY_LABELS[plainKey(key)] ?? (key.length === 1 ? key.toUpperCase() : key);
}

/** The keys of one scene: its own, and those of the commands that it leaves free. The player's choices come first. */
export class Controls {
  /** The actions that a key can give. One of the pointer is given at the cursor. */
  readonly keyed: readonly Action[];
  /** The actions that have to be typed, or picked from a form. */
  readonly typed: readonly Action[];
  /** The actions that the scene's `menu` lists. They get no button. */
  readonly inMenu: readonly Action[];
  /** The commands that make sense in this game. */
  readonly commands: readonly Command[];
  /** Whether the scene has a pointer action. */
  readonly hasPointer: boolean;
  /** Whether the player can point at a cell: for such an action, or for a script's `_hover`. */
  readonly hasCursor: boolean;
  /** What the player may choose a key for. The menu keeps its own, as the way back to that choice. */
  readonly bindings: readonly Binding[];
  /** Whether a click on a cell walks there, as in a pushing puzzle. */
  readonly walksOnClick: boolean;

  /** `offers` says which of the optional commands the app has. */
  constructor(
    scene: Scene,
    offers: Partial<Record<Command, boolean>>,
    private readonly own: OwnKeys = {},
  ) {
    const { actions, isRealTime, height, data, players } = scene;
    const taken = actions.flatMap(({ keys }) => keys.map(plainKey));
    const withKeys = actions.map((action) => {
      if (!action.pointer || action.keys.length > 0) return action;
      return {
        ...action,
        keys: POINTER_KEYS[action.pointer].filter((key) => !taken.includes(plainKey(key))).slice(0, 1),
      };
    });
    const isKeyed = ({ keys, args, pointer }: Action): boolean => keys.length > 0 && (args.length === 0 || !!pointer);
    this.keyed = withKeys.filter(isKeyed).map((action) => {
      const keys = this.chosenKeys(`action ${action.name}`, action.keys);
      // The game may have gained this action since its only key was chosen for something else.
      return keys.length > 0 ? { ...action, keys } : action;
    });
    this.typed = withKeys.filter((action) => !isKeyed(action));
    this.inMenu = actions.filter(({ name }) => data.menu?.includes(name) && !isMenuEntry(name));
    this.hasPointer = actions.some(({ pointer }) => pointer);
    this.hasCursor = this.hasPointer || [...scene.classes.values()].some(({ Class }) => Class.prototype._hover);
    const hasClickAction = actions.some(({ pointer }) => pointer === "left");
    this.walksOnClick = !isRealTime && !hasClickAction && (data.systems?.includes("push") ?? false);
    const hasOpponent = offers.hint && whyUnplayable(scene) === undefined;
    const suits: Partial<Record<Command, boolean>> = {
      pause: isRealTime,
      undo: data.undo !== false,
      redo: data.undo !== false,
      restart: data.restart !== false,
      newBoard: offers.newBoard && data.seed === "random" && !isRun(data),
      hint: data.hints !== false && (players.length > 0 ? hasOpponent : offers.hint && !isRealTime && height > 0),
      opponent: hasOpponent,
      type: offers.type && this.typed.some((action) => !this.inMenu.includes(action)) && this.keyed.length > 0,
      mute: offers.mute,
      quit: offers.quit,
    };
    this.commands = (Object.keys(COMMAND_KEYS) as Command[])
      .filter((command) => !(command in suits) || suits[command])
      .filter((command) => !isMenuEntry(command) || offersEntry(data, command));
    this.bindings = [
      ...this.keyed.map((action) => ({ name: `action ${action.name}`, action, keys: action.keys })),
      ...this.commands
        .filter((command) => command !== "menu")
        .map((command) => ({ name: `command ${command}`, command, keys: this.keysOf(command) })),
    ];
  }

  /**
   * The key that a press counts as. In a game that steers by WASD, those four go by their places on any layout. So does
   * a letter of another alphabet, unless the scene has a use for it.
   */
  meant({ key, code = "" }: KeyPress): string {
    const place = /^Key(.)$/.exec(code)?.[1].toLowerCase();
    if (place === undefined || sameKey(place, key)) return key;
    const steers = WASD.every((letter) => isDirection(this.actionOf(letter)?.name ?? ""));
    if (steers && [place, plainKey(key)].some((letter) => WASD.includes(letter))) return place;
    return key > "~" && !this.actionOf(key) ? place : key;
  }

  /** The exact key counts first, so that a scene may tell "a" from "A". */
  actionOf(key: string): Action | undefined {
    const exact = this.keyed.find(({ keys }) => keys.includes(key));
    return exact ?? this.keyed.find(({ keys }) => keys.some((own) => sameKey(own, key)));
  }

  commandOf(key: string): Command | undefined {
    return this.commands.find((command) => this.keysOf(command).some((own) => sameKey(own, key)));
  }

  /** The way that a key moves the cursor. An arrow that the scene has a use for needs Shift. */
  cursorMoveOf({ key, shiftKey }: KeyPress): Direction | undefined {
    const direction = key.replace("Arrow", "").toLowerCase();
    return this.hasCursor && isDirection(direction) && (shiftKey || !this.actionOf(key)) ? direction : undefined;
  }

  keyOf(command: Command): string | undefined {
    return this.keysOf(command)[0];
  }

  private keysOf(command: Command): string[] {
    return this.chosenKeys(`command ${command}`, COMMAND_KEYS[command]).filter((key) => !this.actionOf(key));
  }

  /** The key that the player has chosen, or else the `usual` ones that they have not chosen for something else. */
  private chosenKeys(name: string, usual: readonly string[]): string[] {
    const { own } = this;
    return own[name] ? [own[name]] : usual.filter((key) => !Object.values(own).some((chosen) => sameKey(chosen, key)));
  }
}
