import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compileFunction } from "node:vm";
import * as api from "../../api.ts";
import { GridotError, messageOf, type Place, placed } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { type ScriptModules, SHIPPED_SCRIPT } from "../../scene/host.ts";
import { isShipped } from "../../scene/registry.ts";
import { type Bundle, compileScripts } from "./compile.ts";
import { isBuilt, packageRoot } from "./package.ts";
import { BUNDLE_NAME, locateInBundle, refuseHiddenState } from "./script-lines.ts";

type Table = Record<string, () => Record<string, unknown>>;

let shipped: { bundle: Bundle; table: Table } | undefined;

function shippedBundle(): Bundle {
  const file = join(packageRoot, "dist", "scripts.cjs");
  return { code: readFileSync(file, "utf8"), map: () => readFileSync(`${file}.map`, "utf8"), folder: dirname(file) };
}

function run({ code }: Bundle): Table {
  const module = { exports: {} };
  compileFunction(code, ["module", "require"], { filename: BUNDLE_NAME })(module, () => api);
  return module.exports;
}

/** Shipped scripts are compiled by the build. With a user's, they are compiled again, so that imports are shared. */
export function loadScripts(ids: readonly string[]): ScriptModules {
  const outside = ids.find((id) => isShipped(id) && !/^\w[\w-]*\/[\w-]+\.ts$/.test(id.slice(SHIPPED_SCRIPT.length)));
  if (outside) throw noSuchScript(outside);
  if (isBuilt && ids.every(isShipped)) {
    const bundle = shipped?.bundle ?? shippedBundle();
    shipped ??= { bundle, table: run(bundle) };
    return instantiate(ids, bundle, shipped.table);
  }
  const bundle = compileScripts(ids);
  refuseHiddenState(bundle);
  return instantiate(ids, bundle, run(bundle));
}

const noSuchScript = (id: string): GridotError => new GridotError(`Gridot ships no script ${quote(id)}`);

function instantiate(ids: readonly string[], bundle: Bundle, table: Table): ScriptModules {
  const locate = (error: unknown): Place | undefined => locateInBundle(error, bundle);
  const exportsOf = (id: string): Record<string, unknown> => {
    if (!Object.hasOwn(table, id)) throw noSuchScript(id);
    try {
      return table[id]();
    } catch (error) {
      const message = messageOf(error);
      throw placed(new GridotError(message, {}, { cause: error }), locate(error) ?? { file: id });
    }
  };
  return { exports: Object.fromEntries(ids.map((id) => [id, exportsOf(id)])), locate };
}
