// The computer's turn in a game for several players. docs/making/players.md describes how it plays.

import { GridotError } from "../../base/errors.ts";
import { seededRandom } from "../../ecs/random.ts";
import type { Game } from "../../game/game.ts";
import { Simulator } from "../../game/simulator.ts";
import { finish } from "../outcome.ts";
import { Meter } from "../shared/meter.ts";
import { type Edge, GameGraph, LOSS, type Vertex } from "./graph.ts";
import { bestGuess, MonteCarlo } from "./monte-carlo.ts";
import { assertPlayable } from "./playable.ts";
import { prove } from "./proof.ts";

/** How many positions each strength may try for a turn's first action. */
export const STRENGTHS = { easy: 400, normal: 12_000, hard: 80_000 } as const;
export type Strength = keyof typeof STRENGTHS;
export const DEFAULT_STRENGTH: Strength = "normal";

export interface OpponentOptions {
  /** A name, or a number of positions. */
  strength?: Strength | number;
  /** For the opponent's own choices. Equal seeds give equal turns on every machine. */
  seed?: number;
  /** @internal Whether an action that makes a script fail counts as illegal. */
  skipsErrors?: boolean;
  /** @internal Called every few ticks. */
  onProgress?(): void;
}

/** The parts of a budget after which the first exact search and the Monte Carlo search end. */
const FIRST_PROOF_END = 0.05;
const MONTE_CARLO_END = 0.75;
/** The later actions of a turn build on the search for the first, and get this part of its budget. */
const FOLLOW_UP_SHARE = 0.25;
const LONGEST_PLAN = 50;
/** Keeps the opponent's numbers apart from those of a game with the same seed. */
const SEED_OFFSET = 2 ** 48;

/**
 * The actions that the computer would play for the player to move: the rest of the turn, or up to the first action that
 * draws a random number. It is empty if that player has no legal action. `game` is left untouched.
 */
export function planTurn(game: Game, options: OpponentOptions = {}): string[] {
  const { strength = DEFAULT_STRENGTH, seed = 1, skipsErrors, onProgress } = options;
  assertPlayable(game.scene);
  const budget = typeof strength === "number" ? strength : STRENGTHS[strength];
  if (!(budget >= 1 && budget < Infinity))
    throw new GridotError(`a strength is a number of positions, or one of ${Object.keys(STRENGTHS).join(", ")}`);
  if (game.status !== "playing") return [];
  const meter = new Meter(Infinity, () => Boolean(onProgress?.()));
  const random = seededRandom(seed + SEED_OFFSET);
  const simulator = new Simulator(game);
  return simulator.run(() => plan(new GameGraph(simulator, { meter, random, skipsErrors }), budget));
}

/** A turn is planned on one graph, so it never returns to an earlier position, as selecting and deselecting would. */
function plan(graph: GameGraph, budget: number): string[] {
  const monteCarlo = new MonteCarlo(graph);
  const path = [graph.root];
  for (let at = graph.root; at.kind === "mine" && path.length <= LONGEST_PLAN; ) {
    think(graph, monteCarlo, at, at === graph.root ? budget : budget * FOLLOW_UP_SHARE);
    const edge = rankedEdges(at).find(({ to }) => !path.includes(to));
    if (!edge) break;
    at = edge.to;
    path.push(at);
  }
  return withoutDetours(path).map((action) => graph.simulator.lineOf(action));
}

/** A short exact search finds quick wins. A longer one, at the end, tests the action that the playouts favour. */
function think(graph: GameGraph, monteCarlo: MonteCarlo, vertex: Vertex, budget: number): void {
  const { ticks } = graph;
  // Whatever the budget, it never overlooks a win in one.
  while (graph.expand(vertex));
  vertex.updateBounds();
  if (vertex.edges.length < 2) return;
  finish(prove(graph, vertex, ticks + FIRST_PROOF_END * budget));
  monteCarlo.search(vertex, ticks + MONTE_CARLO_END * budget - graph.ticks);
  // The exact search defends with the first edge that is not proved to lose.
  vertex.edges.sort(byMerit);
  finish(prove(graph, vertex, ticks + budget));
}

const merit = ({ to, visits }: Edge): number => (to.upper === LOSS ? -1 : visits + bestGuess(to));
const byMerit = (a: Edge, b: Edge): number => merit(b) - merit(a);

/** The actions along a path. Where one action leads several steps on, the steps between are left out. */
function withoutDetours(path: readonly Vertex[]): number[] {
  const actions: number[] = [];
  for (let at = 0; at < path.length - 1; ) {
    const furthest = path[at].edges.reduce((a, b) => (path.indexOf(b.to) > path.indexOf(a.to) ? b : a));
    actions.push(furthest.action);
    at = path.indexOf(furthest.to);
  }
  return actions;
}

/** The best first. */
function rankedEdges(vertex: Vertex): Edge[] {
  if (vertex.edges.length === 0) return [];
  const ranked = vertex.edges.toSorted(byMerit);
  const isProofBetter = vertex.isSolved || bestGuess(ranked[0].to) < vertex.lower;
  return isProofBetter ? [...vertex.provedEdges(), ...ranked] : ranked;
}
