import { existsSync, readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { useFolder } from "../player/page.ts";

const { gridot, path, write } = useFolder();

function render(...args) {
  const { status, stdout, stderr } = gridot("render", ...args);
  expect([status, stderr]).toEqual([0, ""]);
  return readFileSync(path(stdout.trim()));
}

/** The columns of a PNG in which a colour occurs. */
function columnsOf(png, colour) {
  const rows = inflateSync(png.subarray(png.indexOf("IDAT") + 4));
  const stride = 4 * png.readUInt32BE(16) + 1;
  const columns = new Set();
  for (let at = rows.indexOf(colour, 0, "hex"); at >= 0; at = rows.indexOf(colour, at + 1, "hex"))
    columns.add(((at % stride) - 1) / 4);
  return [...columns];
}

const looks = { hero: { sprite: ["#"], tint: "#fe01dc" } };
const hall = (keys = {}) => write("hall.json", { extends: "stones", map: ["*.A."], target: ["...A"], looks, ...keys });

test("a PNG shows the position after the moves, at the scale asked for", () => {
  const start = columnsOf(render(hall(), "--scale", "3"), "fe01dcff");
  expect(start).toHaveLength(48);
  expect(existsSync(path("hall.png"))).toBe(true);
  expect(columnsOf(render(hall(), "--scale", "3", "--moves", "r"), "fe01dcff")).toEqual(start.map((x) => x + 48));
});

test("a board of 1,000 × 1,000 cells gets smaller cells, and all of it is there", () => {
  const map = Array.from({ length: 1000 }, (_, y) => (y === 999 ? `A${".".repeat(998)}*` : ".".repeat(1000)));
  const png = render(hall({ map, target: map.with(999, ".A".padEnd(1000, ".")) }));
  expect(columnsOf(png, "fe01dcff")).toEqual([2004, 2005]);
});

test("a picture grows to hold a long status", () => {
  const width = (name) => render(hall({ state: { [name]: "hero:position.x" } }), "--scale", "1").readUInt32BE(16);
  expect(width("a".repeat(40)) - width("a".repeat(30))).toBe(60);
});

test("--bare draws the board alone", () => {
  const png = render(hall(), "--bare", "--scale", "1", "-o", "bare.png");
  expect([png.readUInt32BE(16), png.readUInt32BE(20), columnsOf(png, "fe01dcff")[0]]).toEqual([64, 16, 0]);
});

test("a GIF replays moves, a save or the level's solution alike", () => {
  gridot("run", hall(), "--moves", "rr", "--save", "hall.save");
  const gif = render(hall(), "--moves", "rr", "--out", "a.GIF");
  expect(gif.toString("latin1", 0, 6)).toBe("GIF89a");
  expect(render("hall.save", "--out", "b.gif").equals(gif)).toBe(true);
  expect(render(hall({ solution: "2r" }), "--out", "c.gif").equals(gif)).toBe(true);
  expect(render(hall(), "--moves", "r", "--out", "d.gif").length).toBeLessThan(gif.length);
});

test("a game without a board is drawn as its figures", () => {
  const lines = write("fight.txt", "hero warrior|A\nhero mage|B\n");
  const full = columnsOf(render("duel", "--input", lines, "--scale", "1"), "ff5f5fff").length;
  write("fight.txt", "hero warrior|A\nhero mage|B\nattack A|B\n");
  expect(columnsOf(render("duel", "--input", lines, "--scale", "1"), "ff5f5fff").length).toBeLessThan(full);
});

test.each([
  [["--out", "x.jpg"], /must end in \.png/],
  [["--out", "x.gif"], /nothing to replay/],
  [["--scale", "5000"], /limit/],
  [["--moves", "99999(ud)", "--out", "x.gif"], /limit/],
  [["--ticks", "99999999999"], /limit/],
  [["--moves", "q"], /^--moves/],
])("%j is refused", (args, reason) => {
  expect(gridot("render", hall(), ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
});
