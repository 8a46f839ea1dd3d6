// Reports unknown names that loading accepts, since the game still runs with them.

import { quote } from "../../base/wording.ts";
import { ROOT } from "../../ecs/builtin.ts";
import type { Game } from "../../game/game.ts";
import type { Path } from "../../scene/json/document.ts";
import type { Report } from "../../scene/json/shapes.ts";
import type { Scene } from "../../scene/scene.ts";
import { findProperty, isNodePath } from "../../tree/nodes/property.ts";
import type { Abilities } from "./abilities.ts";

/** The system that calls each of a script's hooks. */
const CALLERS = { _process: "scripts", _input: "input" } as const;

/** The paths under `state` and `carry`, in a game that has just begun. */
export function checkPaths({ scene, tree }: Game, abilities: Abilities, report: Report): void {
  const names = new Set(scene.templates.map(({ name }) => name));
  const check = (at: Path, path: string): void => {
    if (findProperty(tree, path)) return;
    const colon = path.lastIndexOf(":");
    const [nodePath, property] = [path.slice(0, Math.max(colon, 0)), path.slice(colon + 1)];
    if (colon >= 0 && !tree.hierarchy.resolve(ROOT, nodePath)) {
      // A node that the scene describes may be on another level's map, or be spawned later.
      const mayCome = nodePath
        .split("/")
        .every((name) => names.has(name) || names.has(name.replace(/\d+$/, "") || name));
      if (!mayCome && !abilities.nameNodes) report(at, tree.hierarchy.explainMissing(ROOT, nodePath));
    } else if (!property.includes(".") || !abilities.addComponents) {
      const owner = colon < 0 ? "the root node" : `the node ${quote(nodePath)}`;
      report(at, `${owner} has no ${quote(property)}; name a node that has, as in ${quote(`NODE:${property}`)}`);
    }
  };
  for (const [name, path] of Object.entries(scene.data.state ?? {})) check(["state", name], path);
  for (const [index, path] of (scene.data.carry ?? []).entries())
    if (!isNodePath(path)) check(["carry", index], path);
    else if (!tree.hierarchy.resolve(ROOT, path)) check(["carry", index], `${path}:`);
}

export function checkNames(scene: Scene, report: Report): void {
  checkKeys(scene, report);
  checkHooks(scene, report);
}

function checkKeys({ actions }: Scene, report: Report): void {
  const owners = new Map<string, string>();
  for (const { name, keys } of actions)
    for (const key of keys) {
      const owner = owners.get(key.toLowerCase()) ?? name;
      owners.set(key.toLowerCase(), owner);
      if (owner !== name)
        report(["input", name], `the key ${quote(key)} already means ${quote(owner)}; choose another`);
    }
}

function checkHooks({ templates, systems }: Scene, report: Report): void {
  for (const [hook, system] of Object.entries(CALLERS)) {
    const user = templates.find(({ script }) => script && hook in script.Class.prototype)?.script;
    if (user && !systems.some(({ name }) => name === system))
      report(["systems"], `${user.name}.${hook} is never called; add ${quote(system)} to "systems"`);
  }
}
