import { GridotError } from "../../base/errors.ts";
import type { Game } from "../../game/game.ts";
import { requestHint } from "../../platform/node/workers/hints.ts";
import type { Action } from "../../scene/input/action.ts";
import type { Hint } from "../../solver/hint.ts";
import { type Language, translate } from "../../view/language.ts";
import { type Command, Controls, keyLabel } from "./controls.ts";
import type { Tone } from "./ui.ts";
import type { Words } from "./words/english.ts";

/** How the front end speaks to the player. */
export interface Voice {
  readonly language: Language;
  readonly words: Words;
  notify(text: string, tone?: Tone): void;
}

/** One level as it is being played, on a screen or by lines. */
export class Session {
  readonly controls: Controls;
  readonly words: Words;
  /** The best score so far, in a game that keeps score. */
  best: number | undefined;
  /** The name under which it was last saved or loaded. */
  saveName: string | undefined;
  private cancelHint: (() => void) | undefined;

  constructor(
    readonly game: Game,
    readonly title: string,
    private readonly voice: Voice,
  ) {
    this.controls = new Controls(game.scene);
    this.words = voice.words;
  }

  /** One of the scene's own texts, in the player's language. */
  readonly say = (text: string): string => translate(this.game.scene.data, this.voice.language, text);

  /** A lost game of turns is not over: its last moves can be undone. */
  get isOver(): boolean {
    const { status, scene } = this.game;
    return status === "won" || (status === "lost" && scene.isRealTime);
  }

  /** What to say while a game of turns is lost. */
  get deadEnd(): string | undefined {
    const { game, words } = this;
    if (game.status !== "lost" || this.isOver) return undefined;
    const { systems = [], scripts = [] } = game.scene.data;
    // A script may lose a game for any reason.
    return `${systems.includes("stuck") && scripts.length === 0 ? words.stuck : words.lost} ${words.wayOut}`;
  }

  get score(): number | undefined {
    const name = this.game.scene.data.score;
    const value = name === undefined ? undefined : this.game.state[name];
    return typeof value === "number" && Number.isFinite(value) ? value : undefined;
  }

  /** The level's notes, or else what the game is about. */
  get introduction(): string {
    const { notes, description } = this.game.scene.data;
    return this.say(notes ?? description ?? "");
  }

  actionTitle({ name, title }: Action): string {
    return title === undefined ? (this.words.directions[name] ?? this.say(name)) : this.say(title);
  }

  /** Changes the game. A refused input or a script's mistake is told, and leaves the game as it was. */
  attempt(change: (game: Game) => unknown): boolean {
    this.dropHint();
    try {
      change(this.game);
      return true;
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      this.voice.notify(error.message, "bad");
      return false;
    }
  }

  /** Carries out a command that moves through the history. Returns whether it was one. */
  travel(command: Command | "ended"): boolean {
    const { words, voice } = this;
    if (command === "undo") this.attempt((game) => game.back() || voice.notify(words.nothingToUndo));
    else if (command === "redo") this.attempt((game) => redoMove(game) || voice.notify(words.nothingToRedo));
    else if (command === "restart") this.attempt((game) => game.restart() && voice.notify(words.restarted));
    else return false;
    return true;
  }

  /** Tells a hint when it is found, unless the game has changed by then. */
  async hint(): Promise<void> {
    this.dropHint();
    const { result, cancel } = requestHint(this.game);
    this.cancelHint = cancel;
    this.voice.notify(this.words.thinking);
    const hint = await result;
    if (this.cancelHint === cancel) this.voice.notify(this.hintText(hint), hint.kind === "move" ? "good" : "bad");
  }

  dropHint(): void {
    this.cancelHint?.();
    this.cancelHint = undefined;
  }

  private hintText(hint: Hint): string {
    const { words } = this;
    if (hint.kind === "unknown") return words.hintUnknown;
    if (hint.kind === "lost") return hint.undos ? `${words.hintLost} ${words.hintUndo(hint.undos)}` : words.hintLost;
    const action = this.controls.keyed.find(({ name }) => name === hint.action);
    const keys = action?.keys.map((key) => keyLabel(key, words)).join(" ");
    return words.hintMove(action ? `${this.actionTitle(action)} (${keys})` : hint.action, hint.movesLeft);
  }
}

/** Undoes one `back`: it plays on to the next entry that changes something. */
function redoMove(game: Game): boolean {
  const { journal } = game.tree.world;
  const before = journal.length;
  let played = false;
  while (journal.length === before && game.redo()) played = true;
  return played;
}
