import { isAbsolute, join, relative, resolve } from "node:path";
import * as api from "../../api.ts";
import { GridotError, type Problem } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import { SHIPPED_SCRIPT } from "../../scene/host.ts";
import { isShipped } from "../../scene/registry.ts";
import type { Use } from "../../scripting/compiler/usage.ts";
import { readText } from "./files.ts";
import { packageRoot } from "./package.ts";
import { type Bundle, type BundleOptions, bundleScripts } from "./script-compiler.ts";

export const SHIPPED_SCRIPTS_FOLDER = join(packageRoot, "scripts");

export const scriptFile = (id: string): string =>
  isShipped(id) ? join(SHIPPED_SCRIPTS_FOLDER, id.slice(SHIPPED_SCRIPT.length)) : resolve(id);

/** A path as short as the user would type it. */
export function shownPath(file: string): string {
  const near = relative(".", file);
  return near.startsWith("..") || isAbsolute(near) ? file : near;
}

export interface CompileOptions extends Partial<BundleOptions> {
  /** The id under which the code offers a script, if not its own. */
  keyOf?(id: string): string;
}

/** Compiles a game's scripts for `evaluateScripts`. It throws every mistake that it finds. */
export function compileScripts(ids: readonly string[], { keyOf = String, ...options }: CompileOptions = {}): Bundle {
  for (const id of ids) if (!isShipped(id)) readText(id);
  const scripts = Object.fromEntries(ids.map((id) => [keyOf(id), scriptFile(id)]));
  const bundle = bundleScripts(scripts, { shown: shownPath, ...options });
  if (Array.isArray(bundle)) throw new GridotError(bundle);
  const unknown = bundle.imports.filter(({ name }) => name !== "*" && !Object.hasOwn(api, name));
  if (unknown.length > 0) throw new GridotError(unknown.map(missingImport));
  return bundle;
}

function missingImport({ name, place }: Use): Problem {
  const advice = ["loadGame", "parseGame"].includes(name)
    ? "it is for tests and programs that run a game"
    : suggest(name, Object.keys(api));
  return { ...place, message: `a script cannot import ${quote(name)} from "gridot"; ${advice}` };
}
