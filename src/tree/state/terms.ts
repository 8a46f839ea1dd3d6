// What a query asks for: components, script classes, and Not and Or of those.

import { GridotError } from "../../base/errors.ts";
import { Identity, ROOT } from "../../ecs/builtin.ts";
import { Component } from "../../ecs/component.ts";
import type { Query } from "../../ecs/query.ts";
import type { Store } from "../../ecs/store.ts";
import { Node } from "../nodes/node.ts";
import type { NodeClass } from "../nodes/script.ts";
import type { SceneTree } from "../tree.ts";

/** Matches a node that has a component, or whose script is a class or a subclass of it. */
export type Kind<T extends Node = Node> = Component | NodeClass<T>;

export interface Choice<Operator extends "or" | "not" = "or" | "not"> {
  readonly operator: Operator;
  readonly terms: readonly (Kind | Choice<"or">)[];
}

export type Term<T extends Node = Node> = Kind<T> | Choice;

/** Matches a node that matches at least one of the terms. */
export const Or = (...terms: (Kind | Choice<"or">)[]): Choice<"or"> => ({ operator: "or", terms });

/** Matches a node that matches none of the terms. */
export const Not = (...terms: (Kind | Choice<"or">)[]): Choice<"not"> => ({ operator: "not", terms });

/** Answers one tree's queries. */
export class Finder {
  private readonly classStores = new Map<NodeClass, readonly Store[]>();
  private readonly classQueries = new Map<Term, Query>();
  /** Cached, since a script often looks for one kind in many cells. */
  private lastKind: Kind | null = null;
  private lastStores: readonly Store[] = [];

  constructor(private readonly tree: SceneTree) {}

  nodes(terms: readonly Term[]): readonly Node[] {
    const [first] = terms;
    if (terms.length === 1 && typeof first === "function") {
      const query = this.classQueries.get(first) ?? this.tree.world.select({ all: [this.storesOf(first)], none: [] });
      this.classQueries.set(first, query);
      return query.nodes;
    }
    const { world } = this.tree;
    const isNot = (term: Term): term is Choice<"not"> => (term as Choice)?.operator === "not";
    const none = terms.filter(isNot).flatMap((not) => not.terms.flatMap((term) => this.storesOf(term)));
    const all = terms.filter((term) => !isNot(term)).map((term) => this.storesOf(term));
    if (all.length > 0) return world.select({ all, none }).nodes;
    // Connections are entities too, but have no place in the tree.
    const { parent } = world.identity.fields;
    const { ids } = world.select({ all: [[world.store(Identity)]], none });
    return ids.filter((id) => id === ROOT || parent.data[id] !== 0).map(world.nodeOf);
  }

  count(kind: Kind): number {
    if (kind instanceof Component) return this.tree.world.store(kind).count;
    return this.storesOf(kind).reduce((sum, { count }) => sum + count, 0);
  }

  /** The oldest entity in a cell that is of this kind, or 0. */
  inCell(cell: number, kind: Kind): number {
    const { grid } = this.tree.world;
    if (kind !== this.lastKind) {
      this.lastStores = this.storesOf(kind);
      this.lastKind = kind;
    }
    const stores = this.lastStores;
    for (let id = grid.first[cell]; id > 0; id = grid.next[id])
      for (let i = 0; i < stores.length; i++) if (stores[i].has(id)) return id;
    return 0;
  }

  /** A node matches the term if it is in any of these stores. */
  private storesOf(term: Term): readonly Store[] {
    if (typeof term === "function") return this.classStores.get(term) ?? this.findClass(term);
    if (term instanceof Component) return [this.tree.world.store(term)];
    if (term?.operator === "or") return [...new Set(term.terms.flatMap((inner) => this.storesOf(inner)))];
    throw new GridotError("a query takes components, script classes, Or(…) of those, and Not(…) of any of them");
  }

  private findClass(Wanted: NodeClass): readonly Store[] {
    if (!(Wanted.prototype instanceof Node))
      throw new GridotError(`${Wanted.name} is no component and no script class`);
    const { world, blueprint } = this.tree;
    const stores = [...blueprint.classes.values()]
      .filter(({ Class }) => Object.create(Class.prototype) instanceof Wanted)
      .map(({ component }) => world.store(component));
    this.classStores.set(Wanted, stores);
    return stores;
  }
}
