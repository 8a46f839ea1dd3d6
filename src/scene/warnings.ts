// Mistakes that do not stop a scene from being played, so that a scene or a save which has one still opens.

import type { Problem } from "../base/errors.ts";
import { quote, suggest } from "../base/wording.ts";
import { GROUP_PREFIX } from "../ecs/component.ts";
import { System } from "../tree/tick/system.ts";
import { checkKeys } from "./input/keys.ts";
import type { Path } from "./json/document.ts";
import type { Report } from "./json/shapes.ts";
import type { Scene } from "./scene.ts";
import { misspeltHooks } from "./script-warnings.ts";

export function warningsOf(scene: Scene): Problem[] {
  const problems = misspeltHooks(scene);
  const report: Report = (path, message) => problems.push({ ...scene.locate(path), message });
  checkKeys(scene.data.input, report);
  checkCollect(scene, report);
  checkGroups(scene, report);
  return problems;
}

function checkCollect({ data, registry: { components } }: Scene, report: Report): void {
  for (const [index, name] of (data.collect ?? []).entries())
    if (!name.startsWith(GROUP_PREFIX) && !components.has(name))
      report(["collect", index], `unknown component ${quote(name)}; ${suggest(name, components.keys())}`);
}

/** Every group that the scene names must be one that a node starts in, or that a script mentions. */
function checkGroups(scene: Scene, report: Report): void {
  const { collect = [], bars = {}, fog } = scene.data;
  const check = (path: Path, group: string | undefined): void => {
    if (group === undefined || scene.groups.has(group) || isInScripts(scene, group)) return;
    report(path, `no node is in the group ${quote(group)}; ${suggest(group, scene.groups)}`);
  };
  for (const [index, name] of collect.entries())
    if (name.startsWith(GROUP_PREFIX)) check(["collect", index], name.slice(GROUP_PREFIX.length));
  for (const group of Object.keys(bars)) check(["bars", group], group);
  for (const { name, args } of scene.actions)
    for (const [index, { group }] of args.entries()) check(["input", name, "args", index, "group"], group);
  check(["fog", "group"], fog?.group);
}

/** The text of each class, system and function that the scene's scripts export. */
export function codeOfScripts({ registry }: Scene): string[] {
  const code: string[] = [];
  for (const value of Object.values(registry.modules.exports).flatMap(Object.values))
    for (let part = value instanceof System ? value.bind : value; part; part = Object.getPrototypeOf(part))
      if (typeof part === "function") code.push(String(part));
  return code;
}

function isInScripts(scene: Scene, group: string): boolean {
  // A computed name, as in `addToGroup(team)`, could be any.
  const isWorkedOut = (text: string): boolean => /\.addToGroup\((?!"[^"]*"\))/.test(text);
  return codeOfScripts(scene).some((text) => text.includes(JSON.stringify(group)) || isWorkedOut(text));
}
