import type { Steps } from "../outcome.ts";
import { IntList } from "../shared/int-list.ts";
import { PositionTable } from "../shared/position-table.ts";
import { greedOf } from "../shared/variant.ts";
import { NONE, type StonesBoard } from "./board.ts";
import { FAR } from "./distances.ts";
import { Estimate } from "./estimate.ts";
import { type Frontier, GreedyFrontier, ShortestFrontier } from "./frontier.ts";
import { Frozen } from "./frozen.ts";
import { isLostAlone } from "./lone-stones.ts";
import { StonesPosition } from "./position.ts";

/** The fields of a node. MOVES is those made so far. */
const [PARENT, PUSH, MOVES, NODE_FIELDS] = [0, 1, 2, 3];
/** The moves of a node that has been expanded: no way to it is better. */
const CLOSED = -1;
/** The nodes taken before the start gets a closer look, which would cost more than most whole searches. */
const CLOSER_LOOK = 3000;

/** Best-first search. A node is a layout and the hero's cell; an edge is a walk, then one push or blow. */
export class Search {
  private readonly position: StonesPosition;
  private readonly frozen: Frozen;
  private readonly estimate: Estimate;
  private readonly frontier: Frontier;
  private readonly layouts: PositionTable;
  /** By layout. */
  private readonly estimates: IntList;
  /** Rows of a layout's number and a cell: the hero's own for nodes, and the one that stands for it for places. */
  private readonly nodes: PositionTable;
  private readonly places: PositionTable;
  private readonly fields: IntList;
  private readonly pair = new Int32Array(2);

  constructor(
    private readonly board: StonesBoard,
    private readonly optimal: boolean,
    variant?: number,
  ) {
    const { meter } = board;
    this.position = new StonesPosition(board);
    this.frozen = new Frozen(board, this.position);
    this.estimate = new Estimate(board, optimal);
    this.frontier = optimal ? new ShortestFrontier(meter) : new GreedyFrontier(board, greedOf(variant));
    this.layouts = new PositionTable(meter);
    this.estimates = new IntList(meter);
    this.nodes = new PositionTable(meter);
    this.places = new PositionTable(meter);
    this.fields = new IntList(meter);
  }

  /** Gives nothing if there is no solution. */
  *solve(): Steps<string | undefined> {
    const { board, frontier, fields, estimates } = this;
    this.arrive(board.start, board.hero, NONE, 0, 0);
    let taken = 0;
    for (let node = frontier.take(); node !== NONE; node = frontier.take()) {
      if (++taken === CLOSER_LOOK && isLostAlone(board)) return undefined;
      board.meter.spend(10);
      if (board.meter.isPauseDue()) yield board.meter.expanded;
      const moves = fields.get(node * NODE_FIELDS + MOVES);
      if (moves === CLOSED) continue;
      fields.set(node * NODE_FIELDS + MOVES, CLOSED);
      const layout = this.nodes.get(node, 0);
      const left = estimates.get(layout);
      if (left === FAR) continue;
      if (left === 0) return this.movesTo(node);
      this.load(node);
      if (this.frozen.isLost()) estimates.set(layout, FAR);
      else this.expand(node, layout, moves);
    }
    return undefined;
  }

  private expand(node: number, layout: number, moves: number): void {
    const { position, places } = this;
    const place = position.walk(this.nodes.get(node, 1));
    const known = places.count;
    if (!this.optimal && this.intern(places, layout, place) < known) return;
    this.board.meter.expanded++;
    for (let i = 0; i < position.pushCount; i++) {
      const push = position.pushes[i];
      const hero = position.push(push);
      if (hero !== NONE) this.arrive(position.next, hero, node, push, moves + position.distance[push >> 2] + 1);
    }
  }

  private arrive(stones: Int32Array, hero: number, parent: number, push: number, moves: number): void {
    const { estimates, fields } = this;
    const layout = this.layouts.intern(stones);
    if (layout === estimates.length) estimates.push(this.estimate.of(stones));
    const left = estimates.get(layout);
    if (left === FAR) return;
    const node = this.intern(this.nodes, layout, hero);
    const at = node * NODE_FIELDS;
    const isNew = at === fields.length;
    if (isNew) for (let i = 0; i < NODE_FIELDS; i++) fields.push(0);
    else if (moves >= fields.get(at + MOVES)) return;
    fields.set(at + PARENT, parent);
    fields.set(at + PUSH, push);
    fields.set(at + MOVES, moves);
    if (isNew || this.optimal) this.frontier.add(node, moves, left, stones);
  }

  private intern(table: PositionTable, layout: number, cell: number): number {
    this.pair[0] = layout;
    this.pair[1] = cell;
    return table.intern(this.pair);
  }

  private load(node: number): void {
    const layout = this.nodes.get(node, 0);
    this.position.load(this.layouts.pageOf(layout), this.layouts.startOf(layout));
  }

  private movesTo(last: number): string {
    const { fields, position } = this;
    const parts: string[] = [];
    for (let node = last; node !== 0; ) {
      const push = fields.get(node * NODE_FIELDS + PUSH);
      node = fields.get(node * NODE_FIELDS + PARENT);
      this.load(node);
      position.walk(this.nodes.get(node, 1));
      parts.push(position.spell(push));
    }
    return parts.reverse().join("");
  }
}
