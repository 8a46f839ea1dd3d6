import type { TextCanvas } from "../../view/text/canvas.ts";
import { flow, type Line, lineWidth, plainText, wrap } from "../../view/text/lines.ts";
import { sameKey } from "./controls.ts";
import { hintLine, type KeyHint } from "./key-hints.ts";
import { boxWidth, drawBox, drawFoot, drawFrame, drawHead, styled } from "./layout.ts";
import { LineEditor } from "./line-editor.ts";
import type { Screen } from "./screen.ts";
import { type Question, Quit } from "./ui.ts";

const DIALOG_WIDTH = 66;

/** Asks for a line of text. */
export async function askOnScreen(screen: Screen, question: Question): Promise<string | undefined> {
  const { words } = screen;
  const { title, prompt, suggestion, complete } = question;
  const editor = new LineEditor(complete);
  const keys: KeyHint[] = [
    ["Enter", words.accept],
    ["Esc", words.cancel],
  ];
  if (complete) keys.push(["Tab", words.complete]);
  const { notice } = screen;
  const draw = (canvas: TextCanvas): void => {
    screen.notice = undefined;
    screen.backdrop?.(canvas);
    // What was wrong with the last answer stays in sight while the next is typed.
    screen.notice = notice;
    const width = boxWidth(canvas, DIALOG_WIDTH);
    const above = [[], ...(title ? styled(title, width, "good") : []), ...screen.noticeLines(width)];
    const below = [[], ...flow(keys.map(hintLine), width)];
    const box = drawBox(canvas, "", width, above.length + 1 + below.length);
    const { x, y } = drawHead(canvas, drawFoot(canvas, box, below), above);
    editor.draw(canvas, canvas.write(x, y, `${prompt} `, {}, x + width), y, x + width, suggestion);
  };
  for (;;) {
    const key = await screen.next(draw);
    if (key?.name === "Escape") return undefined;
    const line = key && editor.press(key);
    if (line !== undefined) return line.trim() || suggestion;
  }
}

/** Draws a short text in a box. Returns whether it fits. */
function drawParagraph(canvas: TextCanvas, title: string, text: string, key: KeyHint): boolean {
  const width = boxWidth(canvas, DIALOG_WIDTH);
  const rows = [[], ...styled(text, width, "strong"), [], hintLine(key)];
  const fits = rows.length + 2 <= canvas.height;
  if (fits) canvas.lines(drawBox(canvas, title, width, rows.length), rows);
  return fits;
}

/** Shows a page until it is put away. A long one scrolls. */
export async function tellOnScreen(screen: Screen, title: string, lines: readonly Line[]): Promise<void> {
  const { words } = screen;
  const paragraph = lines.flat().length === 1 && lines[0][0];
  let first = 0;
  let page = 1;
  const draw = (canvas: TextCanvas): void => {
    if (typeof paragraph === "string" && drawParagraph(canvas, title, paragraph, ["Enter", words.goOn])) return;
    const width = canvas.width - 2;
    const fits = (line: Line): boolean => lineWidth(line) <= width && !plainText(line).includes("\n");
    const rows = lines.flatMap((line): Line[] => {
      const [span] = line;
      const style = line.length === 1 && typeof span !== "string" ? span[1] : {};
      return fits(line) ? [line] : wrap(plainText(line), width).map((row) => [[row, style]]);
    });
    const keys: KeyHint[] = [["Enter", words.goOn]];
    if (rows.length > canvas.height - 3) keys.push(["↑↓", words.scroll]);
    const room = drawHead(canvas, drawFrame(canvas, title, [], keys), [[]]);
    page = room.height;
    first = Math.max(0, Math.min(first, rows.length - page));
    canvas.lines(room, rows.slice(first));
  };
  for (;;) {
    const name = (await screen.next(draw))?.name ?? "";
    if (["Enter", "Escape", " ", "?"].includes(name)) return;
    if (sameKey(name, "x")) throw new Quit();
    first += { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page }[name] ?? 0;
  }
}
