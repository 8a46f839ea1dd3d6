import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { existingProject, newProject } from "../../../src/apps/server/launch.ts";
import { Project } from "../../../src/apps/server/project.ts";
import { saveEdits } from "../../../src/apps/server/save.ts";
import { sizeOf, withField } from "../../../src/apps/studio/editor/drawing.ts";
import { Glyphs } from "../../../src/apps/studio/editor/glyphs.ts";
import { aimAt, box, paint, region } from "../../../src/apps/studio/editor/paint.ts";
import { resize, shift } from "../../../src/apps/studio/editor/resize.ts";
import { Workbench } from "../../../src/apps/studio/editor/workbench.ts";
import { loadGame } from "../../../src/index.ts";
import { folderWith, LEVEL } from "./folders.ts";

/** Edits the first of `files`, as the page does, without a browser. */
async function editing(files, level = 1, projectOf = existingProject) {
  const { path, write } = folderWith(files);
  const options = projectOf({ mode: "edit", game: path(Object.keys(files)[0] ?? "new.json") });
  const project = new Project(options);
  const bench = new Workbench(await project.current(), level);
  const glyphs = new Glyphs(bench.rules.blank(1, 1));
  return {
    bench,
    glyphs,
    path,
    read: (name) => readFileSync(path(name), "utf8"),
    draw: (glyph, x, y, layer = "map") => bench.change(paint(bench.drawing, layer, [{ x, y }], glyph, glyphs)),
    set(subject, field, value) {
      const home = bench.file.homeOf(subject);
      bench.change(withField(bench.drawing, { ...home, path: [...home.path, ...field], value }));
    },
    save: () =>
      bench.save(async (edits) => {
        saveEdits(edits, await project.current(), options.folder);
        return project.current();
      }),
    async change(name, content) {
      write(name, content);
      bench.receive(await project.current());
    },
  };
}

const SOKOBAN = "######\n#@$ .#\n#    #\n######\n";

describe("painting", () => {
  test("the hero moves instead of doubling, and the target's walls follow the board's", async () => {
    const { bench, draw } = await editing({ "a.json": LEVEL });
    draw("*", 1, 2);
    draw("#", 5, 2);
    draw("B", 3, 2);
    draw("#", 4, 1);
    expect(bench.drawing.map.slice(1, 3)).toEqual(["#.A.#.#", "#*.B.##"]);
    expect(bench.drawing.target.slice(1, 3)).toEqual(["#...A.#", "#....##"]);
  });

  test("things that the legend lets share a cell do so", async () => {
    const { bench, draw } = await editing({ "a.xsb": SOKOBAN });
    draw("@", 4, 1);
    draw(".", 2, 1);
    expect(bench.drawing.map[1]).toBe("# * +#");
    draw("@", 2, 1);
    expect(bench.drawing.map[1]).toBe("# + .#");
  });

  test("fill stops at other glyphs, and a rectangle may be drawn from any corner", () => {
    expect(region(["..#.", ".#.."], { x: 0, y: 0 })).toHaveLength(3);
    expect(new Set(box({ x: 3, y: 2 }, { x: 1, y: 1 }).map(({ x, y }) => `${x}${y}`))).toEqual(
      new Set(["11", "21", "31", "12", "22", "32"]),
    );
  });

  test("a position becomes the target, or moves the goals", async () => {
    const stones = await editing({ "a.json": LEVEL });
    const board = ["#######", "#.*A..#", "#.....#", "#######"];
    expect(aimAt(stones.bench.drawing, board, stones.glyphs).target[1]).toBe("#..A..#");
    const { bench, glyphs } = await editing({ "a.xsb": SOKOBAN });
    expect(aimAt(bench.drawing, ["######", "# @$.#", "#    #", "######"], glyphs).map[1]).toBe("#@$. #");
  });

  test("resizing keeps the frame, and growing or shifting can be taken back by hand", async () => {
    const { bench, glyphs } = await editing({ "a.json": LEVEL });
    const { drawing } = bench;
    expect(resize(drawing, { width: 5, height: 5 }, glyphs).map).toEqual(["#####", "#*A.#", "#...#", "#...#", "#####"]);
    const more = fc.nat(9);
    const roundTrip = (x, y) => {
      const grown = resize(drawing, { width: 7 + x, height: 4 + y }, glyphs);
      expect(sizeOf(grown)).toEqual({ width: 7 + x, height: 4 + y });
      const back = shift(shift(grown, { x: 1, y: 1 }, glyphs), { x: -1, y: -1 }, glyphs);
      expect(resize(back, sizeOf(drawing), glyphs)).toEqual(drawing);
    };
    fc.assert(fc.property(more, more, roundTrip), { seed: 6, numRuns: 30 });
  });

  test("a level with no hero, a lone teleporter, uneven rows and a strange glyph opens, and can be mended", async () => {
    const { bench, draw } = await editing({ "a.json": { ...LEVEL, map: ["#######", "#1A?..#", "#..", "#######"] } });
    expect(() => bench.rules.scene(bench.drawing)).toThrow(/no hero/);
    draw("*", 1, 1);
    draw(".", 3, 1);
    expect(bench.rules.scene(bench.drawing).width).toBe(7);
  });
});

