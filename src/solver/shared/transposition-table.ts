import type { Snapshot } from "../../ecs/snapshot/packing.ts";
import type { Snapshots } from "../../ecs/snapshot/snapshots.ts";
import type { Simulator } from "../../game/simulator.ts";
import { IntList } from "./int-list.ts";
import { LikeNodes } from "./like-nodes.ts";
import { Meter } from "./meter.ts";
import { NONE, PositionTable } from "./position-table.ts";
import { RowList } from "./row-list.ts";

export interface TableOptions {
  /** Counts the table's memory and work, and throws OutOfBudget when either runs out. */
  meter?: Meter;
  /** False tells like nodes apart. */
  mergesLikeNodes?: boolean;
}

/**
 * Numbers a simulator's positions from 0, in the order in which they are added. Positions that differ only in which of
 * two like nodes stands where share a number, and `load` gives the first of them.
 */
export class TranspositionTable {
  /** Whether two different positions have been given one number. */
  hasMerged = false;
  private readonly snapshots: Snapshots;
  private readonly likeNodes: LikeNodes | undefined;
  private readonly keys: PositionTable;
  /** The snapshots that differ from their keys, and for each position its number among those, or NONE. */
  private readonly originals: RowList;
  private readonly originalOf: IntList;

  /** It leaves the simulator in its present position, and commits that. */
  constructor({ snapshots }: Simulator, { meter = new Meter(), mergesLikeNodes = true }: TableOptions = {}) {
    this.snapshots = snapshots;
    snapshots.commit();
    this.likeNodes = mergesLikeNodes ? new LikeNodes(snapshots, meter) : undefined;
    this.keys = new PositionTable(meter);
    this.originals = new RowList(meter);
    this.originalOf = new IntList(meter);
  }

  get count(): number {
    return this.keys.count;
  }

  /** The number of the simulator's position, or NONE. */
  find(): number {
    const snapshot = this.snapshots.store();
    const key = this.likeNodes?.key() ?? snapshot;
    return this.keys.numberOf(key, key === snapshot ? key[0] : LikeNodes.lengthOf(key));
  }

  /** The number of the simulator's position. A new one gets the number that `count` had. */
  add(): number {
    const snapshot = this.snapshots.store();
    return this.intern(snapshot, this.likeNodes?.key() ?? snapshot);
  }

  /** The same for a position that the simulator is not in. It may leave the simulator there. */
  addSnapshot(snapshot: Snapshot): number {
    if (!this.likeNodes) return this.intern(snapshot, snapshot);
    this.snapshots.load(snapshot);
    return this.add();
  }

  load(position: number): void {
    const original = this.originalOf.get(position);
    if (original === NONE) this.snapshots.load(this.keys.pageOf(position), this.keys.startOf(position));
    else this.snapshots.load(this.originals.pageOf(original), this.originals.startOf(original));
  }

  /** A view of the table's own memory. */
  snapshotOf(position: number): Snapshot {
    const original = this.originalOf.get(position);
    const [rows, row] = original === NONE ? [this.keys, position] : [this.originals, original];
    const [page, start] = [rows.pageOf(row), rows.startOf(row)];
    return page.subarray(start, start + page[start]);
  }

  private intern(snapshot: Snapshot, key: Int32Array): number {
    const { keys, originals, originalOf } = this;
    const position = keys.intern(key, key === snapshot ? key[0] : LikeNodes.lengthOf(key));
    if (position === originalOf.length) {
      originalOf.push(key === snapshot ? NONE : originals.count);
      if (key !== snapshot) originals.push(snapshot, snapshot[0]);
    } else if (key !== snapshot && !this.hasMerged) this.hasMerged = !this.holds(position, snapshot);
    return position;
  }

  private holds(position: number, snapshot: Int32Array): boolean {
    const original = this.originalOf.get(position);
    const [rows, row] = original === NONE ? [this.keys, position] : [this.originals, original];
    const [page, start] = [rows.pageOf(row), rows.startOf(row)];
    for (let at = 0; at < snapshot[0]; at++) if (page[start + at] !== snapshot[at]) return false;
    return true;
  }
}
