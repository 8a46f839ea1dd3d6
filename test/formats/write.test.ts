import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseMoves } from "../../src/formats/moves.ts";
import { droppedBy, rewriteLevel, writeLevels } from "../../src/formats/write.ts";
import { BOARD, HALL, LAY, ROOM, read, rows, SLC } from "./samples.ts";

const AWKWARD = ["#@$.#", "5 2", "-", "rrUl", "Title: x", "Comment:", "Comment-End:", "Solution", "; a", "// b", "{"];
const phrase = fc.oneof(
  fc.constantFrom(...AWKWARD, "<?xml", "</L>", "&amp;", "&#65;", `"a'`, "%%%", "007", "żółć"),
  fc.string({ minLength: 1 }).map((text) => text.trim() || "x"),
);
const notes = fc.array(phrase, { minLength: 1, maxLength: 4 }).map((lines) => lines.join("\n"));
const moves = fc.string({ unit: fc.constantFrom("l", "R", "12u", "2(dL)"), minLength: 1, maxLength: 90, size: "max" });
const size = fc.tuple(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 4 }));
const grid = (glyphs, [width, height]) =>
  fc.array(fc.string({ unit: fc.constantFrom(...glyphs), minLength: width, maxLength: width }), {
    minLength: height,
    maxLength: height,
  });
const walled = (glyphs, first) =>
  size
    .chain((sides) => grid(glyphs, sides))
    .map((inside) => {
      const wall = "#".repeat(inside[0].length + first.length + 2);
      return [wall, ...inside.map((row, y) => `#${y ? " ".repeat(first.length) : first}${row}#`), wall];
    });
const level = (required, optional) =>
  fc.record(
    { version: fc.constant(1), ...required, ...optional },
    { requiredKeys: ["version", ...Object.keys(required)], noNullPrototype: true },
  );
const several = (one) => fc.array(one, { minLength: 1, maxLength: 3 });
const alone = (one) => one.map((only) => [only]);
const room = walled("# $.*", "@");
const stones = (sides) => ({ map: grid("*#.ABbpx1%", sides), target: grid("#.AB", sides) });

const ARBITRARY = [
  ["board", alone(size.chain((sides) => level(stones(sides), { title: phrase, author: phrase, notes })))],
  ["xsb", several(level({ map: room }, { title: phrase, author: phrase, notes, solution: moves, progress: moves }))],
  ["slc", several(level({ map: room, title: phrase }, { author: phrase }))],
  ["slc", alone(level({ map: room, title: phrase }, { notes }))],
  ["lay", alone(level({ map: walled("# .o", "pb@") }, {}))],
];

const asPlayed = (level) => ({
  ...level,
  solution: parseMoves(level.solution ?? ""),
  progress: parseMoves(level.progress ?? ""),
});

test.each(ARBITRARY)("%s gives back what was written", (format, levels) => {
  const holds = (written) => {
    expect(droppedBy(written, format)).toEqual([]);
    expect(read(writeLevels(written, format)).map(asPlayed)).toEqual(written.map(asPlayed));
  };
  fc.assert(fc.property(levels, holds), { seed: 1, numRuns: 300 });
});

test.each(ARBITRARY)("%s takes any other level in place of its first", (format, levels) => {
  const holds = (written, [{ map, target, title }]) => {
    const change = { map, ...(target && { target }), ...(title && { title }) };
    const before = writeLevels(written, format);
    const old = read(before);
    const text = rewriteLevel(before, "f", 0, change);
    expect(read(text)).toEqual([{ ...old[0], ...change }, ...old.slice(1)]);
  };
  fc.assert(fc.property(levels, levels, holds), { seed: 2, numRuns: 200 });
});

const [board] = read(BOARD);
const [sokoban] = read(ROOM);
const [maze] = read(LAY);

test.each([[["@$."]], [["##### ", "#@$.# ", "      ", "##### "]]])("XSB holds the open map %j", (map) => {
  expect(read(writeLevels([{ ...sokoban, map }], "xsb"))[0].map).toEqual(map);
});

