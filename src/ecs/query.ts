import { addComponent, addEntity, createWorld, Not, Or, query, removeComponent } from "bitecs";
import { ascending } from "../base/arrays.ts";
import type { Handle } from "./handle.ts";
import type { Store } from "./store.ts";

/** Matches an entity that has at least one component of each group in `all`, and no component of `none`. */
export interface Filter {
  readonly all: readonly (readonly Store[])[];
  readonly none: readonly Store[];
}

const componentsOf = (stores: readonly Store[]): object[] => stores.map(({ component }) => component);

/**
 * Mirrors which entities have which components into a bitecs world. A component is added only when a query first names
 * it, since bitecs costs about 600 ns a change and 300 bytes an entity.
 */
export class Membership {
  private readonly ecs = createWorld();
  private readonly joined = new Set<Store>();
  private lastEntity = 0;

  /** Returns a function that lists the entities that pass `filter`. Their order depends on history, so sort them. */
  prepare({ all, none }: Filter): () => number[] {
    for (const store of [...all.flat(), ...none]) if (!this.joined.has(store)) this.join(store);
    const terms = componentsOf(all.filter(({ length }) => length === 1).flat());
    if (none.length > 0) terms.push(Not(...componentsOf(none)));
    // bitecs reads several Ors as one, so each is a query of its own.
    const groups = all.filter(({ length }) => length > 1);
    const [first = terms, ...others] = groups.map((group) => [...terms, Or(...componentsOf(group))]);
    return () => {
      let ids = (query(this.ecs, first) as readonly number[]).slice();
      for (const other of others) {
        const passing = new Set(query(this.ecs, other));
        ids = ids.filter((id) => passing.has(id));
      }
      return ids;
    };
  }

  private join(store: Store): void {
    const update = (id: number, present: number): void => {
      while (this.lastEntity < id) this.lastEntity = addEntity(this.ecs);
      if (present) addComponent(this.ecs, id, store.component);
      else removeComponent(this.ecs, id, store.component);
    };
    this.joined.add(store);
    const { data } = store.present;
    for (let id = 1; id < data.length; id++) if (data[id] === 1) update(id, 1);
    store.present.listen(update);
  }
}

/** The entities that pass a filter, sorted by id. The result is cached until membership changes. */
export class Query {
  private sorted: readonly number[] | null = null;
  private sortedNodes: readonly Handle[] | null = null;
  private ask: (() => number[]) | undefined;

  constructor(
    private readonly membership: Membership,
    private readonly filter: Filter,
    private readonly nodeOf: (id: number) => Handle,
  ) {
    for (const store of new Set([...filter.all.flat(), ...filter.none]))
      store.present.listen((id) => {
        if (!filter.all.every((group) => group.some((other) => other === store || other.has(id)))) return;
        this.sorted = null;
        this.sortedNodes = null;
      });
  }

  get ids(): readonly number[] {
    return this.sorted ?? this.refresh();
  }

  get nodes(): readonly Handle[] {
    this.sortedNodes ??= this.ids.map(this.nodeOf);
    return this.sortedNodes;
  }

  forgetNodes(): void {
    this.sortedNodes = null;
  }

  private refresh(): readonly number[] {
    const possible = this.filter.all.every((group) => group.some(({ count }) => count > 0));
    if (possible) this.ask ??= this.membership.prepare(this.filter);
    this.sorted = possible && this.ask ? this.ask().sort(ascending) : [];
    return this.sorted;
  }
}
