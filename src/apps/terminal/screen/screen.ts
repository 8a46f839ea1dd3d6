import type { Menu } from "../../../play/menu.ts";
import type { Session } from "../../../play/session/session.ts";
import type { TextCanvas } from "../../../view/text/canvas.ts";
import type { TerminalApp } from "../app.ts";
import type { Report } from "../tty/ansi.ts";
import type { Input } from "../tty/keys.ts";
import type { Tty } from "../tty/tty.ts";
import { isPrompted } from "../typed.ts";
import { BoardScreen } from "./board-screen.ts";
import { MenuScreen } from "./menu-screen.ts";
import { PromptScreen } from "./prompt-screen.ts";
import { ReplayScreen } from "./replay-screen.ts";
import { TextScreen } from "./text-screen.ts";

/** What fills the screen for a time. */
export interface Page {
  /** What it wants of the terminal beyond plain keys. */
  readonly reports?: readonly Report[];
  /** Whether letters go into a line of text. */
  readonly takesText?: boolean;
  draw(canvas: TextCanvas): void;
  take(input: Input): void;
}

const FRAME_SECONDS = 1 / 30;
/** A game of turns is drawn between keys only for its animations. */
const IDLE_SECONDS = 1 / 8;
/** About the size of a letter, in CSS pixels. */
const LETTER = { width: 8, height: 16 };

/** Menus and games on the whole of a terminal's screen. */
export class Screen {
  private readonly pages = new WeakMap<Menu | Session, Page>();
  /** When time was last passed on. */
  private last: number;
  private drawn: Page | undefined;

  constructor(
    private readonly app: TerminalApp,
    private readonly tty: Tty,
  ) {
    this.last = tty.now();
    app.play.events.on("changed", () => tty.wake());
  }

  async run(): Promise<void> {
    const { app } = this;
    const { play } = app;
    while (!app.hasQuit) {
      const { session, menu } = play;
      const isStill = !session || (menu && !session.isMovingUnderMenu) || (session.isPaused && !session.isOver);
      const seconds = isStill ? undefined : session.isMoving ? FRAME_SECONDS : IDLE_SECONDS;
      const input = await this.frame(this.page, seconds, (milliseconds) => play.pass(milliseconds));
      if (input?.type === "blur") play.blur();
      else if (input && this.isMeant(input)) this.page.take(input);
    }
  }

  async replay(session: Session): Promise<void> {
    const page = new ReplayScreen(this.app, session);
    while (!page.isLeft) {
      const input = await this.frame(page, page.isStill ? undefined : FRAME_SECONDS, (time) => page.pass(time));
      if (input) page.take(input);
    }
  }

  close(): Promise<void> {
    return this.tty.close();
  }

  private isMeant(input: Input): boolean {
    const { play } = this.app;
    if (input.type === "down") return play.input.accepts(input, this.page.takesText);
    if (input.type !== "mouse" || !input.button) return true;
    return play.input.accepts({ x: input.x * LETTER.width, y: input.y * LETTER.height });
  }

  private get gamePage(): Page | undefined {
    const { app } = this;
    const { session } = app.play;
    const make = (session: Session): Page =>
      isPrompted(session) ? new PromptScreen(app, session) : new BoardScreen(app.play, session);
    return session && this.pageOf(session, make);
  }

  private get page(): Page {
    const { app } = this;
    const { menu } = app.play;
    const make = (menu: Menu): Page =>
      menu.kind === "help" || menu.kind === "scores"
        ? new TextScreen(app, menu)
        : new MenuScreen(app, menu, this.gamePage);
    return menu ? this.pageOf(menu, make) : (this.gamePage as Page);
  }

  private pageOf<Subject extends Menu | Session>(subject: Subject, make: (subject: Subject) => Page): Page {
    const page = this.pages.get(subject) ?? make(subject);
    this.pages.set(subject, page);
    return page;
  }

  /** Draws a page, waits for input or for `seconds`, and tells `pass` how many milliseconds have gone by. */
  private async frame(
    page: Page,
    seconds: number | undefined,
    pass: (time: number) => void,
  ): Promise<Input | undefined> {
    const { tty } = this;
    // A picture for each report of a moving mouse, or for each key of a burst, would leave a large board behind.
    if (!(tty.hasInput && page === this.drawn && page instanceof BoardScreen)) {
      const canvas = tty.canvas();
      page.draw(canvas);
      tty.reports = page.reports ?? [];
      tty.show(canvas);
      this.drawn = page;
    }
    const input = await tty.next(seconds);
    const [before, now] = [this.last, tty.now()];
    this.last = now;
    if (input?.type !== "blur") pass(now - before);
    return input;
  }
}
