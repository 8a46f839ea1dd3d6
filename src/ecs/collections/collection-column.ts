import { Column, type Renumber, same } from "../column.ts";
import type { World } from "../world.ts";

/**
 * One entity's list, dictionary or grid. When the field is reassigned, `owner` becomes 0 and this is no longer state.
 */
export interface Collection<Content> {
  owner: number;
  readonly content: Content;
  /** The array, Map or Grid that scripts see. It is made on first use. */
  view?: unknown;
  /** The content as JSON text and that text's hash, until it changes. */
  text?: string;
  key?: [number, number];
}

/** Undoes one change: the whole previous content, or a patch. It is immutable, so clones can share it. */
type UndoEntry<Content, Patch> = { readonly whole: Content | undefined } | Patch;

/** The collection behind each array, Map and Grid that scripts have been given. */
export const collectionsByView = new WeakMap<object, { column: CollectionColumn; collection: Collection<unknown> }>();

/** Called just before a script replaces or removes one of a world's lists, dictionaries or grids. */
export const replaceListeners = new WeakMap<World, (column: CollectionColumn, id: number) => void>();

/**
 * A field that holds a list, a dictionary, a grid or a structured value. Each change is journalled with a patch that
 * undoes it. Hashes, saves and searches see only the content, so equal contents are equal states.
 */
export abstract class CollectionColumn<Content = unknown, Patch extends object = object> extends Column {
  readonly collections = new Map<number, Collection<Content>>();

  constructor(...args: ConstructorParameters<typeof Column>) {
    super(...args);
    this.world.collectionColumns.push(this as CollectionColumn);
  }

  /** The content of a field that has no collection yet. */
  protected abstract empty(): Content;
  /** Checks and copies what a script or a scene gives. */
  protected abstract accept(value: unknown): Content;
  protected abstract copy(content: Content): Content;
  protected abstract areEqual(a: Content, b: Content): boolean;
  protected abstract sizeOf(content: Content): number;
  /** Changes the content, and returns the patch that changes it back. */
  protected abstract apply(content: Content, patch: Patch): Patch;
  protected abstract viewOf(collection: Collection<Content>): unknown;
  /** Serializes the content as JSON, or null if it is empty. `renumber` maps the serials of the entities in it. */
  protected abstract toStored(content: Content, renumber: Renumber): unknown;
  protected abstract fromStored(stored: unknown, renumber: Renumber): Content;

  override get(id: number): unknown {
    const collection = this.collections.get(id) ?? this.install(this.store.has(id) ? id : 0, this.empty());
    if (collection.view === undefined) {
      collection.view = this.viewOf(collection);
      collectionsByView.set(collection.view as object, { column: this as CollectionColumn, collection });
    }
    return collection.view;
  }

  override assign(id: number, value: unknown): void {
    const isOwnView = value !== undefined && value === this.collections.get(id)?.view;
    if (isOwnView) return;
    const content = this.accept(value);
    replaceListeners.get(this.world)?.(this as CollectionColumn, id);
    this.replace(id, content);
  }

  override clear(id: number): void {
    if (!this.collections.has(id)) return;
    replaceListeners.get(this.world)?.(this as CollectionColumn, id);
    this.replace(id, undefined);
  }

  /** Undoes the latest change. */
  override put(id: number): void {
    const undo = this.journal.patches.pop() as UndoEntry<Content, Patch>;
    if ("whole" in undo) this.swap(id, undo.whole === undefined ? undefined : this.copy(undo.whole));
    else this.patch(this.collections.get(id) ?? this.install(id, this.empty()), undo);
    this.changed(id);
  }

  /** Applies and journals a script's change to a collection. */
  change(collection: Collection<Content>, patch: Patch): void {
    const { owner } = collection;
    if (owner !== 0 && !this.world.open) this.world.assertWritable(owner);
    const undo = this.patch(collection, patch);
    if (owner !== 0) this.note(owner, undo);
  }

  override copyFrom(other: Column): void {
    for (const [id, { content }] of (other as this).collections) this.install(id, this.copy(content));
  }

  override stored(id: number, renumber = same): unknown {
    const collection = this.collections.get(id);
    return collection ? this.toStored(collection.content, renumber) : null;
  }

  override restore(id: number, stored: unknown, renumber = same): void {
    this.replace(id, stored === null ? undefined : this.fromStored(stored, renumber));
  }

  /** `stored` as text. */
  textOf(id: number): string {
    const collection = this.collections.get(id);
    if (!collection) return "null";
    collection.text ??= JSON.stringify(this.toStored(collection.content, same));
    return collection.text;
  }

  /** The text that goes into the state's hash. */
  hashedText(id: number): string {
    return this.textOf(id);
  }

  /** Adapts the content after the board is resized. */
  refit?(oldStride: number): void;

  /** How many values the column holds. */
  get size(): number {
    let size = 0;
    for (const { content } of this.collections.values()) size += this.sizeOf(content);
    return size;
  }

  protected contentOf(id: number): Content {
    return this.collections.get(id)?.content ?? this.empty();
  }

  /** Gives `id` a new collection, or none. A script that still holds the old one keeps a detached copy. */
  protected swap(id: number, content: Content | undefined): void {
    const old = this.collections.get(id);
    if (old) old.owner = 0;
    if (content === undefined) this.collections.delete(id);
    else this.install(id, content);
  }

  private replace(id: number, content: Content | undefined): void {
    const old = this.collections.get(id);
    const isSame = this.areEqual(old?.content ?? this.empty(), content ?? this.empty());
    this.swap(id, content);
    if (isSame) return;
    if (old) this.journal.weight += this.sizeOf(old.content);
    this.note(id, { whole: old?.view === undefined ? old?.content : this.copy(old.content) });
  }

  private install(owner: number, content: Content): Collection<Content> {
    const collection = { owner, content, view: undefined, text: undefined, key: undefined };
    if (owner !== 0) this.collections.set(owner, collection);
    return collection;
  }

  private patch(collection: Collection<Content>, patch: Patch): Patch {
    collection.text = undefined;
    collection.key = undefined;
    return this.apply(collection.content, patch);
  }

  private note(id: number, undo: UndoEntry<Content, Patch>): void {
    this.journal.record(this.index, id, 0);
    this.journal.patches.push(undo);
    this.changed(id);
  }

  private changed(id: number): void {
    if (this.listeners !== null) this.notify(id, 0, 0);
  }
}

export function areSameItems<T>(a: ArrayLike<T>, b: ArrayLike<T>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
