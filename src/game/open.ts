import { GridotError } from "../base/errors.ts";
import { namesFiles } from "../scene/art/files.ts";
import type { Host } from "../scene/host.ts";
import type { Scene } from "../scene/scene.ts";
import { Game } from "./game.ts";
import { Levels, readGame } from "./levels.ts";
import type { LoadOptions } from "./load-options.ts";
import type { Opened } from "./recording.ts";
import { readSave, restoreGame } from "./restore.ts";
import { isSave } from "./save.ts";
import { findSavedGame, levelIn, levelsWithSettings } from "./saved-game.ts";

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
  const document = readSave(text, file);
  const save = document.data;
  let found: { levels: Levels; level: number } | null | undefined;
  // Lazy, since a save can be opened without its game's files.
  const place = (): typeof found => {
    if (found !== undefined) return found;
    const game = scene ?? findSavedGame(host, file, save);
    const levels = game === undefined ? null : levelsWithSettings(host, game, save, named);
    found = levels && { levels, level: levelIn(levels, save) ?? save.level };
    return found;
  };
  const savedLevel = (): Scene | undefined => {
    const { levels, level = 0 } = place() ?? {};
    return levels && (level <= levels.count || levels.isEndless) ? levels.scene(level) : undefined;
  };
  const trusted = named && ((): readonly string[] => (savedLevel() ?? named.scene()).data.scripts ?? []);
  const opened = restoreGame(document, {
    loadScripts: (ids) => host.loadScripts(ids),
    trusted,
    next: (chosen) => place()?.levels.after(place()?.level ?? 0, chosen),
  });
  const saved = opened.game.scene;
  if (namesFiles(saved.data)) saved.assets = savedLevel()?.assets ?? saved.assets;
  return opened;
}
