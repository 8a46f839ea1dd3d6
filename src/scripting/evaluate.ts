import * as api from "../api.ts";
import { GridotError, messageOf, type Place, placed } from "../base/errors.ts";
import type { ScriptModules } from "../scene/host.ts";
import { isShipped } from "../scene/registry.ts";
import { Constants } from "../tree/constants/constants.ts";
import { guardedCoreOf } from "../tree/constants/core-arrays.ts";
import { running } from "../tree/tick/running.ts";
import { type CodePoint, type CompiledScripts, sourceOf } from "./compiled.ts";
import { scriptGlobals } from "./runtime/globals.ts";
import { runtime } from "./runtime/runtime.ts";

type Exports = Record<string, unknown>;

/** The name of the scripts' code in stack traces. */
export const BUNDLE_NAME = "gridot-scripts";
/** What `new Function` puts before the body. */
const HEADER_LINES = 2;

const loads = new WeakMap<CompiledScripts, Map<string, ScriptModules>>();

/**
 * Runs the scripts `ids`, and makes what they leave behind read-only. Levels that list the same scripts share one run.
 * Any other list gets a run of its own, so that no level depends on which were played before it.
 */
export function evaluateScripts(compiled: CompiledScripts, ids: readonly string[]): ScriptModules {
  const known = loads.get(compiled) ?? new Map();
  const modules = known.get(ids.join("\n")) ?? evaluateGuarded(compiled, ids);
  loads.set(compiled, known.set(ids.join("\n"), modules));
  return modules;
}

function evaluateGuarded(compiled: CompiledScripts, ids: readonly string[]): ScriptModules {
  const constants = new Constants(compiled.code);
  const gridot = ids.every(isShipped) ? { ...api } : { ...api, coreOf: guardedCoreOf };
  const globals = scriptGlobals(constants);
  return constants.collect(() => {
    constants.capture([":gridot", () => gridot], [":globalThis", () => globals.globalThis]);
    return evaluateProgram(compiled, ids, { ...globals, require: () => gridot, $$runtime: runtime });
  });
}

/**
 * Evaluates code afresh, with `globals` in place of JavaScript's. Without those, it must have been compiled
 * `unguarded`.
 */
export function evaluateProgram(compiled: CompiledScripts, ids: readonly string[], globals = {}): ScriptModules {
  const { code } = compiled;
  const locate = (subject: unknown): Place | undefined =>
    compiled.map ? sourceOf(compiled.map, pointsOf(subject, code)) : undefined;
  const module = { exports: {} as Record<string, () => Exports> };
  const scope = { module, require: () => api, ...globals };
  running.rounds = 0;
  if (ids.length > 0)
    new Function(...Object.keys(scope), `${code}\n//# sourceURL=${BUNDLE_NAME}`)(...Object.values(scope));
  const exportsOf = (id: string): Exports => {
    running.rounds = 0;
    if (!Object.hasOwn(module.exports, id)) throw new GridotError("there is no such script", { file: id });
    try {
      return module.exports[id]();
    } catch (error) {
      throw placed(new GridotError(messageOf(error), {}, { cause: error }), locate(error) ?? { file: id });
    }
  };
  return { exports: Object.fromEntries(ids.map((id) => [id, exportsOf(id)])), locate, code };
}

/** Where a function stands in `code`, or an error's frames there, innermost first. */
function pointsOf(subject: unknown, code: string): CodePoint[] {
  if (typeof subject === "function") {
    const offset = code.indexOf(String(subject));
    const lines = code.slice(0, offset).split("\n");
    return offset < 0 ? [] : [[lines.length - 1, lines[lines.length - 1].length]];
  }
  const stack = subject instanceof Error ? (subject.stack ?? "") : "";
  const frames = [...stack.matchAll(new RegExp(`${BUNDLE_NAME}:(\\d+):(\\d+)`, "g"))];
  return frames.map(([, line, column]) => [Number(line) - HEADER_LINES - 1, Number(column) - 1]);
}
