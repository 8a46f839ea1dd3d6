import { ROOT } from "../../ecs/builtin.ts";
import type { Column } from "../../ecs/column.ts";
import type { SceneTree } from "../tree.ts";
import { SCRIPT_PREFIX } from "./script.ts";

/** The column behind `health.current`, or behind `mana`, a field of the node's script. */
export function propertyColumn({ world }: SceneTree, id: number, property: string): Column | undefined {
  const dot = property.indexOf(".");
  const name = dot < 0 ? SCRIPT_PREFIX + world.identity.fields.script.get(id) : property.slice(0, dot);
  const store = world.stores.find(({ component }) => component.name === name);
  return store?.has(id) ? store.columns.find((column) => column.name === property.slice(dot + 1)) : undefined;
}

/** Whether a path names a node, and not one of its fields or the root's `component.field`. */
export const isNodePath = (path: string): boolean => !path.includes(":") && !/^[^/]*\./.test(path);

/** Finds `node/path:property`, as in Godot. Without a colon, the property is the root's. */
export function findProperty(tree: SceneTree, path: string): { id: number; column: Column } | undefined {
  const colon = path.lastIndexOf(":");
  const id = colon < 0 ? ROOT : tree.hierarchy.resolve(ROOT, path.slice(0, colon));
  const column = id ? propertyColumn(tree, id, path.slice(colon + 1)) : undefined;
  return column && { id, column };
}
