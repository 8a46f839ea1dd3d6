import { addComponent, addEntity, createWorld, query, removeComponent } from "bitecs";
import { ascending } from "../base/arrays.ts";
import type { Handle } from "./handle.ts";
import type { Store } from "./store.ts";

/**
 * Who has which components, in a bitecs world. A component joins it when a query first names it: membership there costs
 * about 600 ns a change and 300 bytes an entity, which a board's walls need never pay.
 */
export class Membership {
  private readonly ecs = createWorld();
  private readonly joined = new Set<Store>();
  private lastEntity = 0;

  /** In bitecs's own order, which depends on history. */
  owners(stores: readonly Store[]): number[] {
    for (const store of stores) if (!this.joined.has(store)) this.join(store);
    return Array.from(
      query(
        this.ecs,
        stores.map((store) => store.component),
      ),
    );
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

/** The entities that have all of some components, by id. It asks again only after membership has changed. */
export class Query {
  private sorted: readonly number[] | null = null;
  private sortedNodes: readonly Handle[] | null = null;

  constructor(
    private readonly membership: Membership,
    private readonly stores: readonly Store[],
    private readonly nodeOf: (id: number) => Handle,
  ) {
    for (const store of stores)
      store.present.listen((id) => {
        if (!stores.every((other) => other === store || other.has(id))) return;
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

  private refresh(): readonly number[] {
    const possible = this.stores.every((store) => store.count > 0);
    this.sorted = possible ? this.membership.owners(this.stores).sort(ascending) : [];
    return this.sorted;
  }
}
