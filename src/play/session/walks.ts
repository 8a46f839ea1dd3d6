import type { Game } from "../../game/game.ts";

/** Walks to a cell that was clicked. Each is several turns, and is undone as one move. */
export class Walks {
  /** Where in the history each began and ended. */
  private spans: { from: number; to: number }[] = [];

  constructor(private readonly game: Game) {}

  /** `play` plays one turn. A walk stops early when a step fails, or the game has something to say. */
  walk(steps: readonly string[], play: (line: string) => boolean): void {
    const { game } = this;
    const span = { from: game.history.position, to: game.history.position };
    const printed = game.log.length;
    this.spans.push(span);
    for (const line of steps) {
      const hasStepped = play(line);
      span.to = game.history.position;
      if (!hasStepped || game.log.length > printed || game.tree.dialog) break;
    }
  }

  /** Call it before new input, which drops what could be redone. */
  forgetUndone(): void {
    this.spans = this.spans.filter(({ to }) => to <= this.game.history.position);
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
