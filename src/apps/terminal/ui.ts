import type { Game } from "../../game/game.ts";
import type { Line } from "../../view/text/lines.ts";
import type { Command } from "./controls.ts";
import type { Session } from "./session.ts";

/** Thrown from wherever the player is waited for, to leave the program. */
export class Quit extends Error {
  constructor(readonly exitCode = 0) {
    super("quit");
  }
}

export type Tone = "strong" | "good" | "bad";

export interface Item<T> {
  /** What is pressed or typed to choose it. It is the same in every language. */
  readonly key: string;
  readonly label: string;
  readonly value: T;
  readonly solved?: boolean;
  readonly detail?: string;
  /** Begins a group of entries. */
  readonly apart?: boolean;
  /** A game whose board is shown beside the entry. */
  preview?(): Game | undefined;
}

export interface Question {
  readonly prompt: string;
  readonly title?: string;
  /** What an empty answer stands for. */
  readonly suggestion?: string;
  complete?(text: string): string[];
}

export interface Menu<T> {
  readonly title: string;
  readonly items: readonly Item<T>[];
  /** The key of the entry that is selected at first. */
  readonly selected?: string;
  /** A dialog stands over the game that was being played. */
  readonly kind?: "main" | "dialog";
  /** Takes any text that is no entry's key. */
  readonly typed?: Question & { value(text: string): T };
}

/** Why play has stopped: the game has ended, or a command needs the menus. `name` is typed after "save". */
export interface Request {
  readonly command: Command | "ended";
  readonly name?: string;
}

/** The menus and games, on a whole screen or by lines of text. Undefined means that the player went back. */
export interface Ui {
  readonly isPlain: boolean;
  /** A message that shows until the next key. */
  notify(text: string, tone?: Tone): void;
  /** A message that must not be missed. */
  warn(text: string): void;
  /** Shows `text` while the caller is busy. */
  busy(text: string): Promise<void>;
  choose<T>(menu: Menu<T>): Promise<T | undefined>;
  ask(question: Question): Promise<string | undefined>;
  tell(title: string, lines: readonly Line[]): Promise<void>;
  play(session: Session): Promise<Request>;
  /** Shows how a game ended. */
  conclude(session: Session, text: string, tone: Tone): Promise<void>;
  /** Plays the entries of a game's history that lead to its present position. */
  replay(session: Session): Promise<void>;
  close(): Promise<void>;
}
