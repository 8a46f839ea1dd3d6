import { GridotError } from "../../base/errors.ts";
import { capitalized } from "../../base/wording.ts";
import { Game } from "../../game/game.ts";
import { levelKey } from "../../platform/node/storage/progress.ts";
import { unfinishedSlot } from "../../platform/node/storage/saves.ts";
import type { Cartridge } from "./cartridge.ts";
import { COMMAND_KEYS, type Command, MENU_COMMANDS } from "./controls.ts";
import { isRandom, ownerOf } from "./game-ids.ts";
import { gameHelp } from "./help.ts";
import type { House } from "./house.ts";
import { loadGame, saveGame, writeSave } from "./saving.ts";
import { storeScore } from "./scoreboard.ts";
import type { Session } from "./session.ts";
import { completeLine } from "./typed.ts";
import { type Item, Quit, type Request } from "./ui.ts";

/** What the main menu offers first. */
export interface Offer {
  readonly label: string;
  start(): Promise<Session | undefined>;
  preview?(): Game;
}

/** Shows what a game says before level `number`, or after its last. */
export async function tellMessages({ ui }: House, cartridge: Cartridge | undefined, number: number): Promise<void> {
  for (const message of cartridge?.messages(number) ?? []) await ui.tell(cartridge?.title ?? "", [[message]]);
}

export async function randomLevel(house: House, cartridge: Cartridge): Promise<Session> {
  await house.ui.busy(house.words.generating);
  return house.session(cartridge.random());
}

/** Play from the moment that a level is chosen until the player is back in the main menu. */
export class Sitting {
  /** False once the game is over, given up or kept. */
  private isUnkept = true;
  /** A save of a game that had ended has had its score counted. */
  private wasOver: boolean;

  constructor(
    private readonly house: House,
    private session: Session,
  ) {
    this.wasOver = session.isOver;
  }

  async run(): Promise<Offer | undefined> {
    const { house } = this;
    const { ui, words } = house;
    for (;;) {
      const { session } = this;
      const { command, name } = await this.request();
      if (command === "ended") {
        const offer = await this.end();
        if (this.session === session) return offer;
      } else if (command === "giveUp") return this.giveUp();
      else if (command === "save") await saveGame(house, session, name);
      else if (command === "load") await this.load();
      else if (command === "help") await ui.tell(session.title, gameHelp(session, ui.isPlain));
      else if (command === "type") await this.type();
      else if (command === "hint") void session.hint();
      else if (!session.travel(command) && (await this.mayLeave())) {
        if (command === "quit") throw new Quit();
        if (this.hasProgress) ui.notify(words.keptForNextTime);
        return undefined;
      }
    }
  }

  /** Saves the game for next time, if it is unfinished. It is called on every way out, a crash too. */
  keep(): void {
    const { game } = this.session;
    if (this.isUnkept && this.hasProgress && !this.session.isOver)
      writeSave(this.house, unfinishedSlot(game.scene.origin), game);
    this.isUnkept = false;
  }

  private get hasProgress(): boolean {
    const { history, start } = this.session.game;
    return history.length > 0 || history.resumption !== null || Object.keys(start.carried).length > 0;
  }

  private take(session: Session): void {
    this.session = session;
    this.isUnkept = true;
    this.wasOver = session.isOver;
  }

  private async request(): Promise<Request> {
    const { ui, words } = this.house;
    const { session } = this;
    for (;;) {
      const request = await ui.play(session);
      if (request.command !== "menu" || ui.isPlain) return request;
      const item = (command: Command): Item<Command | "resume"> => {
        const label = capitalized(words.commands[command]);
        return { key: COMMAND_KEYS[command][0], label, value: command };
      };
      const items: Item<Command | "resume">[] = [
        { key: "c", label: words.resume, value: "resume" },
        ...session.controls.commands.filter((command) => MENU_COMMANDS.includes(command)).map(item),
        { key: "q", label: words.toMainMenu, value: "menu" },
        item("quit"),
      ];
      const command = await ui.choose({ title: words.paused, kind: "dialog", items });
      if (command !== undefined && command !== "resume") return { command };
    }
  }

