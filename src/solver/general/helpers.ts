// A search for the fewest moves can hand positions to other threads, which list their edges. It alone keeps the table.

import { resized } from "../../base/arrays.ts";
import { columnAt, type SharedLayout } from "../../ecs/snapshot/snapshots.ts";
import type { World } from "../../ecs/world.ts";
import type { Game } from "../../game/game.ts";
import type { Simulator } from "../../game/simulator.ts";
import { Meter } from "../shared/meter.ts";
import { type Model, modelOf } from "./model.ts";
import { type EdgeVisitor, Moves } from "./moves.ts";
import { Reductions } from "./reductions.ts";

/** Positions to expand. */
export interface Batch {
  readonly id: number;
  /** What `readsOf` gives for the search's world. */
  readonly reads: string;
  readonly restartsMatter: boolean;
  readonly walks: boolean;
  /** One after another. */
  readonly snapshots: Int32Array;
}

/** The edges of a batch; none if the search has to expand it itself, as after a script's mistake. */
export interface Reply {
  readonly id: number;
  /** For each: its kind, the index of its position in the batch, its spot, choice and cost, and if REACHED a snapshot. */
  readonly edges?: Int32Array;
}

export const [REACHED, WON, RESTARTED] = [0, 1, 2];
export const EDGE_HEADER = 5;

/** The other threads, as the search sees them. No call waits. */
export interface Helpers {
  readonly layout: SharedLayout;
  /** How many have started. */
  readonly count: number;
  /** Whether one of them could take another batch. */
  readonly hasRoom: boolean;
  send(batch: Batch): void;
  receive(): Reply | undefined;
}

/** What scripts have read of the things that snapshots leave out. Two worlds' snapshots are alike only if this is. */
export function readsOf({ tickWasRead, serialWasRead, columns }: World): string {
  const counters = columns.filter((column) => column.type === "counter" && column.wasRead).map(({ path }) => path);
  return JSON.stringify([tickWasRead, serialWasRead, counters.sort()]);
}

/** The other thread's side. */
export class Helper implements EdgeVisitor {
  private readonly reductions: Reductions;
  private current: { reads: string; model: Model; moves: Moves; storeCount: number } | undefined;
  private edges = new Int32Array(4096);
  private length = 0;
  private index = 0;

  /** `game` must be in the position that the search starts from. */
  constructor(
    game: Game,
    private readonly layout: SharedLayout,
    private readonly meter: Meter = new Meter(),
  ) {
    this.reductions = new Reductions(game);
  }

  expand(batch: Batch): Reply {
    const { id, snapshots } = batch;
    try {
      const { model, moves, storeCount } = this.prepare(batch);
      const { world } = model.simulator;
      this.length = 0;
      this.index = 0;
      for (let at = 0; at < snapshots.length; at += snapshots[at], this.index++) {
        model.simulator.snapshots.load(snapshots, at);
        moves.expandPosition(batch.walks, this);
      }
      // The search must be able to find the components that are new here.
      for (const { component } of world.stores.slice(storeCount)) this.layout.component(component.name);
      return { id, edges: this.edges.slice(0, this.length) };
    } catch {
      this.current = undefined;
      return { id };
    }
  }

  reached(spot: number, choice: number, cost: number): void {
    const { simulator, isDeadEnd } = (this.current as { model: Model }).model;
    if (!isDeadEnd()) this.add(REACHED, spot, choice, cost, simulator.snapshots.store());
  }

  won(spot: number, choice: number, cost: number): void {
    this.add(WON, spot, choice, cost);
  }

  restarted(spot: number, choice: number, cost: number): void {
    this.add(RESTARTED, spot, choice, cost);
  }

  private prepare({ reads, restartsMatter }: Batch): NonNullable<Helper["current"]> {
    if (this.current?.reads === reads) return this.current;
    const simulator = this.reductions.simulator(false, this.layout);
    const storeCount = simulator.world.stores.length;
    this.copyReads(simulator, reads);
    const model = modelOf(simulator, restartsMatter);
    this.current = { reads, model, moves: new Moves(model, this.meter), storeCount };
    return this.current;
  }

  private copyReads(simulator: Simulator, reads: string): void {
    const { world } = simulator;
    const [tickWasRead, serialWasRead, counters] = JSON.parse(reads) as [boolean, boolean, string[]];
    Object.assign(world, { tickWasRead, serialWasRead });
    for (const column of counters.map((path) => columnAt(world, path, this.layout)))
      if (column.type === "counter") column.noteRead();
    simulator.rebase();
  }

  private add(kind: number, spot: number, choice: number, cost: number, snapshot?: Int32Array): void {
    const size = snapshot ? snapshot[0] : 0;
    const end = this.length + EDGE_HEADER + size;
    if (end > this.edges.length) this.edges = resized(this.edges, 2 * end);
    const { edges, length } = this;
    edges[length] = kind;
    edges[length + 1] = this.index;
    edges[length + 2] = spot;
    edges[length + 3] = choice;
    edges[length + 4] = cost;
    for (let at = 0; snapshot && at < size; at++) edges[length + EDGE_HEADER + at] = snapshot[at];
    this.length = end;
  }
}
