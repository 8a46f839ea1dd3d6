// The ways into a game: its title menu, its levels, and what was left unfinished.

import { Game } from "../../game/game.ts";
import { type MenuEntry, offersEntry } from "../../scene/input/menu.ts";
import type { Item, Menu } from "../menu.ts";
import type { Inherited, Play } from "../play.ts";
import { type StoredSave, UNFINISHED } from "../records/saves.ts";
import { hasOneLife, seedFor, startsAfresh } from "../runs.ts";
import { fits } from "../seating.ts";
import { type GameSource, isRandom, levelOf, ownerOf, titleOf } from "../source.ts";
import { helpMenu } from "./help.ts";
import { showMessages } from "./messages.ts";
import { askOpponent } from "./opponent.ts";
import { loadStored, progressOf, savesMenu } from "./saves.ts";
import { scoresMenu } from "./scores.ts";
import { settingsItem } from "./settings.ts";

/** In cells. A larger board would be slow to build while the player runs through a menu. */
const LARGEST_PREVIEW = 10_000;
/** Of a level's unfinished games. The list of saves has them all. */
const MOST_OFFERED = 5;

export const hasLevelMenu = (source: GameSource): boolean =>
  offersEntry(source.data, "levels") &&
  ((source.levels.length > 1 && !hasOneLife(source.data)) || source.random !== undefined);

/** A level from its start, with what the player last brought there. */
export function newGame(play: Play, source: GameSource, level: number): Game {
  const scene = source.scene(level);
  return new Game(scene, { seed: seedFor(scene, source), carried: play.progress.carried(source, level) });
}

/** A mistake in the level is told when the player chooses it. */
export function previewOf(source: GameSource, level: number): Game | undefined {
  try {
    return String(source.levels[level - 1].data.map).length > LARGEST_PREVIEW
      ? undefined
      : new Game(source.scene(level));
  } catch {
    return undefined;
  }
}

/** The first level that has not been won. A run for the scoreboard begins at the beginning. */
export function levelDue(play: Play, source: GameSource): number {
  const solved = play.progress.solved(source);
  if (solved.size === 0 || startsAfresh(source.data) || source.data.score !== undefined) return 1;
  return source.levels.findIndex((_, index) => !solved.has(index + 1)) + 1 || 1;
}

/** The games that were left unfinished, newest first: all, or one game's, or one level's. A given seed must match. */
export function unfinished(play: Play, source?: GameSource, level?: number): StoredSave[] {
  return play.saves.all(UNFINISHED).filter((save) => {
    if (!source || ownerOf(save) !== source.name || (source.seed ?? save.seed) !== save.seed) return !source;
    return level === undefined || (!isRandom(save) && levelOf(source, save.scene, save.level) === level);
  });
}

export function continueItems(play: Play, [save]: readonly StoredSave[]): Item[] {
  const { words } = play;
  if (!save) return [];
  return [{ key: "c", label: words.continueGame(titleOf(play, save)), run: () => loadStored(play, save) }];
}

export function randomItem(play: Play, source: GameSource, label: string): Item {
  return { key: "r", label, apart: true, run: () => source.random && play.begin(source.random()) };
}

/** Tells what the game says before a level, and begins it. */
export function startGame(play: Play, game: Game, inherited?: Inherited): void {
  const { origin, data } = game.scene;
  const source = play.sourceOf(origin.game);
  const level = source && origin.level <= source.levels.length && levelOf(source, data, origin.level);
  if (!source || !level) play.begin(game, inherited);
  else {
    const messages = source.levels[level - 1].messages.map((text) => play.localize(source, text));
    showMessages(play, play.localize(source, source.title), messages, () => play.begin(game, inherited), source);
  }
}

