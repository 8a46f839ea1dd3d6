import { encode } from "fast-png";
import { GIFEncoder, nearestColorIndex, quantize } from "gifenc";
import type { Bitmap } from "../../../view/pixel/art/bitmap.ts";
import { channelsOf } from "../../../view/pixel/art/colours.ts";

/** One of a frame's 256 colours stands for "as in the frame before". */
const GIF_COLOURS = 255;
const KEEP_FRAME = 1;
const LONGEST_DELAY = 60_000;

export function encodePng({ width, height, pixels }: Bitmap): Uint8Array {
  return encode({ width, height, data: new Uint8Array(pixels.buffer) }, { zlib: { level: 6 } });
}

/** A looping GIF. A frame holds only the pixels that changed, and equal frames become one. */
export function encodeGif(frames: Iterable<Bitmap>, frameTime: number): Uint8Array {
  const gif = GIFEncoder();
  let written: Bitmap | undefined;
  let waiting: Bitmap | undefined;
  let delay = 0;
  const flush = (): void => {
    if (!waiting) return;
    const { indexes, palette } = indexChanges(waiting, written);
    const options = { palette, delay, transparent: written !== undefined, transparentIndex: 0, dispose: KEEP_FRAME };
    const { width } = waiting;
    gif.writeFrame(indexes, width, indexes.length / width, options);
    written = waiting;
  };
  for (const frame of frames) {
    if (
      !waiting ||
      delay >= LONGEST_DELAY ||
      !Buffer.from(frame.pixels.buffer).equals(Buffer.from(waiting.pixels.buffer))
    ) {
      flush();
      [waiting, delay] = [frame, 0];
    }
    delay += frameTime;
  }
  flush();
  gif.finish();
  return gif.bytes();
}

function indexChanges(frame: Bitmap, before: Bitmap | undefined): { indexes: Uint8Array; palette: number[][] } {
  const { width, pixels } = frame;
  const changed: number[] = [];
  const old = before?.pixels ?? pixels.map((colour) => ~colour);
  for (let at = 0; at < pixels.length; at++) if (pixels[at] !== old[at]) changed.push(at);
  const colours = [...new Set(changed.map((at) => pixels[at]))];
  const isExact = colours.length <= GIF_COLOURS;
  const palette = isExact
    ? colours.map(channelsOf)
    : quantize(new Uint8Array(Uint32Array.from(colours).buffer), GIF_COLOURS);
  const indexOf = new Map(
    colours.map((colour, index) => [colour, 1 + (isExact ? index : nearestColorIndex(palette, channelsOf(colour)))]),
  );
  // A frame may end above the picture's bottom, and compressing is the slowest step.
  const rows = Math.floor((changed.at(-1) ?? 0) / width) + 1;
  const indexes = new Uint8Array(rows * width);
  for (const at of changed) indexes[at] = indexOf.get(pixels[at]) as number;
  return { indexes, palette: [[0, 0, 0], ...palette] };
}
