import type { Snapshot } from "../../ecs/snapshot/packing.ts";
import { IntList } from "../shared/int-list.ts";
import type { Meter } from "../shared/meter.ts";
import { NONE } from "../shared/position-table.ts";
import { type GraphOptions, GraphSearch } from "./graph-search.ts";
import { EDGE_HEADER, type Helpers, REACHED, readsOf, WON } from "./helpers.ts";
import type { Model } from "./model.ts";
import type { Edge } from "./moves.ts";
import { SeenBytes } from "./novelty.ts";
import { NO_SPOT } from "./walker.ts";

/** The cost of a dead end: no way to it is better. */
const DEAD = -1;
/** The nodes in a batch for a helper. Fewer are not worth a message. */
const [SMALLEST_BATCH, LARGEST_BATCH] = [16, 256];
const NODES_BETWEEN_MESSAGES = 16;

export interface ShortestOptions extends GraphOptions {
  readonly helpers?: Helpers;
  readonly restartsMatter?: boolean;
}

/** Unique in this thread, since a search that starts again may still get replies to its earlier batches. */
let lastBatch = 0;

/** Dijkstra's search for the fewest moves. A node is a whole position, and has its number in the table. */
export class ShortestSearch extends GraphSearch {
  /**
   * Two for each cost: the nodes that show something new, then the others. The order within a cost changes no answer, but
   * a win mostly follows a new position, and then the rest of that cost is spared.
   */
  private readonly buckets: (IntList | undefined)[] = [];
  /** The bucket that is being expanded, and how far that is. */
  private bucket = 0;
  private taken = 0;
  /** By id, the nodes of each batch that a helper has, less those that this thread has since expanded itself. */
  private readonly lent = new Map<number, number[]>();
  private untilMessages = 0;
  private readonly seenBytes: SeenBytes;

  constructor(
    model: Model,
    meter: Meter,
    private readonly options: ShortestOptions,
  ) {
    super(model, meter, options);
    this.seenBytes = new SeenBytes(meter);
    this.reached(NO_SPOT, 0, 0);
  }

  /** Every edge takes a move, so no node of this bucket or a later one can lead to a shorter win. */
  override get isFinished(): boolean {
    return this.failure !== undefined || (this.win !== undefined && this.win.cost <= this.cost + 1);
  }

  advance(): boolean {
    const { helpers } = this.options;
    if (helpers && --this.untilMessages < 0) this.exchange(helpers);
    const node = this.takeNode() ?? this.takeBack();
    if (node === undefined) {
      this.buckets[this.bucket++] = undefined;
      this.taken = 0;
      this.untilMessages = 0;
      return this.bucket < this.buckets.length;
    }
    this.table.load(node);
    this.expand(node);
    return true;
  }

  reached(spot: number, choice: number, edgeCost: number): void {
    const cost = this.current === NONE ? 0 : this.costs.get(this.current) + edgeCost;
    if (this.win !== undefined && cost + 1 >= this.win.cost) return;
    const node = this.table.add();
    if (node === this.costs.length && this.model.isDeadEnd()) this.addNode(spot, choice, DEAD);
    else this.relax(node, spot, choice, cost, this.model.simulator.snapshots.packed);
  }

  protected listEdges(): void {
    this.moves.expandPosition(this.walks, this);
  }

  protected load(node: number, edge: Edge): number {
    const { walker, simulator } = this.model;
    this.table.load(node);
    const spot = edge.spot === NO_SPOT ? NO_SPOT : (walker?.lift() ?? NO_SPOT);
    simulator.commit();
    return spot;
  }

  /**
   * A layout is walked once for each spot on which it is entered. That pays only if most steps are predicted. Otherwise
   * each step is an edge. Either way, every path from a node begins with one of its edges, so the two can be mixed.
   */
  private get walks(): boolean {
    return this.moves.areMostStepsPredicted;
  }

  private get cost(): number {
    return this.bucket >> 1;
  }

  private relax(node: number, spot: number, choice: number, cost: number, snapshot: Snapshot): void {
    if (node === this.costs.length) this.addNode(spot, choice, cost);
    else if (cost < this.costs.get(node)) this.reroute(node, spot, choice, cost);
    else return;
    const bucket = 2 * cost + (this.seenBytes.add(snapshot) ? 0 : 1);
    this.buckets[bucket] ??= new IntList(this.meter);
    this.buckets[bucket].push(node);
  }

  private takeNode(): number | undefined {
    const bucket = this.buckets[this.bucket];
    while (bucket !== undefined && this.taken < bucket.length) {
      const node = bucket.get(this.taken++);
      if (this.costs.get(node) === this.cost) return node;
    }
    return undefined;
  }

  /** This thread never waits for a helper, which may be slow or gone. It does the helper's work from the other end. */
  private takeBack(): number | undefined {
    let from: number[] = [];
    for (const nodes of this.lent.values()) if (nodes.length > 0) from = nodes;
    const node = from.pop();
    if (node === undefined) this.lent.clear();
    return node;
  }

  private exchange(helpers: Helpers): void {
    this.untilMessages = NODES_BETWEEN_MESSAGES;
    for (let reply = helpers.receive(); reply; reply = helpers.receive()) {
      const nodes = this.lent.get(reply.id);
      if (!nodes || !reply.edges) continue;
      this.lent.delete(reply.id);
      this.merge(nodes, reply.edges);
    }
    while (helpers.hasRoom) {
      const left = (this.buckets[this.bucket]?.length ?? 0) - this.taken;
      const size = Math.min(LARGEST_BATCH, Math.floor(left / (2 * helpers.count + 1)));
      if (size < SMALLEST_BATCH) return;
      this.lend(helpers, size);
    }
  }

  private lend(helpers: Helpers, size: number): void {
    const nodes: number[] = [];
    for (let node = this.takeNode(); node !== undefined; node = nodes.length < size ? this.takeNode() : undefined)
      nodes.push(node);
    const parts = nodes.map((node) => this.table.snapshotOf(node));
    const snapshots = new Int32Array(parts.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const part of parts) {
      snapshots.set(part, at);
      at += part.length;
    }
    const { restartsMatter = false } = this.options;
    const id = ++lastBatch;
    this.lent.set(id, nodes);
    helpers.send({ id, reads: readsOf(this.model.simulator.world), restartsMatter, walks: this.walks, snapshots });
  }

  private merge(nodes: readonly number[], edges: Int32Array): void {
    this.meter.expanded += nodes.length;
    for (let at = 0; at < edges.length && edges[at + 1] < nodes.length; ) {
      const kind = edges[at];
      const spot = edges[at + 2];
      const choice = edges[at + 3];
      const cost = edges[at + 4];
      this.current = nodes[edges[at + 1]];
      at += EDGE_HEADER;
      if (kind === REACHED) {
        const snapshot = edges.subarray(at, at + edges[at]);
        this.relax(this.table.addSnapshot(snapshot), spot, choice, this.cost + cost, snapshot);
        at += snapshot.length;
      } else if (kind === WON) this.won(spot, choice, cost);
      else this.restarted(spot, choice, cost);
    }
  }
}
