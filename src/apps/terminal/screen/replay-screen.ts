import type { KeyHint } from "../../../play/input/key-hints.ts";
import { LONGEST_CATCH_UP, type Session } from "../../../play/session/session.ts";
import type { TextCanvas } from "../../../view/text/canvas.ts";
import type { Line } from "../../../view/text/lines.ts";
import { THEME } from "../../../view/text/theme.ts";
import type { TerminalApp } from "../app.ts";
import type { Input } from "../tty/keys.ts";
import { BoardFrame } from "./board-frame.ts";
import type { Page } from "./screen.ts";

/** In milliseconds: the least that a turn is shown for. */
const TURN_TIME = 250;
const [SLOWEST, FASTEST] = [1 / 8, 32];
const SPEED_KEYS: Record<string, number> = { "+": 2, "=": 2, arrowup: 2, "-": 0.5, arrowdown: 0.5 };

/** Shows a game again from its start, until the player leaves. */
export class ReplayScreen implements Page {
  isLeft = false;
  private readonly frame: BoardFrame;
  /** When the next turn is to be played, on the show's clock. */
  private due = 0;
  private readonly end: number;
  private speed = 1;
  private isPaused = false;

  constructor(
    private readonly app: TerminalApp,
    private readonly session: Session,
  ) {
    this.frame = new BoardFrame(app.play, session);
    this.end = session.game.history.position;
    while (session.game.undo());
    session.show.cut();
  }

  get isStill(): boolean {
    return this.isPaused || (this.isAtEnd && !this.session.show.isMoving);
  }

  private get isAtEnd(): boolean {
    return this.session.game.history.position === this.end;
  }

  pass(milliseconds: number): void {
    if (this.isStill) return;
    const { game, show } = this.session;
    const passed = Math.min(milliseconds, LONGEST_CATCH_UP) * this.speed;
    const until = show.time + passed;
    while (!game.scene.isRealTime && !this.isAtEnd && this.due <= until) {
      show.pass(Math.max(0, this.due - show.time));
      this.due = show.time + (show.isBusy ? TURN_TIME / 5 : TURN_TIME);
      if (show.isBusy) continue;
      show.hurry();
      this.forward();
    }
    show.pass(until - show.time, () => this.forward());
  }

  draw(canvas: TextCanvas): void {
    const { end, speed } = this;
    const { words, play } = this.app;
    const { position } = this.session.game.history;
    const keys: KeyHint[] = [
      [play.words.spaceKey, play.words.commands.pause],
      ["←→", words.step],
      ["+-", words.speed],
      ["R", words.rewind],
      ["X", play.words.commands.quit],
    ];
    const status: Line[] = [[[`${words.replay} `, THEME.quiet], `${position}/${end} ×${speed}`]];
    if (this.isStill) status.push([[position === end ? words.replayEnd : play.words.paused, THEME.title]]);
    this.frame.draw(canvas, { keys, status });
  }

  take(input: Input): void {
    const { game } = this.session;
    const key = input.type === "down" ? input.key.toLowerCase() : "";
    this.isLeft = key === "x" || key === "escape";
    this.isPaused = key === " " ? !this.isPaused : this.isPaused || key === "arrowleft" || key === "arrowright";
    if (key === "r" || key === "home") while (game.undo());
    if (key === "arrowleft") game.undo();
    if (key === "arrowright") this.forward();
    if (["r", "home", "arrowleft", "arrowright"].includes(key)) this.session.show.cut();
    this.speed = Math.max(SLOWEST, Math.min(this.speed * (SPEED_KEYS[key] ?? 1), FASTEST));
  }

  private forward(): boolean {
    const { session } = this;
    if (session.game.history.position >= this.end) return false;
    return this.app.play.attempt(() => session.change((game) => game.redo())) ?? false;
  }
}