test.each([
  ["rrr", "rRR"],
  ["RRRL", "rRRl"],
  ["pp g", "rRu"],
  ["4r3l", "rRRr3l"],
])("XSB has the moves %j with its pushes, and only those, in capitals", (moves, spelled) => {
  const level = { version: 1, map: ["#######", "#@ $ .#", "#######"], solution: moves, progress: moves };
  expect(read(writeLevels([level], "xsb"))).toEqual([{ ...level, solution: spelled, progress: spelled }]);
});

test.each(["board", "xsb", "slc", "json"])("%s is written without escape codes", (format) => {
  const text = "a\u001b[2Jb\u009b\u202ec";
  const level = { ...(format === "board" ? board : sokoban), title: text, author: text, notes: text };
  expect(writeLevels([level], format)).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]/u);
  if (format === "json") expect(JSON.parse(writeLevels([level], format))).toEqual(level);
  else expect(droppedBy([level], format)).toEqual(["control characters"]);
});

test("JSON holds one level or a list", () => {
  expect(JSON.parse(writeLevels([board], "json"))).toEqual(board);
  const levels = [{ map: rows(ROOM) }, { map: rows(HALL), title: "B" }];
  const text = writeLevels(read(`${ROOM}\n${HALL}Title: B`), "json");
  expect(JSON.parse(text)).toEqual({ version: 1, levels });
});

test.each([
  [[], "json", /no level/],
  [
    [
      { ...board, extends: "stones" },
      { ...sokoban, extends: "sokoban" },
    ],
    "json",
    /both "stones" and "sokoban"/,
  ],
  [[board, board], "board", /one level, not 2/],
  [[sokoban, board], "xsb", /the target of level 2/],
  [[{ ...board, target: undefined }], "board", /needs a target/],
  [[{ ...board, target: ["AB"] }], "board", /of one size/],
  [[{ ...sokoban, map: ["#@$~.#"] }], "slc", /the glyph "~"/],
  [[{ ...maze, map: ["1@.1"] }], "lay", /the tunnel "1"/],
  [[{ ...maze, map: ["#####", "#@.c#", "#####"] }], "lay", /ghosts/],
])("refusal %#", (levels, format, message) => expect(() => writeLevels(levels, format)).toThrow(message));

test("names what a format would lose", () => {
  const solved = { ...sokoban, notes: "n", solution: "rr" };
  expect(droppedBy([solved, solved], "slc")).toEqual(["the notes", "the solution"]);
  expect(droppedBy([{ ...board, progress: "r" }], "board")).toEqual(["the unfinished game"]);
});

describe("rewriting keeps the rest of the file", () => {
  const windows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;

  test("a board file's remarks, spacing and line endings", () => {
    const text = "One\n2x2\n* A\n.. <- here\n---\n..\n.A\n";
    const change = { map: ["*A", "#.", ".."], target: ["..", ".A", ".."], title: "Two" };
    expect(rewriteLevel(windows(text), "f", 0, change)).toBe(
      windows("Two\n2x3\n* A\n#. <- here\n..\n---\n..\n.A\n..\n"),
    );
  });

  test("the other levels of a collection", () => {
    const file = (title, second) =>
      windows(`; A\n6#|#pb-.#|6#\n\n; ${title}\n${second}Author: Bo\n\n; C\n#?#\n${ROOM}`);
    expect(rewriteLevel(file("B", HALL), "f", 1, { map: rows(ROOM), title: "New" })).toBe(file("New", ROOM));
  });

  test("an SLC file's markup", () => {
    const expected = SLC.replace(" #####", "#######")
      .replace("#@$ .#", "#.$ @ #")
      .replace("<L>######</L>", "<L>#######</L>")
      .replaceAll('Width="6"', 'Width="7"')
      .replace("A &amp; B", "&lt;C");
    expect(rewriteLevel(SLC, "f", 0, { map: rows(HALL), title: "<C" })).toBe(expected);
  });

  test("and refuses a level that is not there", () => {
    expect(() => rewriteLevel(ROOM, "f", 1, { map: rows(HALL) })).toThrow("f: there is no level 2; the file has 1");
  });
});
