/** The largest number that V8 keeps unboxed everywhere. */
const ALL = 2 ** 30 - 1;

/**
 * Maps between an entity's two numbers. Its serial is permanent and never reused; hashes and saves use it. Its id is
 * its index in the columns. Newer entities have higher ones of both. The two are equal until the columns are first
 * compacted, which removes the gaps that freed entities have left.
 */
export class SerialMap {
  /** How many serials have no id. */
  skipped = 0;
  /** How often the ids have changed, for caches by id. */
  changes = 0;
  /** Up to here, ids equal serials. */
  private identicalUpTo = ALL;
  /** By id, for the entities that existed at the last compaction. */
  private serials: readonly number[] = [0];
  private ids: ReadonlyMap<number, number> = new Map();
  private lastSerial = 0;

  serialOf(id: number): number {
    return id <= this.identicalUpTo ? id : this.movedSerial(id);
  }

  /** 0 for an entity that was freed before the last compaction. */
  idOf(serial: number): number {
    return serial <= this.identicalUpTo ? serial : this.movedId(serial);
  }

  /** Compacts the ids: of the serials up to `lastSerial`, only the sorted list `kept` has ids from now on. */
  keepOnly(kept: readonly number[], lastSerial: number): void {
    this.changes++;
    this.serials = [0, ...kept];
    this.lastSerial = lastSerial;
    this.skipped = lastSerial - kept.length;
    const firstMoved = kept.findIndex((serial, index) => serial !== index + 1);
    this.identicalUpTo = this.skipped === 0 ? ALL : firstMoved < 0 ? kept.length : firstMoved;
    this.ids = new Map(kept.slice(this.identicalUpTo).map((serial, index) => [serial, this.identicalUpTo + index + 1]));
  }

  copyFrom(other: SerialMap): void {
    Object.assign(this, other);
  }

  private movedSerial(id: number): number {
    return id < this.serials.length ? this.serials[id] : id + this.skipped;
  }

  private movedId(serial: number): number {
    return serial > this.lastSerial ? serial - this.skipped : (this.ids.get(serial) ?? 0);
  }
}
