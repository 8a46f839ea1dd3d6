import { printable, quote } from "../../base/wording.ts";
import type { Game } from "../../game/game.ts";
import { Controlled } from "../../rules/common/controlled.ts";
import { Mover } from "../../rules/common/mover.ts";
import { usage } from "../../scene/input/actions.ts";
import { targetRows } from "../../view/target.ts";
import { type Line, plainText } from "../../view/text/lines.ts";
import { barFigures, barsOf, nodeTitle, stateItems } from "../../view/text/status.ts";
import { sameKey } from "./controls.ts";
import { actionHints, commandHints } from "./key-hints.ts";
import type { Session } from "./session.ts";
import { interpret, lineCommands } from "./typed.ts";
import { type Menu, type Question, Quit, type Request, type Ui } from "./ui.ts";
import type { Words } from "./words/english.ts";

const QUIT_WORDS = ["x", "quit", "exit"];

/** The ticks that a line takes in a real-time game: one step of the player, or else a quarter of a second. */
function ticksOfLine({ tree, scene }: Game): number {
  return tree.query(Controlled, Mover)[0]?.get(Mover).period ?? Math.ceil(0.25 / scene.delta);
}

/** Menus and games by lines of text, for a pipe or a screen reader. It writes no escape code. */
export class PlainUi implements Ui {
  readonly isPlain = true;
  private session: Session | undefined;
  /** How much of the game's log has been printed. */
  private logged = 0;
  /** A menu that asks again after a mistake is not read out again. */
  private lastMenu = "";

  constructor(
    private readonly words: Words,
    private readonly input: AsyncIterator<string>,
    private readonly write: (text: string) => void,
    /** Written before each line is read. */
    private readonly prompt = "",
  ) {}

  notify(text: string): void {
    this.print(...text.split("\n"));
  }

  warn(text: string): void {
    this.notify(text);
  }

  async busy(text: string): Promise<void> {
    this.notify(text);
  }

  async choose<T>({ title, items, typed, kind }: Menu<T>): Promise<T | undefined> {
    const { words } = this;
    const entries = items.map(({ key, label, solved }) => {
      return `  ${key.toUpperCase()}. ${label}${solved ? ` (${words.solved})` : ""}`;
    });
    const page = ["", title, ...entries, ...(kind ? [] : [`  0. ${words.back}`])];
    if (page.join() !== this.lastMenu) this.print(...page);
    this.lastMenu = page.join();
    for (;;) {
      this.print(typed?.prompt ?? words.yourChoice);
      const line = (await this.read()).trim();
      const item = items.find(({ key }) => sameKey(key, line)) ?? items.find(({ label }) => sameKey(label, line));
      if (item) return item.value;
      if ([...QUIT_WORDS, words.commands.quit].includes(line.toLowerCase())) throw new Quit();
      if (line === "0") return undefined;
      if (line !== "" && typed) return typed.value(line);
      if (line !== "") this.print(words.noSuchChoice(quote(line)));
    }
  }

  async ask({ title, prompt, suggestion }: Question): Promise<string | undefined> {
    this.print(...(title ? [title] : []), suggestion ? `${prompt} [${suggestion}]` : prompt);
    return (await this.read()).trim() || suggestion;
  }

  async tell(title: string, lines: readonly Line[]): Promise<void> {
    this.lastMenu = "";
    this.notify(["", title, ...lines.map(plainText)].join("\n"));
  }

  async play(session: Session): Promise<Request> {
    this.lastMenu = "";
    if (session !== this.session) this.introduce(session);
    this.report(session);
    while (!session.isOver) {
      const typed = interpret(session, await this.read());
      if ("actions" in typed) for (const action of typed.actions) this.turn(session, action);
      else if ("line" in typed) this.turn(session, typed.line);
      else if (typed.command === "hint") await session.hint();
      else if (session.travel(typed.command)) this.report(session);
      else return typed;
    }
    return { command: "ended" };
  }

  async conclude(_session: Session, text: string): Promise<void> {
    this.notify(text);
  }

  async replay(session: Session): Promise<void> {
    const { game } = session;
    const end = game.history.position;
    while (game.undo());
    this.print(`${this.words.replay}: ${session.title}`);
    this.report(session);
    while (game.history.position < end && game.redo()) {
      const isDue = !game.scene.isRealTime || game.tick % ticksOfLine(game) === 0 || game.history.position === end;
      if (isDue) this.report(session);
    }
    this.print(this.words.replayEnd);
  }

  async close(): Promise<void> {
    await this.input.return?.();
  }

  private turn(session: Session, line: string): void {
    const { game } = session;
    const { isRealTime } = game.scene;
    if (session.isOver || (line === "" && !isRealTime)) return;
    const play = (): void => {
      const due = isRealTime ? game.tick + ticksOfLine(game) : 0;
      game.runLine(line, {});
      game.wait(due - game.tick);
    };
    if (session.attempt(play)) this.report(session);
  }

  private introduce(session: Session): void {
    const { words } = this;
    const { controls, game, introduction } = session;
    this.session = session;
    this.logged = 0;
    const hints = [...actionHints(session, true), ...commandHints(session, lineCommands(session), true)];
    this.notify(`\n${session.title}${introduction && `\n${introduction}`}`);
    if (controls.typed.length > 0) this.print(`${words.commandList}: ${controls.typed.map(usage).join(", ")}`);
    this.print(`${words.keys}: ${hints.map((hint) => hint.join(" ").trim()).join(", ")}`);
    if (game.scene.isRealTime) this.print(words.byLines);
  }

  private report(session: Session): void {
    const { words } = this;
    const { game, say, deadEnd } = session;
    for (const line of game.log.slice(this.logged)) this.print(say(line));
    this.logged = game.log.length;
    const target = targetRows(game.scene);
    const status = stateItems(game, say, false).map(plainText);
    if (game.board.height > 0) {
      this.print("", `${words.board}:`, ...game.board.rows(), ...(target ? [`${words.target}:`, ...target] : []));
      // Without a board, the log tells all that the bars would.
      for (const { name, bars } of barsOf(game, say))
        status.push(`${nodeTitle(name, say)} ${bars.map((bar) => `${bar.label} ${barFigures(bar)}`).join(" ")}`);
    }
    if (status.length > 0) this.print(status.join(", "));
    if (deadEnd) this.print(deadEnd);
  }

  private print(...lines: string[]): void {
    this.write(`${lines.map(printable).join("\n")}\n`);
  }

  private async read(): Promise<string> {
    if (this.prompt) this.write(this.prompt);
    const { done, value } = await this.input.next();
    if (done) throw new Quit();
    return value;
  }
}
