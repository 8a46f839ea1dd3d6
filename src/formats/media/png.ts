// A PNG's size and soundness, without decoding its pixels.

import { GridotError } from "../../base/errors.ts";
import { grouped } from "../../base/wording.ts";
import { unpack } from "../packed.ts";
import { kindOf, lettersAt, viewOf, wrongKind } from "./kinds.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

const LONGEST_SIDE = 4096;
const SIGNATURE_BYTES = 8;
const HEADER_BYTES = 13;
/** By colour type: grey, none, RGB, palette, grey and alpha, none, RGBA. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
/** Of each pass of an interlaced picture: the first column and row, and the steps across and down. */
const PASSES = ["0088", "4088", "0448", "2044", "0224", "1022", "0112"];
const LAST_FILTER = 4;

const damaged = (how: string): GridotError => new GridotError(`this PNG is damaged: ${how}; export it again`);

/** Refuses what is no PNG, is damaged, or is too large to decode. */
export function checkPng(bytes: Uint8Array): Size {
  if (kindOf(bytes) !== "PNG") throw new GridotError(wrongKind(bytes, "PNG"));
  const chunks = chunksOf(bytes);
  const header = chunks.next().value;
  if (header?.type !== "IHDR" || header.data.length !== HEADER_BYTES) throw damaged("it has no header");
  const [width, height] = [0, 4].map((at) => viewOf(header.data).getUint32(at));
  const [depth, colourType, , , isInterlaced] = header.data.subarray(8);
  if (width * height > LONGEST_SIDE ** 2)
    throw new GridotError(
      `${grouped(width)} × ${grouped(height)} pixels are past the limit of ${grouped(LONGEST_SIDE)} × ${grouped(LONGEST_SIDE)} in a picture`,
    );
  if (width * height === 0 || !CHANNELS[colourType] || ![1, 2, 4, 8, 16].includes(depth))
    throw damaged("its header makes no sense");
  if (isInterlaced && depth < 8)
    throw new GridotError("an interlaced PNG of 16 colours or fewer cannot be read; save it without interlacing");

  const rowLengths = (isInterlaced ? PASSES : ["0011"]).flatMap((pass): number[] => {
    const [left, top, across, down] = [...pass].map(Number);
    const length = Math.ceil((Math.ceil((width - left) / across) * CHANNELS[colourType] * depth) / 8);
    return length > 0 ? Array(Math.ceil((height - top) / down)).fill(1 + length) : [];
  });
  const packed = [...chunks].filter(({ type }) => type === "IDAT").map(({ data }) => data);
  const rows = unpack(
    "zlib",
    packed,
    rowLengths.reduce((sum, length) => sum + length),
  );
  let start = 0;
  for (const length of rowLengths) {
    if (!rows || rows[start] > LAST_FILTER) throw damaged("its pixels do not fit its size");
    start += length;
  }
  return { width, height };
}

function* chunksOf(bytes: Uint8Array): Generator<{ type: string; data: Uint8Array }, undefined> {
  const view = viewOf(bytes);
  for (let start = SIGNATURE_BYTES, type = ""; type !== "IEND"; ) {
    const end = start + 8 + (start + 4 <= bytes.length ? view.getUint32(start) : 0);
    if (end + 4 > bytes.length) throw damaged("it is cut short");
    if (checksum(bytes.subarray(start + 4, end)) !== view.getInt32(end)) throw damaged("a checksum is wrong");
    type = lettersAt(bytes, start + 4, 4);
    yield { type, data: bytes.subarray(start + 8, end) };
    start = end + 4;
  }
}

/** CRC-32. */
function checksum(bytes: Uint8Array): number {
  let sum = -1;
  for (let at = 0; at < bytes.length; at++) {
    sum ^= bytes[at];
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (-(sum & 1) & 0xedb88320);
  }
  return ~sum;
}
