import { isDirection } from "../../base/direction.ts";
import { capitalized } from "../../base/wording.ts";
import type { Hint } from "../../solver/hint.ts";
import { BoardView, type Overlay } from "./board-view.ts";
import { cssColour } from "./canvas.ts";
import { CommandPanel } from "./command-panel.ts";
import { button, el } from "./dom.ts";
import { hintWords } from "./hints.ts";
import { type Command, freeKey, keyName } from "./keys.ts";
import type { Session } from "./session.ts";
import { StatusView } from "./status-view.ts";
import { actionButtons, listenForSwipes } from "./touch.ts";

interface ScreenOptions {
  /** Above the level's title: the game's, and which level this is. */
  readonly heading: string;
  readonly commands: readonly Command[];
  readonly overlay?: Overlay;
  run(command: Command): void;
}

const MOST_LINES = 8;

/** All that is on the page while a level is played. */
export class PlayScreen {
  readonly element: HTMLElement;
  private readonly board: BoardView | undefined;
  private readonly status: StatusView;
  private readonly panel: CommandPanel;
  private readonly note = el("p", { className: "note", role: "status" });
  private readonly buttons = new Map<Command, HTMLButtonElement>();
  private isStale = true;

  constructor(
    private readonly session: Session,
    { heading, commands, overlay, run }: ScreenOptions,
  ) {
    const { game, show } = session;
    const act = (line: string): boolean => session.act(line);
    this.status = new StatusView(game);
    this.panel = new CommandPanel(game, act);
    if (game.board.height > 0) {
      this.board = new BoardView(show, overlay);
      listenForSwipes(this.board.element, (way) => game.actions.some(({ name }) => name === way) && act(way));
    }
    for (const command of [...commands, "menu"] as const) {
      const key = freeKey(game.actions, command);
      const label = [el("span", {}, capitalized(command)), key && el("kbd", { ariaHidden: "true" }, keyName(key))];
      this.buttons.set(
        command,
        button(label, () => run(command)),
      );
    }
    const { values, figures, log } = this.status;
    const titles = el("div", "titles", el("small", {}, heading), el("h1", {}, game.title));
    const tools = el("div", "tools", ...commands.map((command) => this.buttons.get(command)));
    this.element = el(
      "div",
      !this.board ? "play boardless" : game.scene.isRealTime ? "play" : "play turns",
      el("header", {}, titles, values, this.buttons.get("menu")),
      el("main", {}, figures, this.board?.element ?? log, this.note, this.panel.element),
      el("footer", {}, ...actionButtons(game.actions, act), tools),
    );
    // A clicked button would keep the focus, and with it the space bar.
    this.element.onclick = ({ detail, target }) =>
      detail > 0 && (target as Element).closest<HTMLElement>("header button, footer button")?.blur();
    this.element.style.setProperty("--back", cssColour(show.stage.artist.background));
    this.changed();
  }

  changed(): void {
    this.isStale = true;
    this.say("");
  }

  /** A line under the board, until the next change. Without one, what the game printed or its notes stand there. */
  say(words: string, hint?: Hint): void {
    const { scene, tree, tick, log } = this.session.game;
    const printed = scene.isRealTime ? log.slice(-1) : tree.log.linesOf(tick).slice(-MOST_LINES);
    const usual = this.board ? printed.join(" · ") || scene.data.notes : (scene.data.notes ?? scene.data.description);
    const text = words || (usual ?? "");
    if (this.note.textContent !== text) this.note.textContent = text;
    this.note.classList.toggle("said", words !== "");
    if (this.board) this.board.arrow = hint?.kind === "move" && isDirection(hint.action) ? hint.action : undefined;
    this.board?.invalidate();
  }

  showHint(hint: Hint): void {
    this.say(hintWords(hint), hint);
  }

  draw(isMuted: boolean): void {
    const { game, show, isPaused } = this.session;
    if (show.isBehind) this.board?.invalidate();
    this.board?.draw(isPaused && game.status === "playing" ? "Paused" : undefined);
    this.relabel("pause", isPaused ? "Resume" : "Pause");
    this.relabel("mute", isMuted ? "Unmute" : "Mute");
    if (!this.isStale) return;
    this.isStale = false;
    this.status.update();
    this.panel.update();
    const { position, length } = game.history;
    const idle = { undo: position === 0, redo: position === length, restart: game.tick === 0 };
    for (const [command, isIdle] of Object.entries(idle))
      this.buttons.get(command as Command)?.toggleAttribute("disabled", isIdle);
  }

  close(): void {
    this.board?.close();
  }

  private relabel(command: Command, text: string): void {
    const label = this.buttons.get(command)?.firstChild;
    if (label && label.textContent !== text) label.textContent = text;
  }
}
