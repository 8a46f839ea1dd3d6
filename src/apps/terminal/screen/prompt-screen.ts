import { sameKey } from "../../../play/input/controls.ts";
import type { KeyHint } from "../../../play/input/key-hints.ts";
import type { Session } from "../../../play/session/session.ts";
import { usage } from "../../../scene/input/actions.ts";
import { animatedName, drawAnimated } from "../../../view/text/animated.ts";
import { viewOf } from "../../../view/text/board.ts";
import type { Rect, TextCanvas } from "../../../view/text/canvas.ts";
import type { Line } from "../../../view/text/lines.ts";
import { pictureOf } from "../../../view/text/picture.ts";
import { barLines, barsOf, stateItems } from "../../../view/text/status.ts";
import { THEME } from "../../../view/text/theme.ts";
import type { TerminalApp } from "../app.ts";
import type { Input } from "../tty/keys.ts";
import { completeLine, enterLine } from "../typed.ts";
import { drawFoot, drawFrame, drawHead, LEAST_WIDTH_FOR_PANEL, noticeLines, styled, turnItems } from "./layout.ts";
import { LineEditor } from "./line-editor.ts";
import type { Page } from "./screen.ts";

/** A command that was carried out, and where it stands in the log. */
interface Echo {
  readonly text: string;
  readonly tick: number;
  readonly logLength: number;
}

const PAGE = 10;

/** A game of typed commands: its log, the bars of its nodes, and a prompt. */
export class PromptScreen implements Page {
  readonly takesText = true;
  private readonly editor: LineEditor;
  private echoes: Echo[] = [];
  /** Rows of the log, from its end. */
  private scrolled = 0;

  constructor(
    private readonly app: TerminalApp,
    private readonly session: Session,
  ) {
    this.editor = new LineEditor((text) => completeLine(session, text));
  }

  take(input: Input): void {
    const { app, session, editor } = this;
    const { play } = app;
    const key = input.type === "down" ? input.key : "";
    if (key === "Escape" || (key === "Enter" && session.isOver)) play.run("menu");
    else if (key === "F1") play.run("help");
    else if (key === "Ctrl+d" && editor.text === "") play.run("quit");
    else if (key || input.type === "paste") {
      play.notify();
      this.scrolled = { PageUp: this.scrolled + PAGE, PageDown: Math.max(0, this.scrolled - PAGE) }[key] ?? 0;
      const text = editor.take(input);
      if (text?.trim()) enterLine(app, session, text, (line) => this.turn(line, text));
    }
  }

  private turn(line: string, text: string): void {
    const { session } = this;
    const { tick, log } = session.game;
    const echo = { text, tick, logLength: log.length };
    session.hurry();
    this.app.play.attempt(() => session.change((game) => game.runLine(line, {}) ?? true));
    if (session.game.tick > tick) this.echoes = [...this.echoes.filter((earlier) => earlier.tick < tick), echo];
  }

  draw(canvas: TextCanvas): void {
    this.session.drawn(() => this.drawNow(canvas));
  }

  private drawNow(canvas: TextCanvas): void {
    const { session } = this;
    const { play, words } = this.app;
    const { game, localize } = session;
    const { commands } = play.words;
    const note = session.banner ?? session.note;
    const keys: KeyHint[] = [
      ["Tab", words.complete],
      ["↑↓", words.history],
      ["PgUp", words.scroll],
      ["Esc", commands.menu],
    ];
    const named = (["help", "quit"] as const).map((command): KeyHint => [commands[command], ""]);
    let room = drawFoot(
      canvas,
      drawFrame(canvas, session.title, [...turnItems(session), ...stateItems(game, localize)], [...keys, ...named]),
      [],
      1,
    );
    const y = room.y + room.height;
    this.editor.draw(canvas, canvas.write(room.x, y, "> ", THEME.key), y, room.x + room.width);
    const message = note ? styled(note, room.width, "strong") : [this.advice()];
    const rule: Line = [["─".repeat(Math.max(0, room.width)), THEME.rule]];
    room = drawFoot(canvas, room, [rule, ...(play.notice ? noticeLines(play, room.width) : message)]);
    room = drawHead(canvas, room, [rule]);
    room = this.drawBars(canvas, room);
    if (game.board.height > 0) {
      const height = Math.min(game.board.height, (2 * room.height) / 3) | 0;
      const picture = pictureOf(game.scene, game.tree);
      drawAnimated(canvas, picture, viewOf(picture, { ...room, height }), session.show);
      room = { ...room, y: room.y + height, height: room.height - height };
    }
    const rows = this.transcript(room.width, room.height + this.scrolled);
    this.scrolled = Math.max(0, Math.min(this.scrolled, rows.length - room.height));
    canvas.lines(room, rows);
  }

  /** How the command being typed is written, or else the commands that there are. */
  private advice(): Line {
    const { game, localize } = this.session;
    const [word] = this.editor.text.trim().split(/\s/);
    const action = game.actions.find(({ name }) => sameKey(name, word));
    if (action)
      return [
        [usage(action), THEME.key],
        [`  ${localize(action.title ?? "")}`, THEME.quiet],
      ];
    return [[game.actions.map(({ name }) => name).join("  "), THEME.quiet]];
  }

  /** Beside the log, or above it on a narrow screen. Returns the room that is left. */
  private drawBars(canvas: TextCanvas, room: Rect): Rect {
    const nodes = barsOf(this.session.game, this.session.localize);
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
      .flatMap(({ name, serial, bars }) => [
        animatedName(name, serial, this.session.show.animator),
        ...barLines(bars, width),
      ]);
    if (!isBeside) return drawHead(canvas, room, lines);
    canvas.lines({ ...room, x: room.x + room.width - width, width }, lines);
    return { ...room, width: room.width - width - 2 };
  }

  /** The last `count` rows of the introduction, the commands and the log. */
  private transcript(columns: number, count: number): Line[] {
    const { game, localize, words } = this.session;
    const { examples = [], notes, description } = game.scene.data;
    const echoes = this.echoes.filter(({ tick }) => tick < game.tick);
    const rows: Line[] = [];
    for (let end = game.log.length; rows.length < count && (end > 0 || echoes.length > 0); ) {
      const echo = (echoes.at(-1)?.logLength ?? -1) >= end ? echoes.pop() : undefined;
      rows.unshift(
        ...(echo ? styled(`> ${echo.text}`, columns, "quiet") : styled(localize(game.log[--end]), columns, "text")),
      );
    }
    const tips = examples.length > 0 ? `\n\n${words.examples}\n  ${examples.join("\n  ")}` : "";
    return [...styled(`${localize(notes ?? description ?? "")}${tips}\n`, columns, "quiet"), ...rows].slice(-count);
  }
}
