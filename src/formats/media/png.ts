// Checks a PNG and gets its size, without decoding its pixels.

import CRC32 from "crc-32";
import { GridotError } from "../../base/errors.ts";
import { grouped } from "../../base/wording.ts";
import { unpack } from "../packed.ts";
import { kindOf, lettersAt, viewOf, wrongKind } from "./kinds.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

interface Chunk {
  readonly type: string;
  readonly data: Uint8Array;
  /** With its length, type and checksum. */
  readonly whole: Uint8Array;
}

const LONGEST_SIDE = 4096;
const SIGNATURE_BYTES = 8;
const HEADER_BYTES = 13;
/** By colour type: grey, none, RGB, palette, grey and alpha, none, RGBA. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
const DEPTHS = [[1, 2, 4, 8, 16], [], [8, 16], [1, 2, 4, 8], [8, 16], [], [8, 16]];
const PALETTE_TYPE = 3;
const SIZE_OFFSET = 16;
const INTERLACE_OFFSET = 28;
const LAST_FILTER = 4;

export function isInterlacedOrTinyPng(bytes: Uint8Array): boolean {
  if (bytes.length <= INTERLACE_OFFSET || kindOf(bytes) !== "PNG") return false;
  const [width, height] = [0, 4].map((at) => viewOf(bytes).getUint32(SIZE_OFFSET + at));
  return bytes[INTERLACE_OFFSET] === 1 || width * height <= 2;
}

export const damaged = (how: string): GridotError => new GridotError(`this PNG is damaged: ${how}; export it again`);

/** Throws if the file is not a PNG, is damaged, or is too large to decode. */
export function checkPng(bytes: Uint8Array): Size {
  if (kindOf(bytes) !== "PNG") throw new GridotError(wrongKind(bytes, "PNG"));
  const [header, ...chunks] = chunksOf(bytes);
  if (![header, ...chunks].every(hasRightChecksum)) throw damaged("a checksum is wrong");
  if (header.type !== "IHDR" || header.data.length !== HEADER_BYTES) throw damaged("it has no header");
  const [width, height] = [0, 4].map((at) => viewOf(header.data).getUint32(at));
  const [depth, colourType, packing, filtering, isInterlaced] = header.data.subarray(8);
  if (width * height > LONGEST_SIDE ** 2)
    throw new GridotError(
      `${grouped(width)} × ${grouped(height)} pixels are past the limit of ${grouped(LONGEST_SIDE)} × ${grouped(LONGEST_SIDE)} in a picture`,
    );
  if (width * height === 0 || !DEPTHS[colourType]?.includes(depth) || packing || filtering || isInterlaced > 1)
    throw damaged("its header makes no sense");
  const colours = (named(chunks, "PLTE")[0]?.data.length ?? 0) / 3;
  if (colourType === PALETTE_TYPE && (colours === 0 || colours % 1))
    throw damaged("its palette is missing or cut short");
  // Each row starts with a byte for its filter. Interlacing makes up to twice as many rows, each rounded up to bytes.
  const rowLength = 1 + Math.ceil((width * CHANNELS[colourType] * depth) / 8);
  const packed = named(chunks, "IDAT").map(({ data }) => data);
  const rows = unpack("zlib", packed, height * rowLength + (isInterlaced ? 4 * (height + 4) : 0));
  if (!rows || rows.length < height * rowLength) throw damaged("its pixels do not fit its size");
  for (let y = 0; y < height && !isInterlaced; y++)
    if (rows[y * rowLength] > LAST_FILTER) throw damaged("a row has an unknown filter");
  return { width, height };
}

/**
 * A PNG that has passed `checkPng`, with only what its pixels need. A colour profile or a comment could trip the decoder,
 * and has no place in an export. Transparency that does not fit the colour type is dropped, as other programs do.
 */
export function plainPng(bytes: Uint8Array): Uint8Array {
  const [header, ...chunks] = chunksOf(bytes);
  const colourType = header.data[9];
  const palette = colourType === PALETTE_TYPE ? named(chunks, "PLTE").slice(0, 1) : [];
  const fits = ({ data: { length } }: Chunk): boolean =>
    palette[0]
      ? 3 * length <= palette[0].data.length
      : colourType < PALETTE_TYPE && length === 2 * CHANNELS[colourType];
  const kept = [header, ...palette, ...named(chunks, "tRNS").filter(fits), ...named(chunks, "IDAT", "IEND")];
  const plain = new Uint8Array(kept.reduce((sum, { whole }) => sum + whole.length, SIGNATURE_BYTES));
  plain.set(bytes.subarray(0, SIGNATURE_BYTES));
  let start = SIGNATURE_BYTES;
  for (const { whole } of kept) {
    plain.set(whole, start);
    start += whole.length;
  }
  return plain;
}

const named = (chunks: readonly Chunk[], ...types: string[]): Chunk[] =>
  chunks.filter(({ type }) => types.includes(type));

const hasRightChecksum = ({ whole }: Chunk): boolean =>
  CRC32.buf(whole.subarray(4, -4)) === viewOf(whole).getInt32(whole.length - 4);

function* chunksOf(bytes: Uint8Array): Generator<Chunk> {
  const view = viewOf(bytes);
  for (let start = SIGNATURE_BYTES, type = ""; type !== "IEND"; ) {
    const end = start + 8 + (start + 4 <= bytes.length ? view.getUint32(start) : 0);
    if (end + 4 > bytes.length) throw damaged("it is cut short");
    type = lettersAt(bytes, start + 4, 4);
    yield { type, data: bytes.subarray(start + 8, end), whole: bytes.subarray(start, end + 4) };
    start = end + 4;
  }
}
