import { GridotError, type Problem } from "../../base/errors.ts";
import { grouped, printable } from "../../base/wording.ts";
import { ROOT } from "../../ecs/builtin.ts";
import type { Channel } from "../../tree/signals/signals.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { BitboardSync } from "./bitboard-sync.ts";
import { MESSAGE, type Program } from "./compile/program.ts";
import { cuesOfTurn } from "./cues.ts";
import { moveOfInput } from "./input.ts";
import { RULE_LIMITS } from "./limits.ts";
import { rulebookOf } from "./rulebook.ts";
import type { Settings, TurnContext } from "./run/rewriter.ts";
import { EndlessRules } from "./run/scheduler.ts";
import { type Outcome, Turn } from "./run/turn.ts";

const REASONS = {
  cycle: () => "loops for ever",
  rounds: () => `loops for ever, or past the limit of ${grouped(RULE_LIMITS.rounds)} rounds`,
  matches: () => `loops for ever, or past the limit of ${grouped(RULE_LIMITS.matches)} matches in a turn`,
};
const engines = new WeakMap<SceneTree, RuleEngine>();

/** Undefined if the game does not use the rewrite system. */
export const ruleEngineOf = (tree: SceneTree): RuleEngine | undefined => engines.get(tree);

/** Connects the rules to a game: takes the tick's input, writes the turn's changes to the world, and acts on its commands. */
export class RuleEngine implements TurnContext {
  watcher: TurnContext["watcher"] = null;
  draws = 0;
  readonly program: Program;
  readonly sync: BitboardSync;
  readonly turn: Turn;
  /** How the latest turn ended. */
  outcome: Outcome = "played";
  private readonly channels: readonly Channel[];

  constructor(
    private readonly tree: SceneTree,
    readonly settings: Settings,
  ) {
    this.program = rulebookOf(tree).program;
    this.sync = new BitboardSync(tree, this.program);
    this.turn = new Turn(this.program, this.sync.bitboard, this);
    this.channels = this.program.signals.map((name) => tree.signals.channel(name));
    engines.set(tree, this);
  }

  randomInt(limit: number): number {
    this.draws++;
    return this.tree.randomInt(limit);
  }

  /** The turn that begins a level. With no earlier state to return to, it is neither cancelled nor restarted. */
  open(): void {
    const outcome = this.play(0, true);
    if (outcome === "won" || outcome === "endless") this.conclude(outcome);
  }

  tick(): void {
    this.conclude(this.play(moveOfInput(this.tree.runner.input), false));
  }

  /** A note for each group or loop that `maxRounds` has stopped in this game. */
  notes(): Problem[] {
    return [...this.turn.pass.scheduler.stopped].map(([source, kind]) => {
      const skipped = kind === "loop" ? ", and the rules below the loop are skipped" : "";
      return this.problem(
        source,
        `never settles, so its ${kind} is stopped after ${this.settings.maxRounds} rounds${skipped}`,
      );
    });
  }

  private play(move: number, opensLevel: boolean): Outcome {
    const { turn, sync, tree } = this;
    const { states } = sync.bitboard;
    const { recorder } = tree;
    let outcome: Outcome;
    turn.pass.movement.moves = recorder && [];
    try {
      outcome = turn.play(move, opensLevel);
    } catch (error) {
      sync.load();
      throw error instanceof EndlessRules ? this.explain(error) : error;
    }
    this.outcome = outcome;
    const mark = tree.world.journal.length;
    const { items, length } = turn.changes;
    for (let at = 0; at < length; at += 3) sync.writeToWorld(items[at], states[items[at]]);
    recorder?.replace(mark, cuesOfTurn(turn, sync, outcome, this.settings.againInterval));
    // A script that hears a signal may change tiles, and so complete the win.
    const isHeard = this.announce();
    return isHeard && outcome === "played" && !opensLevel && turn.pass.isWon() ? "won" : outcome;
  }

  private conclude(outcome: Outcome): void {
    const { tree } = this;
    if (outcome === "cancelled") tree.cancel();
    // As in PuzzleScript, undo then returns to the last of the repeats that led to the restart.
    else if (outcome === "restarted" && this.turn.passEnds.length > 0) tree.restartAfterTick();
    else if (outcome === "restarted") tree.restart();
    else if (outcome === "won") tree.win();
    else if (outcome === "endless") tree.lose();
    else if (this.turn.hasCheckpoint) tree.checkpoint();
  }

  /** Emits the turn's signals, each once for a cell, and its messages. Returns whether anyone listened. */
  private announce(): boolean {
    const { tree, channels, turn } = this;
    const { items, length } = turn.pass.queue.signals;
    let sent: Set<number> | undefined;
    for (let at = 0; at < length; at += 2) {
      const channel = channels[items[at]];
      if (!channel.heard) continue;
      const cell = items[at + 1];
      const key = cell * channels.length + items[at];
      sent ??= new Set();
      if (!sent.has(key)) tree.signals.emit(channel, ROOT, cell === 0 ? [] : [this.sync.pointOf(cell)]);
      sent.add(key);
    }
    for (let i = 0; i < turn.messages.length; i++) {
      tree.print(turn.messages[i]);
      tree.signals.emit(tree.signals.channel(MESSAGE), ROOT, [turn.messages[i]]);
    }
    return sent !== undefined || turn.messages.length > 0;
  }

  private explain({ reason, sources }: EndlessRules): GridotError {
    return new GridotError(sources.map((source) => this.problem(source, REASONS[reason]())));
  }

  private problem(source: number, fault: string): Problem {
    const advice = "make its result something that it, and the rules that loop with it, no longer match";
    const message = `the rule ${printable(this.program.texts[source].trim())} ${fault}; ${advice}`;
    return { ...rulebookOf(this.tree).placeOf(source), message };
  }
}
