import { GridotError } from "../../base/errors.ts";
import type { Game } from "../../game/game.ts";
import { Simulator, type StepResult } from "../../game/simulator.ts";
import { describeActions } from "../notation.ts";
import { type SearchOptions, type Solution, unknown } from "../outcome.ts";
import { IntList } from "../shared/int-list.ts";
import { Meter, OutOfBudget } from "../shared/meter.ts";
import { TranspositionTable } from "../shared/transposition-table.ts";
import { greedOf } from "../shared/variant.ts";
import { estimateFor } from "./estimate.ts";
import { type Frontier, NearestFirst, NO_POSITION, PromisingFirst } from "./frontier.ts";

/** Searches any turn-based game by playing its own ticks. See docs/making/solver.md. */
export function searchAnyGame(game: Game, options: SearchOptions): Solution {
  const simulator = new Simulator(game);
  const meter = new Meter(options.memoryBytes, options.shouldStop);
  try {
    const [end, wasRefused] = simulator.run(() => {
      const search = new Search(simulator, meter, options);
      return [search.run(), search.wasRefused] as const;
    });
    const { expanded } = meter;
    if (end !== "exhausted") return { status: "solved", actions: end, expanded };
    if (wasRefused && simulator.world.tickWasRead) return unknown("waiting", expanded);
    return game.scene.listsEveryInput
      ? { status: "unsolvable", actions: [], expanded }
      : unknown("free-text", expanded);
  } catch (error) {
    if (error instanceof OutOfBudget) return unknown(options.shouldStop() ? "time" : "memory", meter.expanded);
    throw error;
  }
}

/** The winning actions, or no position is left. */
type End = string[] | "exhausted";

const TICKS_A_POLL = 8;

class Search {
  private ticks = 0;
  wasRefused = false;
  private readonly positions: TranspositionTable;
  private readonly frontier: Frontier;
  /** For each position, the shortest known way there: the position before, the choice made in it, and its length. */
  private readonly parents: IntList;
  private readonly arrivals: IntList;
  private readonly depths: IntList;

  constructor(
    private readonly simulator: Simulator,
    private readonly meter: Meter,
    private readonly options: SearchOptions,
  ) {
    this.positions = new TranspositionTable(simulator, { meter, mergesLikeNodes: false });
    this.frontier = options.optimal
      ? new NearestFirst()
      : new PromisingFirst(simulator.snapshots, estimateFor(simulator.tree, meter), meter, greedOf(options.variant));
    this.parents = new IntList(meter);
    this.arrivals = new IntList(meter);
    this.depths = new IntList(meter);
  }

  run(): End {
    const { frontier } = this;
    this.note(NO_POSITION, 0, 0);
    for (let position = frontier.take(); position !== NO_POSITION; position = frontier.take()) {
      const end = this.expand(position);
      if (end) return end;
    }
    return "exhausted";
  }

  private expand(position: number): End | undefined {
    const { simulator } = this;
    this.meter.expanded++;
    this.positions.load(position);
    for (const choice of simulator.actions()) {
      // Nobody knows how long a script takes, but reading the clock costs a tenth of a quick tick.
      if (++this.ticks % TICKS_A_POLL === 0 && this.options.shouldStop()) throw new OutOfBudget();
      const result = this.play(position, choice);
      this.wasRefused ||= result === "refused";
      const { status } = simulator;
      if (status === "won") return this.pathTo(position, choice);
      if (status === "playing" && result === "changed") this.note(position, choice, this.depths.get(position) + 1);
      simulator.revert();
    }
    return undefined;
  }

  private play(position: number, choice: number): StepResult {
    try {
      return this.simulator.step(choice);
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      const way = describeActions(this.pathTo(position, choice));
      const problems = error.problems.map((problem) => ({ ...problem, message: `${problem.message} (${way})` }));
      throw new GridotError(problems, {}, { cause: error.cause });
    }
  }

  /** Records the world's position, as reached from `parent`. */
  private note(parent: number, choice: number, depth: number): void {
    const { parents, arrivals, depths } = this;
    const position = this.positions.add();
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
    return path.reverse().map((choice) => this.simulator.lineOf(choice));
  }
}
