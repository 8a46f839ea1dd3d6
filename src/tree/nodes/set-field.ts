import type { Point } from "../../base/direction.ts";
import { GridotError } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { fromScene } from "../../ecs/fields.ts";
import type { Node } from "./node.ts";
import { propertyColumn } from "./property.ts";

/** Sets `component.field`, a field of the node's script, its `look` or its `position`. `value` is as a scene gives it. */
export function setField(node: Node, path: string, value: unknown): void {
  if (path === "look") node.look = value as string;
  else if (path === "position") node.position = value as Point;
  // Through the node, so that the move emits its signals.
  else if (path === "position.x" || path === "position.y")
    node.position = { ...node.position, [path.slice(-1)]: value };
  else {
    const column = typeof path === "string" ? propertyColumn(node.tree, node.$entity, path) : undefined;
    if (!column) throw new GridotError(`${node.describe()} has no field ${quote(String(path))} to set`);
    const { field } = column;
    const holdsNodes = (field.of ?? field).type === "ref";
    const resolve = (item: unknown): unknown => (holdsNodes && typeof item === "string" ? node.getNode(item) : item);
    column.set(node.$entity, fromScene(field, value, resolve));
  }
}
