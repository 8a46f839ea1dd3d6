import { type GameObject, SPRITE_SIDE } from "./objects.ts";
import { CLEAR } from "./palettes.ts";

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
/** Thousands of letters in a row, for a game with more colours than that. */
const MORE_LETTERS = 0x4e00;

/** The objects' sprites, in the letters of one palette. */
export class Art {
  readonly tileSize: number;
  private readonly letters = new Map<string, string>();

  /** Scan lines leave the lower half of each pixel clear. */
  constructor(private readonly hasScanLines: boolean) {
    this.tileSize = hasScanLines ? 2 * SPRITE_SIDE : SPRITE_SIDE;
  }

  /** Of the sprites made so far. */
  get palette(): Record<string, string> {
    return Object.fromEntries([...this.letters].map(([colour, letter]) => [letter, colour]));
  }

  spriteOf({ colours = [CLEAR], pixels }: GameObject): string[] {
    const side = Array.from({ length: SPRITE_SIDE }, (_, index) => index);
    const rows = side.map((y) =>
      side.map((x) => this.letterOf(pixels.length > 0 ? pixels[y]?.[x] : colours[0])).join(""),
    );
    return this.hasScanLines ? rows.flatMap((row) => [row.replace(/./g, "$&$&"), ".".repeat(this.tileSize)]) : rows;
  }

  private letterOf(colour = CLEAR): string {
    if (colour === CLEAR) return ".";
    const { letters } = this;
    const letter = letters.get(colour) ?? LETTERS[letters.size] ?? String.fromCharCode(MORE_LETTERS + letters.size);
    letters.set(colour, letter);
    return letter;
  }
}
