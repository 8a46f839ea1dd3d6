// The search for any game of turns, which plays the game's own ticks. See docs/internals/general-search.md.

import { GridotError } from "../../base/errors.ts";
import type { Game } from "../../game/game.ts";
import { type Simulator, START } from "../../game/simulator.ts";
import { asksForHeldKeys } from "../../tree/input/held.ts";
import { withPath } from "../notation.ts";
import { finish, type Reason, type SearchOptions, type Solution, type Steps, unknown } from "../outcome.ts";
import { wins } from "../replay.ts";
import { Meter, OutOfBudget } from "../shared/meter.ts";
import { greedOf } from "../shared/variant.ts";
import type { GraphSearch } from "./graph-search.ts";
import { GreedySearch } from "./greedy-search.ts";
import { modelOf } from "./model.ts";
import type { Waiting } from "./moves.ts";
import { Reductions } from "./reductions.ts";
import { ShortestSearch } from "./shortest-search.ts";

/** Waiting may make new positions for ever. It gets this many times the ticks of the search before it, and some more. */
const WAITING_SHARE = 4;
const LEAST_WAITING_TICKS = 100_000;

export function* searchAnyGame(game: Game, options: SearchOptions): Steps<Solution> {
  const meter = new Meter(options.memoryBytes, options.shouldStop);
  try {
    const here = new LevelSearch(game, options, meter);
    const found = yield* here.run();
    const { toRestart } = here;
    const isSettled =
      found.status === "solved" && !(options.optimal && toRestart && toRestart.length < found.actions.length);
    if (!toRestart || isSettled) return found;

    // From the middle of a game, a rule's restart leads to positions that this search has not seen.
    const earlier = game.clone();
    if (!earlier.history.restart(true)) return found;
    const rest = yield* new LevelSearch(earlier, { ...options, helpers: undefined }, meter).run();
    const { expanded } = meter;
    const actions = [...toRestart, ...rest.actions];
    if (rest.status === "unknown") return rest;
    if (rest.status === "unsolvable" || (found.status === "solved" && found.actions.length <= actions.length))
      return { ...found, expanded };
    // A checkpoint on the way makes the restart lead elsewhere.
    return wins(game, actions) ? { status: "solved", actions, expanded } : unknown("restart", expanded);
  } catch (error) {
    if (error instanceof OutOfBudget) return unknown(options.shouldStop() ? "time" : "memory", meter.expanded);
    throw error;
  }
}

/**
 * Searches from a warm simulator's start, and leaves it there: for the many small levels of a generator. It tries only
 * the scene's actions, takes like nodes as interchangeable, and replays nothing.
 */
export function searchFromStart(simulator: Simulator, limits: Partial<SearchOptions> = {}): Solution {
  const meter = new Meter(limits.memoryBytes, limits.shouldStop);
  const create = (): GraphSearch => {
    const options = { mergesLikeNodes: true, waiting: "ignore", greed: 1 } as const;
    return new (limits.optimal ? ShortestSearch : GreedySearch)(modelOf(simulator), meter, options);
  };
  simulator.load(START);
  try {
    const search = finish(explore(simulator, meter, create)) as GraphSearch;
    const { win, failure } = search;
    if (failure) throw failure.error;
    return { status: win ? "solved" : "unsolvable", actions: win?.lines ?? [], expanded: meter.expanded };
  } catch (error) {
    if (error instanceof OutOfBudget) return unknown(limits.shouldStop?.() ? "time" : "memory", meter.expanded);
    throw error;
  } finally {
    simulator.load(START);
  }
}

/** Runs a search to its end, or gives nothing if `givesUp`. It starts again whenever a script outdates its snapshots. */
function explore(
  simulator: Simulator,
  meter: Meter,
  create: () => GraphSearch,
  givesUp?: (search: GraphSearch) => boolean,
): Steps<GraphSearch | undefined> {
  return simulator.runInSteps(function* () {
    const search = create();
    while (!search.isFinished && search.advance()) {
      if (!search.isFinished && givesUp?.(search)) return undefined;
      if (meter.isPauseDue()) yield meter.expanded;
    }
    search.tracePaths();
    return search;
  });
}

