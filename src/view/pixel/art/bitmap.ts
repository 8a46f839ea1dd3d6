import { blend } from "./blend.ts";
import { CLEAR, type Colour, channelsOf, colourOf } from "./colours.ts";

/** Pixels, row by row. */
export class Bitmap {
  readonly pixels: Uint32Array<ArrayBuffer>;
  /** Its pixels for one of the art's. Text is drawn finer than the art. */
  density = 1;
  private isFlipped = false;

  constructor(
    readonly width: number,
    readonly height: number,
    colourAt?: (x: number, y: number) => Colour,
  ) {
    this.pixels = new Uint32Array(width * height);
    if (colourAt)
      for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) this.pixels[y * width + x] = colourAt(x, y);
  }

  at(x: number, y: number): Colour {
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? this.pixels[y * this.width + x] : CLEAR;
  }

  /** Lays `top` over this one, with its corner at a place that may lie outside. */
  paste(top: Bitmap, left: number, above: number, fade = 1): this {
    const right = Math.min(top.width, this.width - left);
    const bottom = Math.min(top.height, this.height - above);
    for (let y = Math.max(0, -above); y < bottom; y++)
      for (let x = Math.max(0, -left); x < right; x++) {
        const colour = top.pixels[y * top.width + x];
        const opacity = colour >>> 24;
        if (opacity === 0) continue;
        const index = (above + y) * this.width + left + x;
        this.pixels[index] =
          opacity === 0xff && fade === 1 ? colour : blend(this.pixels[index], colour, fade, top.isFlipped);
      }
    return this;
  }

  /** A new bitmap with `top` centred on this one. */
  under(top: Bitmap): Bitmap {
    const both = new Bitmap(Math.max(this.width, top.width), Math.max(this.height, top.height));
    for (const layer of [this, top])
      both.paste(layer, (both.width - layer.width) >> 1, (both.height - layer.height) >> 1);
    return both;
  }

  recoloured(change: (colour: Colour) => Colour): Bitmap {
    const bitmap = new Bitmap(this.width, this.height, (x, y) => change(this.at(x, y)));
    return Object.assign(bitmap, { density: this.density });
  }

  scaled(factor: number): Bitmap {
    if (factor === 1) return this;
    return new Bitmap(Math.round(this.width * factor), Math.round(this.height * factor), (x, y) =>
      this.at(Math.floor((x + 0.5) / factor), Math.floor((y + 0.5) / factor)),
    );
  }

  /** Each pixel is the mean of those that it stands for, so that a dot or a thin line grows faint but stays. */
  shrunk(factor: number): Bitmap {
    if (factor >= 1) return this;
    const edge = (at: number): number => Math.round(at / factor);
    return new Bitmap(Math.ceil(this.width * factor), Math.ceil(this.height * factor), (column, row) => {
      const sums = [0, 0, 0];
      let [opacity, count] = [0, 0];
      for (let y = edge(row); y < edge(row + 1); y++)
        for (let x = edge(column); x < edge(column + 1); x++, count++) {
          const colour = this.at(x, y);
          opacity += colour >>> 24;
          for (const [index, value] of channelsOf(colour).entries()) sums[index] += value * (colour >>> 24);
        }
      return colourOf(sums[0] / opacity, sums[1] / opacity, sums[2] / opacity, opacity / count);
    });
  }

  /** About its diagonal if `how` has a "d", so that what pointed right points down; then across for "x", and down for "y". */
  flipped(how = ""): Bitmap {
    if (how === "") return this;
    const [swaps, across, down] = [..."dxy"].map((letter) => how.includes(letter));
    const [width, height] = swaps ? [this.height, this.width] : [this.width, this.height];
    const bitmap = new Bitmap(width, height, (column, row) => {
      const x = across ? width - 1 - column : column;
      const y = down ? height - 1 - row : row;
      return swaps ? this.at(y, x) : this.at(x, y);
    });
    bitmap.isFlipped = true;
    return bitmap;
  }
}

/** The density at which `pixels` take about `room` of the art's, each a whole number of the screen's if it has enough. */
export function densityFor(pixels: number, room: number, zoom: number): number {
  const size = (room * zoom) / pixels;
  return zoom / (size < 1 ? size : Math.floor(size + 0.1));
}
