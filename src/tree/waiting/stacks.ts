import { type CollectionColumn, replaceListeners } from "../../ecs/collections/collection-column.ts";
import { type StructuredColumn, Unstorable } from "../../ecs/collections/structured.ts";
import type { Store } from "../../ecs/store.ts";
import { Constants, isCache } from "../constants/constants.ts";
import type { SceneTree } from "../tree.ts";
import { notStorable } from "./engine-objects.ts";
import { traceOf } from "./frame.ts";
import { Loops } from "./loops.ts";
import { type Paused, Waiting } from "./waiting.ts";

/** The labels of objects in a stored stack begin with one of these. */
const CONSTANT = "=";
const SHARED = "&";

const fieldKey = (serial: number, path: string): string => `${serial} ${path}`;

/**
 * Gives the variables of waiting methods ordinary JavaScript semantics. Between ticks, they are serialized in the
 * world. Within a tick, other code may still hold and change their objects, so a stack is kept here ("open"), and is
 * serialized when the tick ends.
 */
export class Stacks {
  /** False while there is nothing for `close` or `forget` to do. */
  isInUse = false;
  /** The constants of the scene's scripts, which are stored by their paths. */
  readonly constants: Constants | undefined;
  private readonly loops: Loops;
  private readonly waiting: Store<typeof Waiting.fields>;
  private readonly column: StructuredColumn;
  /** By waiting entity. */
  private readonly open = new Map<number, readonly Paused[]>();
  /** The objects that several stacks share, by label. The stacks with such labels are all open, or none is. */
  private readonly shared = new Map<string, object>();
  /** The previous value of each collection field that this tick has reassigned or freed. */
  private readonly replaced = new Map<string, unknown>();
  /** While `close` writes: the first stack that holds each object, and the labels of those that a second holds. */
  private readonly holders = new Map<object, number>();
  private readonly labels = new Map<object, string>();
  private writing = 0;

  constructor(private readonly tree: SceneTree) {
    const { world } = tree;
    this.constants = Constants.of(tree.blueprint);
    this.loops = new Loops(this.constants);
    this.waiting = world.store(Waiting);
    this.column = this.waiting.fields.stack as StructuredColumn;
    replaceListeners.set(world, (column, id) => {
      if (this.waiting.count === 0 || column === this.column || !world.open) return;
      // A component that is only now being added had no content that a method could hold.
      if (!column.store.has(id) && !column.collections.has(id)) return;
      const key = fieldKey(world.serialOf(id), column.path);
      if (!this.replaced.has(key)) this.replaced.set(key, column.get(id));
      this.isInUse = true;
    });
  }

  /** Makes `entity` a waiting one. */
  put(entity: number, stack: readonly Paused[]): void {
    this.waiting.add(entity);
    this.keepOpen(entity, stack);
  }

  useLoops(): Loops {
    this.isInUse = true;
    return this.loops;
  }

  /** Takes the stack of a waiting entity that is about to resume. */
  take(entity: number): Paused[] {
    if (!this.open.has(entity) && this.column.hasLabel(entity, SHARED)) this.openShared();
    const stack = this.open.get(entity) ?? this.read(entity);
    this.open.delete(entity);
    return [...stack];
  }

  /** Ends the tick: copies the open stacks into the world as they are now. */
  close(): void {
    this.loops.finish();
    const isReplaced = (serial: number, path: string): boolean => this.replaced.has(fieldKey(serial, path));
    if (this.replaced.size > 0)
      for (const entity of this.closedEntities())
        if (this.column.hasField(entity, isReplaced)) this.keepOpen(entity, this.take(entity));
    this.writeOpen();
    if (this.labels.size > 0) {
      // Labels are given anew to all stacks at once, so that none is used twice.
      if (this.shared.size === 0 && this.openShared()) this.writeOpen();
      this.writeOpen();
    }
    this.forget();
  }

  /** Drops the open stacks, for a tick that is taken back. */
  forget(): void {
    for (const map of [this.open, this.shared, this.replaced, this.holders, this.labels]) if (map.size > 0) map.clear();
    this.loops.forget();
    this.isInUse = false;
  }

  /** The label under which an array or a plain object is written, if it needs one. */
  labelOf(value: object): string | undefined {
    if (isCache(value)) throw new Unstorable("a cache");
    const path = this.constants?.pathOf(value);
    if (path !== undefined) return CONSTANT + path;
    const holder = this.holders.get(value) ?? this.writing;
    this.holders.set(value, holder);
    if (holder !== this.writing && !this.labels.has(value)) this.labels.set(value, SHARED + this.labels.size);
    return this.labels.get(value);
  }

  /** The object that a label stands for. A constant that the scripts no longer have is its copy. */
  resolve(label: string, copy: object): object {
    if (label.startsWith(CONSTANT)) return this.constants?.at(label.slice(CONSTANT.length)) ?? copy;
    // A tool that only looks at a stack gets copies.
    if (!this.tree.world.open) return copy;
    if (!this.shared.has(label)) this.shared.set(label, copy);
    this.isInUse = true;
    return this.shared.get(label) as object;
  }

  /** What a field held as this tick began, if it has been replaced since. */
  formerField(column: CollectionColumn, serial: number): unknown {
    return this.replaced.size > 0 ? this.replaced.get(fieldKey(serial, column.path)) : undefined;
  }

  private keepOpen(entity: number, stack: readonly Paused[]): void {
    this.open.set(entity, stack);
    this.isInUse = true;
  }

  private read(entity: number): readonly Paused[] {
    return this.column.get(entity) as Paused[];
  }

  private closedEntities(): number[] {
    return this.waiting.present.find(1).filter((entity) => !this.open.has(entity));
  }

  /** Opens the stored stacks that share objects, and returns whether there were any. */
  private openShared(): boolean {
    const entities = this.closedEntities().filter((entity) => this.column.hasLabel(entity, SHARED));
    for (const entity of entities) this.keepOpen(entity, this.read(entity));
    return entities.length > 0;
  }

  private writeOpen(): void {
    for (const [entity, stack] of [...this.open].sort(([a], [b]) => a - b)) {
      if (!this.waiting.has(entity)) continue;
      this.writing = entity;
      try {
        this.column.assign(entity, stack);
      } catch (error) {
        if (!(error instanceof Unstorable)) throw error;
        const place = this.tree.blueprint.locateError(traceOf(stack[error.path[0] as number]));
        throw notStorable(error, this.constants, place);
      }
    }
  }
}
