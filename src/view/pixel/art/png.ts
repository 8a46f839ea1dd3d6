import { decode } from "fast-png";
import { GridotError, messageOf } from "../../../base/errors.ts";
import { Bitmap } from "./bitmap.ts";
import { CLEAR, colourOf } from "./colours.ts";

const decoded = new WeakMap<Uint8Array, Bitmap>();

/** The pixels of a PNG of any depth and colour type. Hosts rewrite those that fast-png fails on as they read a file. */
export function decodePng(bytes: Uint8Array, file: string): Bitmap {
  try {
    const bitmap = decoded.get(bytes) ?? toBitmap(decode(bytes));
    decoded.set(bytes, bitmap);
    return bitmap;
  } catch (error) {
    throw new GridotError(`this PNG cannot be read: ${messageOf(error)}`, { file });
  }
}

function toBitmap({ width, height, data, depth, channels, palette, transparency }: ReturnType<typeof decode>): Bitmap {
  const most = 2 ** depth - 1;
  const rowBytes = Math.ceil((width * depth) / 8);
  // Below 8 bits there is one channel, and several pixels share a byte.
  const sample = (x: number, y: number, channel: number): number =>
    depth >= 8
      ? data[(y * width + x) * channels + channel]
      : (data[y * rowBytes + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & most;
  const byte = (value: number): number => Math.round((value * 255) / most);
  const colours =
    channels === 1
      ? palette?.map(([red, green, blue, opacity = 255]) => colourOf(red, green, blue, opacity))
      : undefined;
  const step = channels < 3 ? 0 : 1;
  return new Bitmap(width, height, (x, y) => {
    const red = sample(x, y, 0);
    if (colours) return colours[red] ?? CLEAR;
    const green = sample(x, y, step);
    const blue = sample(x, y, 2 * step);
    if (transparency?.[0] === red && transparency[step] === green && transparency[2 * step] === blue) return CLEAR;
    return colourOf(byte(red), byte(green), byte(blue), channels % 2 ? 255 : byte(sample(x, y, channels - 1)));
  });
}
