import { basename } from "node:path";
import { GridotError } from "../../base/errors.ts";
import type { Game } from "../../game/game.ts";
import { dataPath, type Trouble } from "../../platform/node/storage/data-folder.ts";
import { Progress } from "../../platform/node/storage/progress.ts";
import { Saves } from "../../platform/node/storage/saves.ts";
import { Scores } from "../../platform/node/storage/scores.ts";
import type { Origin } from "../../scene/scene.ts";
import type { SceneData } from "../../scene/schema.ts";
import { type Language, translate } from "../../view/language.ts";
import { type Cartridge, unlessBroken } from "./cartridge.ts";
import { isRandom, ownerOf } from "./game-ids.ts";
import { Session, type Voice } from "./session.ts";
import { Shelf } from "./shelf.ts";
import type { Tone, Ui } from "./ui.ts";
import type { Words } from "./words/english.ts";

/** What every part of the arcade works with: the player, the games, and the data folder. */
export class House implements Voice {
  readonly folder = dataPath();
  readonly shelf: Shelf;
  readonly saves: Saves;
  readonly scores: Scores;
  readonly progress: Progress;
  private readonly warned = new Set<string>();

  constructor(
    readonly ui: Ui,
    readonly language: Language,
    readonly words: Words,
  ) {
    const report = ({ error, setAside }: Trouble): void =>
      this.warnOnce(setAside ? words.setAside(error.problems[0].message, setAside) : error.message);
    this.shelf = new Shelf(language);
    this.saves = new Saves(this.folder, report);
    this.scores = new Scores(this.folder, report);
    this.progress = new Progress(this.folder, report);
  }

  notify(text: string, tone?: Tone): void {
    this.ui.notify(text, tone);
  }

  /** Runs what the player asked for. A mistake in a file is told, and the arcade goes on. */
  async telling<T>(act: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await act();
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      this.notify(error.message, "bad");
      return undefined;
    }
  }

  /** Writes something that the player did not ask to have written. Returns whether it went well. */
  storing(write: () => void): boolean {
    try {
      write();
      return true;
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      this.warnOnce(this.words.notSaved(error.message));
      return false;
    }
  }

  /** The game of a level. A save must not choose which files are read, so it is one that the player once named. */
  cartridgeOf(origin: Pick<Origin, "game">): Cartridge | undefined {
    const id = ownerOf(origin);
    return this.shelf.find(id) ?? (this.progress.knows(id) ? unlessBroken(() => this.shelf.open(id)) : undefined);
  }

  /** "Stones 2/12 · Round the back". */
  titleOf(origin: Pick<Origin, "game" | "level">, scene: SceneData): string {
    const cartridge = this.shelf.find(ownerOf(origin));
    if (!cartridge)
      return [translate(scene, this.language, String(scene.title ?? "")), basename(origin.game)]
        .filter(Boolean)
        .join(" · ");
    const { title, levels } = cartridge;
    if (isRandom(origin)) return `${title} · ${this.words.randomLevel}`;
    if (levels.count === 1) return title;
    const level = cartridge.describe(origin.level).title;
    return `${title} ${origin.level}/${levels.count}${level && ` · ${level}`}`;
  }

  session(game: Game): Session {
    const { origin, data } = game.scene;
    const session = new Session(game, this.titleOf(origin, data), this);
    if (data.score !== undefined) session.best = this.scores.top(ownerOf(origin))[0]?.score;
    return session;
  }

  private warnOnce(text: string): void {
    if (!this.warned.has(text)) this.ui.warn(text);
    this.warned.add(text);
  }
}
