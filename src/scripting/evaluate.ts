import * as api from "../api.ts";
import { GridotError, messageOf, type Place, placed } from "../base/errors.ts";
import type { ScriptModules } from "../scene/host.ts";
import { running } from "../tree/tick/running.ts";
import { type CodePoint, type CompiledScripts, sourceOf } from "./compiled.ts";

type Exports = Record<string, unknown>;
type Table = Record<string, () => Exports>;

/** The name of the scripts' code in stack traces. */
export const BUNDLE_NAME = "gridot-scripts";
/** What `new Function` puts before the body. */
const HEADER_LINES = 2;

const tables = new WeakMap<CompiledScripts, Table>();

/** Runs the scripts `ids`. Each runs once for one `compiled`, so that levels which share it share their classes. */
export function evaluateScripts(compiled: CompiledScripts, ids: readonly string[]): ScriptModules {
  const locate = (subject: unknown): Place | undefined =>
    compiled.map ? sourceOf(compiled.map, pointsOf(subject, compiled.code)) : undefined;
  const exportsOf = (id: string): Exports => {
    running.rounds = 0;
    const table = tables.get(compiled) ?? tableOf(compiled);
    if (!Object.hasOwn(table, id)) throw new GridotError("there is no such script", { file: id });
    try {
      return table[id]();
    } catch (error) {
      // A module that threw counts as loaded, and would keep its mistake to itself the next time.
      tables.delete(compiled);
      throw placed(new GridotError(messageOf(error), {}, { cause: error }), locate(error) ?? { file: id });
    }
  };
  return { exports: Object.fromEntries(ids.map((id) => [id, exportsOf(id)])), locate, code: compiled.code };
}

function tableOf(compiled: CompiledScripts): Table {
  const module = { exports: {} };
  new Function("module", "require", `${compiled.code}\n//# sourceURL=${BUNDLE_NAME}`)(module, () => api);
  tables.set(compiled, module.exports);
  return module.exports;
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
