import { Holds, holdMessage } from "../../view/holds.ts";
import { keptPicture, type Picture, withFrame } from "../../view/text/picture.ts";
import { BoardFrame, type Moment } from "./board-frame.ts";
import { Clock, now } from "./clock.ts";
import type { Command } from "./controls.ts";
import { actionHints, commandHints, type KeyHint } from "./key-hints.ts";
import type { Screen } from "./screen.ts";
import type { Session } from "./session.ts";
import { RESUMED } from "./tty.ts";
import type { Request } from "./ui.ts";

export const FRAME_SECONDS = 1 / 30;
/** A game of turns is drawn between keys only for its animations. */
const IDLE_SECONDS = 1 / 8;
/** Keys pressed within one tick are played in the next ones, so that a quick double turn is not lost. */
const MOST_QUEUED = 3;
const REAL_TIME_HINTS: readonly Command[] = ["pause", "type", "menu", "quit"];

/** A game played with keys, in turns or in real time, until it ends or a command needs the menus. */
export class BoardScreen {
  private readonly frame: BoardFrame;
  private readonly holds: Holds<{ picture: Picture; id: number }>;
  private readonly keys: KeyHint[];
  private queued: string[] = [];
  private isPaused = false;

  constructor(
    private readonly screen: Screen,
    private readonly session: Session,
  ) {
    const { game, controls } = session;
    this.frame = new BoardFrame(screen, session);
    this.holds = new Holds(game, ({ source }) => ({ picture: keptPicture(game.scene, game.tree), id: source.id }));
    const commands = controls.commands.filter((command) => !game.scene.isRealTime || REAL_TIME_HINTS.includes(command));
    this.keys = [...actionHints(session), ...commandHints(session, commands)];
    screen.backdrop = (canvas) => this.frame.draw(canvas, { keys: this.keys, isStill: true });
  }

  async run(): Promise<Request> {
    const { screen, session, holds } = this;
    const { scene, tick } = session.game;
    const clock = new Clock(now());
    if (scene.isRealTime || tick === 0) holds.start();
    try {
      while (!session.isOver || holds.current) {
        const seconds = scene.isRealTime || holds.current ? FRAME_SECONDS : IDLE_SECONDS;
        const key = await screen.next(
          (canvas) => this.frame.draw(canvas, this.moment()),
          this.isPaused ? undefined : seconds,
        );
        if (key?.name === RESUMED) this.isPaused = scene.isRealTime;
        const isHeld = holds.current !== undefined;
        const rate = scene.isRealTime && !isHeld && !this.isPaused ? 1 / scene.delta : 0;
        const passed = clock.advance(now(), rate, () => this.tick());
        if (isHeld && !this.isPaused) holds.pass(passed);
        const command = key && this.press(key.name);
        if (command) return { command };
      }
      return { command: "ended" };
    } finally {
      holds.close();
      session.dropHint();
    }
  }

  /** Returns whether the clock runs on. */
  private tick(): boolean {
    this.isPaused = !this.session.attempt((game) => game.step(this.queued.shift()));
    return !this.isPaused && !this.session.isOver && !this.holds.current;
  }

  /** Returns a command that is not for this screen. */
  private press(key: string): Command | undefined {
    const { session, holds } = this;
    const { isRealTime } = session.game.scene;
    const action = session.controls.actionOf(key)?.name;
    const command = session.controls.commandOf(key);
    // In turns, nothing is gained by making the player wait.
    while (!isRealTime && holds.current) holds.pass(Infinity);
    if (action !== undefined) {
      if (!isRealTime) session.attempt((game) => game.step(action));
      else if (holds.current || this.isPaused) this.queued = [action];
      else if (this.queued.at(-1) !== action) this.queued = [...this.queued, action].slice(-MOST_QUEUED);
    } else if (command === "pause") this.isPaused = !this.isPaused;
    else if (command === "hint") void session.hint();
    else if (command === undefined || !session.travel(command)) return command;
    else if (isRealTime) {
      this.queued = [];
      holds.start();
    }
    return undefined;
  }

  private moment(): Moment {
    const { keys, session, isPaused } = this;
    const hold = this.holds.current;
    const { message, look } = hold?.data ?? {};
    const text = isPaused ? session.words.paused : hold && message && holdMessage(session.say(message), hold.args);
    const appearance = session.game.scene.looks.named(look ?? "");
    const picture = hold?.picture && withFrame(hold.picture.picture, hold.picture.id, appearance, hold.progress);
    return { keys, picture, banner: text ? { text, tone: "title" } : undefined, isStill: isPaused };
  }
}
