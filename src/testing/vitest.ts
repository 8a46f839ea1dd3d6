// "gridot/vitest". It is apart from the kit, since vitest's configuration cannot import `expect`.

import { type CompiledModule, compileModule } from "../platform/node/script-compiler.ts";

export interface GridotPlugin {
  name: string;
  transform(code: string, id: string): CompiledModule | undefined;
}

/** A plugin that compiles the scripts which tests import or define as Gridot would, so that `await` works in them. */
export function gridot(): GridotPlugin {
  return {
    name: "gridot-scripts",
    transform(code, id) {
      const isOwn = /\.[cm]?[jt]sx?$/.test(id) && !id.includes("/node_modules/");
      return isOwn && /\bextends\b[\s\S]*\basync\b|\.position\./.test(code) ? compileModule(code, id) : undefined;
    },
  };
}