/** Starts a level. If it was left unfinished, the player is asked which game to play. */
export function startLevel(play: Play, source: GameSource, level: number): void {
  const { words, menu } = play;
  const game = newGame(play, source, level);
  const back = (): void => (menu ? play.show(menu) : play.home());
  /** `replaced` is the unfinished game that a new one takes the place of. */
  const start = (replaced?: StoredSave): void => {
    const begin = (seating = play.seating): void => {
      play.seating = seating;
      play.saves.remove(replaced?.key);
      startGame(play, game);
    };
    const isGiven = play.isSeatingGiven && play.seating && fits(game.scene, play.seating);
    const asks = !isGiven && !play.options.byLines && play.controlsOf(game.scene).commands.includes("opponent");
    if (asks) askOpponent(play, game.scene, play.seating, begin, back);
    else begin();
  };
  play.keep();
  // A run of one life has no level menu, so its only way in must lead to a run on any floor.
  const saves = unfinished(play, source, level === 1 && !hasLevelMenu(source) ? undefined : level);
  if (saves.length === 0 || play.options.byLines) {
    // A question that comes only sometimes would eat a line of piped input.
    if (saves.length > 0) play.notify(words.unfinishedKept);
    start();
    return;
  }
  const older = saves.slice(1, MOST_OFFERED).map((save, index): Item => {
    const label = words.continueGame(`${titleOf(play, save)} (${progressOf(play, save)})`);
    return { key: String(index + 1), label, run: () => loadStored(play, save) };
  });
  const items = [
    ...continueItems(play, saves),
    ...older,
    { key: "n", label: words.startAgain, run: () => start(saves[0]) },
  ];
  play.show({ kind: "question", title: "", text: [words.hasUnfinished], items, back });
}

/** Returns to a level without a question: to its latest unfinished game if there is one, or else to its start. */
export function returnToLevel(play: Play, source: GameSource, level: number): void {
  const [save] = unfinished(play, source, level);
  if (save) loadStored(play, save);
  else play.start(level, source);
}

export function levelMenu(play: Play, source: GameSource, back: () => void): Menu {
  const { words } = play;
  const solved = play.progress.solved(source);
  const levels = source.levels.map(({ data, isUntitled }, index): Item => {
    const level = index + 1;
    return {
      key: String(level),
      label: (!isUntitled && data.title !== source.title && play.localize({ data }, data.title)) || words.level(level),
      detail: play.localize({ data }, data.notes ?? data.description),
      solved: solved.has(level),
      apart: index === 0,
      preview: () => previewOf(source, level),
      run: () => startLevel(play, source, level),
    };
  });
  const continuing = continueItems(play, unfinished(play, source));
  // The levels of a game with players are boards to play on, and not puzzles to solve.
  const progress = source.data.players?.length ? "" : ` · ${words.solvedCount(solved.size, levels.length)}`;
  return {
    kind: "levels",
    source,
    title: play.localize(source, source.title) + progress,
    items: [...continuing, ...levels, ...(source.random ? [randomItem(play, source, words.randomLevel)] : [])],
    selected: continuing[0] ?? levels[levelDue(play, source) - 1],
    back,
  };
}

/** The main menu of an app that has one game. */
export function titleMenu(play: Play, source: GameSource, offer?: Item): Menu {
  const { words } = play;
  const { author, description, score } = source.data;
  const title = play.localize(source, source.title);
  const level = levelDue(play, source);
  const back = (): void => play.home();
  const opening = (entry: MenuEntry, key: string, label: string, menu: () => Menu): Item[] =>
    offersEntry(source.data, entry) ? [{ key, label, run: () => play.show(menu()) }] : [];
  const items = [
    ...(offer ? [offer] : []),
    ...continueItems(play, unfinished(play, source)),
    { key: "p", label: level > 1 ? words.playLevel(level) : words.play, run: () => startLevel(play, source, level) },
    ...(hasLevelMenu(source) ? opening("levels", "l", words.levels, () => levelMenu(play, source, back)) : []),
    ...(score === undefined ? [] : opening("scores", "b", words.scoreboard, () => scoresMenu(play, back))),
    ...opening("load", "o", words.loadGame, () => savesMenu(play, back)),
    settingsItem(play, source.data, () => source.scene(level), back),
    ...opening("help", "?", words.help, () => helpMenu(play, source.scene(level), title, back)),
  ];
  const text = [author && words.by(author), play.localize(source, description)].filter(Boolean) as string[];
  return { kind: "main", title, text, items, preview: () => previewOf(source, level) };
}
