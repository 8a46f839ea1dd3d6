// Pictures and sounds for tests, made on the spot.

import { writeFileSync } from "node:fs";
import { encode } from "fast-png";
import { parseColour } from "../../src/view/pixel/art/colours.ts";
import { drawBare } from "../../src/view/pixel/board.ts";
import { Stage } from "../../src/view/pixel/stage.ts";
import { folderWith } from "../support.ts";

export const INKS = {
  r: "#ff0000",
  g: "#00ff00",
  b: "#0000ff",
  y: "#ffff00",
  m: "#ff00ff",
  w: "#ffffff",
  k: "#000000",
  /** Half-clear white, and what it gives on black. */
  h: "#ffffff80",
  e: "#808080",
  ".": "#00000000",
};

/** A PNG from rows of INKS. */
export function png(...rows) {
  const pixels = Uint32Array.from(rows.join(""), (ink) => parseColour(INKS[ink]));
  return encode({ width: rows[0].length, height: rows.length, data: new Uint8Array(pixels.buffer) });
}

/** A bitmap as rows of INKS, with "?" for any other colour. */
export function inksOf({ width, height, pixels }) {
  const names = new Map(Object.entries(INKS).map(([ink, colour]) => [parseColour(colour), ink]));
  const all = Array.from(pixels, (colour) => names.get(colour) ?? "?").join("");
  return Array.from({ length: height }, (_, y) => all.slice(y * width, (y + 1) * width));
}

export function shot({ scene, tree }, time = 0) {
  const stage = new Stage(scene, tree);
  stage.animator.time = time;
  return inksOf(drawBare(stage, stage.spriteCache.tile));
}

export function wav(samples = 80) {
  const bytes = Buffer.alloc(44 + samples, 128);
  bytes.write("RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data", "latin1");
  bytes.writeUInt32LE(36 + samples, 4);
  bytes.writeUInt32LE(samples, 40);
  return bytes;
}

/** As `folderWith`, and it takes bytes too. */
export function folderOf(files) {
  const binary = Object.entries(files).filter(([, content]) => content instanceof Uint8Array);
  const path = folderWith({ ...files, ...Object.fromEntries(binary.map(([name]) => [name, ""])) });
  for (const [name, bytes] of binary) writeFileSync(path(name), bytes);
  return path;
}
