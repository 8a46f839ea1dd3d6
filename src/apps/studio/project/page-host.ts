import * as api from "../../../api.ts";
import { GridotError, messageOf, type Place, type Problem, placed } from "../../../base/errors.ts";
import type { Host, ScriptModules } from "../../../scene/host.ts";
import { type CompiledScripts, referenceKey, type Snapshot, type SourceFile } from "./snapshot.ts";

type Exports = Record<string, unknown>;

/** The name of the scripts' code in stack traces. */
const BUNDLE_NAME = "gridot-scripts";
const BUNDLE_FRAME = new RegExp(`${BUNDLE_NAME}:(\\d+):`, "g");
/** What `new Function` puts before the body. */
const HEADER_LINES = 2;

const bundles = new WeakMap<CompiledScripts, Record<string, () => Exports>>();

const own = <T>(table: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

export function problemsOf(error: unknown): readonly Problem[] {
  if (error instanceof GridotError) return error.problems;
  return [{ message: messageOf(error) }];
}

export function sourceOf({ files }: Snapshot, file: string): SourceFile {
  const source = own(files, file) ?? { problems: [{ file, message: "the game does not use this file" }] };
  if ("problems" in source) throw new GridotError(source.problems);
  return source;
}

/** Answers as the disk did. `edit` may change a file's text as it is read. */
export function pageHost(snapshot: Snapshot, edit = (text: string, _file: string): string => text): Host {
  const shipped = new Map(Object.entries(snapshot.shipped));
  return {
    read: (file) => edit(sourceOf(snapshot, file).text, file),
    resolve: (from, reference) => own(snapshot.references, referenceKey(from, reference)) ?? reference,
    scriptId: (file) => own(snapshot.scriptIds, file) ?? file,
    shippedScenes: () => shipped,
    loadScripts(ids) {
      if ("problems" in snapshot.scripts) throw new GridotError(snapshot.scripts.problems);
      return runScripts(ids, snapshot.scripts);
    },
  };
}

function runScripts(ids: readonly string[], scripts: CompiledScripts): ScriptModules {
  const table = bundles.get(scripts) ?? evaluate(scripts);
  const locate = (error: unknown): Place | undefined => locateInScripts(error, scripts);
  const exportsOf = (id: string): Exports => {
    try {
      return table[id]();
    } catch (error) {
      // A module that threw counts as loaded, and would keep its mistake to itself the next time.
      bundles.delete(scripts);
      throw placed(new GridotError(problemsOf(error)), locate(error) ?? { file: id });
    }
  };
  return { exports: Object.fromEntries(ids.map((id) => [id, exportsOf(id)])), locate };
}

function evaluate(scripts: CompiledScripts): Record<string, () => Exports> {
  const module = { exports: {} };
  new Function("module", "require", `${scripts.code}\n//# sourceURL=${BUNDLE_NAME}`)(module, () => api);
  bundles.set(scripts, module.exports);
  return module.exports;
}

/** The innermost script line of an error's stack; a user's own, if there is one. */
function locateInScripts(error: unknown, { lines, sources }: CompiledScripts): Place | undefined {
  const frames = [...(error instanceof Error ? (error.stack ?? "") : "").matchAll(BUNDLE_FRAME)];
  const origins = frames.map(([, line]) => lines[Number(line) - HEADER_LINES - 1]).filter((origin) => !!origin);
  const origin = origins.find(([source]) => !sources[source].shipped) ?? origins[0];
  return origin && { file: sources[origin[0]].file, line: origin[1], column: origin[2] };
}
