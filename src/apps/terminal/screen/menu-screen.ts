import type { Game } from "../../../game/game.ts";
import { keyLabel, sameKey } from "../../../play/input/controls.ts";
import type { KeyHint } from "../../../play/input/key-hints.ts";
import type { Field, Item, Menu } from "../../../play/menu.ts";
import { drawBoard, hasLargeArt, showsAll, viewOf } from "../../../view/text/board.ts";
import { type Rect, TextCanvas } from "../../../view/text/canvas.ts";
import { fitted, flow, type Line, widthOf } from "../../../view/text/lines.ts";
import { drawMiniature } from "../../../view/text/miniature.ts";
import { pictureOf } from "../../../view/text/picture.ts";
import { inColors, THEME } from "../../../view/text/theme.ts";
import type { TerminalApp } from "../app.ts";
import { pageLines } from "../help.ts";
import type { Input } from "../tty/keys.ts";
import { boxWidth, drawBox, drawFoot, drawFrame, drawHead, hintLine, noticeLines, styled } from "./layout.ts";
import { LineEditor } from "./line-editor.ts";
import type { Page } from "./screen.ts";

const LOGO = [
  ["▄▀▀▀ ", "█ ▀█ ", " ▀▀▀ "],
  ["█▀▀▄ ", "█▀▀▄ ", "▀  ▀ "],
  ["█ ", "█ ", "▀ "],
  ["█▀▀▄ ", "█  █ ", "▀▀▀  "],
  ["▄▀▀▄ ", "█  █ ", " ▀▀  "],
  ["▀▀█▀▀ ", "  █   ", "  ▀   "],
];
const LOGO_COLORS = ["#ffd700", "#ff5f5f", "#ffafff", "#5fd7ff", "#ffaf5f", "#87d75f"];
const LOGO_NEEDS = { width: 64, height: 22 };
const LEAST_LIST_WIDTH = 30;
const LEAST_PREVIEW_WIDTH = 18;
const DIALOG_WIDTH = 66;
const LISTS: readonly Menu["kind"][] = ["main", "levels", "saves"];
/** These boxes are about the board, and leave it in sight. */
const AT_FOOT: readonly Menu["kind"][] = ["dialog", "end"];
/** In fewer rows a game cannot be drawn, so a box covers it instead. */
const LEAST_BACKDROP_ROWS = 10;
const PAGE = 10;
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -PAGE, PageDown: PAGE };

function logoLines(tagline: string, title: string): Line[] {
  const row = (y: number): Line => [
    " ",
    ...LOGO.map((rows, index) => [rows[y], { color: LOGO_COLORS[index] }] as const),
  ];
  return [[...row(0), [`  ${tagline}`, THEME.quiet]], [...row(1), [`  ${title}`, THEME.strong]], row(2)];
}

/** One menu on the screen: a page with a list, or a box over the game. */
export class MenuScreen implements Page {
  readonly takesText: boolean;
  private index: number;
  /** The first row of a box's text that shows, and how many are below the last. */
  private scroll = { first: 0, shown: 0, below: 0 };
  private readonly field: Field | undefined;
  private readonly editor: LineEditor | undefined;
  private readonly previews = new Map<Item, Game | undefined>();
  private readonly keyWidth: number;
  private readonly listWidth: number;

  constructor(
    private readonly app: TerminalApp,
    private readonly menu: Menu,
    /** What a box stands over. */
    private readonly backdrop?: Page,
  ) {
    const { items, selected } = menu;
    this.index = selected ? items.indexOf(selected) : 0;
    this.field = app.fieldOf(menu);
    this.editor = this.field && new LineEditor(this.field.complete);
    if (this.editor && this.field?.text) this.editor.text = this.field.text;
    this.takesText = this.editor !== undefined;
    this.keyWidth = items.reduce((most, { key }) => Math.max(most, key.length), 0);
    this.listWidth = items.reduce((most, { label }) => Math.max(most, widthOf(label)), 0) + this.keyWidth + 7;
  }

  draw(canvas: TextCanvas): void {
    if (LISTS.includes(this.menu.kind)) this.drawPage(canvas);
    else this.drawDialog(canvas);
  }

