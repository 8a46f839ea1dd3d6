import type { GridotError } from "../../base/errors.ts";
import { IntList } from "../shared/int-list.ts";
import { Meter } from "../shared/meter.ts";
import { NONE } from "../shared/position-table.ts";
import { TranspositionTable } from "../shared/transposition-table.ts";
import type { Model } from "./model.ts";
import { type Edge, type EdgeVisitor, FailedEdge, Moves, type Waiting } from "./moves.ts";

export interface GraphOptions {
  readonly mergesLikeNodes: boolean;
  readonly waiting: Waiting;
}

/** The last edge of a path, the node that it leaves, and the path's moves. */
export interface Ending extends Edge {
  readonly node: number;
  readonly cost: number;
  /** The input lines from the start, once `tracePaths` has run. */
  lines: string[];
}

/** What both orders of search keep: the positions, the way to each node, and the best win and restart so far. */
export abstract class GraphSearch implements EdgeVisitor {
  win: Ending | undefined;
  restart: Ending | undefined;
  failure: (Ending & { readonly error: GridotError }) | undefined;
  readonly table: TranspositionTable;
  readonly moves: Moves;
  /** The node that is being expanded. */
  protected current = NONE;
  /** By node: the moves to it, and the node and the edge before it. */
  protected readonly costs: IntList;
  private readonly parents: IntList;
  private readonly edgeSpots: IntList;
  private readonly edgeChoices: IntList;

  /** It starts from the simulator's present position. */
  constructor(
    protected readonly model: Model,
    protected readonly meter: Meter,
    { mergesLikeNodes, waiting }: GraphOptions,
  ) {
    this.table = new TranspositionTable(model.simulator, { meter, mergesLikeNodes });
    this.moves = new Moves(model, meter, waiting);
    this.costs = new IntList(meter);
    this.parents = new IntList(meter);
    this.edgeSpots = new IntList(meter);
    this.edgeChoices = new IntList(meter);
  }

  /** Whether it has what it looks for, or a script has failed. */
  get isFinished(): boolean {
    return this.win !== undefined || this.failure !== undefined;
  }

  /** Expands about one node. False once there are none left. */
  abstract advance(): boolean;

  abstract reached(spot: number, choice: number, cost: number): void;

  /** Has `moves` list the edges of the current node. */
  protected abstract listEdges(): void;

  /** Brings the simulator to where one of a node's edges begins, as `Moves.walk` wants it, and returns the spot. */
  protected abstract load(node: number, edge: Edge): number;

  won(spot: number, choice: number, cost: number): void {
    this.win = this.better(this.win, spot, choice, cost);
  }

  restarted(spot: number, choice: number, cost: number): void {
    this.restart = this.better(this.restart, spot, choice, cost);
  }

  /** Gives each ending its lines. It plays ticks, since the steps of a walk are not kept. */
  tracePaths(): void {
    for (const ending of [this.failure ?? this.win, this.restart]) if (ending) ending.lines = this.linesTo(ending);
  }

  private linesTo(ending: Ending): string[] {
    const moves = new Moves(this.model, new Meter(), this.moves.waiting);
    const parts: string[][] = [];
    let edge: Edge = ending;
    for (let { node } = ending; node !== NONE; node = this.parents.get(node)) {
      parts.push(moves.linesOf(this.load(node, edge), edge));
      edge = { spot: this.edgeSpots.get(node), choice: this.edgeChoices.get(node) };
    }
    return parts.reverse().flat();
  }

  protected expand(node: number): void {
    this.current = node;
    this.meter.expanded++;
    try {
      this.listEdges();
    } catch (error) {
      if (!(error instanceof FailedEdge)) throw error;
      this.failure = { ...error.edge, node, cost: 0, lines: [], error: error.cause };
    }
  }

  /** Adds a node that is reached from the current one, and returns its number. */
  protected addNode(spot: number, choice: number, cost: number): number {
    this.parents.push(this.current);
    this.edgeSpots.push(spot);
    this.edgeChoices.push(choice);
    this.costs.push(cost);
    return this.costs.length - 1;
  }

  /** Gives a node a shorter way, from the current one. */
  protected reroute(node: number, spot: number, choice: number, cost: number): void {
    this.parents.set(node, this.current);
    this.edgeSpots.set(node, spot);
    this.edgeChoices.set(node, choice);
    this.costs.set(node, cost);
  }

  private better(known: Ending | undefined, spot: number, choice: number, edgeCost: number): Ending {
    const cost = this.costs.get(this.current) + edgeCost;
    return known && known.cost <= cost ? known : { node: this.current, spot, choice, cost, lines: [] };
  }
}
