import { GridotError, placed } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import { isNodeClass } from "../../tree/nodes/script.ts";
import { SceneTree } from "../../tree/tree.ts";
import type { AssetReader } from "../art/files.ts";
import { checkPixelArt } from "../art/pixel.ts";
import { checkTextArt } from "../art/text.ts";
import { populate } from "../build.ts";
import { type Host, NO_SCRIPTS, type ScriptModules } from "../host.ts";
import { checkPanel } from "../input/panel.ts";
import type { JsonObject, Path } from "../json/document.ts";
import { checkShape, type Report } from "../json/shapes.ts";
import { assertNodeCount, assertSize } from "../map.ts";
import { Mistakes } from "../mistakes.ts";
import { mapNodes } from "../nodes.ts";
import { Registry } from "../registry.ts";
import { type Origin, Scene } from "../scene.ts";
import { type SceneData, sceneSchema } from "../schema.ts";
import { type Draft, locateIn } from "./draft.ts";
import { expandLooks } from "./look-extends.ts";
import { isScriptFile } from "./resolver.ts";

/** Checks a resolved scene and joins it to its scripts. Throws every mistake that it finds. */
export function link(written: Draft, loadScripts: Host["loadScripts"], origin: Origin, files?: AssetReader): Scene {
  const mistakes = new Mistakes((path) => locateIn(written, path));
  const read = files?.read(written, mistakes) ?? { draft: written, assets: new Map() };
  const draft = { ...read.draft, data: expandLooks(read.draft.data, mistakes.report) };
  assertSize(draft.data, mistakes.locate);
  if (!checkShape(sceneSchema, draft.data, mistakes.report)) mistakes.throwIfAny();
  const named = namedScripts(draft.data);
  const scripts = [...named.keys()];
  const registry = new Registry(scripts.length > 0 ? load(named, loadScripts, mistakes) : NO_SCRIPTS);
  const data = mapNodes({ ...draft.data, scripts }, ({ script, ...node }, path) => {
    const name = typeof script === "string" ? classOf(script, registry, [...path, "script"], mistakes.report) : "";
    if (name) return { ...node, script: name };
    // Drops the fields of a node whose script is unknown, which would only cause follow-on errors.
    return script === undefined ? node : { ...node, fields: {} };
  });
  const scene = new Scene(data as SceneData, registry, origin, mistakes);
  scene.assets = read.assets;
  assertNodeCount(scene.data.map ?? [], scene.legend, mistakes.locate);
  checkTextArt(scene, mistakes.report);
  checkPanel(scene, mistakes.report);
  checkPixelArt(scene, mistakes.report);
  if (mistakes.any) findConnectionMistakes(scene, mistakes);
  mistakes.throwIfAny();
  return scene;
}

const splitReference = (reference: string): string[] => reference.split(/#(?=\w*$)/);

/** Each script file of the scene, with the first place that names it. */
function namedScripts(data: JsonObject): Map<string, Path> {
  const named = new Map<string, Path>();
  for (const id of (data.scripts ?? []) as string[]) named.set(id, ["scripts"]);
  mapNodes(data, (node, path) => {
    const [id] = splitReference(typeof node.script === "string" ? node.script : "");
    if (isScriptFile(id) && !named.has(id)) named.set(id, [...path, "script"]);
    return node;
  });
  return named;
}

function load(named: Map<string, Path>, loadScripts: Host["loadScripts"], mistakes: Mistakes): ScriptModules {
  try {
    return loadScripts([...named.keys()]);
  } catch (error) {
    if (!(error instanceof GridotError)) throw error;
    // A script that cannot be read has no line of its own: point at the scene that names it.
    const { file, line, message } = error.problems[0];
    const path = line ? undefined : named.get(file ?? "");
    if (path) throw new GridotError(`cannot use the script ${quote(file ?? "")}: ${message}`, mistakes.locate(path));
    throw placed(error, mistakes.locate(["scripts"]));
  }
}

/** The name of the class that `file`, `file#Export` or a bare class name means. */
function classOf(reference: string, registry: Registry, path: Path, report: Report): string | undefined {
  if (!isScriptFile(reference)) {
    const found = registry.findClass(reference);
    if (!found)
      report(path, `unknown script class ${quote(reference)}; ${suggest(reference, registry.classes.keys())}`);
    return found?.name;
  }
  const [id, wanted] = splitReference(reference);
  const exports = registry.modules.exports[id] ?? {};
  const classes = Object.keys(exports).filter((name) => isNodeClass(exports[name]));
  const chosen = wanted ?? (classes.length === 1 ? classes[0] : "default");
  if (classes.includes(chosen)) return registry.nameOf(exports[chosen]);
  if (classes.length === 0) report(path, "this script exports no class that extends Script({ … })");
  else if (wanted !== undefined)
    report(path, `this script exports no class ${quote(wanted)}; ${suggest(wanted, classes)}`);
  else report(path, `this script exports several classes; add one to the path, as in "#${classes[0]}"`);
  return undefined;
}

/** Paths and methods can be checked on built nodes only, so a broken scene is built as far as it goes. */
function findConnectionMistakes(scene: Scene, mistakes: Mistakes): void {
  const tree = new SceneTree(scene);
  try {
    tree.runner.edit(() => populate(scene, tree, mistakes));
  } catch (error) {
    if (!(error instanceof GridotError)) throw error;
  }
}
