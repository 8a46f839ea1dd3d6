// Loading stops at the first malformed value or broken script. To find further errors, this loads the rest without
// them.

import { type Level, readDocuments } from "../game/levels.ts";
import { type Host, NO_SCRIPTS } from "../scene/host.ts";
import { isObject, type JsonObject, type Path } from "../scene/json/document.ts";
import { checkShape } from "../scene/json/shapes.ts";
import { assertSize } from "../scene/map.ts";
import { Mistakes } from "../scene/mistakes.ts";
import { Registry } from "../scene/registry.ts";
import { locateIn } from "../scene/resolve/draft.ts";
import { expandInstances } from "../scene/resolve/instances.ts";
import { link } from "../scene/resolve/link.ts";
import { expandLooks } from "../scene/resolve/look-extends.ts";
import { Resolver } from "../scene/resolve/resolver.ts";
import { type Origin, Scene } from "../scene/scene.ts";
import { type SceneData, sceneSchema } from "../scene/schema.ts";
import { collecting, type Finding } from "./finding.ts";

/** Dropping one of these keys would cause many follow-on errors. */
const ESSENTIAL_KEYS: readonly Path[number][] = [
  "scripts",
  "legend",
  "looks",
  "systems",
  "nodes",
  "prefabs",
  "map",
  "target",
];

/** Adds the further mistakes of a level that did not load, and returns it if it loads without its misshapen values. */
export function loadPartly(level: Level, host: Host, origin: Origin, findings: Finding[]): Scene | undefined {
  return collecting(findings, { file: origin.game }, () => {
    const resolver = new Resolver(host, (file) => readDocuments(host, file)[0]());
    const written = expandInstances(level.draft(), resolver);
    // Loading has reported the mistakes of `extends` already.
    const draft = { ...written, data: expandLooks(written.data, () => {}) };
    const mistakes = new Mistakes((path) => locateIn(draft, path));
    assertSize(draft.data, mistakes.locate);
    const faults: Path[] = [];
    const isSafe = checkShape(sceneSchema, draft.data, (path, message) => {
      faults.push(path);
      findings.push({ ...mistakes.locate(path), message });
    });
    if (!isSafe && faults.some(isEssential)) return undefined;
    const data = faults.reduce(without, draft.data) as JsonObject;
    if (!sceneSchema.safeParse(data).success) return undefined;
    const scene = collecting(findings, { file: origin.game }, () =>
      link({ ...draft, data }, (ids) => host.loadScripts(ids), origin),
    );
    if (scene) return scene;
    // A map's own mistakes need no script.
    const report = (path: Path, message: string): void => {
      if (path[0] === "map" || path[0] === "target") mistakes.report(path, message);
    };
    new Scene(
      data as SceneData,
      new Registry(NO_SCRIPTS),
      origin,
      Object.create(mistakes, { report: { value: report } }),
    );
    mistakes.throwIfAny();
    return undefined;
  });
}

const isEssential = (path: Path): boolean => path.length <= 2 && ESSENTIAL_KEYS.includes(path[0]);

/** `data` without the key at `path`, or without the list that `path` ends in. */
function without(data: unknown, [step, ...rest]: Path): unknown {
  if (Array.isArray(data)) return data.map((item, index) => (index === step ? without(item, rest) : item));
  if (!isObject(data) || !Object.hasOwn(data, step)) return data;
  const { [step]: value, ...others } = data;
  return rest.some((each) => typeof each === "string") ? { ...data, [step]: without(value, rest) } : others;
}
