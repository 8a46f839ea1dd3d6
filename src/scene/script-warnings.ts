import { distance } from "fastest-levenshtein";
import type { Problem } from "../base/errors.ts";
import { quote } from "../base/wording.ts";
import { Node } from "../tree/nodes/node.ts";
import type { Scene } from "./scene.ts";

const HOOKS = ["_ready", "_input", "_process", "_settle", "_estimate", "_enterTree", "_exitTree"];

/** What stands for Godot's other callbacks, by their names in small letters. */
const IN_PLACE_OF: Readonly<Record<string, string>> = {
  physicsprocess: 'a tick has one length, so write "_process"',
  unhandledinput: 'write "_input"',
  unhandledkeyinput: 'write "_input"',
  shortcutinput: 'write "_input"',
  guiinput: 'write "_input"',
  init: 'write "constructor" or "_ready"',
  draw: 'a node is drawn by its "look"',
  notification: 'write "_enterTree", "_ready" or "_exitTree"',
};

const bare = (name: string): string => name.replaceAll("_", "").toLowerCase();

function adviceFor(method: string): string | undefined {
  const name = bare(method);
  const slack = method.startsWith("_") ? 1 + Number(name.length > 4) : 0;
  const hook = HOOKS.find((each) => distance(name, bare(each)) <= slack);
  if (hook) return hook === method ? undefined : `did you mean ${quote(hook)}?`;
  return method.startsWith("_") && Object.hasOwn(IN_PLACE_OF, name) ? IN_PLACE_OF[name] : undefined;
}

/** Methods that look meant for the engine to call, and that neither it, a script nor the scene calls. */
export function misspeltHooks({ classes, registry: { modules }, data }: Scene): Problem[] {
  const prototypes = new Set<object>();
  for (const { Class } of classes.values())
    for (let level = Class.prototype; level !== Node.prototype; level = Object.getPrototypeOf(level))
      prototypes.add(level);
  const members = [...prototypes].flatMap((each) => Object.entries(Object.getOwnPropertyDescriptors(each)));
  return members.flatMap(([name, { value }]) => {
    const advice = typeof value === "function" && adviceFor(name);
    if (
      !advice ||
      new RegExp(`[."]${name.replace(/\W/g, "\\$&")}(?![\\w$#])`).test(modules.code + JSON.stringify(data))
    )
      return [];
    return { ...modules.locate(value), message: `nothing calls ${quote(name)}; ${advice}` };
  });
}
