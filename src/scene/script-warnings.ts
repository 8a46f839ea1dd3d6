import { distance } from "fastest-levenshtein";
import type { Problem } from "../base/errors.ts";
import { quote } from "../base/wording.ts";
import { Ghost } from "../rules/maze/ghost.ts";
import { Node } from "../tree/nodes/node.ts";
import type { NodeClass } from "../tree/nodes/script.ts";
import type { Scene } from "./scene.ts";

const HOOKS = [
  "_ready",
  "_input",
  "_process",
  "_settle",
  "_estimate",
  "_legalActions",
  "_winChance",
  "_marks",
  "_hover",
  "_enterTree",
  "_exitTree",
];

/** Advice for Godot callbacks that Gridot lacks, by their names in lower case. */
const IN_PLACE_OF: Readonly<Record<string, string>> = {
  physicsprocess: 'a tick has one length, so write "_process"',
  unhandledinput: 'write "_input"',
  unhandledkeyinput: 'write "_input"',
  shortcutinput: 'write "_input"',
  guiinput: 'write "_input"',
  init: 'write "constructor" or "_ready"',
  draw: 'a node is drawn by its "look", and "_marks" marks cells',
  gettooltip: 'write "_hover"',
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

/** `ghost-ai` calls a ghost's `target()`. */
function ghostAdviceFor(method: string): string | undefined {
  const name = bare(method);
  return name.includes("target") || distance(name, "target") <= 2 ? 'did you mean "target"?' : undefined;
}

/** A class's prototype and those of its bases, up to `Node`. */
function prototypesOf(Class: NodeClass): object[] {
  const prototypes: object[] = [];
  for (let level = Class.prototype; level !== Node.prototype; level = Object.getPrototypeOf(level))
    prototypes.push(level);
  return prototypes;
}

/** Finds methods that look like misspelt hooks, and that no script and no connection calls. */
export function misspeltHooks(scene: Scene): Problem[] {
  const { classes, data } = scene;
  const { modules } = scene.registry;
  if (classes.size === 0) return [];
  const prototypes = new Set([...classes.values()].flatMap(({ Class }) => prototypesOf(Class)));
  const ghosts = scene.templates.filter(({ parts }) => parts.some(([component]) => component === Ghost));
  const ofGhosts = new Set(ghosts.flatMap(({ script }) => (script ? prototypesOf(script.Class) : [])));
  const members = [...prototypes].flatMap((owner) =>
    Object.entries(Object.getOwnPropertyDescriptors(owner)).map(([name, { value }]) => ({ owner, name, value })),
  );
  return members.flatMap(({ owner, name, value }) => {
    const lacksTarget = ofGhosts.has(owner) && !Object.hasOwn(owner, "target");
    const advice = typeof value === "function" && (adviceFor(name) ?? (lacksTarget && ghostAdviceFor(name)));
    if (
      !advice ||
      new RegExp(`[."]${name.replace(/\W/g, "\\$&")}(?![\\w$#])`).test(modules.code + JSON.stringify(data))
    )
      return [];
    return { ...modules.locate(value), message: `nothing calls ${quote(name)}; ${advice}` };
  });
}
