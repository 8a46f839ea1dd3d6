import type { Point } from "../../../base/direction.ts";
import type { Command } from "../../../play/input/controls.ts";
import { actionHints, commandHints, type KeyHint, pointerHints } from "../../../play/input/key-hints.ts";
import type { Play } from "../../../play/play.ts";
import type { Session } from "../../../play/session/session.ts";
import { cellAt, type View } from "../../../view/text/board.ts";
import type { TextCanvas } from "../../../view/text/canvas.ts";
import { widthOf } from "../../../view/text/lines.ts";
import type { Report } from "../tty/ansi.ts";
import type { Input } from "../tty/keys.ts";
import { BoardFrame } from "./board-frame.ts";
import type { Page } from "./screen.ts";

const REAL_TIME_HINTS: readonly Command[] = ["pause", "newBoard", "type", "menu", "quit"];

/** Keeps a hint's room while its key does nothing, so that the board does not move. */
const blank = (hint: KeyHint): KeyHint => [" ".repeat(widthOf(hint.join(""))), ""];

/** A game that is played with keys or the mouse. */
export class BoardScreen implements Page {
  readonly reports: readonly Report[];
  private readonly frame: BoardFrame;
  private readonly keys: KeyHint[];
  /** Where the keys left the cursor. The view does not follow the mouse, as the board would slide from under it. */
  private focus: Point | undefined;
  private view: View | undefined;

  constructor(
    private readonly play: Play,
    private readonly session: Session,
  ) {
    const { game, controls } = session;
    const commands = controls.commands.filter((command) => !game.scene.isRealTime || REAL_TIME_HINTS.includes(command));
    this.frame = new BoardFrame(play, session);
    this.keys = [...actionHints(session), ...pointerHints(session), ...commandHints(session, commands)];
    const mouse: Report[] = controls.hasPointer ? ["motion"] : controls.walksOnClick ? ["clicks"] : [];
    this.reports = ["releases", ...mouse];
  }

  draw(canvas: TextCanvas): void {
    const { session, play } = this;
    const { banner } = session;
    const isOver = session.isOver && !session.isAnimating;
    const goOn: KeyHint = ["Enter", play.words.goOn.toLowerCase()];
    const keys = play.menu ? this.keys.map(blank) : isOver ? this.keys.map(blank).with(0, goOn) : this.keys;
    const moment = {
      keys,
      focus: this.focus,
      banner: play.menu ? undefined : banner,
      isHidden: play.hidesBoard,
    };
    this.view = this.frame.draw(canvas, moment);
  }

  take(input: Input): void {
    const { play, session, view } = this;
    if (input.type === "down") {
      play.input.keyDown(input);
      this.focus = session.cursor;
    } else if (input.type === "up") play.input.keyUp(input);
    else if (input.type === "mouse") {
      const cell = view && cellAt(view, input);
      if (cell && input.button) play.input.click(cell, input.button);
      else play.input.point(cell);
    }
  }
}