describe("saving changes one level, and nothing else", () => {
  const inline = (title) => `{ "title": "${title}", "map": ["*A.."], "target": ["...A"], "author": "me" }`;
  const listed = `// A game\r\n{ "version": 1, "extends": "stones", "levels": [\r\n  ${inline("one")},\r\n  { "message": "Hi" }, /* next */\r\n  ${inline("two")},\r\n] }`;
  const collection = `; Set\r\n\r\n${SOKOBAN}Title: one\n\n${SOKOBAN}Title: two\n`.replace(/\r?\n/g, "\r\n");
  const board = "Hall\nA note.\n4 1\n*A..\n-\n...A\n";
  const lastReplaced = (text, old, fresh) =>
    text.slice(0, text.lastIndexOf(old)) + text.slice(text.lastIndexOf(old)).replace(old, fresh);

  test("in a list", async () => {
    const { draw, save, read, bench } = await editing({ "game.json": listed }, 2);
    draw("a", 2, 0);
    await save();
    expect(read("game.json")).toBe(lastReplaced(listed, "*A..", "*Aa.").replace(/"\.\.\.A"(?!.*"\.\.\.A")/s, '"..aA"'));
    expect(bench.isDirty).toBe(false);
  });

  test("in a collection that a game lists", async () => {
    const game = { version: 1, extends: "sokoban", levels: [{ map: SOKOBAN.trim().split("\n") }, "sets/a.sok"] };
    const { draw, save, read } = await editing({ "game.json": game, "sets/a.sok": collection }, 3);
    draw("#", 1, 2);
    await save();
    expect(read("sets/a.sok")).toBe(lastReplaced(collection, "#    #", "##   #"));
  });

  test("in a board file", async () => {
    const { bench, glyphs, save, read } = await editing({ "a.txt": board });
    bench.change({ ...resize(bench.drawing, { width: 5, height: 1 }, glyphs), title: "Long hall" });
    await save();
    expect(read("a.txt")).toBe("Long hall\nA note.\n5 1\n*A...\n-\n...A.\n");
  });

  test("in a scene that inherits its rows, which then gets both", async () => {
    const { draw, save, read, path } = await editing({
      "b.json": { version: 1, extends: "./a.json" },
      "a.json": LEVEL,
    });
    draw("*", 1, 2);
    await save();
    expect(JSON.parse(read("a.json"))).toEqual(LEVEL);
    expect(loadGame(path("b.json")).board.target).toEqual(LEVEL.target);
  });

  test("or nothing, where the format cannot hold the drawing", async () => {
    const { bench, draw, save, read } = await editing({ "a.lay": "%%%%%\n%P..%\n%%%%%\n" });
    draw("-", 2, 1);
    await expect(save()).rejects.toThrow(/cannot hold the door/);
    expect(read("a.lay")).toBe("%%%%%\n%P..%\n%%%%%\n");
    expect(bench.isDirty).toBe(true);
  });

  test("a new level is an empty room, and never replaces a file that has appeared", async () => {
    const { bench, change } = await editing({}, 1, (session) => newProject(session, "sokoban"));
    expect(bench.drawing).toMatchObject({ map: expect.arrayContaining(["#       #"]), target: undefined });
    expect(bench.canSave).toBe(true);
    await change("new.json", LEVEL);
    expect(bench.canSave).toBe(false);
  });
});

test("a new level extends the game of its project", async () => {
  const files = { "levels/a.json": "", "package.json": {}, "game.json": { version: 1, extends: "sokoban" } };
  const { save, read } = await editing(files, 1, (session) => newProject(session));
  await save();
  expect(JSON.parse(read("levels/a.json")).extends).toBe("../game.json");
});

test("an empty file starts a new level", async () => {
  const { save, read } = await editing({ "a.json": "" }, 1, (session) => newProject(session, "pacman"));
  await save();
  expect(JSON.parse(read("a.json"))).toMatchObject({ extends: "pacman", map: expect.arrayContaining(["#       #"]) });
});

