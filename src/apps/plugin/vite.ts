import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { CANDIDATE, gameModule, gameOf, type PluginOptions } from "./game-module.ts";

// The parts of Vite's plugin interface that are used, so that these types do not need Vite to be installed.

interface Context {
  resolve(source: string, importer?: string): Promise<{ id: string; external?: unknown } | null>;
  addWatchFile(file: string): void;
  error(message: string): never;
}

interface Server {
  watcher: { on(event: "add" | "change", listener: (file: string) => void): unknown };
  ws: { send(message: { type: "full-reload" }): void };
}

interface VitePlugin {
  name: string;
  enforce: "pre";
  config(): { worker: { plugins(): VitePlugin[] } };
  configureServer(server: Server): void;
  resolveId(this: Context, source: string, importer?: string): Promise<string | undefined>;
  load(this: Context, id: string): string | undefined;
}

// An id that still ended in ".json" would be read as JSON once more.
const [START, END] = ["\0gridot:", ".js"];

/** Makes `import game from "./game.json"` give a game for `mount`, with its scripts, pictures and sounds. */
export default function gridot(options: PluginOptions = {}): VitePlugin {
  /** The files of each game that failed to load, missing ones too. Vite tracks only those of a module that loaded. */
  const failed = new Map<string, readonly string[]>();
  return {
    name: "gridot",
    enforce: "pre",
    // Vite builds each worker with a separate list of plugins.
    config: () => ({ worker: { plugins: () => [gridot(options)] } }),
    configureServer({ watcher, ws }) {
      const retry = (file: string): void => {
        if ([...failed.values()].flat().includes(resolve(file))) ws.send({ type: "full-reload" });
      };
      watcher.on("add", retry);
      watcher.on("change", retry);
    },
    async resolveId(source, importer) {
      // Vite resolves the files that a game watches as if it imported them, and must get the files themselves.
      if (!CANDIDATE.test(source) || importer?.startsWith(START)) return undefined;
      const find = async (path: string): Promise<string | undefined> => {
        const found = await this.resolve(path, importer);
        return found?.external ? undefined : found?.id;
      };
      const game = await gameOf(source, find, options);
      return game && START + game + END;
    },
    load(id) {
      if (!id.startsWith(START)) return undefined;
      const { files, code, error } = gameModule(id.slice(START.length, -END.length));
      for (const file of error ? files : files.filter(existsSync)) this.addWatchFile(file);
      failed.set(id, error ? files : []);
      return error ? this.error(error.message) : code;
    },
  };
}