  take(input: Input): void {
    const { editor, field, scroll } = this;
    const { play } = this.app;
    const { items } = this.menu;
    if (input.type !== "paste" && input.type !== "down") return;
    if (this.menu.takeKey) {
      if (input.type === "down") play.input.keyDown(input);
      return;
    }
    const key = input.type === "down" ? input.key : "";
    const isTyping = Boolean(editor?.text) || (editor && items.length === 0);
    const isEnter = key === "Enter" || key === " " || play.input.closesMessage(key);
    if (key === "Escape" && editor?.text && items.length > 0) editor.text = "";
    else if (key === "Escape" || key === "F10") play.back();
    else if (scroll.below > 0 && (isEnter || key === "PageDown")) scroll.first += scroll.shown;
    else if (scroll.first > 0 && key === "PageUp") scroll.first = Math.max(0, scroll.first - scroll.shown);
    else if (items.length > 0 && (key in STEPS || (!isTyping && (key === "Home" || key === "End")))) this.move(key);
    else if (!isTyping && isEnter) items[this.index]?.run();
    else if (!isTyping && key === "Delete") items[this.index]?.more?.[0].run();
    else if (this.menu.kind === "dialog" && input.type === "down" && play.input.keyDown(input)) return;
    else if (editor && field) this.type(editor.take(input)?.trim(), editor, field);
    else if (scroll.below === 0 || sameKey(key, "x")) this.choose(key);
  }

  private move(key: string): void {
    const { length } = this.menu.items;
    const step = STEPS[key] ?? (key === "Home" ? -length : length);
    const next = Math.abs(step) === 1 ? (this.index + step + length) % length : this.index + step;
    this.index = Math.max(0, Math.min(next, length - 1));
    if (this.editor) this.editor.text = "";
    this.app.play.notify();
  }

  /** `line` is what Enter has ended. Until then, the selection follows what is typed. */
  private type(line: string | undefined, editor: LineEditor, field: Field): void {
    const named = this.menu.items.findIndex(({ key }) => sameKey(key, editor.text.trim()));
    if (named >= 0) this.index = named;
    if (line === undefined) field.change?.(editor.text);
    else if (this.menu.kind === "question" || (line !== "" && !this.choose(line))) field.submit(line);
  }

  /** Returns whether the key meant anything. */
  private choose(key: string): boolean {
    const item = this.menu.items.find((item) => sameKey(item.key, key));
    const { play } = this.app;
    // Where X is one of the game's keys, a player who presses it in a dialog does not mean to quit.
    const quits = sameKey(key, "x") && !(this.menu.kind === "dialog" && play.session?.controls.actionOf(key));
    if (item) item.run();
    else if (quits) play.run("quit");
    return item !== undefined || quits;
  }

  private drawPage(canvas: TextCanvas): void {
    const { menu, editor } = this;
    const { play, words } = this.app;
    const item = menu.items[this.index];
    const keys: KeyHint[] = [
      ["↑↓", words.choose],
      ["Enter", words.select],
    ];
    if (editor) keys.push(["Tab", words.complete]);
    if (item?.more) keys.push(["Del", item.more[0].label.toLowerCase()]);
    keys.push(menu.back ? ["Esc", play.words.back.toLowerCase()] : ["X", play.words.commands.quit]);
    const hasLogo = menu.kind === "main" && canvas.height >= LOGO_NEEDS.height && canvas.width >= LOGO_NEEDS.width;
    let room = drawFrame(canvas, hasLogo ? "" : menu.title, [], keys);
    room = drawHead(canvas, room, [
      ...(hasLogo ? logoLines(words.tagline, menu.title) : []),
      [],
      ...pageLines(this.app, menu),
    ]);
    if (editor) room = this.drawField(canvas, room, editor);
    const detail = styled(item?.detail ?? "", room.width, "quiet").slice(0, 2);
    room = drawFoot(canvas, room, play.notice ? noticeLines(play, room.width) : detail, 2);
    const width = Math.min(Math.max(this.listWidth, LEAST_LIST_WIDTH), room.width);
    this.drawList(canvas, { ...room, width });
    const colors = menu.source?.data.screens?.colors;
    if (colors)
      canvas.restyle({ x: 0, y: 0, width: canvas.width, height: canvas.height }, inColors(colors, colors.background));
    this.drawPreview(canvas, { ...room, x: room.x + width + 2, width: room.width - width - 2 });
  }

