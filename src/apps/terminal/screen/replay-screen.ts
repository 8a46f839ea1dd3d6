import type { KeyHint } from "../../../play/input/key-hints.ts";
import { Clock, LONGEST_CATCH_UP } from "../../../play/session/clock.ts";
import type { Session } from "../../../play/session/session.ts";
import type { TextCanvas } from "../../../view/text/canvas.ts";
import type { Line } from "../../../view/text/lines.ts";
import { THEME } from "../../../view/text/theme.ts";
import type { Arcade } from "../arcade.ts";
import type { Input } from "../tty/keys.ts";
import { BoardFrame } from "./board-frame.ts";
import type { Page } from "./screen.ts";

const SECONDS_PER_TURN = 1 / 4;
const [SLOWEST, FASTEST] = [1 / 8, 32];
const SPEED_KEYS: Record<string, number> = { "+": 2, "=": 2, arrowup: 2, "-": 0.5, arrowdown: 0.5 };

/** Shows a game again from its start, until the player leaves. */
export class ReplayScreen implements Page {
  isLeft = false;
  private readonly frame: BoardFrame;
  private readonly clock = new Clock();
  private readonly end: number;
  private speed = 1;
  private isPaused = false;

  constructor(
    private readonly arcade: Arcade,
    private readonly session: Session,
  ) {
    this.frame = new BoardFrame(arcade.play, session);
    this.end = session.game.history.position;
    while (session.game.undo());
  }

  get isStill(): boolean {
    return this.isPaused || this.session.game.history.position === this.end;
  }

  pass(milliseconds: number): void {
    const { isRealTime, delta } = this.session.game.scene;
    const period = (1000 * (isRealTime ? delta : SECONDS_PER_TURN)) / this.speed;
    if (!this.isStill) this.clock.pass(Math.min(milliseconds, LONGEST_CATCH_UP), period, () => this.forward());
  }

  draw(canvas: TextCanvas): void {
    const { end, speed } = this;
    const { words, play } = this.arcade;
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
    this.speed = Math.max(SLOWEST, Math.min(this.speed * (SPEED_KEYS[key] ?? 1), FASTEST));
  }

  private forward(): boolean {
    const { session } = this;
    if (session.game.history.position >= this.end) return false;
    return this.arcade.play.attempt(() => session.change((game) => game.redo())) ?? false;
  }
}
