// Measures the layouts of one level. All budgets count work, never time, so every machine gets the same results.
// A unit of work is meant to be about a microsecond.

import { Budget } from "../../analysis/budget.ts";
import { difficultyOf } from "../../analysis/difficulty.ts";
import { Explorer } from "../../analysis/explorer.ts";
import { needOf } from "../../analysis/intent.ts";
import { shortestWins } from "../../analysis/shortest.ts";
import { type Unneeded, unneededThings } from "../../analysis/unneeded.ts";
import { winningPart } from "../../analysis/variants.ts";
import { unlessBroken } from "../../base/errors.ts";
import { counted } from "../../base/wording.ts";
import { ROOT } from "../../ecs/builtin.ts";
import { Game } from "../../game/game.ts";
import { Simulator, START } from "../../game/simulator.ts";
import { isRulesOnly } from "../../rules/rewrite/analysis/survey.ts";
import { ruleEngineOf } from "../../rules/rewrite/engine.ts";
import { checkMap } from "../../scene/map.ts";
import { firstRandomState } from "../../scene/runs.ts";
import type { Scene } from "../../scene/scene.ts";
import { modelOf } from "../../solver/general/model.ts";
import { searchFromStart } from "../../solver/general/search.ts";
import { finish, type Solution } from "../../solver/outcome.ts";
import { stuckStoneTest, tunedSearchFor } from "../../solver/tuned.ts";
import type { Layout } from "../layout.ts";
import { latestTurnWork } from "./activity.ts";

/** An entry of an intent's `needs`; or a glyph, which is needed if the level cannot be won with another in its place. */
export type Need = string | number | { readonly glyph: string; readonly instead: string };

export interface Grade {
  /** As `analyze` gives it, unless it is an estimate. */
  readonly difficulty: number;
  readonly isEstimate: boolean;
  /** The shortest win that was found, as `game.step` takes its moves. */
  readonly actions: readonly string[];
  /** Whether it is proved that no win is shorter. */
  readonly isShortest: boolean;
}

/** For a level's notes. */
export function describeGrade({ difficulty, isEstimate, actions, isShortest }: Grade): string {
  const length = `${isShortest ? "The shortest win takes" : "It can be won in"} ${counted(actions.length, "move")}.`;
  return `Difficulty ${difficulty.toFixed(1)}${isEstimate ? " by an estimate, which is usually too high" : ""}. ${length}`;
}

export interface Costs {
  readonly tickWork: number;
  readonly memoryBytes: number;
}

/** Searches read their clock every so many ticks. */
const TICKS_PER_POLL = 16;
const WORK = { tunedPoll: 400, game: 400, gameCell: 4, lay: 100, layCell: 1.5, walkCell: 0.1, scene: 1000 };
/** How far a level is from needing something. */
const SHORTFALL = { absent: 3, unused: 2, avoidable: 1, needed: 0 };

export class Evaluator {
  work = 0;
  /** Where rules alone decide, one simulator serves every layout, since building a game costs more than a search. */
  private readonly warm: Simulator | undefined;
  private readonly size: number;
  private readonly tickPoll: number;
  private readonly solverPoll: number;

  constructor(
    private readonly level: Game,
    private readonly costs: Costs,
  ) {
    this.warm = isRulesOnly(level.tree) && level.status === "playing" ? new Simulator(level) : undefined;
    this.size = level.scene.width * level.scene.height;
    this.tickPoll = TICKS_PER_POLL * costs.tickWork;
    this.solverPoll = tunedSearchFor(level) ? WORK.tunedPoll : this.tickPoll;
  }

  /** Looks for any win. Gives nothing for a layout that is invalid, has ended at its start, or makes a script fail. */
  solve(layout: Layout, mostWork: number): Solution | undefined {
    this.work += WORK.lay + WORK.layCell * this.size;
    const { data, legend } = this.level.scene;
    let isValid = true;
    checkMap({ ...data, ...layout } as typeof data, legend, () => {
      isValid = false;
    });
    if (!isValid) return undefined;
    return unlessBroken(() => {
      const game = this.warm ? undefined : this.open(layout);
      if (game && game.status !== "playing") return undefined;
      const tuned = game && tunedSearchFor(game);
      const { memoryBytes } = this.costs;
      if (tuned)
        return finish(
          tuned.run({ optimal: false, memoryBytes, shouldStop: this.budget(mostWork, WORK.tunedPoll).isSpent }),
        );
      const simulator = game ? new Simulator(game) : this.lay(layout);
      const shouldStop = this.budget(mostWork, this.tickPoll, simulator).isSpent;
      const found = simulator && searchFromStart(simulator, { memoryBytes, shouldStop });
      this.work += WORK.walkCell * this.size * (found?.expanded ?? 0);
      return found;
    });
  }

