// The exact search: iterative deepening over the graph, asking in turn whether each side can force a win.

import type { Steps } from "../outcome.ts";
import { DRAW, type Edge, type GameGraph, LOSS, type Vertex, WIN } from "./graph.ts";

/** A game with endlessly many positions gets an answer here, before it has used all the time. */
const DEEPEST = 2500;
/** Each pass looks this much further than the last, and at least one action. */
const DEEPENING = 1.2;
/** What following an edge counts for on the meter. A pass over known edges plays no tick, but must still stop in time. */
const EDGE_WORK = 10;

export type ProofEnd = "solved" | "chance" | "depth" | "budget";

/** Tightens the bounds of `root` until they meet, or until the graph has played `lastTick` ticks. */
export function* prove(graph: GameGraph, root: Vertex, lastTick = Infinity): Steps<ProofEnd> {
  const sides = new Set([new ForcedWin(graph, "mine", lastTick), new ForcedWin(graph, "theirs", lastTick)]);
  for (let depth = 1; depth <= DEEPEST; depth = Math.max(depth + 1, Math.floor(depth * DEEPENING))) {
    for (const side of sides) if (!(yield* side.deepen(root, depth))) sides.delete(side);
    if (root.isSolved) return "solved";
    if (graph.ticks >= lastTick) return "budget";
    if (sides.size === 0) return "chance";
  }
  return "depth";
}

/**
 * Whether one side, the attacker, can force a win. A pass tries all the attacker's actions, and for the defender the
 * first that is not known to lose. If a pass stops at no horizon and proves no new win, the defender can stay among its
 * positions for ever, so none of them is a win. That is how games with cycles are solved.
 */
class ForcedWin {
  private pass = 0;
  private visited: Vertex[] = [];
  /** In this pass: the positions that were met only with no depth left. */
  private horizon = 0;
  private hasNewWin = false;
  private hasMetChance = false;

  constructor(
    private readonly graph: GameGraph,
    private readonly attacker: "mine" | "theirs",
    private readonly lastTick: number,
  ) {}

  /** Makes one pass. False if a deeper one could tell no more. */
  *deepen(root: Vertex, depth: number): Steps<boolean> {
    this.pass = this.graph.newPass();
    this.visited = [];
    this.horizon = 0;
    this.hasNewWin = false;
    this.hasMetChance = false;
    yield* this.search(root, depth);
    if (this.isDecided(root)) return false;
    if (this.horizon > 0 || this.hasNewWin || this.isSpent) return true;
    if (this.hasMetChance) return false;
    for (const vertex of this.visited)
      if (this.attacker === "mine") vertex.upper = Math.min(vertex.upper, DRAW);
      else vertex.lower = Math.max(vertex.lower, DRAW);
    return false;
  }

  private get isSpent(): boolean {
    return this.graph.ticks >= this.lastTick;
  }

  private isWon({ lower, upper }: Vertex): boolean {
    return this.attacker === "mine" ? lower === WIN : upper === LOSS;
  }

  private isDecided(vertex: Vertex): boolean {
    return this.isWon(vertex) || (this.attacker === "mine" ? vertex.upper < WIN : vertex.lower > LOSS);
  }

  /** Depth first. `path` holds the vertices that have been entered, and `tried` the index of each one's present edge. */
  private *search(root: Vertex, depth: number): Steps<void> {
    const { graph } = this;
    const path = this.enter(root, depth) ? [root] : [];
    const tried = [-1];
    while (path.length > 0) {
      const top = path.length - 1;
      const vertex = path[top];
      const edge = this.edgeAfter(vertex, tried[top]++);
      if (!edge) {
        vertex.updateBounds();
        this.hasNewWin ||= this.isWon(vertex);
        path.pop();
      } else if (this.enter(edge.to, vertex.depth - 1)) {
        path.push(edge.to);
        tried[top + 1] = -1;
      }
      graph.meter.spend(EDGE_WORK);
      if (graph.meter.isPauseDue()) yield graph.meter.expanded;
    }
  }

  /** The next edge to try, unless the one at `index` has settled the vertex for this pass. */
  private edgeAfter(vertex: Vertex, index: number): Edge | undefined {
    const { graph } = this;
    if (index >= 0 && this.isWon(vertex.edges[index].to) === (vertex.kind === this.attacker)) {
      const { action } = vertex.edges[index];
      graph.history[action] = (graph.history[action] ?? 0) + vertex.depth;
      return undefined;
    }
    return this.isSpent ? undefined : (vertex.edges[index + 1] ?? graph.expand(vertex));
  }

  /** Notes a visit. True if the vertex's edges are to be tried. */
  private enter(vertex: Vertex, depth: number): boolean {
    if (vertex.kind === "chance") this.hasMetChance = true;
    if (vertex.kind === "chance" || this.isDecided(vertex)) return false;
    const isNew = vertex.pass !== this.pass;
    if (!isNew && vertex.depth >= depth) return false;
    if (isNew) this.visited.push(vertex);
    else if (vertex.depth === 0) this.horizon--;
    vertex.pass = this.pass;
    vertex.depth = depth;
    if (depth === 0) this.horizon++;
    return depth > 0;
  }
}
