import type { Game } from "../../game/game.ts";
import { RESTART } from "../../game/history.ts";
import type { Seating } from "../seating.ts";
import type { HintSearch } from "./hints.ts";

/** In milliseconds: the least time before each of the computer's actions, so that a person can follow them. */
const ACTION_TIME = 400;

/** The computer's side of a session. It thinks in a worker, and its actions are ordinary input. */
export class Opponent {
  /** Without one, people play every side. */
  seating: Seating | undefined;
  /** The computer found no action here, or is paused, so a person may act for it until the game changes. */
  isStalled = false;
  /** Resolves when the computer has finished thinking. */
  private thought: Promise<void> | undefined;
  private cancel: (() => void) | undefined;
  /** The rest of its turn. */
  private planned: readonly string[] = [];
  private waited = 0;

  /** `play` plays one tick. It must call `forget`, as every change to the game must. */
  constructor(
    private readonly game: Game,
    private readonly search: HintSearch | undefined,
    private readonly play: (line: string) => boolean,
  ) {}

  plays(player: string | null): boolean {
    return this.seating?.computer.some((each) => each === player) ?? false;
  }

  /** A dialog without choices is there to be read, so a person closes it. */
  get isToMove(): boolean {
    return this.hasTurn && !this.isStalled && this.game.tree.dialog?.choices.length !== 0;
  }

  get isActionDue(): boolean {
    return this.isToMove && this.planned.length > 0 && this.waited >= ACTION_TIME;
  }

  /** Begins to think, unless it has. Resolves when it has an action, has stalled, or has been interrupted. */
  think(): Promise<void> {
    const { game, seating, search } = this;
    if (!this.isToMove || this.planned.length > 0 || !search) return Promise.resolve();
    if (this.thought) return this.thought;
    const { result, cancel } = search(game, {
      strength: seating?.strength,
      seed: game.start.seed + 2 ** 32 * game.tick,
    });
    this.cancel = cancel;
    const thought = result.then((hint) => {
      if (this.thought !== thought) return;
      this.planned = hint.kind === "turn" ? hint.actions : [];
      this.isStalled = this.planned.length === 0;
    });
    this.thought = thought;
    return thought;
  }

  pass(milliseconds: number): void {
    if (!this.isToMove) return;
    this.waited += milliseconds;
    this.think();
  }

  /** Plays the next action of its turn, and returns it. If that fails, it stalls. */
  act(): string | undefined {
    const [line, ...rest] = this.planned;
    if (line === undefined) return undefined;
    this.isStalled = true;
    this.play(line);
    this.planned = rest;
    return line;
  }

  /** Stops thinking, and drops what it had planned. */
  forget(): void {
    this.cancel?.();
    this.cancel = undefined;
    this.thought = undefined;
    this.planned = [];
    this.isStalled = false;
    this.waited = 0;
  }

  /** Undoes until it is a person's turn. If no such turn came before, it does nothing. */
  undo(back: () => boolean): boolean {
    const { game } = this;
    const { history } = game;
    const { position } = history;
    // Taking back a restart returns to the game exactly as it was.
    if (history.codes[position - 1] === RESTART) return back();
    while (back()) if (!this.hasTurn) return true;
    history.quietly(() => {
      while (history.position < position) game.redo();
    });
    return false;
  }

  /** Redoes a person's action, and the computer's that followed it. */
  redo(forward: () => boolean): boolean {
    const hasMoved = forward();
    while (hasMoved && this.hasTurn && forward());
    return hasMoved;
  }

  private get hasTurn(): boolean {
    return this.game.status === "playing" && this.plays(this.game.player);
  }
}
