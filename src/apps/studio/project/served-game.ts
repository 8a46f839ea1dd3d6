import { Levels } from "../../../game/levels.ts";
import { openGame } from "../../../game/open.ts";
import { Scene } from "../../../scene/scene.ts";
import { type Tape, tapeOf } from "../inspector/tape.ts";
import { type Pack, packLevels, packScene } from "./pack.ts";
import { pageHost } from "./page-host.ts";
import type { Snapshot } from "./snapshot.ts";

interface ServedGame extends Pack {
  /** Where the command line asked to begin. */
  firstTape(): Tape;
}

export function loadServedGame(snapshot: Snapshot): ServedGame {
  const { game, save, level = 1, seed, set } = snapshot.session;
  const host = pageHost(snapshot);
  if (save?.file === game) {
    const saved = openGame(host, game, {}, save.text).game;
    const alone = new Scene(saved.scene.data, saved.scene.registry, { game, level: 1 });
    return { source: packScene(snapshot, alone), problems: [], firstTape: () => tapeOf(saved) };
  }
  const levels = new Levels(host, game, undefined, set);
  const firstTape = (): Tape =>
    save
      ? tapeOf(openGame(host, save.file, { scene: game }, save.text).game)
      : { level: levels.scene(level).origin.level, start: { seed }, ticks: [], position: 0 };
  return { ...packLevels(snapshot, levels), firstTape };
}
