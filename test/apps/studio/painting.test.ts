import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Selection } from "../../../src/apps/studio/editor/model/selection.ts";
import { sizeOf, spread } from "../../../src/apps/studio/editor/painting/drawing.ts";
import { NODES } from "../../../src/apps/studio/editor/painting/glyphs.ts";
import { box, fill, paint, setTarget } from "../../../src/apps/studio/editor/painting/paint.ts";
import { Painter } from "../../../src/apps/studio/editor/painting/painter.ts";
import { resize, shift } from "../../../src/apps/studio/editor/painting/resize.ts";
import { loadGame } from "../../../src/index.ts";
import { editing, SOKOBAN } from "./editing.ts";
import { LEVEL } from "./folders.ts";

test("the hero moves instead of doubling, and the target's walls follow the board's", async () => {
  const { editor, draw } = await editing({ "a.json": LEVEL });
  draw("*", 1, 2);
  draw("#", 5, 2);
  draw("B", 3, 2);
  draw("#", 4, 1);
  expect(editor.drawing.map.slice(1, 3)).toEqual(["#.A.#.#", "#*.B.##"]);
  expect(editor.drawing.target.slice(1, 3)).toEqual(["#...A.#", "#....##"]);
});

test("things that the legend lets share a cell do so", async () => {
  const { editor, draw } = await editing({ "a.xsb": SOKOBAN });
  draw("@", 4, 1);
  draw(".", 2, 1);
  expect(editor.drawing.map[1]).toBe("# * +#");
  draw("@", 2, 1);
  expect(editor.drawing.map[1]).toBe("# + .#");
});

test("fill stops at other glyphs, and a rectangle may be drawn from any corner", async () => {
  const { editor } = await editing({ "a.json": { version: 1, extends: "stones", map: ["..#.", ".#.."] } });
  editor.draw(fill("map", { x: 0, y: 0 }, "%"));
  expect(editor.drawing.map).toEqual(["%%#.", "%#.."]);
  expect(
    box({ x: 3, y: 2 }, { x: 1, y: 1 })
      .map(({ x, y }) => `${x}${y}`)
      .sort(),
  ).toEqual(["11", "12", "21", "22", "31", "32"]);
});

test("a stroke is one step, and a hero that is dragged wipes out nothing", async () => {
  const { editor, workspace } = await editing({ "a.json": LEVEL });
  const points = [];
  for (const x of [1, 2, 3]) editor.draw(paint("map", points.toSpliced(0, 0).concat({ x, y: 1 }), "*"), points);
  expect(editor.drawing.map[1]).toBe("#.A*..#");
  editor.undo();
  expect([editor.drawing.map, workspace.canUndo]).toEqual([LEVEL.map, false]);
});

test("a position becomes the target, or moves the goals", async () => {
  const stones = (await editing({ "a.json": LEVEL })).editor;
  stones.draw(setTarget(["#######", "#.*A..#", "#.....#", "#######"]));
  expect(stones.drawing.target[1]).toBe("#..A..#");
  const { editor } = await editing({ "a.xsb": SOKOBAN });
  editor.draw(setTarget(["######", "# @$.#", "#    #", "######"]));
  expect(editor.drawing.map[1]).toBe("#@$. #");
});

test("a level with no hero, a lone teleporter, uneven rows and a strange glyph opens, and can be mended", async () => {
  const { editor, draw } = await editing({ "a.json": { ...LEVEL, map: ["#######", "#1A?..#", "#..", "#######"] } });
  expect(() => editor.level.rules.scene(editor.drawing)).toThrow(/no hero/);
  draw("*", 1, 1);
  draw(".", 3, 1);
  expect(editor.level.rules.scene(editor.drawing).width).toBe(7);
});

test("a legend without a floor can be drawn with", async () => {
  const map = Array(12).fill("#".repeat(12));
  const { editor } = await editing({ "a.json": { version: 1, legend: { "#": { wall: {} } }, map } });
  expect(editor.level.rules.blank(12, 12).width).toBe(12);
});

