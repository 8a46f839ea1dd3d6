import type { Game } from "../game/game.ts";
import type { KeyPress } from "./input/controls.ts";
import type { GameSource } from "./source.ts";

export interface Item {
  /** What is pressed or typed to choose it. It is the same in every language. */
  readonly key: string;
  readonly label: string;
  readonly detail?: string;
  readonly solved?: boolean;
  /** Begins a group of entries. */
  readonly apart?: boolean;
  /** What else can be done with this entry. */
  readonly more?: readonly Item[];
  /** The saved game that the entry stands for. */
  readonly save?: { readonly name: string; readonly text: string };
  /** A game whose board is shown with the entry. */
  preview?(): Game | undefined;
  run(): void;
}

export interface MenuTable {
  readonly title?: string;
  readonly rows: readonly (readonly string[])[];
  /** The row that stands out. */
  readonly marked?: number;
}

/** A line for the player to type. */
export interface Field {
  readonly prompt: string;
  /** What an empty answer stands for. */
  readonly suggestion?: string;
  /** What the field holds at first. */
  readonly text?: string;
  submit(text: string): void;
  /** Takes the text as it is being typed. */
  change?(text: string): void;
  /** The lines that `text` can become. */
  complete?(text: string): string[];
}

/** A value from 0 to 1. */
export interface Slider {
  readonly label: string;
  value(): number;
  set(value: number): void;
}

/** A menu, a message or a question, as any screen can show it. */
export interface Menu {
  readonly kind:
    | "main"
    | "levels"
    | "pause"
    | "end"
    | "message"
    | "question"
    | "saves"
    | "scores"
    | "help"
    | "dialog"
    | "settings";
  readonly title: string;
  /** The end of a game whose last level is won. */
  readonly isFinal?: boolean;
  /** It is about the board, which must stay in view beside it. */
  readonly showsBoard?: boolean;
  /** The game that it belongs to, if that may not be the one in play. */
  readonly source?: GameSource;
  /** Paragraphs. */
  readonly text?: readonly string[];
  readonly tables?: readonly MenuTable[];
  readonly field?: Field;
  readonly sliders?: readonly Slider[];
  /** Makes the next key the answer, unless it is Escape. */
  takeKey?(press: KeyPress): void;
  readonly items: readonly Item[];
  /** The entry that is selected at first. */
  readonly selected?: Item;
  preview?(): Game | undefined;
  /** What the Escape key does. */
  back?(): void;
  /** The name of `back`, where it does not lead back. */
  readonly backLabel?: string;
}

/** Makes each of a menu's actions run inside `wrap`. */
export function wrapActions(menu: Menu, wrap: (action: () => void) => void): void {
  const { items, field, back } = menu;
  for (const item of items.flatMap((item) => [item, ...(item.more ?? [])])) {
    const { run } = item;
    item.run = () => wrap(run);
  }
  if (back) menu.back = () => wrap(back);
  if (!field) return;
  const { submit, suggestion = "" } = field;
  field.submit = (text) => wrap(() => submit(text.trim() || suggestion));
}
