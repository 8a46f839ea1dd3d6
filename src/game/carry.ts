// What the scene's `carry` takes from one level to the next, as JSON, so that saves and progress can hold it.

import { GridotError } from "../base/errors.ts";
import { quote } from "../base/wording.ts";
import { Connection, Look, Position, ROOT, Timer } from "../ecs/builtin.ts";
import type { Column, Renumber } from "../ecs/column.ts";
import { GROUP_PREFIX } from "../ecs/component.ts";
import type { Store } from "../ecs/store.ts";
import { isObject } from "../scene/json/document.ts";
import type { Scene } from "../scene/scene.ts";
import { findProperty, isNodePath } from "../tree/nodes/property.ts";
import { SCRIPT_PREFIX } from "../tree/nodes/script.ts";
import type { SceneTree } from "../tree/tree.ts";
import type { Value } from "./report.ts";
import { findComponent } from "./state.ts";

/** By path: a number, text or flag; `{ value }` for any other field; `{ node }`; or null for what is gone. */
export type Carried = Readonly<Record<string, Value>>;

type CarriedNode = {
  serial: number;
  name: string;
  /** Its components, its groups and its script's fields. */
  parts: Record<string, Record<string, Value>>;
  connections: {
    signal: string;
    to: number;
    method: string;
    oneShot: boolean;
    deferred: boolean;
    args?: string;
    by?: string;
  }[];
  children: CarriedNode[];
};

/** @internal */
export function captureCarried(scene: Scene, tree: SceneTree): Carried {
  function take(path: string): Value {
    if (isNodePath(path)) {
      const id = tree.hierarchy.resolve(ROOT, path);
      return id > ROOT ? { node: takeNode(scene, tree, id) } : null;
    }
    const found = findProperty(tree, path);
    if (!found) return null;
    const value = found.column.stored(found.id) as Value;
    return typeof value === "object" || found.column.type === "ref" ? { value } : value;
  }
  return Object.fromEntries((scene.data.carry ?? []).map((path) => [path, take(path)]));
}

/** The new level decides a node's position, and the engine's internal components stay with the old level. */
function isCarried({ registry }: Scene, { component }: Store): boolean {
  const { name } = component;
  if (name.startsWith(GROUP_PREFIX) || name.startsWith(SCRIPT_PREFIX) || name === Look.name) return true;
  return name !== Position.name && registry.components.has(name);
}

function takeNode(scene: Scene, tree: SceneTree, id: number): CarriedNode {
  const { world } = tree;
  const valuesOf = ({ columns }: Store, owner: number): Record<string, Value> =>
    Object.fromEntries(columns.map((column) => [column.name, column.stored(owner) as Value]));
  const stores = world.stores.filter((store) => store.has(id) && isCarried(scene, store));
  const parts = Object.fromEntries(stores.map((store) => [store.component.name, valuesOf(store, id)]));
  // Ticks count from 0 again, so a timer of the scene starts anew, and one that a script started is left behind.
  if (parts[Timer.name]) parts[Timer.name].due = 0;
  const stays = (child: number): boolean => world.store(Timer).fields.autoFree.data[child] === 1;
  const connections = world.store(Connection);
  // A connection with further components is a waiting method, which is not carried.
  const isPlain = (each: number): boolean =>
    world.stores.every((store) => store === connections || store === world.identity || !store.has(each));
  return {
    serial: world.serialOf(id),
    name: world.identity.fields.name.get(id) as string,
    parts,
    connections: connections.fields.from
      .find(id)
      .filter(isPlain)
      .map((each) => valuesOf(connections, each) as CarriedNode["connections"][number]),
    children: tree.hierarchy
      .children(id)
      .filter((child) => !stays(child))
      .map((child) => takeNode(scene, tree, child)),
  };
}

