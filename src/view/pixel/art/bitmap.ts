import { CLEAR, type Colour, mix } from "./colours.ts";

/** Pixels, row by row. */
export class Bitmap {
  readonly pixels: Uint32Array<ArrayBuffer>;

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
  paste(top: Bitmap, left: number, above: number): this {
    const right = Math.min(top.width, this.width - left);
    const bottom = Math.min(top.height, this.height - above);
    for (let y = Math.max(0, -above); y < bottom; y++)
      for (let x = Math.max(0, -left); x < right; x++) {
        const colour = top.pixels[y * top.width + x];
        const opacity = colour >>> 24;
        if (opacity === 0) continue;
        const index = (above + y) * this.width + left + x;
        const under = this.pixels[index];
        this.pixels[index] = opacity === 0xff || under === CLEAR ? colour : mix(under, colour, opacity / 0xff);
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

  scaled(factor: number): Bitmap {
    if (factor === 1) return this;
    return new Bitmap(Math.round(this.width * factor), Math.round(this.height * factor), (x, y) =>
      this.at(Math.floor((x + 0.5) / factor), Math.floor((y + 0.5) / factor)),
    );
  }

  mirrored(): Bitmap {
    return new Bitmap(this.width, this.height, (x, y) => this.at(this.width - 1 - x, y));
  }

  /** Flipped about its diagonal: what pointed right points down. */
  transposed(): Bitmap {
    return new Bitmap(this.height, this.width, (x, y) => this.at(y, x));
  }
}
