import { ascending, sortedIndex } from "../base/arrays.ts";
import { share } from "./shared-lists.ts";

const NOBODY: readonly number[] = [];
/** Up to this many changes are inserted one by one. With more, sorting the list again is quicker. */
const FEW = 16;

interface Holders {
  /** Ascending. The ids in `pending` may still have to be added or removed. */
  ids: number[];
  pending: number[] | null;
  count: number;
}

/**
 * An index from a column's values to the entities that hold them. Changes are applied on the next lookup, so that a
 * long run of them is not quadratic.
 */
export class ValueIndex {
  /**
   * Null for a value that no entity holds any more: deleting and adding keys over and over makes long-lived garbage.
   */
  private byValue = new Map<number, Holders | null>();

  constructor(private readonly column: { readonly data: Float64Array }) {
    for (let id = 1; id < column.data.length; id++) this.change(id, column.data[id], 0);
  }

  find(value: number): readonly number[] {
    const holders = this.byValue.get(value);
    if (holders?.pending) this.applyPending(holders, holders.pending, value);
    return share(holders?.ids ?? NOBODY);
  }

  count(value: number): number {
    return this.byValue.get(value)?.count ?? 0;
  }

  change(id: number, value: number, old: number): void {
    if (old !== 0) this.leave(id, old);
    if (value !== 0) this.join(id, value);
  }

  private leave(id: number, value: number): void {
    const holders = this.byValue.get(value) as Holders;
    if (--holders.count === 0) this.byValue.set(value, null);
    else if (holders.pending === null && holders.ids[holders.ids.length - 1] === id) holders.ids.pop();
    else this.postpone(holders, id, value);
  }

  private join(id: number, value: number): void {
    const holders = this.byValue.get(value);
    if (!holders) {
      if (this.byValue.size > 2 * this.column.data.length)
        this.byValue = new Map([...this.byValue].filter(([, kept]) => kept));
      this.byValue.set(value, { ids: [id], pending: null, count: 1 });
      return;
    }
    holders.count++;
    if (holders.pending === null && holders.ids[holders.ids.length - 1] < id) holders.ids.push(id);
    else this.postpone(holders, id, value);
  }

  private postpone(holders: Holders, id: number, value: number): void {
    holders.pending ??= [];
    if (holders.pending.push(id) > holders.ids.length) this.applyPending(holders, holders.pending, value);
  }

  private applyPending(holders: Holders, pending: number[], value: number): void {
    const { data } = this.column;
    const { ids } = holders;
    holders.pending = null;
    if (pending.length > FEW) {
      const all = ids.concat(pending).filter((id) => data[id] === value);
      holders.ids = all.sort(ascending).filter((id, index) => id !== all[index - 1]);
      return;
    }
    for (const id of pending) {
      const at = sortedIndex(ids, id);
      if (data[id] !== value && ids[at] === id) ids.splice(at, 1);
      else if (data[id] === value && ids[at] !== id) ids.splice(at, 0, id);
    }
  }
}
