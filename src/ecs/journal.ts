import { resized } from "../base/arrays.ts";

const FIRST_CAPACITY = 64;
/** Room that is never written takes no memory, while each outgrown copy does until it is collected. */
const GROWTH = 4;

/** Every write since the start, as column, entity and the value that it replaced. */
export class Journal {
  length = 0;
  /** Column index and entity id, in pairs. */
  places = new Int32Array(2 * FIRST_CAPACITY);
  values = new Float64Array(FIRST_CAPACITY);

  record(column: number, id: number, old: number): void {
    const entry = this.length++;
    if (entry === this.values.length) this.resize(GROWTH * entry);
    this.places[2 * entry] = column;
    this.places[2 * entry + 1] = id;
    this.values[entry] = old;
  }

  copyFrom(other: Journal): void {
    this.length = other.length;
    this.places = other.places;
    this.values = other.values;
    this.resize(other.length + FIRST_CAPACITY);
  }

  reserve(capacity: number): void {
    if (capacity > this.values.length) this.resize(capacity);
  }

  private resize(capacity: number): void {
    this.places = resized(this.places, 2 * capacity);
    this.values = resized(this.values, capacity);
  }
}
