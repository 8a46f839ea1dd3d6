import { type Line, lettersOf, type Style, spanText } from "./lines.ts";

export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const NO_STYLE: Style = {};
/** A screen of styled letters. All drawing is clipped to it. */
export class TextCanvas {
  /** Row by row. The second column of a wide letter holds "". */
  readonly letters: string[];
  readonly styles: Style[];
  cursor: { x: number; y: number } | undefined;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.letters = new Array<string>(width * height).fill(" ");
    this.styles = new Array<Style>(width * height).fill(NO_STYLE);
  }

  /** Writes no further than column `end`. Returns the column after the text. */
  write(x: number, y: number, text: string, style = NO_STYLE, end = this.width): number {
    let column = x;
    for (const [letter, width] of lettersOf(text)) {
      if (column + width > Math.min(end, this.width)) break;
      if (column >= 0 && y >= 0 && y < this.height) this.put(y * this.width + column, letter, width, style);
      column += width;
    }
    return column;
  }

  line(x: number, y: number, line: Line, end = this.width): number {
    let column = x;
    for (const span of line)
      column = this.write(column, y, spanText(span), typeof span === "string" ? NO_STYLE : span[1], end);
    return column;
  }

  /** As many lines as fit in `area`. */
  lines({ x, y, width, height }: Rect, lines: readonly Line[]): void {
    for (const [index, line] of lines.slice(0, Math.max(0, height)).entries()) this.line(x, y + index, line, x + width);
  }

  /** Changes the style of all that has been written in `area`. */
  restyle({ x, y, width, height }: Rect, change: (style: Style) => Style): void {
    for (const [index, style] of this.styles.entries()) {
      const [across, down] = [(index % this.width) - x, Math.floor(index / this.width) - y];
      if (across >= 0 && across < width && down >= 0 && down < height) this.styles[index] = change(style);
    }
  }

  rows(): string[] {
    const row = (y: number): string => this.letters.slice(y * this.width, (y + 1) * this.width).join("");
    return Array.from({ length: this.height }, (_, y) => row(y).trimEnd());
  }

  private put(index: number, letter: string, width: number, style: Style): void {
    const { letters, styles } = this;
    // Half of a wide letter cannot be shown.
    if (letters[index] === "") letters[index - 1] = " ";
    if (letters[index + width] === "") letters[index + width] = " ";
    letters.fill("", index, index + width);
    letters[index] = letter;
    styles.fill(style, index, index + width);
  }
}