  /** Keeps the game. If that fails, the player may stay, free some room and try again. */
  private async mayLeave(): Promise<boolean> {
    const { ui, words } = this.house;
    try {
      this.keep();
      return true;
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      ui.notify(words.notSaved(error.message), "bad");
      const items = [
        { key: "1", label: words.resume, value: false },
        { key: "2", label: words.leaveAnyway, value: true },
      ];
      this.isUnkept = false;
      const leaves = ui.isPlain || (await ui.choose({ title: this.session.title, kind: "dialog", items })) === true;
      this.isUnkept = !leaves;
      return leaves;
    }
  }

  private async load(): Promise<void> {
    const loaded = await loadGame(this.house);
    if (loaded && (await this.mayLeave())) this.take(loaded);
  }

  private async type(): Promise<void> {
    const { session } = this;
    const line = await this.house.ui.ask({ prompt: ">", complete: (text) => completeLine(session, text) });
    if (line) session.attempt((game) => game.runLine(line, {}));
  }

  private forget(): void {
    this.isUnkept = false;
    this.house.saves.remove(unfinishedSlot(this.session.game.scene.origin));
  }

  private async giveUp(): Promise<Offer> {
    this.forget();
    await storeScore(this.house, this.session)?.();
    this.house.notify(this.house.words.gaveUp);
    return this.again();
  }

  private again(): Offer {
    const { house } = this;
    const { game, title, score } = this.session;
    // A score that has been counted is not carried into another try.
    const start = score === undefined ? game.start : { seed: game.start.seed };
    return { label: house.words.tryAgain(title), start: async () => house.session(new Game(game.scene, start)) };
  }

  /** A game with a score or carried state goes straight on: its next level becomes the session. */
  private async end(): Promise<Offer | undefined> {
    const { house, session } = this;
    const { ui, words } = house;
    const { origin, data } = session.game.scene;
    const isWon = session.game.status === "won";
    const cartridge = house.cartridgeOf(origin);
    const isListed = !isRandom(origin);
    this.forget();
    if (isWon && isListed && cartridge) house.storing(() => house.progress.note(ownerOf(origin), levelKey(data)));
    const next = isWon && isListed ? await house.telling(() => session.game.nextLevel()) : undefined;
    const goesOn = next !== undefined && (data.score !== undefined || (data.carry ?? []).length > 0);
    // From here on, leaving keeps the next level with all that it carries.
    if (goesOn) this.take(house.session(next));
    const askName = goesOn || this.wasOver ? undefined : storeScore(house, session);
    await ui.conclude(session, isWon ? words.won : words.gameOver, isWon ? "good" : "bad");
    if (goesOn || (isWon && isListed && origin.level === cartridge?.levels.count))
      await tellMessages(house, cartridge, origin.level + 1);
    if (goesOn) return undefined;
    await askName?.();
    if (!isWon) return this.again();
    const isLast = isListed && origin.level > 1 && origin.level === cartridge?.levels.count;
    if (!ui.isPlain || isLast) ui.notify(isLast ? `${words.won} ${words.wonAll}` : words.won, "good");
    if (!isListed && cartridge) return { label: words.anotherRandom, start: () => randomLevel(house, cartridge) };
    return next && this.offerNext(next, cartridge);
  }

  private offerNext(next: Game, cartridge: Cartridge | undefined): Offer {
    const { house } = this;
    const { origin, data } = next.scene;
    const start = async (): Promise<Session> => {
      await tellMessages(house, cartridge, origin.level);
      return house.session(next);
    };
    return { label: house.words.nextLevel(house.titleOf(origin, data)), start, preview: () => next };
  }
}
