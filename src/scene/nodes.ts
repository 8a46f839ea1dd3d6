import { isObject, type JsonObject, type Path } from "./json/document.ts";

export type NodeChange = (node: JsonObject, path: Path) => JsonObject;

/** The keys of a node that are not components. */
export const NODE_KEYS: readonly string[] = [
  "name",
  "title",
  "count",
  "groups",
  "script",
  "fields",
  "look",
  "children",
  "connections",
  "instance",
];

/** A copy of a scene with `change` applied to every node, parents first. It passes over whatever is misshapen. */
export function mapNodes(scene: JsonObject, change: NodeChange): JsonObject {
  const inNode = (value: unknown, path: Path): unknown => {
    if (Array.isArray(value)) return value.map((item, index) => inNode(item, [...path, index]));
    if (!isObject(value)) return value;
    const node = change(value, path);
    return node.children === undefined ? node : { ...node, children: inNode(node.children, [...path, "children"]) };
  };
  const copy = { ...scene };
  if (Array.isArray(scene.nodes)) copy.nodes = inNode(scene.nodes, ["nodes"]);
  for (const key of ["legend", "prefabs"]) {
    const table = scene[key];
    if (isObject(table))
      copy[key] = Object.fromEntries(Object.entries(table).map(([name, value]) => [name, inNode(value, [key, name])]));
  }
  return copy;
}
