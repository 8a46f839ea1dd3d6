import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GridotError } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { type ScriptModules, SHIPPED_SCRIPT } from "../../scene/host.ts";
import { isShipped } from "../../scene/registry.ts";
import type { CompiledScripts, ScriptMap } from "../../scripting/compiled.ts";
import { evaluateScripts } from "../../scripting/evaluate.ts";
import { compileScripts, shownPath } from "./compile.ts";
import { builtFile, isBuilt, packageRoot } from "./package.ts";

let shipped: CompiledScripts | undefined;

function readShipped(): CompiledScripts {
  const file = builtFile("scripts.cjs");
  return {
    code: readFileSync(file, "utf8"),
    get map() {
      const map: ScriptMap = JSON.parse(readFileSync(`${file}.map`, "utf8"));
      return { ...map, sources: map.sources.map((source) => shownPath(join(packageRoot, source))) };
    },
  };
}

/** Shipped scripts are compiled by the build. With a user's, they are compiled again, so that imports are shared. */
export function loadScripts(ids: readonly string[]): ScriptModules {
  const outside = ids.find((id) => isShipped(id) && !/^\w[\w-]*\/[\w-]+\.ts$/.test(id.slice(SHIPPED_SCRIPT.length)));
  if (outside) throw new GridotError(`Gridot ships no script ${quote(outside)}`);
  if (!isBuilt || !ids.every(isShipped)) return evaluateScripts(compileScripts(ids), ids);
  shipped ??= readShipped();
  return evaluateScripts(shipped, ids);
}