describe("resizing", () => {
  test("keeps the frame, and growing or shifting can be taken back by hand", async () => {
    const { drawing, level } = (await editing({ "a.json": LEVEL })).editor;
    const after = (...changes) => changes.reduce((now, change) => change(now, new Painter(level.glyphs)), drawing);
    expect(after(resize({ width: 5, height: 5 })).map).toEqual(["#####", "#*A.#", "#...#", "#...#", "#####"]);
    const roundTrip = (x, y) => {
      const grown = resize({ width: 7 + x, height: 4 + y });
      expect(sizeOf(after(grown))).toEqual({ width: 7 + x, height: 4 + y });
      expect(after(grown, shift({ x: 1, y: 1 }), shift({ x: -1, y: -1 }), resize(sizeOf(drawing)))).toEqual(drawing);
    };
    fc.assert(fc.property(fc.nat(9), fc.nat(9), roundTrip), { seed: 6, numRuns: 30 });
  });

  test("never opens an outer wall, whatever its shape", async () => {
    const rooms = [
      [" ###    ", "## #####", "#@ $  .#", "#      #", "########"],
      ["  ###  ", " ## ## ", "##@$.##", " ## ## ", "  ###  "],
    ];
    const { drawing, level } = (await editing({ "a.xsb": SOKOBAN })).editor;
    const painter = new Painter(level.glyphs);
    expect(resize({ width: 10 })({ ...drawing, map: rooms[0] }, painter).map.slice(0, 3)).toEqual([
      " ###      ",
      "## #######",
      "#@ $  .  #",
    ]);
    const side = fc.integer({ min: 3, max: 12 });
    const way = fc.constantFrom({ x: 1, y: 0 }, { x: -1, y: 0 }, { x: 0, y: 1 }, { x: 0, y: -1 });
    const change = fc.oneof(fc.record({ width: side, height: side }).map(resize), way.map(shift));
    const property = (room, changes) => {
      const { map } = changes.reduce((now, next) => next(now, painter), { ...drawing, map: room });
      const starts = map.flatMap((row, y) => [...row].flatMap((glyph, x) => ("@$.".includes(glyph) ? { x, y } : [])));
      const reached = spread(starts, ({ x, y }) => (map[y]?.[x] ?? "#") !== "#");
      expect(reached.filter(({ x, y }) => x * y === 0 || x === map[0].length - 1 || y === map.length - 1)).toEqual([]);
    };
    fc.assert(fc.property(fc.constantFrom(...rooms), fc.array(change, { maxLength: 4 }), property), { seed: 6 });
  });
});

describe("a selection", () => {
  const ROOM = { version: 1, extends: "stones", map: ["*A....", ".#..%.", "......"] };

  test("floats while it is moved, and is undone as one step", async () => {
    const { editor } = await editing({ "a.json": ROOM });
    const selection = new Selection(editor, "map", { x: 0, y: 0, width: 2, height: 2 });
    selection.moveTo({ x: 3, y: 0 });
    expect(editor.drawing.map).toEqual(["...*A.", "....#.", "......"]);
    selection.moveTo({ x: 1, y: 1 });
    expect(editor.drawing.map).toEqual(["......", ".*A.%.", "..#..."]);
    editor.undo();
    expect(editor.drawing.map).toEqual(ROOM.map);
  });

  test("is copied as text, and its copy can be dragged off the original, without a second hero", async () => {
    const { editor } = await editing({ "a.json": ROOM });
    const { text } = new Selection(editor, "map", { x: 0, y: 0, width: 2, height: 2 });
    expect(text).toBe("*A\n.#");
    Selection.paste(editor, "map", text.replace("\n", "\r\n"), { x: 0, y: 0 }).moveTo({ x: 2, y: 1 });
    expect(editor.drawing.map).toEqual([".A....", ".#*A%.", "...#.."]);
    expect(Selection.paste(editor, "map", "#!", { x: 0, y: 0 })).toBeUndefined();
    expect(editor.notice).toContain('no "!"');
  });
});

describe("painting by layer", () => {
  const GAME = {
    version: 1,
    systems: ["input", "push"],
    tiles: { grass: { layer: "ground" }, sand: { layer: "ground" }, rock: { layer: "walls", solid: true } },
    legend: {
      " ": {},
      g: { tile: "grass" },
      s: { tile: "sand" },
      "#": { tile: "rock" },
      "@": { name: "hero", count: 1, controlled: {} },
    },
    levels: [{ map: ["ggg@"] }],
  };

  test("changes that layer alone, and adds a glyph for each new mix", async () => {
    const { editor, draw, save, path, json } = await editing({ "game.json": GAME });
    draw("#", 0, 0, { layer: 1 });
    draw("@", 1, 0, { layer: NODES });
    editor.draw(fill("map", { x: 0, y: 0 }, "s"), undefined, 0);
    draw("@", 2, 0, { layer: NODES });
    await save();
    const game = loadGame(path("game.json"));
    expect([0, 1, 2, 3].map((x) => game.tree.tiles.at({ x, y: 0 }))).toEqual([
      ["sand", "rock"],
      ["sand"],
      ["sand"],
      [],
    ]);
    expect(game.getNode("hero").position).toMatchObject({ x: 2, y: 0 });
    draw(" ", 0, 0, { layer: 0 });
    expect(editor.drawing.map[0][0]).toBe("#");
    for (let left = 5; left > 0; left--) editor.undo();
    await save();
    expect(json("game.json")).toEqual(GAME);
  });

  test("keeps a mix with a glyph that only one level has in that level", async () => {
    const levels = [{ map: ["gx@"], legend: { x: { wall: {} } } }, { map: ["@"] }];
    const { draw, save, path, json } = await editing({ "game.json": { ...GAME, levels } });
    draw("s", 1, 0, { layer: 0 });
    await save();
    expect(json("game.json").legend).toEqual(GAME.legend);
    expect([1, 2].map((level) => loadGame(path("game.json"), { level }).tree.tiles.count("sand"))).toEqual([1, 0]);
  });

  test("without a layer, a glyph takes the whole cell", async () => {
    const { editor, draw } = await editing({ "game.json": GAME });
    draw("#", 0, 0);
    expect(editor.drawing.map).toEqual(["#gg@"]);
  });
});
