import { GridotError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { grouped } from "../base/wording.ts";
import { Globals, Identity, Position, ROOT } from "./builtin.ts";
import { CellColumn } from "./cell-column.ts";
import { CellIndex } from "./cell-index.ts";
import type { CollectionColumn } from "./collections/collection-column.ts";
import type { Column } from "./column.ts";
import type { Component } from "./component.ts";
import type { Fields } from "./fields.ts";
import type { Handle, HandleSource } from "./handle.ts";
import { StateHash } from "./hash.ts";
import { Journal } from "./journal.ts";
import { type Filter, Membership, Query } from "./query.ts";
import { SerialMap } from "./serial-map.ts";
import { Store } from "./store.ts";
import { StringTable } from "./string-table.ts";

const FIRST_CAPACITY = 8;

/** All state of one game: entities, their components, and the journal of changes. */
export class World {
  tick = 0;
  /** Whether a rule has read the tick, which a search must then keep in its positions. */
  tickWasRead = false;
  /** Whether scripts may write. It is true only while a tick runs, since the inputs alone must determine the state. */
  open = false;
  /** Whether a rule has read a serial, so that a search must not renumber entities. */
  serialWasRead = false;
  /** True while scripts list the legal actions. What they read then counts as if a tick had read it. */
  isListingActions = false;
  /** How many counters a rule has read. */
  countersRead = 0;
  /** True until a new game has its tick 0. */
  isBeginning = false;
  capacity = FIRST_CAPACITY;
  readonly journal = new Journal();
  readonly texts = new StringTable();
  readonly hash = new StateHash(this);
  readonly serialMap = new SerialMap();
  /** In the order of first use, which the journal relies on. */
  readonly columns: (Column | CellColumn)[] = [];
  readonly collectionColumns: CollectionColumn[] = [];
  readonly cellColumns = new Map<string, CellColumn>();
  /** In the order of first use. */
  readonly stores: Store[] = [];
  private readonly storesBySlot: (Store | undefined)[] = [];
  private readonly queries = new Map<string, Query>();
  private readonly membership = new Membership();
  private readonly resizeListeners: (() => void)[] = [];
  readonly identity = this.store(Identity);
  readonly globals = this.store(Globals);
  readonly position = this.store(Position);
  readonly grid: CellIndex;
  readonly nodeOf = (id: number): Handle => this.handles.get(id);

  constructor(
    width: number,
    height: number,
    readonly handles: HandleSource,
  ) {
    const { present, fields } = this.position;
    this.grid = new CellIndex(width, height, present, fields.x, fields.y);
    this.grid.reserve(this.capacity);
  }

  get lastId(): number {
    return this.globals.fields.lastId.data[ROOT] - this.serialMap.skipped;
  }

  /** Whether writes belong to the level's start, which is never undone, and not to a probe made there. */
  get isSettingUp(): boolean {
    return this.isBeginning && this.tick === 0;
  }

  /** Whether what a script reads now can affect the course of the game. */
  get tracksReads(): boolean {
    return this.open || this.isListingActions;
  }

  serialOf(id: number): number {
    return this.serialMap.serialOf(id);
  }

  /** The id of the entity with this serial, or 0 if it was freed before the last compaction. */
  entityOf(serial: number): number {
    return this.serialMap.idOf(serial);
  }

  /** Returns a serial for a user's code, and notes that it was read. */
  exposeSerial(serial: number): number {
    if (this.tracksReads) this.serialWasRead = true;
    return serial;
  }

  /** The column of this name that holds a number from 0 to `largest` for each cell. */
  cells(name: string, largest: number, names?: readonly string[]): CellColumn {
    const column = this.cellColumns.get(name) ?? new CellColumn(this, name, largest, names);
    this.cellColumns.set(name, column);
    return column;
  }

  /** Resizes the board. This cannot be undone, and every entity on the board must fit. */
  resize(width: number, height: number): void {
    if (![width, height].every((side) => Number.isInteger(side) && side >= 1))
      throw new GridotError(`a board cannot be ${width} × ${height}; give two whole numbers from 1`);
    const most = grouped(LIMITS.boardSide);
    if (Math.max(width, height) > LIMITS.boardSide)
      throw new GridotError(`a board of ${width} × ${height} is past the limit of ${most} × ${most} cells`);
    const { stride } = this.grid;
    this.grid.resize(width, height);
    for (const column of this.cellColumns.values()) column.refit(stride);
    for (const column of this.collectionColumns) column.refit?.(stride);
    for (const listener of this.resizeListeners) listener();
  }

  onResize(listener: () => void): void {
    this.resizeListeners.push(listener);
  }

  store<F extends Fields>(component: Component<F>): Store<F> {
    return (this.storesBySlot[component.slot] ?? this.addStore(component)) as Store<F>;
  }

  queryOne(component: Component): Query {
    const store = this.store(component);
    store.query ??= this.select({ all: [[store]], none: [] });
    return store.query;
  }

  query(component: Component, ...more: Component[]): Query {
    if (more.length === 0) return this.queryOne(component);
    return this.select({ all: [component, ...more].map((each) => [this.store(each)]), none: [] });
  }

  select(filter: Filter): Query {
    const key = [filter.none, ...filter.all].map((stores) => stores.map(({ component }) => component.slot)).join(" ");
    const query = this.queries.get(key) ?? new Query(this.membership, filter, this.nodeOf);
    this.queries.set(key, query);
    return query;
  }

  /** For when an entity has become a node of another class without leaving the queries that it is in. */
  forgetQueriedNodes(): void {
    for (const query of this.queries.values()) query.forgetNodes();
  }

  /** Ids come from a journalled counter, since bitecs recycles its own in an order that undo cannot restore. */
  createEntity(): number {
    const id = this.lastId + 1;
    this.reserve(id);
    this.globals.fields.lastId.write(ROOT, id + this.serialMap.skipped);
    this.identity.present.write(id, 1);
    return id;
  }

  destroyEntity(id: number): void {
    for (const store of this.stores) if (store.count > 0 && store.has(id)) store.remove(id);
  }

  isAlive(id: number): boolean {
    return this.identity.has(id);
  }

  assertWritable(id: number): void {
    if (!this.open) throw new GridotError("a game changes only inside a tick; do this from a script or a system");
    if (!this.isAlive(id)) throw new GridotError("this node has been freed; test isFreed before you use it");
  }

  /** Makes room for entities up to `lastId`. */
  reserve(lastId: number): void {
    if (lastId < this.capacity) return;
    if (lastId > LIMITS.entities)
      throw new GridotError(`past the limit of ${grouped(LIMITS.entities)} nodes in a game`);
    this.capacity = Math.min(Math.max(2 * this.capacity, lastId + 1), LIMITS.entities + 1);
    for (const store of this.stores) store.reserve(this.capacity);
    this.grid.reserve(this.capacity);
  }

  /** Undoes every write since the journal had the length `mark`. */
  rewind(mark: number): void {
    const { journal, columns } = this;
    if (mark < this.hash.covered) this.hash.retreat(mark);
    const { places, values } = journal;
    for (let entry = journal.length - 1; entry >= mark; entry--)
      columns[places[2 * entry]].put(places[2 * entry + 1], values[entry]);
    journal.length = mark;
  }

  /** Clears the journal, so that nothing can rewind past the present state. */
  clearJournal(): void {
    this.journal.clear();
    this.hash.covered = -1;
  }

  /** About how many values the world holds. */
  get size(): number {
    let size = (this.cellColumns.size * this.grid.first.length) >> 2;
    for (const { count, columns } of this.stores) size += count * (1 + columns.length);
    for (const column of this.collectionColumns) size += column.size;
    return size;
  }

  /**
   * Gives ids only to the serials `kept`, of those up to `lastSerial`. The world must be empty. This cannot be undone.
   */
  renumber(kept: readonly number[], lastSerial: number): void {
    this.clearJournal();
    this.serialMap.keepOnly(kept, lastSerial);
    this.handles.renumber();
  }

  /** Clears the journal, and drops the strings that only it referred to. */
  clearJournalAndSweep(): void {
    this.clearJournal();
    this.texts.sweep(this.columns.flatMap((column) => (column.type === "text" ? [column.data] : [])));
  }

  /** Makes this new world a copy of `other`, journal included. */
  copyFrom(other: World): void {
    this.reserve(other.capacity - 1);
    this.texts.copyFrom(other.texts);
    this.serialMap.copyFrom(other.serialMap);
    for (const column of other.columns)
      if (column.type !== "cells") this.store(column.store.component);
      else this.cells(column.path, column.largest, column.names);
    const { lastId } = other;
    // Backwards, so that a node has its coordinates before it is put on the board.
    for (let index = other.columns.length - 1; index >= 0; index--)
      this.columns[index].copyFrom(other.columns[index] as never, lastId);
    this.journal.copyFrom(other.journal);
    this.tick = other.tick;
  }

  /** For caches: calls `listener` when an entity with the component is added, removed, moved or changed. */
  watch(component: Component, listener: () => void): void {
    const store = this.store(component);
    for (const column of [store.present, ...store.columns]) column.listen(listener);
    this.grid.watchers.push({ store, listener });
  }

  private addStore(component: Component): Store {
    const store = new Store(this, component);
    this.storesBySlot[component.slot] = store;
    this.stores.push(store);
    return store;
  }
}
