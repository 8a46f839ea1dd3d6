// How a PNG is laid out: its chunks, its header, and the rows of its pixels.

import CRC32 from "crc-32";
import { GridotError } from "../../base/errors.ts";
import { unpack } from "../packed.ts";
import { lettersAt, viewOf } from "./kinds.ts";

export interface Chunk {
  readonly type: string;
  readonly data: Uint8Array;
  /** With its length, type and checksum. */
  readonly whole: Uint8Array;
}

export interface Header {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly colourType: number;
  readonly isInterlaced?: boolean;
}

/** The pixels that are stored together: every `stepX`th from `x`, in every `stepY`th row from `y`. */
export interface Pass extends Readonly<Record<"x" | "y" | "stepX" | "stepY" | "width" | "height", number>> {
  /** Where its rows begin in the unpacked data, and where they end. */
  readonly start: number;
  readonly end: number;
  /** In bytes, with the first, which names the row's filter. */
  readonly rowLength: number;
}

export const [GREY, RGB, PALETTE] = [0, 2, 3];
/** By colour type: grey, none, RGB, palette, grey and alpha, none, RGBA. */
export const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
export const HEADER_BYTES = 13;

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** The x, y, stepX and stepY of each pass. */
const PLAIN = [[0, 0, 1, 1]];
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

export const damaged = (how: string): GridotError => new GridotError(`this PNG is damaged: ${how}; export it again`);

export const named = (chunks: readonly Chunk[], type: string): Chunk[] => chunks.filter((each) => each.type === type);

const checksumOf = (whole: Uint8Array): number => CRC32.buf(whole.subarray(4, -4));

export const hasRightChecksum = ({ whole }: Chunk): boolean =>
  checksumOf(whole) === viewOf(whole).getInt32(whole.length - 4);

export function* chunksOf(bytes: Uint8Array): Generator<Chunk> {
  const view = viewOf(bytes);
  for (let start = SIGNATURE.length, type = ""; type !== "IEND"; ) {
    const end = start + 8 + (start + 4 <= bytes.length ? view.getUint32(start) : 0);
    if (end + 4 > bytes.length) throw damaged("it is cut short");
    type = lettersAt(bytes, start + 4, 4);
    yield { type, data: bytes.subarray(start + 8, end), whole: bytes.subarray(start, end + 4) };
    start = end + 4;
  }
}

export function chunkOf(type: string, data: Uint8Array): Chunk {
  const whole = new Uint8Array(data.length + 12);
  viewOf(whole).setUint32(0, data.length);
  whole.set(new TextEncoder().encode(type), 4);
  whole.set(data, 8);
  viewOf(whole).setInt32(whole.length - 4, checksumOf(whole));
  return { type, data, whole };
}

export function headerOf({ data }: Chunk): Header {
  const [width, height] = [0, 4].map((at) => viewOf(data).getUint32(at));
  return { width, height, depth: data[8], colourType: data[9], isInterlaced: data[12] === 1 };
}

/** A file of a header, these chunks and an end. */
export function pngOf(
  { width, height, depth, colourType, isInterlaced }: Header,
  chunks: readonly Chunk[],
): Uint8Array {
  const header = new Uint8Array(HEADER_BYTES);
  viewOf(header).setUint32(0, width);
  viewOf(header).setUint32(4, height);
  header.set([depth, colourType, 0, 0, isInterlaced ? 1 : 0], 8);
  const all = [chunkOf("IHDR", header), ...chunks, chunkOf("IEND", new Uint8Array(0))];
  const bytes = new Uint8Array(all.reduce((sum, { whole }) => sum + whole.length, SIGNATURE.length));
  bytes.set(SIGNATURE);
  let start = SIGNATURE.length;
  for (const { whole } of all) {
    bytes.set(whole, start);
    start += whole.length;
  }
  return bytes;
}

export function passesOf(header: Header): Pass[] {
  let end = 0;
  return (header.isInterlaced ? ADAM7 : PLAIN).flatMap(([x, y, stepX, stepY]) => {
    const [width, height] = [Math.ceil((header.width - x) / stepX), Math.ceil((header.height - y) / stepY)];
    if (width <= 0 || height <= 0) return [];
    const rowLength = 1 + Math.ceil((width * CHANNELS[header.colourType] * header.depth) / 8);
    const start = end;
    end += height * rowLength;
    return { x, y, stepX, stepY, width, height, start, end, rowLength };
  });
}

/** The unpacked rows of all passes, or undefined if they are not what the header says. */
export function rowsOf(header: Header, chunks: readonly Chunk[]): Uint8Array | undefined {
  const size = passesOf(header).at(-1)?.end ?? 0;
  const packed = named(chunks, "IDAT").map(({ data }) => data);
  const rows = unpack("zlib", packed, size);
  return rows?.length === size ? rows : undefined;
}
