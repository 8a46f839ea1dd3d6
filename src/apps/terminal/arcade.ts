import { readGame } from "../../game/levels.ts";
import type { LoadOptions } from "../../game/load-options.ts";
import { isSave } from "../../game/save.ts";
import { nodeHost } from "../../platform/node/host.ts";
import { type StoredSave, unfinishedSlot } from "../../platform/node/storage/saves.ts";
import type { Cartridge } from "./cartridge.ts";
import { completeFile, typedPath } from "./file-names.ts";
import { gameId, ownerOf } from "./game-ids.ts";
import type { House } from "./house.ts";
import { loadGame, openSave, openStored, saveTitle } from "./saving.ts";
import { showScoreboard } from "./scoreboard.ts";
import type { Session } from "./session.ts";
import { type Offer, randomLevel, Sitting, tellMessages } from "./sitting.ts";
import { type Item, Quit } from "./ui.ts";

/** What a menu's entry does. Without a session to play, the menu comes back. */
type Choice = () => Promise<Session | undefined>;

/** The main menu, and the ways from it into a game. */
export class Arcade {
  private sitting: Sitting | undefined;
  private offer: Offer | undefined;
  private selected: string | undefined;

  constructor(private readonly house: House) {}

  /** Runs until the player leaves, which throws Quit. A mistake in the game that was named ends the program. */
  async run(game: string | undefined, options: LoadOptions): Promise<never> {
    let session = game === undefined ? undefined : await this.open(game, options);
    for (;;) {
      if (session) await this.play(session);
      session = await this.mainMenu();
    }
  }

  /** Saves the game that is being played, if it is unfinished. */
  keep(): void {
    this.house.storing(() => this.sitting?.keep());
  }

  private async play(session: Session): Promise<void> {
    this.sitting = new Sitting(this.house, session);
    this.offer = await this.house.telling(() => this.sitting?.run());
    this.keep();
    this.selected = undefined;
  }

  private async mainMenu(): Promise<Session | undefined> {
    const { house, offer } = this;
    const { ui, words } = house;
    const showing =
      (show: () => Promise<void>): Choice =>
      () =>
        show().then(() => undefined);
    const games = house.shelf.all.map((cartridge, index): Item<Choice> => {
      return {
        key: String(index + 1),
        label: cartridge.title,
        detail: cartridge.description,
        apart: index === 0,
        preview: () => cartridge.preview(Math.min(cartridge.levels.count, this.firstUnsolved(cartridge))),
        value: () => this.enter(cartridge),
      };
    });
    const help = (): Promise<void> =>
      ui.tell(
        words.help,
        words.helpText(house.folder).map((line) => [line]),
      );
    const items: Item<Choice>[] = [
      ...(offer ? [{ key: "n", label: offer.label, value: offer.start, preview: offer.preview }] : []),
      ...this.continuing(house.saves.lastUnfinished()),
      ...games,
      { key: "f", label: words.openFile, detail: words.openDetail, apart: true, value: () => this.askForFile() },
      { key: "o", label: words.loadGame, value: () => loadGame(house) },
      { key: "b", label: words.scoreboard, value: showing(() => showScoreboard(house)) },
      { key: "?", label: words.help, value: showing(help) },
      { key: "x", label: words.quit, value: () => Promise.reject(new Quit()) },
    ];
    const choice = await ui.choose({ title: words.mainMenu, kind: "main", items, selected: this.selected });
    this.selected = items.find(({ value }) => value === choice)?.key ?? this.selected;
    return choice && house.telling(choice);
  }

  private continuing(save: StoredSave | undefined): Item<Choice>[] {
    const { house } = this;
    if (!save) return [];
    const label = house.words.continueGame(saveTitle(house, save));
    return [{ key: "c", label, detail: house.words.hasUnfinished, value: async () => openStored(house, save) }];
  }

  private async askForFile(): Promise<Session | undefined> {
    const { ui, words } = this.house;
    for (;;) {
      const name = await ui.ask({ title: words.openFile, prompt: words.fileName, complete: completeFile });
      if (name === undefined) return undefined;
      if (ui.isPlain && name.toLowerCase() === "x") throw new Quit();
      const opened = await this.house.telling(async () => ({ session: await this.open(typedPath(name)) }));
      if (opened) return opened.session;
    }
  }

  private async open(name: string, options: LoadOptions = {}): Promise<Session | undefined> {
    const text = readGame(nodeHost, name);
    if (isSave(text)) return openSave(this.house, name, text, options);
    const cartridge = this.house.shelf.open(gameId(name), options, text);
    return options.level === undefined ? this.enter(cartridge) : this.startLevel(cartridge, options.level);
  }

  private async enter(cartridge: Cartridge): Promise<Session | undefined> {
    if (!cartridge.hasMenu) return this.startLevel(cartridge, 1);
    for (;;) {
      const choice = await this.levelMenu(cartridge);
      if (!choice) return undefined;
      const session = await this.house.telling(choice);
      if (session) return session;
    }
  }

  /** A game that keeps score is played from its first level. */
  private firstUnsolved(cartridge: Cartridge): number {
    const solved = this.house.progress.solved(cartridge.id);
    if (cartridge.keepsScore || solved.size === 0) return 1;
    return cartridge.levels.all.findIndex((_, index) => !solved.has(cartridge.describe(index + 1).key)) + 1 || 1;
  }

  private levelMenu(cartridge: Cartridge): Promise<Choice | undefined> {
    const { house } = this;
    const { words } = house;
    const solved = house.progress.solved(cartridge.id);
    const continuing = this.continuing(house.saves.lastUnfinished(({ data }) => ownerOf(data) === cartridge.id));
    const levels = cartridge.levels.all.map((_, index): Item<Choice> => {
      const number = index + 1;
      const { title, notes, key } = cartridge.describe(number);
      return {
        key: String(number),
        label: title || words.level(number),
        detail: notes || cartridge.description,
        solved: solved.has(key),
        apart: index === 0,
        preview: () => cartridge.preview(number),
        value: () => this.startLevel(cartridge, number),
      };
    });
    const value: Choice = () => randomLevel(house, cartridge);
    const random = { key: "r", label: words.randomLevel, detail: words.randomDetail, apart: true, value };
    return house.ui.choose({
      title: `${cartridge.title} · ${words.solvedCount(levels.filter((level) => level.solved).length, levels.length)}`,
      items: [...continuing, ...levels, ...(cartridge.canGenerate ? [random] : [])],
      selected: continuing[0]?.key ?? String(this.firstUnsolved(cartridge)),
      typed: {
        prompt: words.levelOrFile,
        complete: completeFile,
        value: (text) => () =>
          /^\d+$/.test(text) ? this.startLevel(cartridge, Number(text)) : this.open(typedPath(text)),
      },
    });
  }

  private async startLevel(cartridge: Cartridge, level: number): Promise<Session | undefined> {
    const { house } = this;
    const { ui, words } = house;
    const session = house.session(cartridge.start(level));
    const unfinished = house.saves.find(unfinishedSlot({ game: cartridge.id, level }));
    // A question that comes only sometimes would eat a line of piped input.
    if (unfinished && ui.isPlain) ui.notify(words.unfinishedKept);
    else if (unfinished) {
      const again: Item<Choice> = { key: "n", label: words.startAgain, value: async () => session };
      const items = [...this.continuing(unfinished), again];
      const choice = await ui.choose({ title: words.hasUnfinished, kind: "dialog", items });
      if (choice !== again.value) return choice && house.telling(choice);
    }
    await tellMessages(house, cartridge, level);
    return session;
  }
}
