import type { Game } from "../../game/game.ts";

/** In milliseconds. */
const STEP_TIME = 60;

/** Walks to a cell that was tapped. Each is played a step at a time, and undone as one move. */
export class Walks {
  private steps: string[] = [];
  /** Where in the history each began and ended. The last may be under way. */
  private spans: { from: number; to: number }[] = [];
  private waited = 0;

  /** `step` plays one turn. */
  constructor(
    private readonly game: Game,
    private readonly step: (line: string) => boolean,
  ) {}

  get isUnderWay(): boolean {
    return this.steps.length > 0;
  }

  begin(steps: readonly string[]): void {
    const { position } = this.game.history;
    this.forgetUndone();
    this.spans.push({ from: position, to: position });
    this.steps = [...steps];
    this.waited = STEP_TIME;
    this.pass(0);
  }

  /** A walk stops short when the game has something to say, as when a monster wakes. */
  pass(milliseconds: number): void {
    const { game } = this;
    for (this.waited += milliseconds; this.isUnderWay && this.waited >= STEP_TIME; this.waited -= STEP_TIME) {
      const said = game.log.length;
      const hasStepped = this.step(this.steps.shift() as string);
      this.spans[this.spans.length - 1].to = game.history.position;
      if (!hasStepped || game.log.length > said || game.tree.dialog) this.steps = [];
    }
  }

  /** New input drops what could be redone. */
  forgetUndone(): void {
    this.spans = this.spans.filter(({ to }) => to <= this.game.history.position);
  }

  stop(): void {
    this.steps = [];
  }

  /** Makes `move` until the game is through the walk that it leads into. */
  across(move: () => boolean): boolean {
    const { history } = this.game;
    const hasMoved = move();
    while (hasMoved && this.spans.some(({ from, to }) => from < history.position && history.position < to) && move());
    return hasMoved;
  }
}
