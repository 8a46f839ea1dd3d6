// Checks a PNG and gets its size, without decoding its pixels.

import { GridotError } from "../../base/errors.ts";
import { grouped } from "../../base/wording.ts";
import { kindOf, wrongKind } from "./kinds.ts";
import {
  chunksOf,
  damaged,
  HEADER_BYTES,
  hasRightChecksum,
  headerOf,
  named,
  PALETTE,
  passesOf,
  rowsOf,
} from "./png-layout.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

const LONGEST_SIDE = 4096;
/** By colour type. */
const DEPTHS = [[1, 2, 4, 8, 16], [], [8, 16], [1, 2, 4, 8], [8, 16], [], [8, 16]];
const LAST_FILTER = 4;

/** Throws if the file is not a PNG, is damaged, or is too large to decode. */
export function checkPng(bytes: Uint8Array): Size {
  if (kindOf(bytes) !== "PNG") throw new GridotError(wrongKind(bytes, "PNG"));
  const [first, ...chunks] = chunksOf(bytes);
  if (![first, ...chunks].every(hasRightChecksum)) throw damaged("a checksum is wrong");
  if (first.type !== "IHDR" || first.data.length !== HEADER_BYTES) throw damaged("it has no header");
  const header = headerOf(first);
  const { width, height, depth, colourType } = header;
  const [packing, filtering, interlacing] = first.data.subarray(10);
  if (width * height > LONGEST_SIDE ** 2)
    throw new GridotError(
      `${grouped(width)} × ${grouped(height)} pixels are past the limit of ${grouped(LONGEST_SIDE)} × ${grouped(LONGEST_SIDE)} in a picture`,
    );
  if (width * height === 0 || !DEPTHS[colourType]?.includes(depth) || packing || filtering || interlacing > 1)
    throw damaged("its header makes no sense");
  const colours = (named(chunks, "PLTE")[0]?.data.length ?? 0) / 3;
  if (colourType === PALETTE && (colours === 0 || colours % 1)) throw damaged("its palette is missing or cut short");
  const rows = rowsOf(header, chunks);
  if (!rows) throw damaged("its pixels do not fit its size");
  for (const { start, end, rowLength } of passesOf(header))
    for (let at = start; at < end; at += rowLength)
      if (rows[at] > LAST_FILTER) throw damaged("a row has an unknown filter");
  return { width, height };
}
