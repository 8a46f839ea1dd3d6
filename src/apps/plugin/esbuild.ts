import { relative } from "node:path";
import type { Plugin } from "esbuild";
import { CANDIDATE, gameModule, gameOf, type PluginOptions } from "./game-module.ts";

const NAME = "gridot";

/** Makes `import game from "./game.json"` give a game for `mount`, with its scripts, pictures and sounds. */
export default function gridot(options: PluginOptions = {}): Plugin {
  return {
    name: NAME,
    setup(build) {
      build.onResolve({ filter: CANDIDATE }, async ({ path, kind, importer, resolveDir, pluginData }) => {
        // `build.resolve` asks this plugin too.
        if (pluginData === NAME) return undefined;
        const find = async (wanted: string): Promise<string | undefined> => {
          const found = await build.resolve(wanted, { kind, importer, resolveDir, pluginData: NAME });
          return found.external ? undefined : found.path;
        };
        const game = await gameOf(path, find, options);
        // esbuild writes the path into the bundle, which should name no folder of the machine.
        return game === undefined ? undefined : { path: relative(".", game), namespace: NAME, pluginData: game };
      });
      build.onLoad({ filter: /./, namespace: NAME }, ({ pluginData: game }) => {
        const { files, code, error } = gameModule(game);
        const errors = error?.problems.map(({ message, file, line, column = 1 }) => ({
          text: message,
          location: { file, line, column: column - 1, namespace: "file" },
        }));
        return { contents: code, loader: "js", watchFiles: files, errors };
      });
    },
  };
}
