import { Gunzip, Unzlib } from "fflate";

/** So little at a time that what it unpacks to is small, however well it was packed. */
const PIECE_BYTES = 4096;

/** Unpacks to exactly `size` bytes. It gives up, without using more memory, on data that is damaged or of another size. */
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
  return filled === size ? bytes : undefined;
}
