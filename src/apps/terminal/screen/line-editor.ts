import { createInterface, type Interface } from "node:readline";
import { PassThrough, Writable } from "node:stream";
import { printable } from "../../../base/wording.ts";
import type { TextCanvas } from "../../../view/text/canvas.ts";
import { widthOf } from "../../../view/text/lines.ts";
import { THEME } from "../../../view/text/theme.ts";
import type { Input } from "../tty/keys.ts";

const HISTORY_SIZE = 500;

/** One line being typed. Node's readline does the editing and the history, unseen; this completes and draws. */
export class LineEditor {
  /** What Tab goes through. Each is the whole line. */
  private completions: string[] = [];
  private readonly readline: Interface = createInterface({
    input: new PassThrough(),
    output: new Writable({ write: (_chunk, _encoding, done) => done() }),
    terminal: true,
    historySize: HISTORY_SIZE,
  });

  constructor(private readonly complete: (text: string) => string[] = () => []) {}

  get text(): string {
    return this.readline.line;
  }

  set text(text: string) {
    for (const name of ["e", "u"]) this.readline.write(null, { ctrl: true, name });
    this.readline.write(text);
  }

  /** Returns the line when Enter ends it. A paste is only ever text. */
  take(input: Input): string | undefined {
    const { text, readline } = this;
    if (input.type === "paste") readline.write(printable(input.text.trim().replace(/\s*[\r\n]\s*/g, " ")));
    if (input.type !== "down") return undefined;
    const { key } = input;
    if (key === "Tab") {
      if (this.completions.length < 2) this.completions = this.complete(text);
      const next = this.completions[(this.completions.indexOf(text) + 1) % this.completions.length];
      this.text = next ?? text;
      return undefined;
    }
    this.completions = [];
    const name = key.replace(/^(Ctrl\+|Arrow)/, "").toLowerCase();
    if ([...key].length === 1) readline.write(key);
    // On an empty line, Ctrl-D would close readline.
    else if (key !== "Ctrl+d" || text !== "") readline.write(null, { name, ctrl: key.startsWith("Ctrl+") });
    return key === "Enter" ? text : undefined;
  }

  /** Draws the part of the line around the cursor, or `placeholder` if it is empty. */
  draw(canvas: TextCanvas, x: number, y: number, end: number, placeholder = ""): void {
    const { line, cursor } = this.readline;
    const before = [...line.slice(0, cursor)].slice(-Math.max(1, end - x));
    while (before.length > 0 && x + widthOf(before.join("")) >= end) before.shift();
    canvas.cursor = { x: canvas.write(x, y, before.join(""), THEME.strong, end), y };
    canvas.write(canvas.cursor.x, y, line ? line.slice(cursor) : placeholder, line ? THEME.strong : THEME.quiet, end);
  }
}
