import { addComponent, addEntity, createWorld, Not, Or, query, removeComponent } from "bitecs";
import { ascending, sortedIndex } from "../base/arrays.ts";
import type { Handle } from "./handle.ts";
import { areListsNoted, share } from "./shared-lists.ts";
import type { Store } from "./store.ts";

/** Matches an entity that has at least one component of each group in `all`, and no component of `none`. */
export interface Filter {
  readonly all: readonly (readonly Store[])[];
  readonly none: readonly Store[];
}

const componentsOf = (stores: readonly Store[]): object[] => stores.map(({ component }) => component);

/**
 * Mirrors which entities have which components into a bitecs world. A component is brought up to date only when a query
 * needs it, since bitecs costs about 600 ns a change and 300 bytes an entity.
 */
export class Membership {
  private readonly ecs = createWorld();
  /** For each mirrored store, the entities that may have gained or lost its component since the last update. */
  private readonly changed = new Map<Store, Set<number>>();
  private lastEntity = 0;

  /** Returns a function that lists the entities that pass `filter`. Their order depends on history, so sort them. */
  prepare({ all, none }: Filter): () => number[] {
    const stores = [...all.flat(), ...none];
    const terms = componentsOf(all.filter(({ length }) => length === 1).flat());
    if (none.length > 0) terms.push(Not(...componentsOf(none)));
    // bitecs reads several Ors as one, so each is a query of its own.
    const groups = all.filter(({ length }) => length > 1);
    const [first = terms, ...others] = groups.map((group) => [...terms, Or(...componentsOf(group))]);
    return () => {
      for (const store of stores) this.update(store);
      let ids = (query(this.ecs, first) as readonly number[]).slice();
      for (const other of others) {
        const passing = new Set(query(this.ecs, other));
        ids = ids.filter((id) => passing.has(id));
      }
      return ids;
    };
  }

  private update(store: Store): void {
    const changed = this.changed.get(store) ?? this.join(store);
    for (const id of changed) {
      while (this.lastEntity < id) this.lastEntity = addEntity(this.ecs);
      if (store.has(id)) addComponent(this.ecs, id, store.component);
      else removeComponent(this.ecs, id, store.component);
    }
    if (changed.size > 0) changed.clear();
  }

  private join(store: Store): Set<number> {
    const changed = new Set<number>();
    const { data } = store.present;
    for (let id = 1; id < data.length; id++) if (data[id] === 1) changed.add(id);
    store.present.listen((id) => changed.add(id));
    this.changed.set(store, changed);
    return changed;
  }
}

/** Up to this many changes are patched into a query's last result. With more, asking bitecs again is quicker. */
const FEW_CHANGES = 8;

/** The entities that pass a filter, sorted by id. The result is cached until membership changes. */
export class Query {
  private sorted: readonly number[] | null = null;
  private sortedNodes: readonly Handle[] | null = null;
  /** The last result, while it can be patched, and the entities that may have entered or left it since. */
  private last: readonly number[] | null = null;
  private readonly changed: number[] = [];
  /** The result that was last noted as shared. Systems read one result many times, and noting it is slow. */
  private noted: readonly number[] | null = null;
  private ask: (() => number[]) | undefined;

  constructor(
    private readonly membership: Membership,
    private readonly filter: Filter,
    private readonly nodeOf: (id: number) => Handle,
  ) {
    for (const store of new Set([...filter.all.flat(), ...filter.none]))
      store.present.listen((id) => {
        if (!hasAll(filter.all, id, store)) return;
        if (this.last && this.changed.push(id) > FEW_CHANGES) this.last = null;
        this.sorted = null;
        this.sortedNodes = null;
      });
  }

  get ids(): readonly number[] {
    const ids = this.sorted ?? this.refresh();
    if (areListsNoted() && ids !== this.noted) this.noted = share(ids);
    return ids;
  }

  get nodes(): readonly Handle[] {
    this.sortedNodes ??= this.ids.map(this.nodeOf);
    return this.sortedNodes;
  }

  forgetNodes(): void {
    this.sortedNodes = null;
  }

  private refresh(): readonly number[] {
    this.sorted = this.last = this.last ? this.patch(this.last) : this.list();
    while (this.changed.length > 0) this.changed.pop();
    return this.sorted;
  }

  private list(): readonly number[] {
    if (!this.filter.all.every((group) => group.some(({ count }) => count > 0))) return [];
    this.ask ??= this.membership.prepare(this.filter);
    return this.ask().sort(ascending);
  }

  /** It copies, since a caller may still be looping over `last`. */
  private patch(last: readonly number[]): readonly number[] {
    const { all, none } = this.filter;
    let ids = last;
    for (const id of this.changed) {
      const at = sortedIndex(ids, id);
      const passes = hasAll(all, id) && !hasAny(none, id);
      if (passes !== (ids[at] === id)) ids = passes ? ids.toSpliced(at, 0, id) : ids.toSpliced(at, 1);
    }
    return ids;
  }
}

/** Whether the entity is in one of the stores. It counts as being in `assumed`. */
function hasAny(stores: readonly Store[], id: number, assumed?: Store): boolean {
  for (const store of stores) if (store === assumed || store.has(id)) return true;
  return false;
}

function hasAll(groups: Filter["all"], id: number, assumed?: Store): boolean {
  for (const group of groups) if (!hasAny(group, id, assumed)) return false;
  return true;
}
