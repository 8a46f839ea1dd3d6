import { GridotError, Refusal } from "../../base/errors.ts";
import { Snapshots } from "../../ecs/snapshot.ts";
import type { Game } from "../../game/game.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { describeActions } from "../notation.ts";
import { type SearchOptions, type Solution, unknown } from "../outcome.ts";
import { IntList } from "../shared/int-list.ts";
import { Meter, OutOfBudget } from "../shared/meter.ts";
import { greedOf } from "../shared/variant.ts";
import { Choices } from "./choices.ts";
import { estimateFor } from "./estimate.ts";
import { type Frontier, NearestFirst, NO_POSITION, PromisingFirst } from "./frontier.ts";
import { Positions } from "./positions.ts";

/** Searches any turn-based game by playing its own ticks. See docs/making/solver.md. */
export function searchAnyGame(game: Game, options: SearchOptions): Solution {
  const trial = game.clone();
  trial.tree.signals.muted = true;
  const meter = new Meter(options.memoryBytes, options.shouldStop);
  const choices = new Choices(trial);
  try {
    let end: End = "outdated";
    while (end === "outdated") end = new Search(trial.tree, choices, meter, options).run();
    const { expanded } = meter;
    if (end !== "exhausted") return { status: "solved", actions: end, expanded };
    if (choices.wereRefused && trial.tree.world.tickWasRead) return unknown("waiting", expanded);
    return choices.areComplete ? { status: "unsolvable", actions: [], expanded } : unknown("free-text", expanded);
  } catch (error) {
    if (error instanceof OutOfBudget) return unknown(options.shouldStop() ? "time" : "memory", meter.expanded);
    throw error;
  }
}

/** The winning actions; or no position is left; or positions must be told apart by more, from the start again. */
type End = string[] | "exhausted" | "outdated";

const TICKS_A_POLL = 8;

class Search {
  private ticks = 0;
  private readonly snapshots: Snapshots;
  private readonly positions: Positions;
  private readonly frontier: Frontier;
  /** For each position, the shortest known way there: the position before, the choice made in it, and its length. */
  private readonly parents: IntList;
  private readonly arrivals: IntList;
  private readonly depths: IntList;

  constructor(
    private readonly tree: SceneTree,
    private readonly choices: Choices,
    private readonly meter: Meter,
    private readonly options: SearchOptions,
  ) {
    this.snapshots = new Snapshots(tree.world);
    this.positions = new Positions(this.snapshots, meter);
    this.frontier = options.optimal
      ? new NearestFirst()
      : new PromisingFirst(this.snapshots, estimateFor(tree, meter), meter, greedOf(options.variant));
    this.parents = new IntList(meter);
    this.arrivals = new IntList(meter);
    this.depths = new IntList(meter);
  }

  run(): End {
    const { frontier } = this;
    this.note(NO_POSITION, 0, 0);
    for (let position = frontier.take(); position !== NO_POSITION; position = frontier.take()) {
      const end = this.expand(position);
      if (end === "outdated") this.snapshots.restore();
      if (end) return end;
    }
    return "exhausted";
  }

  private expand(position: number): End | undefined {
    const { tree, snapshots } = this;
    this.meter.expanded++;
    this.positions.restore(position);
    const { tick } = tree.world;
    for (const choice of this.choices.now()) {
      // Nobody knows how long a script takes, but reading the clock costs a tenth of a quick tick.
      if (++this.ticks % TICKS_A_POLL === 0 && this.options.shouldStop()) throw new OutOfBudget();
      const played = this.play(position, choice);
      tree.log.cutAfter(tick);
      if (snapshots.isOutdated) return "outdated";
      if (!played) continue;
      const { status } = tree;
      if (status === "won") return this.pathTo(position, choice);
      if (status === "playing" && !snapshots.isUnchanged) this.note(position, choice, this.depths.get(position) + 1);
      snapshots.rewind();
    }
    return undefined;
  }

  /** False if the game refuses the choice, or restarts. */
  private play(position: number, choice: number): boolean {
    try {
      this.tree.runner.tick(this.choices.inputs[choice]);
      const isRestart = this.tree.restartTick !== 0;
      this.tree.restartTick = 0;
      // A restart leads to a position that has been searched.
      if (isRestart) this.snapshots.rewind();
      return !isRestart;
    } catch (error) {
      this.choices.wereRefused ||= error instanceof Refusal;
      // The script may have failed only because it read a stale tick or counter.
      if (error instanceof Refusal || this.snapshots.isOutdated) return false;
      if (!(error instanceof GridotError)) throw error;
      const way = describeActions(this.pathTo(position, choice));
      const problems = error.problems.map((problem) => ({ ...problem, message: `${problem.message} (${way})` }));
      throw new GridotError(problems, {}, { cause: error.cause });
    }
  }

  /** Records the world's position, as reached from `parent`. */
  private note(parent: number, choice: number, depth: number): void {
    const { parents, arrivals, depths } = this;
    const position = this.positions.identify();
    if (position === depths.length) {
      parents.push(parent);
      arrivals.push(choice);
      depths.push(depth);
      this.frontier.add(position, depth);
    } else if (depth < depths.get(position)) {
      parents.set(position, parent);
      arrivals.set(position, choice);
      depths.set(position, depth);
    }
  }

  private pathTo(position: number, lastChoice: number): string[] {
    const path = [lastChoice];
    for (let at = position; at !== 0; at = this.parents.get(at)) path.push(this.arrivals.get(at));
    return path.reverse().map((choice) => this.choices.lines[choice]);
  }
}
