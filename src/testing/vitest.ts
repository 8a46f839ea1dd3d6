// "gridot/vitest". It is apart from the kit, since vitest's configuration cannot import `expect`.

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
      const isOwn = /\.[cm]?[jt]sx?$/.test(id) && !id.includes("/node_modules/");
      return isOwn && MAY_HOLD_SCRIPTS.test(code) ? compileModule(code, id) : undefined;
    },
  };
}