  /** Explores outwards from a known win, leaving out what is certain to be a dead end. */
  grade(layout: Layout, solution: readonly string[], mostWork: number): Grade | undefined {
    return unlessBroken(() => {
      const simulator = this.warm ? this.lay(layout) : new Simulator(this.open(layout));
      if (!simulator) return undefined;
      const isDeadEnd = stuckStoneTest(simulator.game) ?? modelOf(simulator).isDeadEnd;
      const shouldStop = this.budget(mostWork, this.tickPoll, simulator).isSpent;
      const explorer = Explorer.of(simulator, { solution, isDeadEnd, shouldStop, memoryBytes: this.costs.memoryBytes });
      const { graph } = explorer;
      const wins = shortestWins(graph);
      if (!wins) return undefined;
      const actions = explorer.linesOf(wins.path);
      const difficulty = difficultyOf(graph, actions.length);
      return { difficulty, isEstimate: !graph.isComplete, actions, isShortest: wins.isExact };
    });
  }

  /** 0 if it is proved that the level needs this, and higher the further it is from that. */
  shortfall(layout: Layout, solution: readonly string[], need: Need, mostWork: number): number {
    const variant = this.variantOf(layout, need);
    if (!variant) return SHORTFALL.absent;
    this.work += WORK.scene;
    const shortfall = unlessBroken(() => {
      const game = variant();
      if (winningPart(game.clone(), solution)) return SHORTFALL.unused;
      const { status } = this.budget(mostWork, this.solverPoll).solve(game);
      return status === "unsolvable" ? SHORTFALL.needed : SHORTFALL.avoidable;
    });
    return shortfall ?? SHORTFALL.avoidable;
  }

  /** What `analyze` says that the level could do without. Where the work runs out, all that the solution can. */
  unneeded(layout: Layout, { actions, isShortest }: Grade, mostWork: number): Unneeded[] {
    const game = this.open(layout);
    const ask = (work: number, isExact: boolean) =>
      unneededThings(game, actions, this.budget(work, this.solverPoll), isExact);
    return (isShortest ? ask(mostWork, true) : null) ?? ask(Infinity, false) ?? [];
  }

  private variantOf(layout: Layout, need: Need): (() => Game) | undefined {
    if (typeof need === "object")
      return () => this.open({ ...layout, map: layout.map.map((row) => row.replaceAll(need.glyph, need.instead)) });
    const named = needOf(this.open(layout), need);
    return typeof named === "string" ? undefined : named.variant;
  }

  private budget(work: number, pollWork: number, simulator?: Simulator): Budget {
    const engine = simulator && ruleEngineOf(simulator.tree);
    const now = (): number => {
      // On some layouts, rules take far longer than on the level itself.
      this.work += Math.max(pollWork, TICKS_PER_POLL * latestTurnWork(engine));
      return this.work;
    };
    return new Budget({ seconds: work / 1000, now, memoryBytes: this.costs.memoryBytes });
  }

  private open({ map, target }: Layout): Game {
    const { scene, start } = this.level;
    this.work += WORK.game + WORK.gameCell * this.size;
    const changes = { data: { value: { ...scene.data, map, target } }, target: { value: target } };
    return new Game(Object.create(scene, changes) as Scene, start);
  }

  /** Starts the warm simulator as a new game with this map would start. */
  private lay({ map }: Layout): Simulator | undefined {
    const simulator = this.warm as Simulator;
    const { tree, world } = simulator;
    const { scene, start } = this.level;
    simulator.load(START);
    simulator.edit(() => {
      for (const [layer, { fill, rows }] of scene.tileSet.layers.entries())
        for (const [y, row] of map.entries())
          for (let x = 0; x < row.length; x++) {
            const kind = scene.legend.entries.get(row[x])?.kinds.findLast((each) => each.layer === layer);
            tree.tiles.columns[layer].write(world.grid.cellAt(x, y), kind?.number ?? (rows[y]?.[x] || fill));
          }
      world.globals.fields.random.write(ROOT, firstRandomState(scene, start.seed));
      if (scene.settings.runRulesOnStart) ruleEngineOf(tree)?.open();
    });
    if (simulator.status !== "playing") return undefined;
    simulator.rebase();
    return simulator;
  }
}
