import { resolve } from "node:path";
import { unlessBroken } from "../../base/errors.ts";
import { Game } from "../../game/game.ts";
import { Levels } from "../../game/levels.ts";
import type { LoadOptions } from "../../game/load-options.ts";
import { openGame } from "../../game/open.ts";
import type { Opened } from "../../game/recording.ts";
import { readSave } from "../../game/restore.ts";
import { findSavedGame } from "../../game/saved-game.ts";
import { generateLevel, generatorOf, type SceneOf } from "../../generator/index.ts";
import { EXTRAS } from "../../generator/request.ts";
import { nodeHost } from "../../platform/node/host.ts";
import { oldProgress, solvedBefore } from "../../platform/node/storage/old-progress.ts";
import { fileSource, ownKey } from "../../play/file-source.ts";
import type { Play } from "../../play/play.ts";
import { randomSeed, seedFor } from "../../play/runs.ts";
import { type GameSource, ownerOf, RANDOM } from "../../play/source.ts";

/** A game's name in saves, scores and progress: a shipped scene's name, or a whole path. */
const nameOf = (game: string): string => (nodeHost.shippedScenes().has(game) ? game : resolve(game));

/** The shipped games, and those that the player has opened. */
export class Library {
  private readonly opened = new Map<string, GameSource & { readonly order: number }>();

  constructor(private readonly play: Play) {}

  /** In the order of the main menu. */
  get all(): GameSource[] {
    for (const name of nodeHost.shippedScenes().keys()) this.find(name);
    return [...this.opened.values()].sort((a, b) => (a.order === b.order ? 0 : a.order - b.order));
  }

  /** Reads a game anew, so that an edited file shows its changes. */
  open(game: string, options: LoadOptions = {}, text?: string): GameSource {
    const name = nameOf(game);
    const levels = new Levels(nodeHost, name, text, options.set);
    const shared = levels.shared();
    const order = nodeHost.shippedScenes().has(name) && ownKey(shared, "order");
    const hasLevelsToMake = levels.count > 1 || ownKey(shared, "generator") !== undefined;
    const source = {
      ...fileSource(levels, options.seed),
      order: typeof order === "number" ? order : Infinity,
      random: hasLevelsToMake ? randomLevels(levels, options) : undefined,
    };
    this.opened.set(name, source);
    const solved = solvedBefore(this.play, source);
    if (solved.length > 0) this.play.progress.note(source, solved);
    return source;
  }

  /** A save must not choose which files are read, so a game is found only if the player once named it. */
  find(name: string): GameSource | undefined {
    const { play } = this;
    const isKnown = (): unknown =>
      nodeHost.shippedScenes().has(name) || play.progress.knows(name) || oldProgress(play, name);
    return this.opened.get(name) ?? (isKnown() ? unlessBroken(() => this.open(name)) : undefined);
  }

  openSave(text: string, file: string, options: LoadOptions = {}): Opened {
    const { data } = readSave(text, file);
    const known = options.scene === undefined ? this.find(ownerOf(data)) : this.open(options.scene);
    const found = known ? undefined : findSavedGame(nodeHost, file, data);
    const source = found === undefined ? known : this.open(found);
    // From now on it belongs to that game, so that its next save opens without a search or a flag.
    const content = source && source.name !== ownerOf(data) ? JSON.stringify({ ...data, game: source.name }) : text;
    return openGame(nodeHost, file, { ...options, scene: source?.name }, content);
  }
}

function randomLevels({ game, shared }: Levels, options: LoadOptions): GameSource["random"] {
  const kind = generatorOf(shared().data);
  let made = 0;
  if (!kind) return undefined;
  // The generator's title and notes are for authors, and in English only.
  const sceneOf: SceneOf = ({ map, target }) =>
    new Levels(
      nodeHost,
      game + RANDOM,
      JSON.stringify({ version: 1, extends: game, map, target }),
      options.set,
    ).scene();
  return () => {
    const seed = options.seed === undefined ? randomSeed() : options.seed + made++;
    // One element beyond plain stones, so that the levels differ in kind and not only in layout.
    const extras = kind === "stones" ? [EXTRAS[Math.abs(seed) % EXTRAS.length]] : [];
    const scene = sceneOf(generateLevel({ kind, seed, extras }, sceneOf));
    return new Game(scene, { seed: options.seed ?? seedFor(scene) });
  };
}
