import { usage } from "../../scene/input/actions.ts";
import { drawBoard, viewOf } from "../../view/text/board.ts";
import type { Rect, TextCanvas } from "../../view/text/canvas.ts";
import { fitted, type Line } from "../../view/text/lines.ts";
import { pictureOf } from "../../view/text/picture.ts";
import { barLines, barsOf, stateItems } from "../../view/text/status.ts";
import { THEME } from "../../view/text/theme.ts";
import { sameKey } from "./controls.ts";
import type { KeyHint } from "./key-hints.ts";
import { drawFoot, drawFrame, drawHead, LEAST_WIDTH_FOR_PANEL, styled } from "./layout.ts";
import { LineEditor } from "./line-editor.ts";
import type { Screen } from "./screen.ts";
import type { Session } from "./session.ts";
import { commandWord, completeLine, interpret } from "./typed.ts";
import type { Request } from "./ui.ts";

/** A command that was carried out, and where it stands in the log. */
interface Echo {
  readonly text: string;
  readonly tick: number;
  readonly logLength: number;
}

const PAGE = 10;

/** A game of typed commands: its log, the bars of its nodes, and a prompt. */
export class PromptScreen {
  private readonly editor: LineEditor;
  private echoes: Echo[] = [];
  /** Rows of the log, from its end. */
  private scrolled = 0;

  constructor(
    private readonly screen: Screen,
    readonly session: Session,
  ) {
    this.editor = new LineEditor((text) => completeLine(session, text));
  }

  async run(): Promise<Request> {
    const { screen, session, editor } = this;
    screen.backdrop = (canvas) => this.draw(canvas);
    while (!session.isOver) {
      const key = await screen.next(screen.backdrop);
      if (!key) continue;
      if (key.name === "Escape") return { command: "menu" };
      if (key.name === "F1") return { command: "help" };
      if (key.name === "Ctrl+d" && editor.text === "") return { command: "quit" };
      this.scrolled = { PageUp: this.scrolled + PAGE, PageDown: Math.max(0, this.scrolled - PAGE) }[key.name] ?? 0;
      const line = editor.press(key);
      const request = line?.trim() ? this.enter(line) : undefined;
      if (request) return request;
    }
    return { command: "ended" };
  }

  private enter(text: string): Request | undefined {
    const { session } = this;
    const typed = interpret(session, text);
    if ("line" in typed) {
      const { tick, log } = session.game;
      const echo = { text, tick, logLength: log.length };
      if (session.attempt((game) => game.runLine(typed.line, {})) && session.game.tick > tick)
        this.echoes = [...this.echoes.filter((earlier) => earlier.tick < tick), echo];
    } else if ("command" in typed) {
      if (typed.command === "hint") void session.hint();
      else if (!session.travel(typed.command)) return typed;
    }
    return undefined;
  }

  private draw(canvas: TextCanvas): void {
    const { screen, session } = this;
    const { game, say, words, deadEnd } = session;
    const keys: KeyHint[] = [
      ["Tab", words.complete],
      ["↑↓", words.history],
      ["PgUp", words.scroll],
      ["Esc", words.commands.menu],
    ];
    const named = (["help", "quit"] as const).map((command): KeyHint => [commandWord(session, command), ""]);
    let room = drawFoot(canvas, drawFrame(canvas, session.title, stateItems(game, say), [...keys, ...named]), [], 1);
    const y = room.y + room.height;
    this.editor.draw(canvas, canvas.write(room.x, y, "> ", THEME.key), y, room.x + room.width);
    const message = deadEnd ? styled(deadEnd, room.width, "bad") : [this.advice()];
    const rule: Line = [["─".repeat(Math.max(0, room.width)), THEME.rule]];
    room = drawFoot(canvas, room, [rule, ...(screen.notice ? screen.noticeLines(room.width) : message)]);
    room = drawHead(canvas, room, [rule]);
    room = this.drawBars(canvas, room);
    if (game.board.height > 0) {
      const height = Math.min(game.board.height, (2 * room.height) / 3) | 0;
      const picture = pictureOf(game.scene, game.tree);
      drawBoard(canvas, picture, viewOf(picture, { ...room, height }));
      room = { ...room, y: room.y + height, height: room.height - height };
    }
    const rows = this.transcript(room.width, room.height + this.scrolled);
    this.scrolled = Math.max(0, Math.min(this.scrolled, rows.length - room.height));
    canvas.lines(room, rows);
  }

  /** How the command being typed is written, or else the commands that there are. */
  private advice(): Line {
    const { game, say } = this.session;
    const [word] = this.editor.text.trim().split(/\s/);
    const action = game.actions.find(({ name }) => sameKey(name, word));
    if (action)
      return [
        [usage(action), THEME.key],
        [`  ${say(action.title ?? "")}`, THEME.quiet],
      ];
    return [[game.actions.map(({ name }) => name).join("  "), THEME.quiet]];
  }

  /** Beside the log, or above it on a narrow screen. Returns the room that is left. */
  private drawBars(canvas: TextCanvas, room: Rect): Rect {
    const nodes = barsOf(this.session.game, this.session.say);
    if (nodes.length === 0) return room;
    const isBeside = room.width >= LEAST_WIDTH_FOR_PANEL;
    const width = isBeside ? Math.min(40, Math.floor(room.width * 0.4)) : room.width;
    const height = isBeside ? room.height : room.height >> 1;
    // Of more nodes than fit, those that the last command named come first.
    const last = this.echoes.at(-1)?.text ?? "";
    const most = Math.floor(height / (nodes[0].bars.length + 1));
    const shown = nodes.toSorted((a, b) => +last.includes(b.name) - +last.includes(a.name)).slice(0, most);
    const lines = nodes
      .filter((node) => shown.includes(node))
      .flatMap(({ name, bars }): Line[] => [[[fitted(name, width), THEME.strong]], ...barLines(bars, width)]);
    if (!isBeside) return drawHead(canvas, room, lines);
    canvas.lines({ ...room, x: room.x + room.width - width, width }, lines);
    return { ...room, width: room.width - width - 2 };
  }

  /** The last `count` rows of the introduction, the commands and the log. */
  private transcript(columns: number, count: number): Line[] {
    const { game, say, words, introduction } = this.session;
    const { examples = [] } = game.scene.data;
    const echoes = this.echoes.filter(({ tick }) => tick < game.tick);
    const rows: Line[] = [];
    for (let end = game.log.length; rows.length < count && (end > 0 || echoes.length > 0); ) {
      const echo = (echoes.at(-1)?.logLength ?? -1) >= end ? echoes.pop() : undefined;
      rows.unshift(
        ...(echo ? styled(`> ${echo.text}`, columns, "quiet") : styled(say(game.log[--end]), columns, "text")),
      );
    }
    const tips = examples.length > 0 ? `\n\n${words.examples}\n  ${examples.join("\n  ")}` : "";
    return [...styled(`${introduction}${tips}\n`, columns, "quiet"), ...rows].slice(-count);
  }
}
