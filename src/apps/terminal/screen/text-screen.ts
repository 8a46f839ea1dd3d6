import { sameKey } from "../../../play/input/controls.ts";
import type { KeyHint } from "../../../play/input/key-hints.ts";
import type { Menu } from "../../../play/menu.ts";
import type { TextCanvas } from "../../../view/text/canvas.ts";
import { type Line, lineWidth, plainText, wrap } from "../../../view/text/lines.ts";
import type { TerminalApp } from "../app.ts";
import { pageLines } from "../help.ts";
import type { Input } from "../tty/keys.ts";
import { drawFrame, drawHead } from "./layout.ts";
import type { Page } from "./screen.ts";

/** A page to read, until it is put away. A long one scrolls. */
export class TextScreen implements Page {
  private readonly lines: readonly Line[];
  private first = 0;
  private height = 1;

  constructor(
    private readonly app: TerminalApp,
    private readonly menu: Menu,
  ) {
    this.lines = pageLines(app, menu);
  }

  draw(canvas: TextCanvas): void {
    const { play, words } = this.app;
    const width = canvas.width - 2;
    const fits = (line: Line): boolean => lineWidth(line) <= width && !plainText(line).includes("\n");
    const rows = this.lines.flatMap((line) => (fits(line) ? [line] : wrap(plainText(line), width).map((row) => [row])));
    const keys: KeyHint[] = [["Enter", play.words.goOn.toLowerCase()]];
    if (rows.length > canvas.height - 3) keys.push(["↑↓", words.scroll]);
    const room = drawHead(canvas, drawFrame(canvas, this.menu.title, [], keys), rows[0]?.length ? [[]] : []);
    this.height = room.height;
    this.first = Math.max(0, Math.min(this.first, rows.length - room.height));
    canvas.lines(room, rows.slice(this.first));
  }

  take(input: Input): void {
    const { play } = this.app;
    const key = input.type === "down" ? input.key : "";
    if (["Enter", "Escape", " ", "?"].includes(key)) play.back();
    else if (sameKey(key, "x")) play.run("quit");
    this.first += { ArrowUp: -1, ArrowDown: 1, PageUp: -this.height, PageDown: this.height }[key] ?? 0;
  }
}
