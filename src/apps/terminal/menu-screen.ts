import type { Game } from "../../game/game.ts";
import { drawBoard, hasLargeArt, viewOf } from "../../view/text/board.ts";
import type { Rect, TextCanvas } from "../../view/text/canvas.ts";
import { fitted, type Line, widthOf } from "../../view/text/lines.ts";
import { pictureOf } from "../../view/text/picture.ts";
import { THEME } from "../../view/text/theme.ts";
import { sameKey } from "./controls.ts";
import type { KeyHint } from "./key-hints.ts";
import type { Key } from "./keys.ts";
import { boxWidth, drawBox, drawFoot, drawFrame, drawHead, styled } from "./layout.ts";
import { LineEditor } from "./line-editor.ts";
import type { Screen } from "./screen.ts";
import { type Item, type Menu, Quit } from "./ui.ts";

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
const PAGE = 10;
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -PAGE, PageDown: PAGE };

function logoLines(tagline: string, title: string): Line[] {
  const row = (y: number): Line => [
    " ",
    ...LOGO.map((rows, index) => [rows[y], { color: LOGO_COLORS[index] }] as const),
  ];
  return [[...row(0), [`  ${tagline}`, THEME.quiet]], [...row(1), [`  ${title}`, THEME.strong]], row(2)];
}

/** One menu on the screen, until an entry is chosen. */
export class MenuScreen<T> {
  private index: number;
  private readonly editor: LineEditor | undefined;
  private readonly previews = new Map<Item<T>, Game | undefined>();
  private readonly keyWidth: number;
  private readonly listWidth: number;

  constructor(
    private readonly screen: Screen,
    private readonly menu: Menu<T>,
  ) {
    const { items, selected, typed } = menu;
    this.index = Math.max(0, this.indexOf(selected ?? ""));
    this.editor = typed && new LineEditor(typed.complete);
    this.keyWidth = items.reduce((most, { key }) => Math.max(most, key.length), 0);
    this.listWidth = items.reduce((most, { label }) => Math.max(most, widthOf(label)), 0) + this.keyWidth + 7;
  }

  async run(): Promise<T | undefined> {
    for (;;) {
      const key = await this.screen.next((canvas) =>
        this.menu.kind === "dialog" ? this.drawDialog(canvas) : this.drawPage(canvas),
      );
      if (!key) continue;
      if (key.name === "Escape" && this.editor?.text) this.editor.text = "";
      else if (key.name === "Escape" || key.name === "F10") return undefined;
      else {
        const chosen = this.press(key);
        if (chosen) return chosen.value;
      }
    }
  }

  private indexOf(key: string): number {
    return this.menu.items.findIndex((item) => sameKey(item.key, key));
  }

  private press(key: Key): { value: T } | undefined {
    const { editor } = this;
    const { items, typed } = this.menu;
    const { name } = key;
    if (name in STEPS || (!editor?.text && (name === "Home" || name === "End"))) {
      const step = STEPS[name] ?? (name === "Home" ? -items.length : items.length);
      const next = Math.abs(step) === 1 ? (this.index + step + items.length) % items.length : this.index + step;
      this.index = Math.max(0, Math.min(next, items.length - 1)) || 0;
      if (editor) editor.text = "";
      return undefined;
    }
    if (!editor?.text && (name === "Enter" || name === " ")) return items[this.index];
    const text = editor ? editor.press(key)?.trim() : name;
    const named = this.indexOf(text ?? editor?.text.trim() ?? "");
    if (named >= 0) this.index = named;
    if (!text) return undefined;
    if (named >= 0) return items[named];
    if (sameKey(text, "x")) throw new Quit();
    return typed && { value: typed.value(text) };
  }

  private drawPage(canvas: TextCanvas): void {
    const { screen, menu, editor } = this;
    const { words } = screen;
    const keys: KeyHint[] = [
      ["↑↓", words.choose],
      ["Enter", words.select],
    ];
    if (editor) keys.push(["Tab", words.complete]);
    keys.push(menu.kind === "main" ? ["X", words.commands.quit] : ["Esc", words.back.toLowerCase()]);
    const hasLogo = menu.kind === "main" && canvas.height >= LOGO_NEEDS.height && canvas.width >= LOGO_NEEDS.width;
    let room = drawFrame(canvas, hasLogo ? "" : menu.title, [], keys);
    room = drawHead(canvas, room, [...(hasLogo ? logoLines(words.tagline, menu.title) : []), []]);
    if (editor) {
      room = drawFoot(canvas, room, [], 1);
      const y = room.y + room.height;
      editor.draw(canvas, canvas.write(room.x, y, `${menu.typed?.prompt} `), y, room.x + room.width);
    }
    const detail = styled(menu.items[this.index]?.detail ?? "", room.width, "quiet").slice(0, 2);
    room = drawFoot(canvas, room, screen.notice ? screen.noticeLines(room.width) : detail, 2);
    const width = Math.min(Math.max(this.listWidth, LEAST_LIST_WIDTH), room.width);
    this.drawList(canvas, { ...room, width });
    this.drawPreview(canvas, { ...room, x: room.x + width + 2, width: room.width - width - 2 });
  }

  private drawDialog(canvas: TextCanvas): void {
    const { screen, menu } = this;
    screen.backdrop?.(canvas);
    const width = boxWidth(canvas, Math.max(this.listWidth, widthOf(menu.title), screen.notice ? 60 : 0));
    const notice = screen.noticeLines(width);
    const room = drawBox(canvas, menu.title, width, notice.length + menu.items.length + 2);
    this.drawList(canvas, drawHead(canvas, room, [...notice, []]));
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
        [`${item.key.toUpperCase().padStart(this.keyWidth)} `, THEME.key],
        [` ${fitted(item.label, width - this.keyWidth - 7)} `, isSelected ? THEME.selected : {}],
        [item.solved ? " ✓" : "", THEME.good],
      ];
      canvas.line(x, y + row, line, x + width);
    }
  }

  private drawPreview(canvas: TextCanvas, room: Rect): void {
    const item = this.menu.items[this.index];
    if (!item || room.width < LEAST_PREVIEW_WIDTH) return;
    if (!this.previews.has(item)) this.previews.set(item, item.preview?.());
    const game = this.previews.get(item);
    if (!game) return;
    const picture = pictureOf(game.scene, game.tree);
    const isLarge = hasLargeArt(game.scene) && 4 * picture.width <= room.width && 2 * picture.height <= room.height;
    drawBoard(canvas, picture, viewOf(picture, room, isLarge ? 2 : 1));
  }
}
