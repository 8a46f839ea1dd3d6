import { printable, quote } from "../../base/wording.ts";
import type { Game } from "../../game/game.ts";
import { sameKey } from "../../play/input/controls.ts";
import type { Menu } from "../../play/menu.ts";
import type { Session } from "../../play/session/session.ts";
import { Controlled } from "../../rules/common/controlled.ts";
import { Mover } from "../../rules/common/mover.ts";
import { usage } from "../../scene/input/actions.ts";
import { targetRows } from "../../view/target.ts";
import { plainText } from "../../view/text/lines.ts";
import { panelText } from "../../view/text/panel.ts";
import { seenRows } from "../../view/text/rows.ts";
import { barFigures, barsOf, nodeTitle, stateItems } from "../../view/text/status.ts";
import type { TerminalApp } from "./app.ts";
import { pageLines } from "./help.ts";
import { turnItems } from "./screen/layout.ts";
import { Interruption } from "./tty/tty.ts";
import { enterLine, lineHints } from "./typed.ts";

const QUIT_WORDS = ["x", "quit", "exit"];
/** These are read, and wait for no answer. */
const PAGES: readonly Menu["kind"][] = ["message", "help", "scores"];

/** The ticks that a line takes in a real-time game: one step of the player, or else a quarter of a second. */
function ticksOfLine({ tree, scene }: Game): number {
  return tree.query(Controlled, Mover)[0]?.get(Mover).period ?? Math.ceil(0.25 / scene.delta);
}

/** Plain mode: menus and games as lines of text, for a pipe or a screen reader. It writes no escape code. */
export class LineMode {
  /** What was printed last, so that it is not read out again after a mistake. */
  private shown: Menu | Session | undefined;
  private introduced: Session | undefined;
  /** How much of the game's log has been printed. */
  private logged = 0;
  /** The session's count of changes when the game was last printed. */
  private reported = 0;
  private lastLine = "";

  constructor(
    private readonly app: TerminalApp,
    private readonly input: AsyncIterator<string>,
    private readonly write: (text: string) => void,
    /** Written before each line is read. */
    private readonly prompt = "",
  ) {}

  async run(): Promise<void> {
    const { app } = this;
    const { play } = app;
    while (!app.hasQuit) {
      this.printNotice();
      if (play.menu) await this.choose(play.menu);
      else if (play.session) await this.playLine(play.session);
    }
  }

  async replay(session: Session): Promise<void> {
    const { game } = session;
    const { words } = this.app;
    const end = game.history.position;
    while (game.undo());
    this.print(`${words.replay}: ${session.title}`);
    this.report(session);
    while (game.history.position < end && game.redo()) {
      const isDue = !game.scene.isRealTime || game.tick % ticksOfLine(game) === 0 || game.history.position === end;
      if (isDue) this.report(session);
    }
    this.print(words.replayEnd);
  }

  async close(): Promise<void> {
    await this.input.return?.();
  }

  private async choose(menu: Menu): Promise<void> {
    const { app } = this;
    const { play, words } = app;
    const { kind, items } = menu;
    const speaker = kind === "dialog" ? play.session : undefined;
    if (speaker && speaker !== this.introduced) this.introduce(speaker);
    else if (speaker && speaker.changes !== this.reported) this.report(speaker);
    if (menu !== this.shown) this.printMenu(menu);
    if (PAGES.includes(kind)) return items[0] ? items[0].run() : play.back();
    const field = app.fieldOf(menu);
    this.print(field?.suggestion ? `${field.prompt} [${field.suggestion}]` : (field?.prompt ?? words.yourChoice));
    const line = (await this.read()).trim();
    const all = items.flatMap((item) => [item, ...(item.more ?? [])]);
    const item = all.find(({ key }) => sameKey(key, line)) ?? items.find(({ label }) => sameKey(label, line));
    if (item) item.run();
    else if (speaker && line === "" && items.length === 1) items[0].run();
    else if (speaker) enterLine(app, speaker, line, (line) => this.turn(speaker, line));
    else if (field && kind === "question") field.submit(line);
    else if ([...QUIT_WORDS, play.words.commands.quit].includes(line.toLowerCase())) play.run("quit");
    else if (line === "0") play.back();
    else if (line !== "" && field) field.submit(line);
    else if (line !== "") this.print(words.noSuchChoice(quote(line)));
  }

