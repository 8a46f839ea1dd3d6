import { Gunzip, Unzlib } from "fflate";

/** Input is pushed in small pieces, so that each unpacks to little, however well it was packed. */
const PIECE_BYTES = 4096;

/** Unpacks up to `size` bytes. It gives up, without using more memory, on data that is damaged or larger. */
export function unpack(packing: "zlib" | "gzip", parts: readonly Uint8Array[], size: number): Uint8Array | undefined {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new (packing === "zlib" ? Unzlib : Gunzip)((piece) => {
    bytes.set(piece, filled);
    filled += piece.length;
  });
  try {
    for (const part of parts)
      for (let at = 0; at < part.length; at += PIECE_BYTES) stream.push(part.subarray(at, at + PIECE_BYTES));
    stream.push(new Uint8Array(0), true);
  } catch {
    return undefined;
  }
  return bytes.subarray(0, filled);
}
