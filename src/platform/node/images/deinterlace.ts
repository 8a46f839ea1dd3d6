import { messageOf } from "../../../base/errors.ts";
import { checkPng, damaged, isInterlacedPng, plainPng } from "../../../formats/media/png.ts";

/**
 * A file's bytes, with an interlaced PNG turned into a plain one. The decoder that pages use, fast-png, cannot
 * deinterlace fewer than 8 bits a pixel. pngjs can, but would add 55 KB to each export, so it runs as files are read.
 */
export function deinterlaced(bytes: Uint8Array): Uint8Array {
  if (!isInterlacedPng(bytes)) return bytes;
  checkPng(bytes);
  // Loaded only now, since it would slow down the start of every command.
  const { PNG }: typeof import("pngjs") = require("pngjs");
  try {
    return PNG.sync.write(PNG.sync.read(Buffer.from(plainPng(bytes))));
  } catch (error) {
    throw damaged(messageOf(error));
  }
}
