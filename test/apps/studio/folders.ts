import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { encode } from "fast-png";
import { onTestFinished } from "vitest";

/** A folder with these files, which is removed after the test. Objects are written as JSON. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "gridot-studio-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    const isText = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(path(name), isText ? content : JSON.stringify(content, null, 2));
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return { folder, path, write };
}

export const LEVEL = {
  version: 1,
  extends: "stones",
  title: "Corridor",
  map: ["#######", "#*A...#", "#.....#", "#######"],
  target: ["#######", "#...A.#", "#.....#", "#######"],
};

/** A PNG of cells of 8 × 8 pixels, each of its own colour. */
export function sheetOf(columns, rows, blue = 0) {
  const [width, height] = [8 * columns, 8 * rows];
  const pixel = (at) => [60 * Math.floor((at % width) / 8), 100 * Math.floor(at / width / 8), blue];
  const data = Uint8Array.from(Array.from({ length: width * height }, (_, at) => pixel(at)).flat());
  return Buffer.from(encode({ width, height, data, channels: 3 }));
}

export const PUSH = "[ > player | crate ] -> [ > player | > crate ]";
export const PULL = "[ < player | iron ] -> [ < player | < iron ]";

/** A game of rules, in which the player pushes crates and pulls iron. */
export const YARD = {
  version: 1,
  systems: ["rewrite"],
  tiles: {
    socket: { layer: "floor" },
    ...Object.fromEntries(["player", "crate", "iron", "wall"].map((name) => [name, { layer: "things" }])),
  },
  sets: { load: "crate or iron" },
  legend: {
    ".": {},
    "#": { tile: "wall" },
    "@": { tile: "player" },
    C: { tile: "crate" },
    I: { tile: "iron" },
    o: { tile: "socket" },
  },
  rules: [PUSH, PULL],
  win: ["all socket on load"],
  levels: [
    { title: "Push", map: ["@.C.o", "....."] },
    { title: "Both", map: ["I....", "..C#.", "@o..o", "....."] },
    { title: "Pull", map: ["I....", "..Co.", "@...."] },
  ],
};
