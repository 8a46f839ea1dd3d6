// Which level `serve` shows, and with which moves: at the start, after a change to the files, and after F5.

import { GridotError } from "../../../base/errors.ts";
import { findLevel, type LevelData, levelKey, levelKeys } from "../../../game/identity.ts";
import { openGame } from "../../../game/open.ts";
import { readSave } from "../../../game/restore.ts";
import { fileSource } from "../../../play/file-source.ts";
import { randomSeed } from "../../../play/runs.ts";
import { type GameSource, levelOf } from "../../../play/source.ts";
import { layoutOf } from "../../../scene/edit/levels.ts";
import { type Moves, movesIn } from "../inspector/moves.ts";
import { levelsOf } from "../project/game-levels.ts";
import { sourceOfScene } from "../project/game-source.ts";
import { attempt, pageHost, textIn } from "../project/page-host.ts";
import type { ProjectSnapshot, Wanted } from "../project/snapshot.ts";

/** Where the author is in a game. It is plain data, so it can be stored, and applied after the files have changed. */
export interface Bookmark {
  /** The game's levels as they were. */
  readonly levels: readonly LevelData[];
  /** Among those, from 1. In a game without end it may lie past the last. */
  readonly level: number;
  readonly moves: Moves;
}

const identityOf = ({ title, map, target }: LevelData): LevelData => ({ title, map, target });

export function loadSource(snapshot: ProjectSnapshot, missed?: Wanted): GameSource {
  const { game, save, seed } = snapshot.session;
  const host = pageHost(snapshot, missed);
  const levels = levelsOf(host, snapshot.session);
  const source = levels && fileSource(levels, seed);
  if (source && save !== game) return source;
  // Without --scene, a save is played on the level that it brings.
  const { scene } = openGame(host, game).game;
  const own = source && levelOf(source, scene.data, scene.origin.level);
  return own ? { ...source, scene: (level) => (level === own ? scene : source.scene(level)) } : sourceOfScene(scene);
}

export function bookmarkIn(
  source: GameSource,
  { data, level }: { data: LevelData; level: number },
  moves: Moves,
): Bookmark {
  // A save may be of a level that the game no longer lists there.
  const there = attempt(() => source.scene(level).data).value;
  if (!there || levelKey(there) !== levelKey(data)) return { levels: [identityOf(data)], level: 1, moves };
  return { levels: source.levels.map((own) => identityOf(own.data)), level, moves };
}

/** Changes whenever the save that the command line names is overwritten. */
export const saveRevision = ({ session: { save }, files }: ProjectSnapshot): string | undefined =>
  save && files[save]?.revision;

/** Where the command line asked to begin. */
export function firstBookmark(snapshot: ProjectSnapshot, source: GameSource): Bookmark {
  const { save, level = 1, seed } = snapshot.session;
  if (save) {
    const { data } = readSave(textIn(snapshot, save), save);
    return bookmarkIn(source, { data: data.scene as LevelData, level: data.level }, movesIn(data));
  }
  const scene = source.scene(level);
  const drawn = scene.data.seed === "random" ? randomSeed() : undefined;
  return bookmarkIn(source, scene, { seed: seed ?? drawn, inputs: [], entries: "", position: 0 });
}

/** The index of a level in a changed list: where its rows are now, or else the edited level that has taken its place. */
function indexAfterChange(levels: readonly LevelData[], index: number, now: readonly LevelData[]): number {
  const [before, after] = [levels, now].map((list) => list.map(layoutOf));
  const copiesIn = (layouts: string[]): number => layouts.filter((layout) => layout === before[index]).length;
  const isEdit = after.length === before.length && copiesIn(after) < copiesIn(before);
  const edited = isEdit ? after.flatMap((layout, at) => (before.includes(layout) ? [] : at)) : [];
  if (edited.includes(index)) return index;
  const unchanged = findLevel(levelKey(levels[index]), levelKeys(now), index);
  return unchanged < 0 && edited.length === 1 ? edited[0] : unchanged;
}

/** The number that a bookmark's level has now. */
export function findBookmark({ levels, level }: Bookmark, source: GameSource): number {
  const listed = Math.min(level, levels.length);
  const index = indexAfterChange(
    levels,
    listed - 1,
    source.levels.map(({ data }) => data),
  );
  if (index >= 0) return index + 1 + level - listed;
  throw new GridotError(
    "the level that was being played is no longer in the game; its moves are kept in case it comes back",
  );
}