test("a legend without a floor can be drawn with", async () => {
  const map = Array(12).fill("#".repeat(12));
  const { bench } = await editing({ "a.json": { version: 1, legend: { "#": { wall: {} } }, map } });
  expect(bench.rules.blank(12, 12).width).toBe(12);
});

describe("fields", () => {
  test("of a glyph are overridden in the level, and undo goes back past the save", async () => {
    const { bench, set, save, read } = await editing({ "a.json": LEVEL });
    set(["legend", "%"], ["health", "max"], 3);
    expect(bench.rules.blank(1, 1).glyphValues("%", "health")).toEqual({ max: 3 });
    await save();
    expect(JSON.parse(read("a.json"))).toEqual({ ...LEVEL, legend: { "%": { health: { max: 3 } } } });
    bench.undo();
    await save();
    expect(bench.rules.blank(1, 1).glyphValues("%", "health")).toEqual({ max: 1 });
  });

  test("of a node in a list are changed where it stands", async () => {
    const nodes = (name) => ["...", { name, health: { max: 2 }, position: { x: 6, y: 3 } }];
    const { set, save, read } = await editing({
      "a.json": { ...LEVEL, extends: "./base.json", nodes: nodes("own") },
      "base.json": { version: 1, extends: "stones", nodes: nodes("inherited") },
    });
    set(["nodes", 0], ["health", "max"], 5);
    set(["nodes", 1], ["health", "max"], 7);
    await save();
    expect(["base.json", "a.json"].map((name) => JSON.parse(read(name)).nodes[1].health.max)).toEqual([5, 7]);
  });

  test("have no home in a format without them, or in a shipped scene", async () => {
    expect((await editing({ "a.xsb": SOKOBAN })).bench.file.homeOf(["legend", "$"])).toBeUndefined();
    expect(
      (await editing({ "a.json": { version: 1, extends: "duel" } })).bench.file.homeOf(["nodes", 0]),
    ).toBeUndefined();
  });
});

describe("a change on disk", () => {
  const theirs = { ...LEVEL, map: LEVEL.map.with(2, "#..#..#") };

  test("is taken over when nothing is unsaved", async () => {
    const { bench, change } = await editing({ "a.json": LEVEL });
    await change("a.json", theirs);
    expect(bench).toMatchObject({ drawing: { map: theirs.map }, isDirty: false, conflict: undefined });
  });

  test("beside the drawing is kept, along with the drawing", async () => {
    const { draw, set, change, save, read } = await editing({ "a.json": LEVEL });
    draw("*", 1, 2);
    set(["settings"], ["chain"], false);
    await change("a.json", { ...LEVEL, author: "Someone" });
    await save();
    expect(JSON.parse(read("a.json"))).toMatchObject({
      author: "Someone",
      map: LEVEL.map.with(1, "#.A...#").with(2, "#*....#"),
      settings: { chain: false },
    });
  });

  test("to the same level waits for a choice, which undo takes back", async () => {
    const { bench, draw, change } = await editing({ "a.json": LEVEL });
    draw("*", 1, 2);
    const mine = bench.drawing.map;
    await change("a.json", theirs);
    expect(bench).toMatchObject({ drawing: { map: mine }, canSave: false });
    bench.resolve("theirs");
    expect(bench).toMatchObject({ drawing: { map: theirs.map }, isDirty: false });
    bench.undo();
    expect(bench).toMatchObject({ drawing: { map: mine }, canSave: true });
  });

  test("that moves a node does not send its field to another", async () => {
    const node = (name) => ({ name, health: { max: 2 } });
    const { bench, set, change } = await editing({ "a.json": { ...LEVEL, nodes: [node("a")] } });
    set(["nodes", 0], ["health", "max"], 5);
    await change("a.json", { ...LEVEL, nodes: [node("b"), node("a")] });
    expect(bench.canSave).toBe(false);
    bench.resolve("mine");
    expect(bench.drawing.fields).toEqual([]);
  });

  test("that breaks the file keeps the drawing until it is mended", async () => {
    const { bench, draw, change } = await editing({ "a.json": LEVEL });
    draw("*", 1, 2);
    await change("a.json", '{ "version": 1,, }');
    expect(bench).toMatchObject({ diskProblems: [{ line: 1 }], canSave: false });
    await change("a.json", LEVEL);
    expect(bench).toMatchObject({ diskProblems: [], canSave: true });
  });
});