/** @internal Applies carried values to a level that has just been built. Returns a function to call after `_ready`. */
export function applyCarried(scene: Scene, tree: SceneTree, carried: Carried): (() => void) | undefined {
  const entries = Object.entries(carried);
  if (entries.length === 0) return undefined;
  const nodes = new CarriedNodes(scene, tree, carried);
  for (const [path, given] of entries) {
    const found = isNodePath(path) ? undefined : findProperty(tree, path);
    if (!found || given === null) continue;
    if (isObject(given)) restore(found.column, found.id, given.value, nodes?.renumber ?? (() => 0));
    else if (found.column.type !== "ref") found.column.set(found.id, given);
  }
  return nodes && (() => nodes.connect());
}

function restore(column: Column, id: number, stored: unknown, renumber: Renumber): void {
  // A field that named a node of the old level keeps what the new one gives it.
  if (column.type !== "ref" || stored === 0 || renumber(stored as number) !== 0) column.restore(id, stored, renumber);
}

/** Recreates the carried nodes in a new level. */
class CarriedNodes {
  /** By its serial in the old level: each carried node, and its id in this one. */
  private readonly placed = new Map<number, [CarriedNode, number]>();
  readonly renumber: Renumber = (serial) => this.tree.world.serialOf(this.placed.get(serial)?.[1] ?? 0);

  constructor(
    private readonly scene: Scene,
    private readonly tree: SceneTree,
    carried: Carried,
  ) {
    for (const [path, given] of Object.entries(carried))
      if (isObject(given) && "node" in given) this.placeAt(path, given.node);
    this.fillIn();
  }

  private placeAt(path: string, node: unknown): void {
    const parent = this.tree.hierarchy.resolve(ROOT, path.slice(0, path.lastIndexOf("/") + 1));
    if (parent === 0) throw new GridotError(`"carry" brings ${quote(path)}, but this level has no parent for it`);
    this.place(node as CarriedNode, parent);
  }

  private fillIn(): void {
    const { scene } = this;
    const { world } = this.tree;
    for (const [{ parts }, id] of this.placed.values()) {
      for (const store of world.stores)
        if (store.has(id) && isCarried(scene, store) && !Object.hasOwn(parts, store.component.name)) store.remove(id);
      // Sorted, since the order of a world's stores depends on what was undone.
      const names = Object.keys(parts).sort();
      const script = names.find((name) => name.startsWith(SCRIPT_PREFIX))?.slice(SCRIPT_PREFIX.length);
      world.identity.fields.script.assign(id, script ?? "");
      for (const name of names) {
        const store = world.store(findComponent(name, scene.registry));
        if (!isCarried(scene, store)) throw new GridotError(`${quote(name)} cannot be carried`);
        store.add(id);
        for (const column of store.columns)
          if (parts[name]?.[column.name] !== undefined) restore(column, id, parts[name][column.name], this.renumber);
      }
    }
  }

  /** Makes the connections between carried nodes that neither the level nor a `_ready` has made. */
  connect(): void {
    const { world, signals } = this.tree;
    for (const [{ connections }, from] of this.placed.values())
      for (const { signal, to, method, ...options } of connections) {
        const id = this.placed.get(to)?.[1] ?? 0;
        if (!world.isAlive(from) || !world.isAlive(id) || signals.find(signal, from, world.nodeOf(id), method, options))
          continue;
        signals.connect(signal, from, world.nodeOf(id), method, options);
      }
  }

  /** The level's node of that name becomes the carried one, and so keeps its cell and the level's connections. */
  private place(node: CarriedNode, parent: number): number {
    const { world, hierarchy } = this.tree;
    if (
      !isObject(node?.parts) ||
      !Array.isArray(node.children) ||
      !Array.isArray(node.connections) ||
      !node.connections.every(isObject)
    )
      throw new GridotError("a carried node is malformed");
    const id = (node.name && hierarchy.child(parent, node.name)) || world.createEntity();
    world.identity.fields.name.assign(id, node.name);
    world.identity.fields.parent.write(id, parent);
    this.placed.set(node.serial, [node, id]);
    const kept = new Set(node.children.map((child) => this.place(child, id)));
    for (const child of [...hierarchy.children(id)]) if (!kept.has(child)) world.nodeOf(child).free();
    return id;
  }
}
