import fc from "fast-check";
import { parseGame } from "gridot";
import { expect, test } from "vitest";
import { BoardRenderer } from "../../../src/apps/studio/editor/board/board-renderer.ts";
import { Bitmap } from "../../../src/view/pixel/art/bitmap.ts";
import { inksOf } from "../../view/media.ts";

const SIDE = 24;
const ring = (x, y) => Math.max(Math.abs(x - 12), Math.abs(y - 12)) === 8;
const put = (rows, [x, y, glyph]) => rows.with(y, rows[y].slice(0, x) + glyph + rows[y].slice(x + 1));
const bytes = ({ pixels }) => Buffer.from(pixels.buffer);

function start(game, floor, first) {
  const giant = { look: { sprite: Array(128).fill("#.".repeat(64)) } };
  const room = Array.from({ length: SIDE }, (_, y) =>
    Array.from({ length: SIDE }, (_, x) => (ring(x, y) ? "#" : floor)).join(""),
  );
  const rows = [...first].reduce((all, glyph, index) => put(all, [11 + index, 12, glyph]), room);
  const target = game === "stones" ? put(rows, [11, 12, floor]) : undefined;
  const { scene } = parseGame({ version: 1, extends: game, legend: { "!": giant }, map: rows, target });
  return { scene, rows };
}

test.each([
  ["stones", ".", "*A"],
  ["pacman", " ", "@."],
])("%s: retouching after each stroke gives the picture that drawing anew does", (game, floor, first) => {
  const { scene, rows } = start(game, floor, first);
  const place = fc.nat(SIDE - 1);
  const stroke = fc.tuple(place, place, fc.constantFrom(..."##!b", floor));
  const property = fc.property(fc.array(stroke, { minLength: 3, maxLength: 5 }), (strokes) => {
    const renderer = new BoardRenderer(scene);
    const picture = new Bitmap(SIDE * renderer.cell, SIDE * renderer.cell).paste(renderer.draw(rows).bitmap, 0, 0);
    let now = rows;
    // The first opens the room, which gives the outside a floor.
    for (const next of [[4, 12, floor], ...strokes]) {
      now = put(now, next);
      const patch = renderer.draw(now);
      if (patch) picture.paste(patch.bitmap, patch.x, patch.y);
      expect(bytes(picture).equals(bytes(new BoardRenderer(scene).draw(now).bitmap))).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 8 });
});

test("one cell costs a small part of the picture, and no change costs none", () => {
  const { scene, rows } = start("stones", ".", "*A");
  const renderer = new BoardRenderer(scene);
  const whole = renderer.draw(rows).bitmap;
  expect(renderer.draw(rows)).toBeUndefined();
  expect(renderer.draw(put(rows, [10, 10, "#"])).bitmap.width).toBeLessThan(whole.width / 2);
});

test("a layer's own rows are drawn on the level, and not on its target", () => {
  const tiles = { sand: { layer: "ground", look: { sprite: ["#"], tint: "#f0f" } } };
  const { scene } = parseGame({
    version: 1,
    tiles,
    layers: { ground: { rows: [". sand"] } },
    legend: { ".": {} },
    map: [".."],
  });
  const hasSand = (isLevel) =>
    inksOf(new BoardRenderer(scene, isLevel).draw([".."]).bitmap)
      .join()
      .includes("m");
  expect([hasSand(true), hasSand(false)]).toEqual([true, false]);
});
