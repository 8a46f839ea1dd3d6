import type { Steps } from "../../outcome.ts";
import { NONE } from "../../shared/position-table.ts";
import type { SokobanBoard } from "../board.ts";
import { Route, readWaypoints, type Waypoint } from "../route.ts";
import type { FeatureSearch } from "./feature-search.ts";
import { PlanSearch } from "./plan-search.ts";
import { canWorkBack, SearchMaker, type Strategy, strategiesFor } from "./strategies.ts";

const TURN_WORK = 200_000;

/** A strategy at work: first on its plan, if it has one, and then on the puzzle. */
interface StrategyRun {
  strategy: Strategy;
  /** Its work so far, over its share. */
  load: number;
  planning?: PlanSearch;
  search?: FeatureSearch;
}

/** Runs several searches by turns, until one wins, two meet, or one has tried everything. */
export class Portfolio {
  private readonly runners: StrategyRun[];
  private readonly makers: SearchMaker[] = [];

  constructor(
    private readonly board: SokobanBoard,
    strategies = strategiesFor(board),
    private readonly turnWork = TURN_WORK,
  ) {
    this.runners = strategies.map((strategy) => ({ strategy, load: 0 }));
  }

  /** Gives nothing if there is no solution. */
  *solve(): Steps<string | undefined> {
    const { meter } = this.board;
    for (;;) {
      const runner = this.runners.reduce((least, other) => (other.load < least.load ? other : least));
      const start = meter.work;
      while (meter.work < start + this.turnWork) {
        const { search } = runner;
        if (!search) this.prepare(runner);
        else if (search.exhausted) return undefined;
        else {
          const waypoints = this.solutionThrough(search, search.step());
          if (waypoints) return new Route(this.board).through(waypoints);
        }
      }
      runner.load += (meter.work - start) / runner.strategy.share;
      yield meter.expanded;
    }
  }

  /** Does one step toward having a search. */
  private prepare(runner: StrategyRun): void {
    const { pulls, advice } = runner.strategy;
    const maker = this.maker(pulls);
    if (advice && canWorkBack(this.board)) {
      runner.planning ??= new PlanSearch(maker.course, this.maker(!pulls).course, advice);
      runner.planning.step();
      if (!runner.planning.done) return;
    }
    runner.search = maker.make(runner.strategy, runner.planning?.stages());
    runner.planning = undefined;
  }

  private maker(pulls: boolean): SearchMaker {
    this.makers[Number(pulls)] ??= new SearchMaker(this.board, pulls);
    return this.makers[Number(pulls)];
  }

  /** A whole solution, if the node just added ends the search or is known to one in the other direction. */
  private solutionThrough(search: FeatureSearch, node: number): Waypoint[] | undefined {
    if (node === NONE) return undefined;
    const { course, position } = search;
    const { pulls } = course.motion;
    if (position.allOn(course.isTarget) && (!pulls || position.player === this.board.player)) {
      return this.inPushOrder(search, node);
    }
    for (const { search: other } of this.runners) {
      if (!other || other.course === course) continue;
      const meeting = other.table.find(position);
      if (meeting === NONE) continue;
      const halves = [this.inPushOrder(search, node), this.inPushOrder(other, meeting)];
      return (pulls ? halves.reverse() : halves).flat();
    }
    return undefined;
  }

  private inPushOrder(search: FeatureSearch, node: number): Waypoint[] {
    const waypoints = readWaypoints(this.board, search.table, search.lineTo(node));
    return search.course.motion.pulls ? waypoints.reverse() : waypoints;
  }
}
