import { unlessBroken } from "../base/errors.ts";
import type { Game } from "../game/game.ts";
import { findLevel, levelKey, levelKeys } from "../game/identity.ts";
import type { Origin, Scene } from "../scene/scene.ts";
import type { SceneData } from "../scene/schema.ts";
import { changesFrom } from "../view/web-game.ts";
import type { Play } from "./play.ts";

export interface SourceLevel {
  /** Only its title, notes and layout are read, so it need not have been checked. */
  readonly data: SceneData;
  /** What the game says before this level. */
  readonly messages: readonly string[];
  /** It has no title of its own, whatever `data` has inherited. */
  readonly isUntitled?: boolean;
}

/** A whole game, wherever its levels come from. */
export interface GameSource {
  /** What the origin of its scenes calls it. */
  readonly name: string;
  readonly title: string;
  /** The author has not given it a title, so `title` may be that of many games. */
  readonly isUntitled?: boolean;
  /** The scene that the levels share, or the first of them. */
  readonly data: SceneData;
  readonly levels: readonly SourceLevel[];
  readonly closingMessages: readonly string[];
  /** Every game starts from this seed, if it is given. */
  readonly seed?: number;
  /** From 1. */
  scene(level: number): Scene;
  /** A newly generated level. Its origin is the game's name followed by RANDOM. */
  random?(): Game;
}

export const RANDOM = "#random";

export const isRandom = ({ game }: Pick<Origin, "game">): boolean => game.endsWith(RANDOM);

/** The name of the game that a scene or a save belongs to. */
export const ownerOf = (origin: Pick<Origin, "game">): string =>
  isRandom(origin) ? origin.game.slice(0, -RANDOM.length) : origin.game;

const knownKeys = new WeakMap<GameSource, string[]>();

export function keysOf(source: GameSource): string[] {
  const keys = knownKeys.get(source) ?? levelKeys(source.levels.map(({ data }) => data));
  knownKeys.set(source, keys);
  return keys;
}

/** Which of a game's levels a scene is now, from 1, given that it once was level `was`. */
export function levelOf(source: GameSource, data: SceneData, was: number): number | undefined {
  const index = Math.min(was, source.levels.length) - 1;
  const key = levelKey(data);
  // Mostly it has not moved, and then a large collection need not be read.
  if (key === levelKey(source.levels[index]?.data ?? {})) return index + 1 || undefined;
  return findLevel(key, keysOf(source), index) + 1 || undefined;
}

/** The keys that differ between a scene's file, its export and its save, and make no difference to a player. */
const INCIDENTAL_KEYS = ["$schema", "solution", "intent", "progress", "scripts"];

/** Whether a save's scene is an earlier version of one of the game's levels, or of one that it no longer has. */
export function isOutdated({ data, origin }: Scene, source: GameSource): boolean {
  if (isRandom(origin) || Object.keys(origin.set ?? {}).length > 0) return false;
  const level = levelOf(source, data, origin.level);
  const present = level === undefined ? undefined : unlessBroken(() => source.scene(level).data);
  return !present || Object.keys(changesFrom(data, present)).some((key) => !INCIDENTAL_KEYS.includes(key));
}

/** "Stones 2/12 · Round the back". */
export function titleOf(play: Play, origin: Pick<Origin, "game" | "level"> & { readonly scene: SceneData }): string {
  const { scene: data } = origin;
  const source = play.sourceOf(ownerOf(origin));
  const own = play.localize({ data }, String(data.title ?? ""));
  if (!source) return [own, origin.game.replace(/.*[/\\]/, "")].filter(Boolean).join(" · ");
  const title = play.localize(source, source.title);
  if (isRandom(origin)) return `${title} · ${play.words.randomLevel}`;
  const level = levelOf(source, data, origin.level);
  const count = source.levels.length;
  const place = data.endless ? ` ${origin.level}` : level && count > 1 ? ` ${level}/${count}` : "";
  const addsTitle = level ? place !== "" && !source.levels[level - 1].isUntitled : true;
  return title + place + (addsTitle && own && own !== title ? ` · ${own}` : "");
}
