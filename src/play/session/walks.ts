import type { Game } from "../../game/game.ts";

/** In milliseconds. */
const STEP_TIME = 60;

/** Walks to a cell that was clicked. Each is played a step at a time, and undone as one move. */
export class Walks {
  private steps: string[] = [];
  /** Where in the history each began and ended. The last may be under way. */
  private spans: { from: number; to: number }[] = [];
  private waited = 0;

  /** `play` plays one turn. */
  constructor(
    private readonly game: Game,
    private readonly play: (line: string) => boolean,
  ) {}

  get isUnderWay(): boolean {
    return this.steps.length > 0;
  }

  get isStepDue(): boolean {
    return this.isUnderWay && this.waited >= STEP_TIME;
  }

  begin(steps: readonly string[]): void {
    const { position } = this.game.history;
    this.spans.push({ from: position, to: position });
    this.steps = [...steps];
    this.waited = STEP_TIME;
    if (this.isUnderWay) this.step();
  }

  pass(milliseconds: number): void {
    this.waited += milliseconds;
  }

  /** A walk stops early when a step fails, or the game has something to say, as when a monster wakes. */
  step(): void {
    const { game } = this;
    const [line, ...rest] = this.steps;
    const printed = game.log.length;
    this.stop();
    this.waited -= STEP_TIME;
    const hasStepped = this.play(line);
    this.spans[this.spans.length - 1].to = game.history.position;
    if (hasStepped && game.log.length === printed && !game.tree.dialog) this.steps = rest;
  }

  /** Call it before new input: it plays the rest of the walk at once, and forgets the walks that were undone. */
  finish(): void {
    while (this.isUnderWay) this.step();
    this.spans = this.spans.filter(({ to }) => to <= this.game.history.position);
  }

  stop(): void {
    this.steps = [];
  }

  /** Repeats `move`, an undo or a redo of `game`, until it is not in the middle of a walk. */
  across(move: (game: Game) => boolean, game = this.game): boolean {
    const { history } = game;
    const isMidway = (): boolean => this.spans.some(({ from, to }) => from < history.position && history.position < to);
    const hasMoved = move(game);
    while (hasMoved && isMidway() && move(game));
    return hasMoved;
  }

  /** How often the player must press undo to take back at least this many moves. */
  pressesToUndo(moves: number): number {
    if (this.spans.length === 0) return moves;
    const copy = this.game.clone();
    let [undone, presses] = [0, 0];
    const undo = (game: Game): boolean => {
      undone++;
      return game.back();
    };
    while (undone < moves && this.across(undo, copy)) presses++;
    return presses;
  }
}
