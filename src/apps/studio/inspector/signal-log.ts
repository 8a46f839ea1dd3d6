import type { Game } from "../../../game/game.ts";
import { describeValue, labelOf } from "./nodes.ts";

export interface SignalEntry {
  readonly tick: number;
  readonly signal: string;
  readonly source: string;
  readonly args: string;
}

const KEPT = 20_000;

/** The signals that a game has emitted on its way to the present tick. */
export class SignalLog {
  private all: SignalEntry[] = [];

  constructor(readonly game: Game) {
    // Put into words at once, since a node may be gone by the time that anyone looks.
    game.on("*", ({ signal, source, args }) => {
      const words = args.map((value) => describeValue(game, value)).join(", ");
      this.all.push({ tick: game.tick, signal, source: labelOf(game, source.id), args: words });
      if (this.all.length > 2 * KEPT) this.all = this.all.slice(-KEPT);
    });
  }

  get entries(): readonly SignalEntry[] {
    return this.all;
  }

  /** Call this after each undo: what is played again is emitted again. */
  dropUndone(): void {
    this.all.length = this.all.findLastIndex(({ tick }) => tick <= this.game.tick) + 1;
  }
}
