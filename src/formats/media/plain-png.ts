// Rewrites a PNG as one that fast-png decodes.

import { decode, encode } from "fast-png";
import { zlibSync } from "fflate";
import { viewOf } from "./kinds.ts";
import {
  CHANNELS,
  type Chunk,
  chunkOf,
  chunksOf,
  GREY,
  type Header,
  headerOf,
  named,
  PALETTE,
  passesOf,
  pngOf,
  RGB,
  rowsOf,
} from "./png-layout.ts";

/**
 * A PNG that has passed `checkPng`, with only what its pixels need. A colour profile or a comment could trip the decoder,
 * and has no place in an export. Transparency that does not fit the colour type is dropped, as other programs do.
 */
export function plainPng(bytes: Uint8Array): Uint8Array {
  const [first, ...chunks] = chunksOf(bytes);
  const header = headerOf(first);
  const { width, height, depth, colourType, isInterlaced } = header;
  const palette = colourType === PALETTE ? named(chunks, "PLTE").slice(0, 1) : [];
  const fits = ({ data: { length } }: Chunk): boolean =>
    palette[0] ? 3 * length <= palette[0].data.length : colourType < PALETTE && length === 2 * CHANNELS[colourType];
  const transparency = named(chunks, "tRNS").filter(fits);
  const pixels = named(chunks, "IDAT");
  // fast-png cannot deinterlace pixels that share a byte.
  if (isInterlaced && depth < 8)
    return pngOf({ ...header, isInterlaced: false }, [...palette, ...transparency, deinterlaced(header, pixels)]);
  // It also refuses a transparent colour that has more channels than the picture has pixels.
  if (colourType === RGB && transparency[0] && width * height < CHANNELS[RGB])
    return withAlpha(pngOf(header, pixels), transparency[0]);
  return pngOf(header, [...palette, ...transparency, ...pixels]);
}

/** Below 8 bits, filters work on whole bytes, so each pass is decoded as a grey picture of its bytes. */
function deinterlaced(header: Header, pixels: readonly Chunk[]): Chunk {
  const { depth } = header;
  const stored = rowsOf(header, pixels) as Uint8Array;
  const [whole] = passesOf({ ...header, isInterlaced: false });
  const rows = new Uint8Array(whole.end);
  const shiftAt = (x: number): number => 8 - depth - ((x * depth) & 7);
  for (const { x, y, stepX, stepY, width, height, start, end, rowLength } of passesOf(header)) {
    const filtered = chunkOf("IDAT", zlibSync(stored.subarray(start, end), { level: 0 }));
    const { data } = decode(pngOf({ width: rowLength - 1, height, depth: 8, colourType: GREY }, [filtered]));
    for (let row = 0; row < height; row++)
      for (let column = 0; column < width; column++) {
        const value = (data[row * (rowLength - 1) + ((column * depth) >> 3)] >> shiftAt(column)) & ((1 << depth) - 1);
        const toX = x + column * stepX;
        rows[(y + row * stepY) * whole.rowLength + 1 + ((toX * depth) >> 3)] |= value << shiftAt(toX);
      }
  }
  return chunkOf("IDAT", zlibSync(rows));
}

/** An RGB picture as RGBA, in which the pixels of one colour are clear. */
function withAlpha(png: Uint8Array, colour: Chunk): Uint8Array {
  const { width, height, depth, data } = decode(png);
  const samples = Array.from({ length: width * height }, (_, pixel) => {
    const rgb = [...data.subarray(3 * pixel, 3 * pixel + 3)];
    const isClear = rgb.every((sample, channel) => sample === viewOf(colour.data).getUint16(2 * channel));
    return [...rgb, isClear ? 0 : 2 ** depth - 1];
  }).flat();
  return encode({ width, height, depth, channels: 4, data: new (depth === 16 ? Uint16Array : Uint8Array)(samples) });
}
