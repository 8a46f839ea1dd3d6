import { GridotError, type Place } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { grouped, quote, suggest } from "../../base/wording.ts";
import { isObject, type JsonObject, type Path } from "../json/document.ts";
import { MOST_VALUES } from "../json/json.ts";
import { mapNodes } from "../nodes.ts";
import { type Draft, graft, locateIn } from "./draft.ts";
import { merge } from "./merge.ts";
import type { Resolver } from "./resolver.ts";

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const tableOf = (value: unknown): JsonObject => (isObject(value) ? value : {});

/** Replaces each `instance` by the prefab or scene that it names, with the node's own keys on top. */
export function expandInstances(draft: Draft, resolver: Resolver): Draft {
  const sources = [...draft.sources];
  const instanced = new Set<Draft>();
  const placeOf = (path: Path): Place => locateIn({ data: draft.data, sources }, path);
  let instances = 0;
  let nodeCount = 0;

  function original(name: string, path: Path): JsonObject {
    const owner = [draft, ...instanced].find(({ data }) => Object.hasOwn(tableOf(data.prefabs), name));
    if (owner) return borrow(owner, ["prefabs", name], tableOf(tableOf(owner.data.prefabs)[name]), path);
    const place = (): Place => placeOf([...path, "instance"]);
    if (!/[./\\]/.test(name))
      throw new GridotError(
        `no prefab ${quote(name)}; ${suggest(name, Object.keys(tableOf(draft.data.prefabs)))}`,
        place(),
      );
    const scene = resolver.open(name, place);
    instanced.add(scene);
    const nodes = listOf(scene.data.nodes);
    if (nodes.length !== 1) return { children: nodes, connections: listOf(scene.data.connections) };
    const root = borrow(scene, ["nodes", 0], tableOf(nodes[0]), path);
    const connections = listOf(scene.data.connections).map((connection) => fromRoot(connection, root.name));
    return connections.length > 0 ? { ...root, connections: [...listOf(root.connections), ...connections] } : root;
  }

  function borrow(owner: Draft, from: Path, node: JsonObject, path: Path): JsonObject {
    sources.push(graft(path, node, owner.sources[0].file, (rest) => locateIn(owner, [...from, ...rest])));
    return node;
  }

  function expand(node: JsonObject, path: Path): JsonObject {
    if (++nodeCount > MOST_VALUES)
      throw new GridotError(`instances add up past the limit of ${grouped(MOST_VALUES)} nodes`, placeOf(path));
    let expanded = node;
    for (let depth = 0; expanded.instance !== undefined; depth++) {
      const { instance, ...own } = expanded;
      if (typeof instance !== "string")
        throw new GridotError("\"instance\" must be a prefab's name or a scene's path", placeOf([...path, "instance"]));
      if (depth + path.length > LIMITS.nesting)
        throw new GridotError(
          `${quote(instance)} is nested past the limit of ${LIMITS.nesting} levels; does it instance itself?`,
          placeOf([...path, "instance"]),
        );
      if (++instances > LIMITS.instances)
        throw new GridotError(`past the limit of ${grouped(LIMITS.instances)} instances`, placeOf(path));
      expanded = merge(original(instance, path), own);
    }
    return expanded;
  }

  const data = mapNodes(draft.data, expand);
  // An instanced scene may instance others. Iterating a Set also visits the items added meanwhile.
  for (const scene of instanced) {
    const { prefabs } = mapNodes({ prefabs: scene.data.prefabs }, expand);
    data.prefabs = { ...tableOf(prefabs), ...tableOf(data.prefabs) };
    for (const key of ["looks", "sprites", "sheets", "palette"])
      if (scene.data[key]) data[key] = merge(tableOf(scene.data[key]), tableOf(data[key]));
    data.scripts = [...new Set([...listOf(data.scripts), ...listOf(scene.data.scripts)])];
  }
  return { data, sources };
}

/** A connection of an instanced scene, with its paths read from that scene's one node. */
function fromRoot(connection: unknown, rootName: unknown): unknown {
  const rebase = ([key, value]: [string, unknown]): [string, unknown] => {
    if ((key !== "from" && key !== "to") || typeof value !== "string") return [key, value];
    const [first, ...rest] = value.split("/");
    return [key, first === rootName ? [".", ...rest].join("/") : value];
  };
  return isObject(connection) ? Object.fromEntries(Object.entries(connection).map(rebase)) : connection;
}
