import { messageOf } from "../../../base/errors.ts";
import { checkPng, damaged, isInterlacedOrTinyPng, plainPng } from "../../../formats/media/png.ts";

/**
 * A file's bytes, with a PNG that fast-png may not decode turned into one that it does. Pages use fast-png, which fails
 * on some interlaced pictures and some of one or two pixels. pngjs reads them, but would add 55 KB to each export.
 */
export function decodable(bytes: Uint8Array): Uint8Array {
  if (!isInterlacedOrTinyPng(bytes)) return bytes;
  checkPng(bytes);
  // Loaded only now, since it would slow down the start of every command.
  const { PNG }: typeof import("pngjs") = require("pngjs");
  try {
    return PNG.sync.write(PNG.sync.read(Buffer.from(plainPng(bytes))));
  } catch (error) {
    throw damaged(messageOf(error));
  }
}