/**
 * Up to three searches from one position. The first uses every reduction, and its wins are checked by replay. If it finds
 * none, the second uses only the certain ones, and notes whether waiting ever matters. If it does, the third waits too.
 */
class LevelSearch {
  /** The best way found to one of the game's own restarts, if that could lead anywhere new. */
  toRestart: string[] | undefined;
  private readonly reductions: Reductions;
  private readonly restartsMatter: boolean;

  constructor(
    private readonly game: Game,
    private readonly options: SearchOptions,
    private readonly meter: Meter,
  ) {
    this.reductions = new Reductions(game);
    this.restartsMatter = game.tick > 0 && !options.actionsOnly;
  }

  *run(): Steps<Solution> {
    const { game, options, reductions } = this;
    const { optimal, actionsOnly } = options;
    const first = (yield* this.search("ignore", optimal ? "shortest" : "guessing")) as GraphSearch;
    const wasCertain =
      optimal || (reductions.isSimplifyingExact && (reductions.isMergingExact || !first.table.hasMerged));
    const firstAnswer = this.answerOf(first, wasCertain);
    if (firstAnswer) return firstAnswer;

    if (!wasCertain || !actionsOnly) {
      const second = (yield* this.search(actionsOnly ? "ignore" : "probe", "certain")) as GraphSearch;
      const secondAnswer = this.answerOf(second, true);
      if (secondAnswer) return secondAnswer;
      if (second.moves.waitingMatters) {
        const lastTick = WAITING_SHARE * second.moves.ticks + LEAST_WAITING_TICKS;
        const third = yield* this.search("play", "certain", lastTick);
        const restartsOnlyNow = this.restartsMatter && third?.restart && !this.toRestart;
        if (!third || third.isFinished || restartsOnlyNow) return this.unknown("waiting");
      }
    }
    if (!game.scene.listsEveryInput) return this.unknown("free-text");
    if (!actionsOnly && asksForHeldKeys(game.scene)) return this.unknown("waiting");
    return { status: "unsolvable", actions: [], expanded: this.meter.expanded };
  }

  private search(
    waiting: Waiting,
    kind: "guessing" | "certain" | "shortest",
    lastTick = Infinity,
  ): Steps<GraphSearch | undefined> {
    const { meter, reductions } = this;
    const helpers = kind === "shortest" ? this.options.helpers : undefined;
    const simulator = reductions.simulator(kind === "guessing", helpers?.layout);
    const options = { mergesLikeNodes: kind === "guessing" || reductions.isMergingExact, waiting };
    const create = (): GraphSearch => {
      const { restartsMatter } = this;
      const model = modelOf(simulator, restartsMatter);
      if (kind === "shortest") return new ShortestSearch(model, meter, { ...options, helpers, restartsMatter });
      return new GreedySearch(model, meter, { ...options, greed: greedOf(this.options.variant) });
    };
    return explore(simulator, meter, create, ({ moves }) => moves.ticks > lastTick);
  }

  /** Nothing if the search found no win, or only one that came of a wrong guess. */
  private answerOf(search: GraphSearch, isCertain: boolean): Solution | undefined {
    const { win, failure, restart } = search;
    if (failure && isCertain) throw withPath(failure.error, failure.lines);
    if (restart && this.restartsMatter && isCertain) this.toRestart ??= restart.lines;
    const ending = failure ?? win;
    if (!ending) return undefined;
    const actions = ending.lines;
    try {
      if (wins(this.game, actions)) return { status: "solved", actions, expanded: this.meter.expanded };
    } catch (error) {
      throw error instanceof GridotError ? withPath(error, actions) : error;
    }
    return isCertain ? this.unknown("unrepeatable") : undefined;
  }

  private unknown(reason: Reason): Solution {
    return unknown(reason, this.meter.expanded);
  }
}
