import { existsSync } from "node:fs";
import { CANDIDATE, gameModule, gameOf, type PluginOptions } from "./game-module.ts";

/** The little of Vite's plugin interface that is used, so that these types need no Vite. */
interface Context {
  resolve(source: string, importer?: string): Promise<{ id: string } | null>;
  addWatchFile(file: string): void;
  error(message: string): never;
}

interface VitePlugin {
  name: string;
  enforce: "pre";
  resolveId(this: Context, source: string, importer?: string): Promise<string | undefined>;
  load(this: Context, id: string): string | undefined;
}

// An id that still ended in ".json" would be read as JSON once more.
const [START, END] = ["\0gridot:", ".js"];

/** Makes `import game from "./game.json"` give a game for `mount`, with its scripts, pictures and sounds. */
export default function gridot(options: PluginOptions = {}): VitePlugin {
  return {
    name: "gridot",
    enforce: "pre",
    async resolveId(source, importer) {
      // Vite resolves the files that a game watches as if it imported them, and must get the files themselves.
      if (!CANDIDATE.test(source) || importer?.startsWith(START)) return undefined;
      const game = await gameOf(source, async (path) => (await this.resolve(path, importer))?.id, options);
      return game && START + game + END;
    },
    load(id) {
      if (!id.startsWith(START)) return undefined;
      const { files, code, error } = gameModule(id.slice(START.length, -END.length));
      for (const file of files.filter(existsSync)) this.addWatchFile(file);
      return error ? this.error(error.message) : code;
    },
  };
}
