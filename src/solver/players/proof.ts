// The exact search: iterative deepening over the graph, asking in turn whether each side can force a win.

import { DRAW, type Edge, type GameGraph, LOSS, type Vertex, WIN } from "./graph.ts";

/** The search is recursive, so this keeps it within the call stack. */
const DEEPEST = 2500;
/** Each pass looks this much further than the last, and at least one action. */
const DEEPENING = 1.2;

export type ProofEnd = "solved" | "chance" | "depth" | "budget";

/** Tightens the bounds of `root` until they meet, or until the graph has played `lastTick` ticks. */
export function prove(graph: GameGraph, root: Vertex, lastTick = Infinity): ProofEnd {
  let sides = [new ForcedWin(graph, "mine", lastTick), new ForcedWin(graph, "theirs", lastTick)];
  for (let depth = 1; depth <= DEEPEST; depth = Math.max(depth + 1, Math.floor(depth * DEEPENING))) {
    sides = sides.filter((side) => side.deepen(root, depth));
    if (root.isSolved) return "solved";
    if (graph.ticks >= lastTick) return "budget";
    if (sides.length === 0) return "chance";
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
  deepen(root: Vertex, depth: number): boolean {
    this.pass = this.graph.newPass();
    this.visited = [];
    this.horizon = 0;
    this.hasNewWin = false;
    this.hasMetChance = false;
    this.visit(root, depth);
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

  private visit(vertex: Vertex, depth: number): void {
    if (vertex.kind === "chance") this.hasMetChance = true;
    if (vertex.kind === "chance" || this.isDecided(vertex)) return;
    const isNew = vertex.pass !== this.pass;
    if (!isNew && vertex.depth >= depth) return;
    if (isNew) this.visited.push(vertex);
    else if (vertex.depth === 0) this.horizon--;
    vertex.pass = this.pass;
    vertex.depth = depth;
    if (depth === 0) {
      this.horizon++;
      return;
    }
    const { graph } = this;
    const isAttacking = vertex.kind === this.attacker;
    for (let index = 0; !this.isSpent; index++) {
      const edge: Edge | undefined = vertex.edges[index] ?? graph.expand(vertex);
      if (!edge) break;
      this.visit(edge.to, depth - 1);
      if (this.isWon(edge.to) !== isAttacking) continue;
      graph.history[edge.action] = (graph.history[edge.action] ?? 0) + depth;
      break;
    }
    vertex.updateBounds();
    this.hasNewWin ||= this.isWon(vertex);
  }
}
