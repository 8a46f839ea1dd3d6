import { GridotError } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { type Opened, type Recording, replay } from "../../game/recording.ts";
import { isSave, SAVE_VERSION } from "../../game/save.ts";
import { checkedScene, type GameSource } from "../../platform/browser/packed-game.ts";
import { isShipped } from "../../scene/registry.ts";
import type { SceneData } from "../../scene/schema.ts";
import { Stage } from "../../view/pixel/stage.ts";

/** Whether a scene is one of the game's own levels, and not one that came in a save from elsewhere. */
export function isLevelOf(source: GameSource, { map, title }: SceneData, level: number): boolean {
  const own = level >= 1 && level <= source.levels.length ? source.scene(level).data : undefined;
  return own !== undefined && own.title === title && String(own.map) === String(map);
}

/** As in the schema. Past these, a page would hang. */
const MOST = { clock: 1000, tileSize: 64 };

interface Save extends Recording {
  readonly version: unknown;
  readonly game: string;
  readonly level: number;
  readonly scene: SceneData;
}

/** A save brings its own scene, but no code: it runs with the page's scripts or not at all. */
export function openSave(source: GameSource, text: string): Opened {
  if (!isSave(text)) throw new GridotError("this is not a saved game of Gridot");
  try {
    const save: Save = JSON.parse(text);
    if (typeof save.version !== "number") throw new GridotError('this save is damaged: its "version" is no number');
    if (save.version !== SAVE_VERSION)
      throw new GridotError(`this page reads saves of version ${SAVE_VERSION}, not ${save.version}`);
    if (Number(save.scene.clock) > MOST.clock || Number(save.scene.tileSize) > MOST.tileSize)
      throw new GridotError('this save is damaged: its "clock" or "tileSize" is past the limit');
    const isOwn = isLevelOf(source, save.scene, save.level);
    const { data, registry, origin } = source.scene(isOwn ? save.level : 1);
    const fileName = (id: string): string => (isShipped(id) ? id : id.replace(/.*[/\\]/, ""));
    const missing = save.scene.scripts?.find((id) => !data.scripts?.map(fileName).includes(id));
    if (missing !== undefined)
      throw new GridotError(`this save is of another game: it needs the script ${quote(missing)}`);
    const scripts = save.scene.scripts?.length ? data.scripts : [];
    const place = isOwn ? origin : { game: String(save.game), level: Number(save.level) };
    const opened = replay(checkedScene({ ...save.scene, scripts }, registry, place), save, () => ({}));
    // Broken art must fail here, and not once the game that was running is gone.
    new Stage(opened.game.scene, opened.game.tree);
    return opened;
  } catch (error) {
    // The page has no schema to check a save against, so a wrong shape shows only when it is used.
    throw error instanceof GridotError ? error : new GridotError("this save is damaged", {}, { cause: error });
  }
}
