import { capitalized } from "../../../base/wording.ts";
import type { Command } from "../../../play/controls.ts";
import type { Play, PlayEvent } from "../../../play/play.ts";
import type { Session } from "../../../play/session/session.ts";
import { cssColour } from "../canvas.ts";
import { button, type Child, el } from "../dom.ts";
import { actionControls, keyCap } from "../input/buttons.ts";
import { listenToBoard } from "../input/gestures.ts";
import { shareRun } from "../menus/share.ts";
import type { PlayerOptions } from "../player.ts";
import { BoardView } from "./board-view.ts";
import { CommandPanel } from "./command-panel.ts";
import { figures } from "./figures.ts";
import { log } from "./log.ts";
import { type Part, part } from "./part.ts";
import { sidePanel } from "./side-panel.ts";
import { values } from "./values.ts";

/** The commands that get a button. The rest are in the menu. */
const TOOLS: readonly Command[] = ["pause", "undo", "redo", "restart", "hint", "mute"];
const MOST_LINES = 8;

/** All that is on the page while a level is played. */
export class PlayScreen {
  readonly element: HTMLElement;
  private readonly board: BoardView | undefined;
  private readonly parts: Part[] = [];
  private isStale = true;

  constructor(
    private readonly play: Play,
    readonly session: Session,
    { overlay, linkTo }: PlayerOptions,
  ) {
    const { game, controls } = session;
    if (game.board.height > 0) {
      this.board = new BoardView(session, overlay);
      listenToBoard(this.board, session);
    }
    const [heading, ...rest] = session.title.split(" · ");
    const titles = el(
      "div",
      "titles",
      rest.length > 0 && el("small", {}, heading),
      el("h1", {}, rest.join(" · ") || heading),
    );
    const tools = TOOLS.filter((command) => controls.commands.includes(command));
    const cards = this.add(figures(session));
    const main = el(
      "main",
      {},
      !this.board && cards,
      this.board?.element ?? this.add(log(game)),
      el("aside", {}, this.board && cards, this.add(sidePanel(session))),
      this.add(new CommandPanel(play, session)),
    );
    if (this.board) main.style.background = cssColour(this.board.stage.artist.background);
    this.element = el(
      "div",
      this.board ? "play" : "play boardless",
      el("header", {}, titles, this.seedButton(linkTo), this.add(values(session))),
      this.tool("menu"),
      main,
      this.add(this.note()),
      el(
        "footer",
        {},
        ...actionControls(play, session),
        el("div", "tools", ...tools.map((command) => this.tool(command))),
      ),
    );
  }

  follow(event: PlayEvent): void {
    this.isStale = true;
    this.board?.follow(event);
  }

  draw(): void {
    if (this.isStale) for (const each of this.parts) each.update();
    this.isStale = false;
    this.board?.draw();
  }

  close(): void {
    this.board?.close();
  }

  private add(added: Part): HTMLElement {
    this.parts.push(added);
    return added.element;
  }

  private tool(command: Command): HTMLElement {
    const { play, session } = this;
    const label = [capitalized(play.words.commands[command]), keyCap(session, session.controls.keyOf(command))];
    const element = button(label, () => play.run(command), command);
    // A disabled button would drop the focus.
    const update = (): void => {
      element.ariaDisabled = String(!session.can(command));
      if (command === "mute") element.ariaPressed = String(!play.isMuted);
      if (command === "pause") element.ariaPressed = String(session.isPaused);
    };
    return this.add({ element, update });
  }

  private seedButton(linkTo: PlayerOptions["linkTo"]): Child {
    const { play, session } = this;
    const { seed, level = 1 } = session;
    const label = `${play.words.seed} ${seed}`;
    if (seed === undefined) return undefined;
    return linkTo
      ? button(label, () => shareRun(play, label, linkTo(seed, level)), "seed")
      : el("small", "seed", label);
  }

  /** The line under the board: a notice or a hint, else what the game has just printed, else its notes. */
  private note(): Part {
    const { play, session, board } = this;
    const { game } = session;
    const { notes, description } = game.scene.data;
    const read = (): (string | undefined)[] => {
      const notice = play.menu ? undefined : play.notice;
      const printed = game.scene.isRealTime ? game.log.slice(-1) : game.tree.log.linesOf(game.tick).slice(-MOST_LINES);
      const usual =
        (board && printed.map(session.say).join(" · ")) || session.say(notes ?? (board ? "" : (description ?? "")));
      return [notice?.text ?? session.note ?? usual, notice?.tone ?? (session.note && "strong")];
    };
    const className = game.scene.isRealTime ? "note" : "note roomy";
    return part(el("p", { className, role: "status" }), read, ([text, tone]) => [el("span", tone ?? "", text)]);
  }
}
