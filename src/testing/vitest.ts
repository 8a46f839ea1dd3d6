// "gridot/vitest". It is apart from the kit, since vitest's configuration cannot import `expect`.

import { resolve, sep } from "node:path";
import { builtFile } from "../platform/node/package.ts";
import { type CompiledModule, compileModule } from "../platform/node/script-compiler.ts";

export interface GridotPlugin {
  name: string;
  transform(code: string, id: string): CompiledModule | undefined;
}

const MAY_HOLD_SCRIPTS = /\bextends\b[\s\S]*\basync\b|\.position\.|["']gridot["'][\s\S]*\b(extends|defineSystem)\b/;

/** A plugin that compiles the scripts which tests import or define, so that `await` works and endless code is stopped. */
export function gridot(): GridotPlugin {
  return {
    name: "gridot-scripts",
    transform(code, id) {
      // A linked Gridot lies outside node_modules.
      const isLibrary = id.includes("/node_modules/") || resolve(id).startsWith(builtFile(sep));
      const isOwn = /\.[cm]?[jt]sx?$/.test(id) && !isLibrary;
      return isOwn && MAY_HOLD_SCRIPTS.test(code) ? compileModule(code, id) : undefined;
    },
  };
}
