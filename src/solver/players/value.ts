import { seededRandom } from "../../ecs/random.ts";
import type { Game } from "../../game/game.ts";
import { Simulator } from "../../game/simulator.ts";
import { type SearchOptions, type Solution, type Steps, unknown } from "../outcome.ts";
import { Meter, OutOfBudget } from "../shared/meter.ts";
import { DRAW, GameGraph, WIN } from "./graph.ts";
import { prove } from "./proof.ts";

/** The value of a game for the player to move, under best play. Its `actions` hold one action that keeps the value. */
export function* solveForPlayer(game: Game, options: SearchOptions): Steps<Solution> {
  const { status, winner, player, scene } = game;
  if (status !== "playing")
    return {
      status: "solved",
      value: winner ? (winner === player ? "win" : "loss") : "draw",
      actions: [],
      expanded: 0,
    };
  const unproved = (reason: Solution["reason"] & string, expanded = 0): Solution => ({
    ...unknown(reason, expanded),
    value: null,
  });
  if (!scene.listsEveryInput) return unproved("free-text");
  if (scene.data.fog) return unproved("fog");
  const meter = new Meter(options.memoryBytes, options.shouldStop);
  const random = seededRandom(options.variant ?? 0);
  const simulator = new Simulator(game);
  try {
    return yield* simulator.runInSteps(function* (): Steps<Solution> {
      const graph = new GameGraph(simulator, { meter, random });
      const { root } = graph;
      const end = yield* prove(graph, root);
      if (end !== "solved") return unproved(end === "chance" ? "chance" : "depth", meter.expanded);
      const value = root.lower === WIN ? "win" : root.lower === DRAW ? "draw" : "loss";
      const actions = root.provedEdges().map(({ action }) => simulator.lineOf(action));
      return { status: "solved", value, actions: actions.slice(0, 1), expanded: meter.expanded };
    });
  } catch (error) {
    if (error instanceof OutOfBudget) return unproved(options.shouldStop() ? "time" : "memory", meter.expanded);
    throw error;
  }
}
