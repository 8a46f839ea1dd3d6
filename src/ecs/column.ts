import { GridotError } from "../base/errors.ts";
import { checkedSerial, decoded, encoded } from "./encoding.ts";
import { type Field, type FieldType, fieldMistake } from "./fields.ts";
import type { Handle } from "./handle.ts";
import type { Journal } from "./journal.ts";
import type { SerialMap } from "./serial-map.ts";
import type { Store } from "./store.ts";
import { ValueIndex } from "./value-index.ts";
import type { World } from "./world.ts";

export type ColumnListener = (id: number, value: number, old: number) => void;

/** Maps an entity's serial to another one. */
export type Renumber = (serial: number) => number;
export const same: Renumber = (serial) => serial;

const NO_DATA = new Float64Array(0);

/** One field of one component, for every entity. An entity without the component holds 0. */
export class Column {
  /** Indexed by entity id. The store allocates it. */
  data: Float64Array = NO_DATA;
  /** Whether a rule has read this counter. */
  wasRead = false;
  readonly type: FieldType;
  readonly serialMap: SerialMap;
  /** Its index in `world.columns`. */
  readonly index: number;
  protected readonly journal: Journal;
  protected listeners: ColumnListener[] | null = null;
  /** For a coordinate, what adding 1 to it adds to the cell number. Otherwise 0. */
  private cellStep = 0;
  /** Whether the cell index or a listener must be told of changes. */
  private hasDependents = false;
  private valueIndex: ValueIndex | null = null;

  constructor(
    protected readonly world: World,
    readonly store: Store,
    readonly name: string,
    readonly field: Field,
  ) {
    this.type = field.type;
    this.serialMap = world.serialMap;
    this.journal = world.journal;
    this.index = world.columns.push(this) - 1;
  }

  /** `component.field`. */
  get path(): string {
    return `${this.store.component.name}.${this.name}`;
  }

  /** Every change of state goes through here, and is journalled. */
  write(id: number, value: number): void {
    const { data } = this;
    const old = data[id];
    if (old === value) return;
    data[id] = value;
    this.journal.record(this.index, id, old);
    if (this.hasDependents) this.updateDependents(id, value, old);
  }

  /** Writes without journalling, for undo and copying. */
  put(id: number, value: number): void {
    const { data } = this;
    const old = data[id];
    data[id] = value;
    if (this.hasDependents) this.updateDependents(id, value, old);
  }

  /** Makes this a coordinate: adding 1 to it adds `step` to the number of the entity's cell. */
  movesBy(step: number): void {
    this.cellStep = step;
    this.hasDependents = true;
  }

  /** `listener` is called on every change, undo included. It must not write. */
  listen(listener: ColumnListener): void {
    this.listeners = (this.listeners ?? []).concat(listener);
    this.hasDependents = true;
  }

  /** The entities that hold `value`, which is not 0, by id. The list is live: copy it before writing. */
  find(value: number): readonly number[] {
    return (this.valueIndex ?? this.startIndex()).find(value);
  }

  /** How many entities hold `value`, which is not 0. */
  count(value: number): number {
    return (this.valueIndex ?? this.startIndex()).count(value);
  }

  /** Takes the values of a column of another world, whose entities have the same ids. */
  copyFrom({ data }: Column, lastId: number): void {
    for (let id = 1; id <= lastId; id++) if (data[id] !== 0) this.put(id, data[id]);
  }

  /** The value as scripts see it. */
  get(id: number): unknown {
    const stored = this.data[id];
    switch (this.type) {
      case "int":
      case "float":
        return stored;
      case "text":
        return this.world.texts.all[stored];
      case "ref":
        return this.node(id);
      case "counter":
        if (this.world.tracksReads && !this.wasRead) this.noteRead();
        return stored;
    }
    return decoded(this.field, stored);
  }

  /** Marks a counter as read, so that searches keep it in their positions. */
  noteRead(): void {
    this.wasRead = true;
    this.world.countersRead++;
  }

  /** The node that a reference names, or null once that is freed. */
  node(id: number): Handle | null {
    const target = this.data[id] | 0;
    return this.world.isAlive(target) ? this.world.nodeOf(target) : null;
  }

  /** The value as JSON holds it: a reference is a serial. */
  plain(id: number): unknown {
    return this.stored(id);
  }

  /** The value as a save holds it. */
  stored(id: number, renumber = same): unknown {
    return this.type === "ref" ? renumber(this.world.serialOf(this.data[id])) : this.get(id);
  }

  /** Loads the result of `stored`. */
  restore(id: number, stored: unknown, renumber = same): void {
    if (this.type === "ref") this.write(id, this.world.entityOf(renumber(checkedSerial(stored))));
    else this.assign(id, stored);
  }

  /** A checked write, for scripts. */
  set(id: number, value: unknown): void {
    if (!this.world.open || !this.store.has(id)) this.refuse(id);
    this.assign(id, value);
  }

  /** A faster `set` for an int or a float, which scripts write most. */
  setNumber(id: number, value: unknown): void {
    const isPlain = typeof value === "number" && (value | 0) === value && this.cellStep === 0;
    if (isPlain && this.world.open && this.store.has(id)) this.write(id, value | 0);
    else this.set(id, value);
  }

  /** Writes a value in the form that scripts give. */
  assign(id: number, value: unknown): void {
    this.write(id, this.encode(value));
  }

  clear(id: number): void {
    this.write(id, 0);
  }

  encode(value: unknown): number {
    if (this.cellStep !== 0) this.assertOnBoard(value as number);
    if (this.type === "text" && typeof value === "string") return this.world.texts.hold(value);
    if (this.type === "ref") {
      if (value === null) return 0;
      if (this.world.handles.owns(value)) return value.$entity;
      throw new GridotError(`${this.path} must be a node of this game, or null`);
    }
    const stored = encoded(this.field, value);
    if (stored === undefined) throw new GridotError(`${this.path} ${fieldMistake(this.field, value)}`);
    return stored;
  }

  private refuse(id: number): never {
    this.world.assertWritable(id);
    throw new GridotError(`this node no longer has the component "${this.store.component.name}"`);
  }

  private updateDependents(id: number, value: number, old: number): void {
    if (this.cellStep !== 0) this.world.grid.shift(id, ((value - old) | 0) * this.cellStep);
    if (this.listeners !== null) this.notify(id, value, old);
  }

  protected notify(id: number, value: number, old: number): void {
    const listeners = this.listeners as ColumnListener[];
    for (let i = 0; i < listeners.length; i++) listeners[i](id, value, old);
  }

  private assertOnBoard(value: number): void {
    const { width, height } = this.world.grid;
    if (value >= 0 && value < (this.cellStep === 1 ? width : height)) return;
    throw new GridotError(`${this.path} cannot be ${value} on a board of ${width} × ${height}`);
  }

  private startIndex(): ValueIndex {
    const valueIndex = new ValueIndex(this);
    this.valueIndex = valueIndex;
    this.listen((id, value, old) => valueIndex.change(id, value, old));
    return valueIndex;
  }
}
