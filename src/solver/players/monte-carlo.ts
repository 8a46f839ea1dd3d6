// Monte Carlo tree search on the graph. It uses only arithmetic and square roots, which give the same bits everywhere.

import { DRAW, type Edge, type GameGraph, LOSS, type Vertex, WIN } from "./graph.ts";

/** How much an action's uncertainty counts beside its value: with playouts, and in units of the estimates' spread. */
const EXPLORATION = 0.4;
const ESTIMATE_EXPLORATION = 1;
const LEAST_SPREAD = 0.02;
/** With estimates, the weight of the best action beside the mean over all visits. */
const BEST_WEIGHT = 0.8;
/** An action that draws random numbers is sampled this many times the square root of its visits. */
const SAMPLING = 4;
/** A random game that has not ended after this many actions counts as a draw. */
const LONGEST_PLAYOUT = 200;
/** Keeps the search within the call stack. */
const LONGEST_PATH = 1000;

export class MonteCarlo {
  private pass = 0;
  private readonly hasEstimate: boolean;
  private readonly candidates: number[] = [];

  constructor(private readonly graph: GameGraph) {
    this.hasEstimate = graph.simulator.tree.hooks.winChance.used;
  }

  /** Searches from `root` until it is solved, or for `budget` positions. */
  search(root: Vertex, budget: number): void {
    const { graph } = this;
    if (Number.isNaN(root.firstValue)) root.firstValue = DRAW;
    for (let spent = 0; spent < budget && !root.isSolved; ) {
      const { ticks } = graph;
      this.pass = graph.newPass();
      this.descend(root, 0);
      // A descent to a known end plays no tick, but must count too.
      spent += Math.max(1, graph.ticks - ticks);
    }
  }

  /** Goes down to one new position, estimates it, and updates the values on the way back. */
  private descend(vertex: Vertex, depth: number): void {
    if (vertex.isSolved || vertex.pass === this.pass || depth > LONGEST_PATH) return;
    if (vertex.kind !== "chance" && Number.isNaN(vertex.firstValue)) {
      vertex.firstValue = vertex.value = this.evaluate(vertex);
      return;
    }
    vertex.pass = this.pass;
    const edge = vertex.kind === "chance" ? this.outcomeOf(vertex) : this.actionOf(vertex);
    // A position that another path has reached already has a value, which will do for the first visit.
    if (edge && (edge.visits++ > 0 || Number.isNaN(edge.to.value))) this.descend(edge.to, depth + 1);
    vertex.updateBounds();
    vertex.value = vertex.kind === "chance" ? expectedValue(vertex) : this.backedUpValue(vertex);
  }

  /** Samples grow more slowly than visits, so that the search gets deeper even if every outcome is new. */
  private outcomeOf(vertex: Vertex): Edge | undefined {
    const { edges } = vertex;
    const visits = edges.reduce((sum, edge) => sum + edge.visits, 0);
    const samples = edges.reduce((sum, edge) => sum + edge.samples, 0);
    if (samples <= SAMPLING * Math.sqrt(visits)) return this.graph.sample(vertex);
    return edges.reduce((a, b) => (b.visits / b.samples < a.visits / a.samples ? b : a));
  }

  private actionOf(vertex: Vertex): Edge | undefined {
    return vertex.edges.find(({ visits }) => visits === 0) ?? this.graph.expand(vertex) ?? this.select(vertex);
  }

  /** The upper confidence bound, with a fourth root in place of the usual logarithm. */
  private select(vertex: Vertex): Edge | undefined {
    const { edges, kind } = vertex;
    let visits = 0;
    let lowest = WIN;
    let highest = LOSS;
    for (const edge of edges) {
      visits += edge.visits;
      if (edge.to.isSolved) continue;
      lowest = Math.min(lowest, bestGuess(edge.to));
      highest = Math.max(highest, bestGuess(edge.to));
    }
    // Playouts end in 0 or 1, while a script's estimates may differ by little, so those are taken on their own scale.
    const scale = this.hasEstimate ? ESTIMATE_EXPLORATION * Math.max(highest - lowest, LEAST_SPREAD) : EXPLORATION;
    const exploration = scale * Math.sqrt(Math.sqrt(visits));
    let best: Edge | undefined;
    let bestScore = -Infinity;
    for (const edge of edges) {
      const { to } = edge;
      if (to.pass === this.pass || isBlunder(kind, to)) continue;
      const score = (kind === "mine" ? bestGuess(to) : 1 - bestGuess(to)) + exploration / Math.sqrt(edge.visits);
      if (score <= bestScore) continue;
      best = edge;
      bestScore = score;
    }
    return best;
  }

  /** The mean over the visits. Estimates are less noisy than playouts, so with them the best action weighs more. */
  private backedUpValue({ edges, kind, firstValue, isExpanded }: Vertex): number {
    const pick = kind === "mine" ? Math.max : Math.min;
    let sum = firstValue;
    let count = 1;
    let best = isExpanded ? (kind === "mine" ? LOSS : WIN) : firstValue;
    for (const { to, visits } of edges) {
      if (visits === 0 || isBlunder(kind, to)) continue;
      sum += visits * bestGuess(to);
      count += visits;
      best = pick(best, bestGuess(to));
    }
    const weight = this.hasEstimate ? BEST_WEIGHT : 0;
    return (1 - weight) * (sum / count) + weight * best;
  }

  private evaluate(vertex: Vertex): number {
    const { graph } = this;
    graph.load(vertex);
    const estimate = graph.estimate();
    if (estimate !== undefined) return estimate;
    graph.reseed();
    for (let played = 0; played < LONGEST_PLAYOUT && this.playAtRandom(); played++) {
      const { outcome } = graph;
      if (outcome !== undefined) return outcome;
    }
    return DRAW;
  }

  /** Most cells may never be legal, so the actions that have been legal somewhere are tried first. */
  private playAtRandom(): boolean {
    const actions = this.graph.simulator.actions();
    return this.playOneOf(actions, true) || this.playOneOf(actions, false);
  }

  private playOneOf(actions: readonly number[], wasLegal: boolean): boolean {
    const { graph, candidates } = this;
    let count = 0;
    for (const action of actions) if ((graph.wasLegal[action] === true) === wasLegal) candidates[count++] = action;
    while (count > 0) {
      const index = Math.floor(graph.random() * count);
      if (graph.step(candidates[index]) !== "illegal") return true;
      candidates[index] = candidates[--count];
    }
    return false;
  }
}

function expectedValue({ edges }: Vertex): number {
  const samples = edges.reduce((sum, edge) => sum + edge.samples, 0);
  return samples === 0 ? DRAW : edges.reduce((sum, edge) => sum + edge.samples * bestGuess(edge.to), 0) / samples;
}

/** Whether the player who moves is proved to lose by going there. */
const isBlunder = (mover: Vertex["kind"], { lower, upper }: Vertex): boolean =>
  mover === "mine" ? upper === LOSS : lower === WIN;

/** The best knowledge of a vertex's value: its estimate, within what is proved. */
export function bestGuess({ value, lower, upper }: Vertex): number {
  return Math.min(Math.max(Number.isNaN(value) ? DRAW : value, lower), upper);
}
