import type { Point } from "../../../base/direction.ts";
import type { Game } from "../../../game/game.ts";
import { watchRules } from "../../../rules/rewrite/watch.ts";
import { attempt } from "../project/page-host.ts";
import { attemptOf, seek } from "./moves.ts";
import { describeValue, labelOf } from "./nodes.ts";

export interface SignalEntry {
  readonly tick: number;
  readonly signal: string;
  readonly source: string;
  readonly args: string;
}

/** One rule of the scene, with all the matches of it in one tick. */
export interface RuleEntry {
  readonly tick: number;
  readonly index: number;
  readonly cells: Point[];
  count: number;
}

const KEPT = 20_000;
const KEPT_CELLS = 1000;
/** How far back the log reaches in a game that was played without it. */
const REBUILT_TICKS = 1000;

/** The signals that a game has emitted, and the rules that have fired, on its way to the present tick, since its last restart. */
export class EventLog {
  signals: SignalEntry[] = [];
  private rules: RuleEntry[] = [];
  /** The stretch of the history that the log covers. */
  private covered = { attempt: -1, from: 0 };

  constructor(readonly game: Game) {
    this.listen(game);
    this.follow();
  }

  /** The rules of the latest tick, in the order in which each first fired. */
  get fired(): RuleEntry[] {
    return this.rules.slice(this.rules.findLastIndex(({ tick }) => tick < this.game.tick) + 1);
  }

  /** Call this after each change. What is undone is forgotten, since it is emitted again when it is played again. */
  follow(): void {
    const { game, covered } = this;
    const { first } = attemptOf(game);
    if (first !== covered.attempt || (covered.from > first && game.history.position <= covered.from))
      this.rebuild(first);
    for (const entries of [this.signals, this.rules]) {
      entries.length = entries.findLastIndex(({ tick }) => tick <= game.tick) + 1;
      if (entries.length <= 2 * KEPT) continue;
      entries.splice(0, entries.length - KEPT);
      this.covered.from = Math.max(this.covered.from, game.history.position - (game.tick - entries[0].tick));
    }
  }

  /** Plays the last ticks again on a copy. */
  private rebuild(first: number): void {
    const { position } = this.game.history;
    this.covered = { attempt: first, from: Math.max(first, position - REBUILT_TICKS) };
    this.signals = [];
    this.rules = [];
    if (position === first) return;
    attempt(() => {
      const copy = this.game.clone();
      seek(copy, this.covered.from);
      this.listen(copy);
      seek(copy, position);
    });
  }

  private listen(game: Game): void {
    // Put into words at once, since a node may be gone by the time that anyone looks.
    game.on("*", ({ signal, source, args }) => {
      const words = args.map((value) => describeValue(game, value)).join(", ");
      this.signals.push({ tick: game.tick, signal, source: labelOf(game, source.$entity), args: words });
    });
    watchRules(game.tree, ({ index, cells }) => {
      const { rules } = this;
      const last = rules.findLast((entry) => entry.index === index || entry.tick < game.tick);
      const entry =
        last?.tick === game.tick ? last : rules[rules.push({ tick: game.tick, index, cells: [], count: 0 }) - 1];
      entry.count++;
      if (entry.cells.length < KEPT_CELLS) entry.cells.push(...cells);
    });
  }
}
