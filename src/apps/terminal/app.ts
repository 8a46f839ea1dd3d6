import { formatProblem, GridotError, unlessBroken } from "../../base/errors.ts";
import { capitalized } from "../../base/wording.ts";
import { readGame } from "../../game/levels.ts";
import type { LoadOptions } from "../../game/load-options.ts";
import { isSave } from "../../game/save.ts";
import { CALENDAR } from "../../platform/calendar.ts";
import { nodeHost } from "../../platform/node/host.ts";
import { DataFolder } from "../../platform/node/storage/data-folder.ts";
import { requestHint } from "../../platform/node/workers/hints.ts";
import { sameKey } from "../../play/input/controls.ts";
import type { Field, Item, Menu } from "../../play/menu.ts";
import {
  continueItems,
  hasLevelMenu,
  levelDue,
  levelMenu,
  previewOf,
  startLevel,
  unfinished,
} from "../../play/menus/levels.ts";
import { savesMenu } from "../../play/menus/saves.ts";
import { scoresMenu } from "../../play/menus/scores.ts";
import { Play } from "../../play/play.ts";
import { checkedSeating } from "../../play/seating.ts";
import type { GameSource } from "../../play/source.ts";
import type { Scene } from "../../scene/scene.ts";
import { warningsOf } from "../../scene/warnings.ts";
import type { Language } from "../../view/language.ts";
import { completeFile, typedPath } from "./file-names.ts";
import { Library } from "./library.ts";
import { completeLine } from "./typed.ts";
import { TERMINAL_WORDS, type TerminalWords } from "./words.ts";

export interface OpenOptions extends LoadOptions {
  /** The players that the computer plays. */
  bot?: string[];
  strength?: string;
}

/** One key for each game of the main menu. Its other entries have the letters that are missing here. */
const GAME_KEYS = "123456789adeghijklmpqrstuvwyz";

/** The terminal's additions to Play: several games, opening files by name, and quitting. */
export class TerminalApp {
  readonly play: Play;
  readonly words: TerminalWords;
  readonly library: Library;
  hasQuit = false;
  /** The key of the main menu's entry that led to the menus being visited. */
  private chosen: string | undefined;

  constructor(
    language: Language,
    readonly byLines: boolean,
    private readonly folder = new DataFolder(),
    now = (): number => performance.now(),
  ) {
    this.words = TERMINAL_WORDS[language];
    this.play = new Play({
      language,
      byLines,
      store: folder,
      calendar: CALENDAR,
      now,
      hint: requestHint,
      openSave: (text, file = "") => this.library.openSave(text, file),
      sourceOf: (name) => this.library.find(name),
      mainMenu: (offer) => this.mainMenu(offer),
      type: byLines ? undefined : () => this.askForAction(),
      quit: () => {
        this.hasQuit = true;
      },
      onError: (error) => {
        if (!(error instanceof GridotError)) throw error;
        this.play.notify(error.message, "bad");
      },
    });
    this.play.events.on("cut", () => {
      this.chosen = undefined;
    });
    this.library = new Library(this.play);
  }

  /** Opens a game, a level file or a save. A mistake in it is thrown. */
  open(name: string, options: OpenOptions = {}): void {
    const { play, library } = this;
    const text = readGame(nodeHost, name);
    if (isSave(text)) {
      const opened = library.openSave(text, name, options);
      this.giveSeating(() => opened.game.scene, options);
      play.continueFrom(opened, text);
      return;
    }
    const source = library.open(name, options, text);
    this.giveSeating(() => source.scene(options.level ?? 1), options);
    const warnings = unlessBroken(() => warningsOf(source.scene(options.level ?? 1))) ?? [];
    for (const warning of warnings) play.warn(formatProblem(warning));
    if (options.level === undefined) this.enter(source);
    else startLevel(play, source, options.level);
  }

  private giveSeating(scene: () => Scene, { bot, strength }: OpenOptions): void {
    if (!bot) return;
    this.play.seating = checkedSeating(scene(), bot, strength);
    this.play.isSeatingGiven = true;
  }

  private enter(source: GameSource): void {
    const { play } = this;
    if (hasLevelMenu(source)) play.show(levelMenu(play, source, () => play.home()));
    else startLevel(play, source, levelDue(play, source));
  }

  /** The line that a menu takes. A list of levels or of saves takes any file's name too. */
  fieldOf({ kind, field, items }: Menu): Field | undefined {
    const { play, words } = this;
    const submit = (text: string): void => {
      const named = items.find(({ save }) => save?.name === text.normalize());
      if (named) named.run();
      else if (/^\d+$/.test(text)) play.notify(words.noSuchChoice(text), "bad");
      else play.attempt(() => this.open(typedPath(text)));
    };
    const prompt = kind === "saves" ? words.saveOrFile : kind === "levels" && words.levelOrFile;
    return prompt ? { prompt, complete: completeFile, submit } : field;
  }

  private mainMenu(offer?: Item): Menu {
    const { play, words } = this;
    const back = (): void => play.home();
    const games = this.library.all.map(
      (source, index): Item => ({
        key: GAME_KEYS[index] ?? String(index + 1),
        label: play.localize(source, source.title),
        detail: play.localize(source, source.data.description),
        apart: index === 0,
        preview: () => previewOf(source, levelDue(play, source)),
        run: () => this.enter(source),
      }),
    );
    const { help, loadGame, scoreboard, mainMenu, commands } = play.words;
    const helpPage: Menu = { kind: "help", title: help, text: words.helpText(this.folder.path), items: [], back };
    const entries: Item[] = [
      ...(offer ? [offer] : []),
      ...continueItems(play, unfinished(play)),
      ...games,
      { key: "f", label: words.openFile, detail: words.openDetail, apart: true, run: () => this.askForFile() },
      { key: "o", label: loadGame, run: () => play.show(savesMenu(play, back)) },
      { key: "b", label: scoreboard, run: () => play.show(scoresMenu(play, back)) },
      { key: "?", label: help, run: () => play.show(helpPage) },
      { key: "x", label: capitalized(commands.quit), run: () => play.run("quit") },
    ];
    const items = entries.map((item) => {
      const run = (): void => {
        this.chosen = item.key;
        item.run();
      };
      return { ...item, run };
    });
    return { kind: "main", title: mainMenu, items, selected: items.find(({ key }) => key === this.chosen) };
  }

  private askForFile(): void {
    const { play, words } = this;
    const back = (): void => play.home();
    const submit = (name: string): void => {
      if (name === "") back();
      else if (this.byLines && sameKey(name, "x")) play.run("quit");
      else this.open(typedPath(name));
    };
    const field = { prompt: words.fileName, complete: completeFile, submit };
    play.show({ kind: "question", title: words.openFile, field, items: [], back });
  }

  private askForAction(): void {
    const { play } = this;
    const { session } = play;
    if (!session) return;
    const submit = (line: string): void => {
      play.resume();
      if (line) play.input.act(line);
    };
    const field = { prompt: ">", complete: (text: string) => completeLine(session, text), submit };
    play.show({ kind: "question", title: "", field, items: [], back: () => play.resume() });
  }
}
