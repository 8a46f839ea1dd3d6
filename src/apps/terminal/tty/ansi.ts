import type { TextCanvas } from "../../../view/text/canvas.ts";
import type { Style } from "../../../view/text/lines.ts";

/** Bits of colour, as `getColorDepth` gives them: 1, 4, 8 or 24. */
export type ColorDepth = number;

const CSI = "\x1b[";
/** The other screen, with no cursor and no wrapping at the edge. Pastes are marked, and a loss of focus is told. */
export const ENTER_SCREEN = `${CSI}?1049h${CSI}?25l${CSI}?7l${CSI}?2004h${CSI}?1004h`;
export const LEAVE_SCREEN = `${CSI}0m${CSI}?1004l${CSI}?2004l${CSI}?7h${CSI}?25h${CSI}?1049l`;

/** What a terminal reports only while a game has a use for it, as the codes that turn it on and off. */
export const REPORTS = {
  /** The kitty protocol: every key's place, repeats and release. The terminal is then asked whether it has it. */
  releases: [`${CSI}>31u${CSI}?u`, `${CSI}<u`],
  motion: [`${CSI}?1003h${CSI}?1006h`, `${CSI}?1006l${CSI}?1003l`],
} as const;

export type Report = keyof typeof REPORTS;

// Scenes choose their colours for a dark ground, so it is painted even in a light terminal.
const TEXT = "#d0d0d0";
const GROUND = "#000000";
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];

function channelsOf(color: string): number[] {
  const digits = color.length === 4 ? color.replace(/\w/g, "$&$&") : color;
  return [1, 3, 5].map((at) => Number.parseInt(digits.slice(at, at + 2), 16));
}

function nearestOf256(channels: number[]): number {
  const level = (value: number): number => (value < 48 ? 0 : value < 115 ? 1 : Math.floor((value - 35) / 40));
  const levels = channels.map(level);
  const mean = (channels[0] + channels[1] + channels[2]) / 3;
  const grey = Math.max(0, Math.min(23, Math.round((mean - 8) / 10)));
  const distance = (shown: (index: number) => number): number =>
    Math.hypot(...channels.map((value, index) => value - shown(index)));
  const isGrey = distance(() => 8 + 10 * grey) < distance((index) => CUBE_LEVELS[levels[index]]);
  return isGrey ? 232 + grey : 16 + 36 * levels[0] + 6 * levels[1] + levels[2];
}

/** What is added to 30 or 40. It keeps the hue: the nearest by distance would turn every pale colour white. */
function nearestOf16(channels: number[]): number {
  const [least, most] = [Math.min(...channels), Math.max(...channels)];
  if (most - least < 40) return most < 48 ? 0 : most < 140 ? 60 : most < 230 ? 7 : 67;
  const hue = channels.reduce((bits, value, index) => (2 * value >= least + most ? bits | (1 << index) : bits), 0);
  const isBright = channels.every((value, index) => value > 200 || !(hue & (1 << index)));
  return isBright ? 60 + hue : hue;
}

function colorCode(color: string, base: 30 | 40, depth: ColorDepth): string {
  const channels = channelsOf(color);
  if (depth >= 24) return `${base + 8};2;${channels.join(";")}`;
  return depth >= 8 ? `${base + 8};5;${nearestOf256(channels)}` : String(base + nearestOf16(channels));
}

/** Turns one canvas after another into escape codes, for the cells that have changed only. */
export class TerminalPainter {
  private shown: { canvas: TextCanvas; codes: string[] } | undefined;
  private readonly codes = new Map<string, string>();

  constructor(private readonly depth: ColorDepth) {}

  /** The screen no longer shows what was painted. */
  forget(): void {
    this.shown = undefined;
  }

  paint(canvas: TextCanvas): string {
    const { width, height, letters, cursor } = canvas;
    const codes: string[] = [];
    for (const [index, style] of canvas.styles.entries())
      codes.push(index > 0 && style === canvas.styles[index - 1] ? codes[index - 1] : this.codeOf(style));
    const old = this.shown?.canvas.width === width && this.shown.canvas.height === height ? this.shown : undefined;
    this.shown = { canvas, codes };
    const moveTo = (x: number, y: number): string => `${CSI}${y + 1};${x + 1}H`;
    let output = "";
    let pen = "";
    let next = -1;
    for (const [index, letter] of letters.entries()) {
      if (letter === "" || (letter === old?.canvas.letters[index] && codes[index] === old.codes[index])) continue;
      if (index !== next || index % width === 0) output += moveTo(index % width, Math.floor(index / width));
      if (codes[index] !== pen) output += codes[index];
      // Terminals differ on which letters are wide, so both columns are cleared and the next letter is placed anew.
      if (letters[index + 1] === "") output += `  ${moveTo(index % width, Math.floor(index / width))}`;
      output += letter;
      pen = codes[index];
      next = index + 1;
    }
    const was = old?.canvas.cursor;
    if (output === "" && cursor?.x === was?.x && cursor?.y === was?.y) return "";
    const start = (old ? "" : `${CSI}0m${CSI}2J`) + (was || !old ? `${CSI}?25l` : "");
    return start + output + (cursor ? `${moveTo(cursor.x, cursor.y)}${CSI}?25h` : "");
  }

  private codeOf({ color = TEXT, background = GROUND, bold = false, inverse = false }: Style): string {
    const key = `${color}${background}${+bold}${+inverse}`;
    let code = this.codes.get(key);
    if (code === undefined) {
      const colors = this.depth > 1 ? [colorCode(color, 30, this.depth), colorCode(background, 40, this.depth)] : [];
      code = `${CSI}${["0", ...(bold ? ["1"] : []), ...(inverse ? ["7"] : []), ...colors].join(";")}m`;
      this.codes.set(key, code);
    }
    return code;
  }
}