  private printMenu(menu: Menu): void {
    const { words } = this.app.play;
    const { kind, title, items } = menu;
    const entries = items.map(({ key, label, solved, more = [] }) => {
      const notes = [
        ...(solved ? [words.solved] : []),
        ...more.map(({ key, label }) => `${key.toUpperCase()}: ${label}`),
      ];
      return `  ${key.toUpperCase()}. ${label}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
    });
    if (kind === "levels" || kind === "saves") entries.push(`  0. ${words.back}`);
    const text = pageLines(this.app, menu).flatMap((line) => plainText(line).split("\n"));
    this.print(...(title ? ["", title] : []), ...text, ...(kind === "message" ? [] : entries));
    this.shown = menu;
  }

  private async playLine(session: Session): Promise<void> {
    const { app } = this;
    if (session !== this.introduced) this.introduce(session);
    else if (session !== this.shown) this.report(session);
    if (session.isOver) {
      this.print(session.verdict);
      app.play.run("menu");
      return;
    }
    if (session.opponent.isToMove) return this.computerActs(session);
    const command = enterLine(app, session, await this.read(), (line) => this.turn(session, line));
    if (command === "hint") {
      await session.hintSearch;
      if (session.hint) this.print(`${session.note}`);
    } else if (command) this.shown = undefined;
  }

  private async computerActs(session: Session): Promise<void> {
    const { opponent, game, words } = session;
    const name = session.nameOf(game.player);
    await opponent.think();
    const line = this.app.play.attempt(() => opponent.act());
    if (line !== undefined) this.print(words.computerPlays(name, line));
    // The board is read out once for its whole turn.
    if (opponent.isToMove) this.printLog(session);
    else this.report(session);
  }

  private turn(session: Session, line: string): void {
    const { isRealTime } = session.game.scene;
    const play = (game: Game): boolean => {
      const due = isRealTime ? game.tick + ticksOfLine(game) : 0;
      const [{ tick }, { position }] = [game, game.history];
      game.runLine(line, {});
      // A restart shortens the log, and keeps what the restarting tick printed.
      if (game.tick <= tick && game.history.position > position)
        this.logged = game.log.length - game.tree.log.linesOf(game.tick).length;
      while (game.tick < due && !game.tree.dialog && game.wait());
      return true;
    };
    const hasPlayed = (line !== "" || isRealTime) && this.app.play.attempt(() => session.change(play));
    // After a restart that deals anew, the next session shows its own board.
    if (hasPlayed && this.app.play.session === session) this.report(session);
    else if (hasPlayed) this.printLog(session);
    this.printNotice();
  }

  private introduce(session: Session): void {
    const { controls, game, words, localize, seed } = session;
    const { notes, description } = game.scene.data;
    this.introduced = session;
    this.logged = 0;
    this.print(
      "",
      session.title,
      ...localize(notes ?? description ?? "")
        .split("\n")
        .filter(Boolean),
    );
    if (seed !== undefined) this.print(`${words.seed} ${seed}`);
    if (controls.typed.length > 0) this.print(`${words.commandList}: ${controls.typed.map(usage).join(", ")}`);
    const hints = lineHints(session).map((hint) => hint.join(" ").trim());
    this.print(`${words.keys}: ${hints.join(", ")}`);
    if (game.scene.isRealTime) this.print(this.app.words.byLines);
    this.report(session);
  }

  private report(session: Session): void {
    const { game, localize, note, words } = session;
    this.shown = session;
    this.reported = session.changes;
    this.printLog(session);
    const target = targetRows(game.scene);
    const status = [...turnItems(session), ...stateItems(game, localize, false)].map(plainText);
    if (game.board.height > 0) {
      this.print("", `${words.board}:`, ...seenRows(game), ...(target ? [`${words.target}:`, ...target] : []));
      // Without a board, the log tells all that the bars would.
      for (const { name, bars } of barsOf(game, localize))
        status.push(`${nodeTitle(name, localize)} ${bars.map((bar) => `${bar.label} ${barFigures(bar)}`).join(" ")}`);
    }
    if (status.length > 0) this.print(status.join(", "));
    this.print(...panelText(game, localize));
    if (note) this.print(note);
  }

  private printLog({ game, localize }: Session): void {
    for (const line of game.log.slice(this.logged)) this.print(localize(line));
    this.logged = game.log.length;
  }

  private printNotice(): void {
    const { play } = this.app;
    const { text, tone } = play.notice ?? {};
    // The main menu repeats the congratulation for a screen, where the game has just been wiped off.
    if (text && (text !== this.lastLine || tone !== "good")) this.print(...text.split("\n"));
    play.notify();
  }

  private print(...lines: string[]): void {
    this.lastLine = lines.at(-1) ?? this.lastLine;
    if (lines.length > 0) this.write(`${lines.map(printable).join("\n")}\n`);
  }

  private async read(): Promise<string> {
    if (this.prompt) this.write(this.prompt);
    const { done, value } = await this.input.next();
    if (done) throw new Interruption(0);
    return value;
  }
}
