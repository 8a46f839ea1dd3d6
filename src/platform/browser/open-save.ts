import { GridotError } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { type Opened, type Recording, replay } from "../../game/recording.ts";
import { baseName, isSave, SAVE_VERSION } from "../../game/save.ts";
import { type GameSource, levelOf, ownerOf } from "../../play/source.ts";
import { assertSize } from "../../scene/map.ts";
import { Mistakes } from "../../scene/mistakes.ts";
import { isShipped } from "../../scene/registry.ts";
import { Scene } from "../../scene/scene.ts";
import type { SceneData } from "../../scene/schema.ts";
import { Stage } from "../../view/pixel/stage.ts";
import { changesFrom } from "../../view/web-game.ts";

/** The schema's limits. Larger values would hang the page. */
const MOST = { clock: 1000, tileSize: 512 };

/** The keys that make a scene the game that it is. A level from another file can be played if it has the same. */
const RULE_KEYS = ["systems", "legend", "rules"];

interface Save extends Recording {
  readonly version: unknown;
  readonly game: string;
  readonly level: number;
  readonly scene: SceneData;
}

/** A save brings its own scene, but no code or files: it runs with the page's or not at all. */
export function openSave(source: GameSource, text: string): Opened {
  if (!isSave(text)) throw new GridotError("this is not a saved game of Gridot");
  try {
    const save: Save = JSON.parse(text);
    if (typeof save.version !== "number") throw new GridotError('this save is damaged: its "version" is no number');
    if (save.version > SAVE_VERSION)
      throw new GridotError(`this page reads saves up to version ${SAVE_VERSION}, not ${save.version}`);
    if (
      Number(save.scene.clock) > MOST.clock ||
      [save.scene.tileSize].flat().some((side) => Number(side) > MOST.tileSize)
    )
      throw new GridotError('this save is damaged: its "clock" or "tileSize" is past the limit');
    const level = levelOf(source, save.scene, save.level);
    // A level without end is listed once, and played under many numbers.
    const own = source.scene(level && save.scene.endless ? Math.max(level, save.level) : (level ?? 1));
    const fileName = (id: string): string => (isShipped(id) ? id : id.replace(/.*[/\\]/, ""));
    const missing = save.scene.scripts?.find((id) => !own.data.scripts?.map(fileName).includes(id));
    const game = baseName(ownerOf(save));
    const hasOtherRules = !level && RULE_KEYS.some((key) => key in changesFrom(own.data, save.scene));
    if (game !== source.name && (hasOtherRules || missing !== undefined))
      throw new GridotError(`this is a save of another game, ${quote(game)}; open it there`);
    if (missing !== undefined)
      throw new GridotError(`this save needs the script ${quote(missing)}, which this game does not have`);
    const data = { ...save.scene, scripts: save.scene.scripts?.length ? own.data.scripts : [] };
    const origin = level ? own.origin : { game: source.name, level: Number(save.level) };
    const mistakes = new Mistakes(() => ({}));
    assertSize(data, mistakes.locate);
    const scene = Object.assign(new Scene(data, own.registry, origin, mistakes), { assets: own.assets });
    mistakes.throwIfAny();
    const opened = replay(scene, save, () => ({}));
    // Broken art must throw here, before the running game is replaced.
    new Stage(scene, opened.game.tree);
    return opened;
  } catch (error) {
    // The page has no schema to check a save against, so a wrong shape shows only when it is used.
    throw error instanceof GridotError ? error : new GridotError("this save is damaged", {}, { cause: error });
  }
}
