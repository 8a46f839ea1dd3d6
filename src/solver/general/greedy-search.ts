import { IntList } from "../shared/int-list.ts";
import type { Meter } from "../shared/meter.ts";
import { NONE } from "../shared/position-table.ts";
import { RowList } from "../shared/row-list.ts";
import { estimateFor } from "./estimate.ts";
import { Frontier } from "./frontier.ts";
import { type GraphOptions, GraphSearch } from "./graph-search.ts";
import type { Model } from "./model.ts";
import { NO_SPOT } from "./walker.ts";

const HEAD_START_TICKS = 200;

/** Best-first search for any win. A node is a layout and a spot, and no spot of a layout is walked from twice. */
export class GreedySearch extends GraphSearch {
  private readonly frontier: Frontier;
  /** By node. */
  private readonly layouts: IntList;
  private readonly spots: IntList;
  /** By layout: the spot of its first node, and its row in `regions`, or NONE before any walk in it. */
  private readonly firstSpots: IntList;
  private readonly regionOf: IntList;
  /** The spots that have been walked from, as a bit set: the index of its first word that is not 0, then the words. */
  private readonly regions: RowList;
  private readonly row: Int32Array;
  /**
   * Where no step can be predicted, a whole walk finds every push at once, while stopping after each step lets the
   * estimate steer. Each method gets half of the ticks, and this is how many more whole walks have had.
   */
  private walkingLead = HEAD_START_TICKS;

  constructor(model: Model, meter: Meter, options: GraphOptions & { greed: number }) {
    super(model, meter, options);
    const { simulator, survey, walker } = model;
    this.frontier = new Frontier(simulator.snapshots, estimateFor(simulator.tree, survey, meter), meter, options.greed);
    this.layouts = new IntList(meter);
    this.spots = new IntList(meter);
    this.firstSpots = new IntList(meter);
    this.regionOf = new IntList(meter);
    this.regions = new RowList(meter);
    this.row = meter.ints(((walker?.spotCount ?? 0) >> 5) + 2);
    this.reached(NO_SPOT, 0, 0);
  }

  advance(): boolean {
    const node = this.frontier.take();
    if (node === NONE) return false;
    if (!this.isVisited(this.layouts.get(node), this.spots.get(node))) this.expand(node);
    return true;
  }

  protected listEdges(): void {
    const { moves, current } = this;
    const layout = this.layouts.get(current);
    const region = this.regionOf.get(layout);
    const spot = this.load(current);
    moves.begin();
    if (region !== NONE) this.eachSpot(region, (each) => moves.skip(each));
    const { ticks } = moves;
    const walksOn = this.walkingLead <= 0 && !this.model.walker?.canPredict;
    moves.walk(spot, moves.isPredictionCheap && moves.prepare(spot), this, walksOn);
    this.walkingLead += walksOn ? moves.ticks - ticks : ticks - moves.ticks;
    this.addRegion(layout, region);
  }

  reached(from: number, choice: number, cost: number): void {
    const { table, regionOf, current } = this;
    const { walker } = this.model;
    const spot = walker ? walker.lift() : NO_SPOT;
    const layout = table.add();
    const isNew = layout === regionOf.length;
    if (!isNew && (this.firstSpots.get(layout) === spot || this.isVisited(layout, spot))) return;
    if (isNew) {
      this.firstSpots.push(spot);
      regionOf.push(NONE);
    }
    if (spot !== NO_SPOT) walker?.place(spot);
    if (this.model.isDeadEnd()) return;
    const moves = current === NONE ? 0 : this.costs.get(current) + cost;
    this.layouts.push(layout);
    this.spots.push(spot);
    this.frontier.add(this.addNode(from, choice, moves), moves, spot);
  }

  protected load(node: number): number {
    this.table.load(this.layouts.get(node));
    return this.spots.get(node);
  }

  private isVisited(layout: number, spot: number): boolean {
    const region = this.regionOf.get(layout);
    if (region === NONE) return false;
    const page = this.regions.pageOf(region);
    const start = this.regions.startOf(region);
    const word = (spot >> 5) - page[start] + 1;
    return word > 0 && word < page[start - 1] && ((page[start + word] >>> spot) & 1) !== 0;
  }

  private eachSpot(region: number, visit: (spot: number) => void): void {
    const page = this.regions.pageOf(region);
    const start = this.regions.startOf(region);
    for (let word = 1; word < page[start - 1]; word++)
      for (let bits = page[start + word]; bits !== 0; bits &= bits - 1)
        visit(32 * (page[start] + word - 1) + 31 - Math.clz32(bits & -bits));
  }

  /** Joins the spots of the last walk to those of `old`. */
  private addRegion(layout: number, old: number): void {
    const { row, moves } = this;
    const { spots } = moves;
    let count = moves.spotCount;
    if (old !== NONE) this.eachSpot(old, (spot) => (spots[count++] = spot));
    let [first, last] = [spots[0] >> 5, spots[0] >> 5];
    for (let i = 1; i < count; i++) {
      first = Math.min(first, spots[i] >> 5);
      last = Math.max(last, spots[i] >> 5);
    }
    row[0] = first;
    for (let word = first; word <= last; word++) row[word - first + 1] = 0;
    for (let i = 0; i < count; i++) row[(spots[i] >> 5) - first + 1] |= 1 << spots[i];
    this.regionOf.set(layout, this.regions.count);
    this.regions.push(row, last - first + 2);
  }
}
