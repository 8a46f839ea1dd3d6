import { GridotError } from "../base/errors.ts";
import type { World } from "../ecs/world.ts";
import { WAIT } from "../game/inputs.ts";
import type { Simulator, StepResult } from "../game/simulator.ts";
import { withPath } from "../solver/notation.ts";
import { Meter, OutOfBudget } from "../solver/shared/meter.ts";
import { TranspositionTable } from "../solver/shared/transposition-table.ts";
import { LOST, NONE, OPEN, RESTARTS, StateGraph, WON } from "./state-graph.ts";

export interface ExploreOptions {
  /** A known win, as `game.step` takes its moves. */
  readonly solution?: readonly string[];
  /** A position that is certain to be a dead end counts as lost. That leaves out positions, but no way to win. */
  isDeadEnd?(): boolean;
  readonly memoryBytes?: number;
  shouldStop?(): boolean;
}

const KINDS: Readonly<Record<string, number>> = { playing: OPEN, won: WON };
const TICKS_PER_POLL = 16;
/** Each round expands this share of what was expanded before it, so that all rounds together take linear time. */
const ROUND = { share: 0.3, least: 100 };

/**
 * Builds a level's state graph by playing every action in every position. In most puzzles few positions are live, so
 * it works outwards from those. A graph that is cut short then still holds most of the ways to win.
 */
export class Explorer {
  readonly graph: StateGraph;
  readonly table: TranspositionTable;
  private expanded = 0;
  private ticks = 0;
  private readonly waits: boolean;
  /** Where a rule's restart leads from each position, if not to the start. */
  private readonly checkpoints = new Map<number, number>();

  /** Explores as far as `options` allow, from the simulator's present position. */
  static of(simulator: Simulator, options: ExploreOptions = {}): Explorer {
    return simulator.run(() => new Explorer(simulator, options));
  }

  private constructor(
    readonly simulator: Simulator,
    private readonly options: ExploreOptions,
  ) {
    const meter = new Meter(options.memoryBytes);
    this.graph = new StateGraph(meter);
    this.table = new TranspositionTable(simulator, { meter });
    // Players have no key for a tick without input, so it counts only where the known win has one.
    this.waits = options.solution?.includes("wait") ?? false;
    try {
      this.visit();
      this.follow(options.solution ?? []);
      while (!this.graph.isComplete) this.expandAroundLive();
    } catch (error) {
      if (!(error instanceof OutOfBudget)) throw error;
    }
  }

  linesOf(edges: readonly number[]): string[] {
    return edges.map((edge) => this.simulator.lineOf(this.graph.action[edge]));
  }

  private follow(solution: readonly string[]): void {
    const { graph } = this;
    let position = 0;
    for (const line of solution) {
      if (graph.kind[position] === OPEN) this.expand(position);
      const from = position;
      for (let edge = graph.firstEdge[from]; edge < graph.endEdge[from]; edge++)
        if (this.simulator.lineOf(graph.action[edge]) === line) position = graph.target[edge];
    }
  }

  /** One round of a breadth-first search from all live positions, or from the start while there are none. */
  private expandAroundLive(): void {
    const { graph } = this;
    const goal = this.expanded * (1 + ROUND.share) + ROUND.least;
    const queue = graph.isLive[0] ? [...graph.live] : [0];
    const known = graph.count;
    const isQueued = new Uint8Array(known);
    for (const position of queue) isQueued[position] = 1;
    for (const position of queue) {
      if (this.expanded >= goal) return;
      const firstNew = graph.count;
      if (graph.kind[position] === OPEN) this.expand(position);
      for (let added = firstNew; added < graph.count; added++) queue.push(added);
      for (let edge = graph.firstEdge[position]; edge < graph.endEdge[position]; edge++) {
        const to = graph.target[edge];
        if (to >= known || isQueued[to]) continue;
        isQueued[to] = 1;
        queue.push(to);
      }
    }
  }

  private expand(position: number): void {
    const { simulator, graph, checkpoints } = this;
    this.expanded++;
    this.table.load(position);
    const checkpoint = checkpoints.get(position) ?? 0;
    for (const action of this.waits ? [...simulator.actions(), WAIT] : simulator.actions()) {
      const result = this.step(position, action);
      if (result === "restarted") graph.addEdge(position, checkpoint, action, RESTARTS);
      else if (result === "changed") {
        const signature = signatureOf(simulator.world, action);
        const { isAtCheckpoint } = simulator;
        const next = graph.count;
        const to = this.visit();
        if (to === next && (isAtCheckpoint || checkpoint !== 0)) checkpoints.set(to, isAtCheckpoint ? to : checkpoint);
        if (to !== position) graph.addEdge(position, to, action, signature);
      }
      simulator.revert();
    }
    graph.close(position);
  }

  private step(position: number, action: number): StepResult {
    if (++this.ticks % TICKS_PER_POLL === 0 && this.options.shouldStop?.()) throw new OutOfBudget();
    try {
      return this.simulator.step(action);
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      throw withPath(error, [...this.linesOf(this.pathTo(position)), this.simulator.lineOf(action)]);
    }
  }

  /** The number of the simulator's position, which joins the graph if it is new. */
  private visit(): number {
    const position = this.table.add();
    if (position < this.graph.count) return position;
    const kind = KINDS[this.simulator.status] ?? LOST;
    this.graph.addPosition(kind === OPEN && this.options.isDeadEnd?.() ? LOST : kind);
    return position;
  }

  /** The edges by which a position was first reached. */
  private pathTo(end: number): number[] {
    const { firstInto, nextInto, source } = this.graph;
    const path: number[] = [];
    for (let position = end; position !== 0; position = source[path[0]]) {
      let edge = firstInto[position];
      while (nextInto[edge] !== NONE) edge = nextInto[edge];
      path.unshift(edge);
    }
    return path;
  }
}

/** A hash of an action and the cells in which its tick changed something. */
function signatureOf({ journal, columns, grid }: World, action: number): number {
  let hash = action;
  for (let entry = 0; entry < journal.length; entry++) {
    const at = journal.places[2 * entry + 1];
    const cell = columns[journal.places[2 * entry]].type === "cells" ? at : grid.cellOf[at];
    const mixed = Math.imul(cell, 0x9e3779b1);
    hash = (hash + Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b)) | 0;
  }
  return hash === RESTARTS ? hash + 1 : hash;
}
