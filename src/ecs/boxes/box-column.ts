import { Column, type Renumber, same } from "../column.ts";
import type { World } from "../world.ts";

/**
 * One entity's list, dictionary or grid. When the field is reassigned, `owner` becomes 0 and this is no longer state.
 */
export interface Box<Content> {
  owner: number;
  readonly content: Content;
  /** The array, Map or Grid that scripts see. It is made on first use. */
  view?: unknown;
  /** The content as JSON text and that text's hash, until it changes. */
  text?: string;
  key?: [number, number];
}

/** Undoes one change: the whole previous content, or a patch. It is immutable, so clones can share it. */
type Reversal<Content, Patch> = { readonly whole: Content | undefined } | Patch;

/** The collection behind each array, Map and Grid that scripts have been given. */
export const viewed = new WeakMap<object, { column: BoxColumn; box: Box<unknown> }>();

/** Called just before a script replaces or removes one of a world's lists, dictionaries or grids. */
export const replaceListeners = new WeakMap<World, (column: BoxColumn, id: number) => void>();

/**
 * A field that holds a list, a dictionary, a grid or a structured value. Each change is journalled with a patch that
 * undoes it. Hashes, saves and searches see only the content, so equal contents are equal states.
 */
export abstract class BoxColumn<Content = unknown, Patch extends object = object> extends Column {
  readonly boxes = new Map<number, Box<Content>>();

  constructor(...args: ConstructorParameters<typeof Column>) {
    super(...args);
    this.world.boxColumns.push(this as BoxColumn);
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
  protected abstract viewOf(box: Box<Content>): unknown;
  /** Serializes the content as JSON, or null if it is empty. `renumber` maps the serials of the entities in it. */
  protected abstract toStored(content: Content, renumber: Renumber): unknown;
  protected abstract fromStored(stored: unknown, renumber: Renumber): Content;

  override get(id: number): unknown {
    const box = this.boxes.get(id) ?? this.install(this.store.has(id) ? id : 0, this.empty());
    if (box.view === undefined) {
      box.view = this.viewOf(box);
      viewed.set(box.view as object, { column: this as BoxColumn, box });
    }
    return box.view;
  }

  override assign(id: number, value: unknown): void {
    const isOwnView = value !== undefined && value === this.boxes.get(id)?.view;
    if (isOwnView) return;
    const content = this.accept(value);
    replaceListeners.get(this.world)?.(this as BoxColumn, id);
    this.replace(id, content);
  }

  override clear(id: number): void {
    if (!this.boxes.has(id)) return;
    replaceListeners.get(this.world)?.(this as BoxColumn, id);
    this.replace(id, undefined);
  }

  /** Undoes the latest change. */
  override put(id: number): void {
    const reversal = this.journal.patches.pop() as Reversal<Content, Patch>;
    if ("whole" in reversal) this.swap(id, reversal.whole === undefined ? undefined : this.copy(reversal.whole));
    else this.patch(this.boxes.get(id) ?? this.install(id, this.empty()), reversal);
    this.changed(id);
  }

  /** Applies and journals a script's change to a collection. */
  change(box: Box<Content>, patch: Patch): void {
    const { owner } = box;
    if (owner !== 0 && !this.world.open) this.world.assertWritable(owner);
    const reversal = this.patch(box, patch);
    if (owner !== 0) this.note(owner, reversal);
  }

  override copyFrom(other: Column): void {
    for (const [id, { content }] of (other as this).boxes) this.install(id, this.copy(content));
  }

  override stored(id: number, renumber = same): unknown {
    const box = this.boxes.get(id);
    return box ? this.toStored(box.content, renumber) : null;
  }

  override restore(id: number, stored: unknown, renumber = same): void {
    this.replace(id, stored === null ? undefined : this.fromStored(stored, renumber));
  }

  /** `stored` as text. */
  textOf(id: number): string {
    const box = this.boxes.get(id);
    if (!box) return "null";
    box.text ??= JSON.stringify(this.toStored(box.content, same));
    return box.text;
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
    for (const { content } of this.boxes.values()) size += this.sizeOf(content);
    return size;
  }

  protected contentOf(id: number): Content {
    return this.boxes.get(id)?.content ?? this.empty();
  }

  /** Gives `id` a new collection, or none. A script that still holds the old one keeps a detached copy. */
  protected swap(id: number, content: Content | undefined): void {
    const old = this.boxes.get(id);
    if (old) old.owner = 0;
    if (content === undefined) this.boxes.delete(id);
    else this.install(id, content);
  }

  private replace(id: number, content: Content | undefined): void {
    const old = this.boxes.get(id);
    const isSame = this.areEqual(old?.content ?? this.empty(), content ?? this.empty());
    this.swap(id, content);
    if (isSame) return;
    if (old) this.journal.weight += this.sizeOf(old.content);
    this.note(id, { whole: old?.view === undefined ? old?.content : this.copy(old.content) });
  }

  private install(owner: number, content: Content): Box<Content> {
    const box = { owner, content, view: undefined, text: undefined, key: undefined };
    if (owner !== 0) this.boxes.set(owner, box);
    return box;
  }

  private patch(box: Box<Content>, patch: Patch): Patch {
    box.text = undefined;
    box.key = undefined;
    return this.apply(box.content, patch);
  }

  private note(id: number, reversal: Reversal<Content, Patch>): void {
    this.journal.record(this.index, id, 0);
    this.journal.patches.push(reversal);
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