  /** A text that does not fit is shown a page at a time, and the answers come with the last. */
  private drawDialog(canvas: TextCanvas): void {
    const { menu, editor, scroll } = this;
    const { play, words } = this.app;
    const { notice } = play;
    const paragraphs = menu.text ?? [];
    const wanted = [
      this.listWidth,
      widthOf(menu.title),
      ...paragraphs.map(widthOf),
      editor || notice ? DIALOG_WIDTH : 0,
    ];
    const width = boxWidth(canvas, Math.max(this.listWidth, Math.min(DIALOG_WIDTH, Math.max(...wanted))));
    const text = [...paragraphs.flatMap((text) => styled(text, width, "strong")), ...noticeLines(play, width)];
    const keys: KeyHint[] = [
      ["Enter", words.accept],
      ["Esc", (menu.backLabel ?? play.words.cancel).toLowerCase()],
    ];
    if (this.field?.complete) keys.push(["Tab", words.complete]);
    const foot = editor ? [[], ...flow(keys.map(hintLine), width)] : menu.takeKey ? [hintLine(keys[1])] : [];
    const answers = (editor ? 1 : menu.items.length) + foot.length;
    const rows = text.length + answers + (text.length > 0 ? 2 : 1);
    const height = rows + (editor ? 0 : 1);
    this.drawBackdrop(canvas, canvas.height - height - 2);
    const box = drawBox(canvas, menu.title, width, height, AT_FOOT.includes(menu.kind));
    let room = drawFoot(canvas, drawHead(canvas, box, [[]]), foot);
    scroll.shown = Math.max(1, room.height - Math.min(answers - foot.length, room.height >> 1) - 1);
    scroll.first = Math.min(scroll.first, Math.max(0, text.length - 1));
    scroll.below = editor ? 0 : Math.max(0, text.length - scroll.first - scroll.shown);
    room = drawHead(
      canvas,
      room,
      text.length > 0 ? [...text.slice(scroll.first, scroll.first + scroll.shown), []] : [],
    );
    if (editor) this.drawField(canvas, { ...room, height: 1 }, editor);
    else if (scroll.below > 0) canvas.lines(room, [hintLine(["Enter", `↓ ${words.more(scroll.below)}`])]);
    else this.drawList(canvas, room);
    const colors = (menu.source ?? play.session?.game.scene)?.data.screens?.colors;
    const frame = { x: box.x - 3, y: box.y - 1, width: box.width + 6, height: box.height + 2 };
    if (colors) canvas.restyle(frame, inColors(colors, colors.panel ?? colors.background));
  }

  /** Draws the game behind a box, or in the `freeRows` above one that must not cover the board. */
  private drawBackdrop(canvas: TextCanvas, freeRows: number): void {
    const { play } = this.app;
    const { notice } = play;
    const fitsAbove = this.menu.showsBoard && freeRows >= LEAST_BACKDROP_ROWS;
    const backdrop = new TextCanvas(canvas.width, fitsAbove ? freeRows : canvas.height);
    // The notice belongs in the box.
    play.notify();
    this.backdrop?.draw(backdrop);
    play.notice = notice;
    for (const [index, letter] of backdrop.letters.entries()) {
      canvas.letters[index] = letter;
      canvas.styles[index] = backdrop.styles[index];
    }
  }

  /** Takes the last row of `room`, and returns the rest. */
  private drawField(canvas: TextCanvas, room: Rect, editor: LineEditor): Rect {
    const [y, end] = [room.y + room.height - 1, room.x + room.width];
    editor.draw(canvas, canvas.write(room.x, y, `${this.field?.prompt} `, {}, end), y, end, this.field?.suggestion);
    return { ...room, height: Math.max(0, room.height - 1) };
  }

  private drawList(canvas: TextCanvas, { x, y, width, height }: Rect): void {
    const { items } = this.menu;
    const spaced = items.flatMap((item, index) => (item.apart && index > 0 ? [undefined, item] : [item]));
    const rows = spaced.length <= height ? spaced : items;
    const first = Math.max(0, Math.min(this.index - (height >> 1), rows.length - height));
    for (const [row, item] of rows.slice(first, first + height).entries()) {
      if (!item) continue;
      const isSelected = item === items[this.index];
      const isMore = (row === 0 && first > 0) || (row === height - 1 && first + height < rows.length);
      const line: Line = [
        [isSelected ? "▸ " : isMore ? (row === 0 ? "↑ " : "↓ ") : "  ", THEME.title],
        [`${keyLabel(item.key, this.app.play.words).padStart(this.keyWidth)} `, THEME.key],
        [` ${fitted(item.label, width - this.keyWidth - 7)} `, isSelected ? THEME.selected : {}],
        [item.solved ? " ✓" : "", THEME.good],
      ];
      canvas.line(x, y + row, line, x + width);
    }
  }

  private drawPreview(canvas: TextCanvas, room: Rect): void {
    const item = this.menu.items[this.index];
    if (!item || room.width < LEAST_PREVIEW_WIDTH || room.height < 1) return;
    if (!this.previews.has(item)) this.previews.set(item, item.preview?.());
    const game = this.previews.get(item);
    if (!game) return;
    const picture = pictureOf(game.scene, game.tree);
    const isLarge = hasLargeArt(game.scene) && 4 * picture.width <= room.width && 2 * picture.height <= room.height;
    const view = viewOf(picture, room, isLarge ? 2 : 1);
    // In a fog, all that there is to see lies around the player.
    if (showsAll(view, picture) || picture.isExplored) drawBoard(canvas, picture, view);
    else drawMiniature(canvas, picture, room);
  }
}
