import { GridotError } from "../base/errors.ts";
import { namesFiles } from "../scene/art/files.ts";
import type { Host } from "../scene/host.ts";
import type { Origin, Scene } from "../scene/scene.ts";
import { Game } from "./game.ts";
import { Levels, readGame } from "./levels.ts";
import type { LoadOptions } from "./load-options.ts";
import type { Opened } from "./recording.ts";
import { restoreGame } from "./restore.ts";
import { isSave } from "./save.ts";

/** Opens a shipped scene, a scene or level file, or a save. `text` stands in for the file's content. */
export function openGame(host: Host, game: string, options: LoadOptions = {}, text = readGame(host, game)): Opened {
  if (isSave(text)) return openSave(host, game, text, options);
  const { level, seed, set } = options;
  // A save holds whole numbers only.
  if (seed !== undefined && !Number.isSafeInteger(seed))
    throw new GridotError(`the seed must be a whole number, not ${seed}`);
  return { game: new Game(new Levels(host, game, text, set).scene(level), { seed }) };
}

function openSave(host: Host, file: string, text: string, { level, seed, set = {}, scene }: LoadOptions): Opened {
  if (level !== undefined || seed !== undefined || Object.keys(set).length > 0)
    throw new GridotError("a save goes on as it began; leave out --level, --seed and --set", { file });
  const named = scene === undefined ? undefined : new Levels(host, scene);
  // A save must not choose which of the user's files are read, so only a named or shipped game has a next level, or pictures.
  const levelsOf = (game: string): Levels | undefined =>
    named ?? (host.shippedScenes().has(game) ? new Levels(host, game) : undefined);
  const next = ({ game, level }: Origin): Scene | undefined => {
    const levels = levelsOf(game);
    return levels && (level < levels.count || levels.isEndless) ? levels.scene(level + 1) : undefined;
  };
  const trusted = named && ((level: number) => named.scene(level <= named.count ? level : 1).data.scripts ?? []);
  const opened = restoreGame(text, file, { loadScripts: (ids) => host.loadScripts(ids), trusted, next });
  const saved = opened.game.scene;
  const source = namesFiles(saved.data) && levelsOf(saved.origin.game);
  if (source) saved.assets = source.scene(Math.min(saved.origin.level, source.count)).assets;
  return opened;
}
