import { printable } from "../../base/wording.ts";
import type { Line } from "../../view/text/lines.ts";
import { THEME } from "../../view/text/theme.ts";
import { BoardFrame } from "./board-frame.ts";
import { BoardScreen } from "./board-screen.ts";
import { now } from "./clock.ts";
import { sameKey } from "./controls.ts";
import { askOnScreen, tellOnScreen } from "./dialogs.ts";
import { MenuScreen } from "./menu-screen.ts";
import { PromptScreen } from "./prompt-screen.ts";
import { replayOnScreen } from "./replay-screen.ts";
import { type Draw, Screen } from "./screen.ts";
import type { Session } from "./session.ts";
import { Tty } from "./tty.ts";
import { type Menu, type Question, Quit, type Request, type Tone, type Ui } from "./ui.ts";
import type { Words } from "./words/english.ts";

const CONCLUSION_SECONDS = 2.5;

/** Menus and games on the whole of a terminal's screen. */
export class ScreenUi implements Ui {
  readonly isPlain = false;
  private readonly screen: Screen;
  private readonly warnings: string[] = [];
  /** Kept over a visit to the menus, with its history. */
  private prompt: PromptScreen | undefined;

  constructor(words: Words) {
    this.screen = new Screen(new Tty(), words);
  }

  notify(text: string, tone: Tone = "strong"): void {
    this.screen.notice = { text, tone };
    this.screen.tty.wake();
  }

  warn(text: string): void {
    this.warnings.push(text);
  }

  async busy(text: string): Promise<void> {
    this.screen.show((canvas) => canvas.centered(canvas.height >> 1, [[text, THEME.strong]]));
    await this.screen.tty.flush();
  }

  async choose<T>(menu: Menu<T>): Promise<T | undefined> {
    await this.showWarnings();
    if (menu.kind !== "dialog") this.screen.backdrop = undefined;
    return new MenuScreen(this.screen, menu).run();
  }

  async ask(question: Question): Promise<string | undefined> {
    await this.showWarnings();
    return askOnScreen(this.screen, question);
  }

  async tell(title: string, lines: readonly Line[]): Promise<void> {
    await this.showWarnings();
    return tellOnScreen(this.screen, title, lines);
  }

  async play(session: Session): Promise<Request> {
    await this.showWarnings();
    if (session.controls.keyed.length > 0 || session.game.scene.isRealTime)
      return new BoardScreen(this.screen, session).run();
    if (this.prompt?.session !== session) this.prompt = new PromptScreen(this.screen, session);
    return this.prompt.run();
  }

  /** Other keys do nothing, since the player may still be steering. */
  async conclude(session: Session, text: string, tone: Tone): Promise<void> {
    const { screen } = this;
    const frame = new BoardFrame(screen, session);
    const keys = [["Enter", screen.words.goOn] as const];
    const banner = session.game.scene.isRealTime ? { text, tone } : undefined;
    const draw: Draw = (canvas) => frame.draw(canvas, { keys, banner, isStill: true });
    screen.backdrop = draw;
    for (const end = now() + CONCLUSION_SECONDS; now() < end; ) {
      screen.notice = banner ? undefined : { text, tone };
      const name = (await screen.next(draw, end - now()))?.name ?? "";
      if (name === "Enter" || name === "Escape") break;
      if (sameKey(name, "x") && !session.controls.actionOf(name)) throw new Quit();
    }
    screen.notice = undefined;
  }

  replay(session: Session): Promise<void> {
    return replayOnScreen(this.screen, session);
  }

  async close(): Promise<void> {
    await this.screen.tty.close();
    for (const line of this.warnings.flatMap((text) => text.split("\n"))) process.stderr.write(`${printable(line)}\n`);
  }

  private async showWarnings(): Promise<void> {
    const { screen } = this;
    const { notice } = screen;
    const lines = this.warnings.splice(0).flatMap((text): Line[] => [[[text, THEME.bad]], []]);
    if (lines.length > 0) await tellOnScreen(screen, "Gridot", lines);
    screen.notice = notice;
  }
}
