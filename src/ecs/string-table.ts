/** The earliest texts are never dropped, so that small games never pay for a sweep. */
const ALWAYS_KEPT = 4096;

/** The strings of one world. Columns hold their indexes; 0 is the empty string. */
export class StringTable {
  all: string[] = [""];
  private indexes = new Map<string, number>([["", 0]]);
  private pinned = new Set<number>();
  private freeIndexes: number[] = [];

  /** The index of `text`, which stays valid for ever, so a cache may keep it. */
  intern(text: string): number {
    const index = this.hold(text);
    if (index >= ALWAYS_KEPT) this.pinned.add(index);
    return index;
  }

  /** The index of `text`, which stays valid only while a column holds it. */
  hold(text: string): number {
    let index = this.indexes.get(text);
    if (index === undefined) {
      index = this.freeIndexes.pop() ?? this.all.length;
      this.all[index] = text;
      this.indexes.set(text, index);
    }
    return index;
  }

  /** The index of `text`, or -1 if it is not in the table. */
  find(text: string): number {
    return this.indexes.get(text) ?? -1;
  }

  /** Drops the texts that none of `columns` holds. The journal must be empty. */
  sweep(columns: readonly Float64Array[]): void {
    const { all } = this;
    if (all.length <= ALWAYS_KEPT) return;
    const isHeld = new Uint8Array(all.length);
    for (const data of columns) for (const index of data) isHeld[index] = 1;
    for (let index = ALWAYS_KEPT; index < all.length; index++) {
      if (isHeld[index] || all[index] === "" || this.pinned.has(index)) continue;
      this.indexes.delete(all[index]);
      all[index] = "";
      this.freeIndexes.push(index);
    }
  }

  copyFrom(other: StringTable): void {
    this.all = [...other.all];
    this.indexes = new Map(other.indexes);
    this.pinned = new Set(other.pinned);
    this.freeIndexes = [...other.freeIndexes];
  }
}
