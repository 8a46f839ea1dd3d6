import type { Point } from "../../../base/direction.ts";
import type { Command } from "../../../play/input/controls.ts";
import { actionHint, actionHints, commandHints, type KeyHint, pointerHints } from "../../../play/input/key-hints.ts";
import type { Play } from "../../../play/play.ts";
import type { Session } from "../../../play/session/session.ts";
import { cellAt, type View } from "../../../view/text/board.ts";
import type { TextCanvas } from "../../../view/text/canvas.ts";
import { widthOf } from "../../../view/text/lines.ts";
import type { Report } from "../tty/ansi.ts";
import type { Input } from "../tty/keys.ts";
import { BoardFrame } from "./board-frame.ts";
import type { ShownHint } from "./layout.ts";
import type { Page } from "./screen.ts";

const REAL_TIME_HINTS: readonly Command[] = ["pause", "newBoard", "type", "menu", "quit"];

/** Keeps a hint's room while its key does nothing, so that the board does not move. */
const blank = ([keys, meaning]: ShownHint): KeyHint => [" ".repeat(widthOf(keys + meaning)), ""];

/** A game that is played with keys or the mouse. */
export class BoardScreen implements Page {
  readonly reports: readonly Report[];
  private readonly frame: BoardFrame;
  /** Where the keys left the cursor. The view does not follow the mouse, as the board would slide from under it. */
  private focus: Point | undefined;
  private view: View | undefined;

  constructor(
    private readonly play: Play,
    private readonly session: Session,
  ) {
    const { controls } = session;
    this.frame = new BoardFrame(play, session);
    const mouse: Report[] = controls.hasCursor || controls.walksOnClick ? ["motion"] : [];
    this.reports = ["releases", ...mouse];
  }

  draw(canvas: TextCanvas): void {
    const { session, play } = this;
    const { banner } = session;
    const isOver = session.isOver && !session.isAnimating;
    const goOn: KeyHint = ["Enter", play.words.goOn.toLowerCase()];
    const hints = this.hints();
    const keys = play.menu ? hints.map(blank) : isOver ? hints.map(blank).with(0, goOn) : hints;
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
      this.focus = session.pointer.cell;
    } else if (input.type === "up") play.input.keyUp(input);
    else if (input.type === "mouse") {
      const cell = view && cellAt(view, input);
      if (cell && input.button) play.input.click(cell, input.button);
      else play.input.point(cell);
    }
  }

  private hints(): ShownHint[] {
    const { session } = this;
    const { game, controls, availability } = session;
    const commands = controls.commands.filter((command) => !game.scene.isRealTime || REAL_TIME_HINTS.includes(command));
    const changing = controls.keyed
      .filter(({ unavailable }) => unavailable)
      .map((action): ShownHint => {
        const hint = actionHint(session, action);
        return availability.isHidden(action) ? blank(hint) : [...hint, !availability.has(action)];
      });
    const lasting = actionHints(session, ({ unavailable }) => !unavailable);
    return [...lasting, ...changing, ...pointerHints(session), ...commandHints(session, commands)];
  }
}
