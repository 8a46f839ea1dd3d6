import { resized } from "../base/arrays.ts";

const FIRST_CAPACITY = 64;
/** Growing fast is cheap: unwritten pages take no memory, while each discarded array does until it is collected. */
const GROWTH = 4;
/** A larger journal is shrunk when it is cleared, so that one huge tick does not hold memory for good. */
const MOST_KEPT = 2 ** 22;

/** The latest writes, as column, entity and the value that it replaced. */
export class Journal {
  length = 0;
  /** Column index and entity id, in pairs. */
  places = new Int32Array(2 * FIRST_CAPACITY);
  values = new Float64Array(FIRST_CAPACITY);
  /** For each entry of a collection column, in order, the patch that undoes it. */
  patches: object[] = [];
  /** About how many further values those patches hold. */
  weight = 0;

  record(column: number, id: number, old: number): void {
    const entry = this.length++;
    if (entry === this.values.length) this.resize(GROWTH * entry);
    const { places } = this;
    places[2 * entry] = column;
    places[2 * entry + 1] = id;
    this.values[entry] = old;
  }

  copyFrom(other: Journal): void {
    this.length = other.length;
    this.places = other.places;
    this.values = other.values;
    this.patches = [...other.patches];
    this.weight = other.weight;
    this.resize(other.length + FIRST_CAPACITY);
  }

  clear(): void {
    this.length = 0;
    this.weight = 0;
    if (this.patches.length > 0) this.patches = [];
    if (this.values.length > MOST_KEPT) this.resize(FIRST_CAPACITY);
  }

  private resize(capacity: number): void {
    this.places = resized(this.places, 2 * capacity);
    this.values = resized(this.values, capacity);
  }
}
