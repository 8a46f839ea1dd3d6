import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { newProject } from "../../../src/apps/server/launch.ts";
import { listFolder } from "../../../src/apps/server/listing.ts";
import { BoardRenderer } from "../../../src/apps/studio/editor/board/board-renderer.ts";
import {
  addFile,
  addLevel,
  addMessage,
  canDelete,
  copyEntry,
  deleteEntry,
  moveEntry,
  whyNotAdd,
} from "../../../src/apps/studio/editor/model/arrange.ts";
import { setLook, setSound } from "../../../src/apps/studio/editor/model/art.ts";
import { addEntry } from "../../../src/apps/studio/editor/model/legend-entry.ts";
import { addSheet, cutSheet, removeSheet } from "../../../src/apps/studio/editor/model/sheets.ts";
import { readLevels } from "../../../src/formats/read.ts";
import { loadGame } from "../../../src/index.ts";
import { textOf } from "../../../src/scene/edit/content.ts";
import { wav } from "../../view/media.ts";
import { editing, SOKOBAN } from "./editing.ts";
import { LEVEL, sheetOf } from "./folders.ts";

const GAME = `// My game
{
  "version": 1,
  "extends": "stones",
  "levels": [
    // The easy one
    { "title": "one", "map": ["*A.."], "target": ["...A"] },
    { "message": "Hi" }, // a rest
    "levels/a.json"
  ]
}
`;
const FILES = {
  "game.json": GAME,
  "levels/a.json": { ...LEVEL, extends: "../game.json", scripts: ["./a.ts"] },
  "levels/a.ts": 'import { Script } from "gridot";\nexport class A extends Script() {}',
};

describe("a game's list", () => {
  test("is reordered with its comments, and undo goes back past the save", async () => {
    const { editor, save, read, names } = await editing(FILES);
    moveEntry(editor, editor.outline[2]);
    expect([names(), editor.drawing.title]).toEqual([["Hi", "Corridor", "one"], "one"]);
    await save();
    expect(read("game.json")).toContain(`[
    { "message": "Hi" }, // a rest
    "levels/a.json",
    // The easy one
    { "title": "one", "map": ["*A.."], "target": ["...A"] }
  ]`);
    deleteEntry(editor);
    await save();
    editor.undo();
    editor.undo();
    await save();
    expect(read("game.json")).toBe(GAME);
  });

  test("gains levels, copies and messages, in the manner of the file", async () => {
    const { editor, save, read, names, open, path } = await editing(FILES, 2);
    copyEntry(editor);
    addMessage(editor);
    addLevel(editor);
    expect(names()).toEqual(["one", "Hi", "Corridor", "Corridor (copy)", "Well done!", "Level 4"]);
    open(0);
    editor.undo();
    expect(editor.entry.message).toBe("Well done!");
    await save();
    expect(read("game.json")).toContain(`    "levels/a.json",
    {
      "title": "Corridor (copy)",
      "map": [
        "#######",`);
    expect(read("game.json")).toContain('"scripts": ["./levels/a.ts"]\n    },\n    { "message": "Well done!" }\n  ]');
    expect(loadGame(path("game.json"), { level: 3 }).board.rows()).toEqual(LEVEL.map);
  });

  test("gains a file of the folder, which can be drawn on before the save; deleting it leaves the file", async () => {
    const board = "Hall\n4 1\n*A..\n-\n...A\n";
    const { editor, options, sync, draw, save, read, path } = await editing({
      ...FILES,
      "more/b.txt": board,
      "package.json": {},
    });
    expect(listFolder(options)).toEqual({
      levels: [path("levels/a.json"), path("more/b.txt")],
      scripts: [path("levels/a.ts")],
      sounds: [],
      pictures: [],
    });
    addFile(editor, path("more/b.txt"));
    await sync();
    draw("B", 2, 0);
    await save();
    expect([read("game.json").includes('\n    "./more/b.txt",\n'), read("more/b.txt")]).toEqual([
      true,
      board.replace("*A..", "*AB."),
    ]);
    deleteEntry(editor);
    await save();
    expect([read("game.json"), read("more/b.txt")]).toEqual([GAME, board.replace("*A..", "*AB.")]);
  });

  test("gains a Tiled map, which is played but not drawn on", async () => {
    const object = { id: 1, type: "hero", x: 0, y: 0, width: 8, height: 8 };
    const size = { width: 3, height: 1, tilewidth: 8, tileheight: 8 };
    const map = {
      type: "map",
      tiledversion: "1.10",
      orientation: "orthogonal",
      ...size,
      tilesets: [],
      layers: [{ type: "objectgroup", objects: [object] }],
    };
    const game = { version: 1, extends: "stones", systems: ["input", "push"], map: ["*."] };
    const { editor, options, sync, save, path } = await editing({ "game.json": game, "cave.tmj": map });
    expect(listFolder(options).levels).toContain(path("cave.tmj"));
    addFile(editor, path("cave.tmj"));
    await sync();
    expect([editor.problems, editor.drawing, editor.level.rules.scene().width]).toEqual([[], undefined, 3]);
    await save();
    expect(loadGame(path("game.json"), { level: 2 }).board.rows()).toEqual(["*.."]);
  });

  test("is made when a scene of one level gains a second, and keeps at least one", async () => {
    const { editor, save, json } = await editing({ "a.json": LEVEL });
    expect(canDelete(editor)).toBe(false);
    copyEntry(editor);
    await save();
    const { map, target, ...rest } = LEVEL;
    expect(json("a.json")).toEqual({
      ...rest,
      levels: ["Corridor", "Corridor (copy)"].map((title) => ({ title, map, target })),
    });
    deleteEntry(editor);
    expect(canDelete(editor)).toBe(false);
  });

  test.each([
    ["Attic", "Attic"],
    [undefined, "Level 1"],
  ])("of a new game leaves the typed title %s with the first level", async (typed, title) => {
    const { editor, save, json } = await editing({}, 1, (session) => newProject(session));
    if (typed) editor.draw((drawing) => ({ ...drawing, title: typed }));
    addLevel(editor);
    await save();
    expect(json("new.json")).toMatchObject({ title: "new", levels: [{ title }, { title: "Level 2" }] });
  });

  test("is not made inside one of its own levels, nor in a board file", async () => {
    const { "levels/a.json": level } = FILES;
    expect(
      whyNotAdd((await editing({ "levels/a.json": level, "package.json": {}, ...FILES })).editor, "levels"),
    ).toContain("game.json");
    expect(whyNotAdd((await editing({ "a.txt": "4 1\n*A..\n-\n...A\n" })).editor, "levels")).toContain("format");
  });
});

const ROOMS = [SOKOBAN, SOKOBAN.replace("#    #", "##   #"), SOKOBAN.replace("#    #", "#   ##")];
const slcLevel = (room, at) => `    <Level Id="Room ${at}">\n${room.replace(/.+/g, "      <L>$&</L>")}    </Level>\n`;

test.each([
  ["titles below", `; My set\n\n${ROOMS.map((room, at) => `${room}Title: Room ${at}\nAuthor: A${at}\n`).join("\n")}`],
  [
    "titles above, and CRLF",
    `My set\n\n${ROOMS.map((room, at) => `; Room ${at}\n\n${room}`).join("\n")}`.replaceAll("\n", "\r\n"),
  ],
  [
    "SLC",
    `<SokobanLevels>\n  <LevelCollection>\n${ROOMS.map(slcLevel).join("")}  </LevelCollection>\n</SokobanLevels>\n`,
  ],
])("a collection with %s is rearranged at will, and each level keeps its own text", async (_, text) => {
  const { editor, workspace, open, draw, path } = await editing({ "a.sok": text });
  const steps = {
    copy: () => copyEntry(editor),
    delete: () => deleteEntry(editor),
    first: () => moveEntry(editor, editor.outline[0]),
    paint: () => draw("#", 2, 2),
    add() {
      addLevel(editor);
      draw("@", 1, 1);
    },
  };
  const property = (plan) => {
    while (workspace.canUndo) editor.undo();
    for (const [step, at] of plan) {
      open(at % editor.outline.length);
      steps[step]();
    }
    const written = textOf(workspace.content(path("a.sok")));
    const levels = readLevels(written, "").map((read) => read().data);
    expect(levels.map(({ title, map }) => [title, map])).toEqual(
      editor.outline.map(({ data }) => [data.title, data.map]),
    );
    for (const { title, author } of levels)
      if (/^Room \d$/.test(title) && text.includes("Author")) expect(author).toBe(`A${title.at(-1)}`);
    expect([written.split("\n")[0], /[^\r]\n/.test(written)]).toEqual([text.split("\n")[0], /[^\r]\n/.test(text)]);
  };
  const step = fc.tuple(fc.constantFrom(...Object.keys(steps)), fc.nat(5));
  fc.assert(fc.property(fc.array(step, { maxLength: 5 }), property), { seed: 6, numRuns: 12 });
});

test("a first sheet widens the cell, a sprite replaces all that the look drew, and sounds take files", async () => {
  const files = { "game.json": LEVEL, "town.png": sheetOf(8, 4), "step.wav": wav(), "main.js": "mount(game);" };
  const { editor, options, sync, save, json, path } = await editing(files);
  expect(listFolder(options)).toMatchObject({ sounds: [path("step.wav")], scripts: [] });
  addSheet(editor, path("town.png"), 16);
  await sync();
  for (const size of [8, 24, 32]) cutSheet(editor, "town", { size });
  setLook(editor, "A", { sprite: "town:1" });
  for (const name of ["moved", "pushed"]) setSound(editor, ["sounds", name], path("step.wav"));
  setSound(editor, ["sounds", "won"], undefined);
  await save();
  expect(json("game.json").sheets).toEqual({ town: { file: "./town.png", size: 32 } });
  const { tileSize, looks, sounds } = loadGame(path("game.json")).scene.data;
  expect([tileSize, looks.stone.sprite, looks.stone.when.inPlace.sprite]).toEqual([32, "town:1", undefined]);
  expect([sounds.moved, sounds.pushed, sounds.won]).toEqual([
    { look: "hero", file: "step.wav" },
    "step.wav",
    undefined,
  ]);
  cutSheet(editor, "town", { size: 8 });
  expect(editor.level.glyphs.scene.data.tileSize).toBe(16);
});

describe("with sheet art", () => {
  const plain = { version: 1, extends: "sokoban", map: ["#@$*.#"] };
  async function withSheet() {
    const session = await editing({ "game.json": plain, "town.png": sheetOf(8, 4), "big.png": sheetOf(8, 8) });
    for (const file of ["town.png", "big.png"]) addSheet(session.editor, session.path(file), 16);
    await session.sync();
    return session;
  }

  test("a box on a goal differs from another box, and can have a sprite of its own", async () => {
    const { editor } = await withSheet();
    const pixels = (glyph) => new BoardRenderer(editor.level.rules.blank(1, 1)).draw([glyph]).bitmap;
    setLook(editor, "$", { sprite: "town:1" });
    expect(pixels("*")).not.toEqual(pixels("$"));
    setLook(editor, "*", { sprite: "town:2" });
    const own = pixels("*");
    setLook(editor, "$", { sprite: "town:2" });
    expect([pixels("*"), pixels("$")]).toEqual([own, own]);
  });

  test.each(["crate.png", "town:1", "named", { sprite: "crate.png", flip: "x" }])(
    "a box on a goal differs from another box when the scene's file gives it the sprite %j",
    async (sprite) => {
      const art = { sheets: { town: { file: "town.png", size: 16 } }, sprites: { named: "town:2" } };
      const { editor } = await editing({
        "game.json": { ...plain, ...art, looks: { box: { sprite } } },
        "town.png": sheetOf(8, 4),
        "crate.png": sheetOf(1, 1),
      });
      const pixels = (glyph) => new BoardRenderer(editor.level.rules.blank(1, 1)).draw([glyph]).bitmap;
      expect(pixels("*")).not.toEqual(pixels("$"));
    },
  );

  test("the cells grow to the largest sheet's, and removing the sheets gives back the game as it was", async () => {
    const { editor, save, json } = await withSheet();
    cutSheet(editor, "big", { size: 32, transparent: "#000000" });
    for (const [glyph, sprite] of Object.entries({ $: "big:1", "#": "town:1", " ": "town:2" }))
      setLook(editor, glyph, { sprite });
    expect(editor.level.glyphs.scene.data).toMatchObject({ tileSize: 32, sheets: { big: { transparent: "#000000" } } });
    for (const name of ["big", "town"]) removeSheet(editor, name);
    await save();
    expect([json("game.json"), editor.problems]).toEqual([{ ...plain, looks: {}, sheets: {} }, []]);
  });

  test("a sheet that more than looks use is not removed", async () => {
    const { editor, path } = await withSheet();
    editor.set([{ file: path("game.json"), path: ["sprites", "tree"], value: "town:3" }]);
    expect(() => removeSheet(editor, "town")).toThrow("uses this sheet at sprites.tree");
  });
});

test("a script is offered however its class is exported", async () => {
  const scripts = {
    "a.ts": "export default class extends Script({}) {}",
    "b.ts": "class B extends Script({}) {}\nexport default B;",
    "c.ts": "export class C extends Script({}) {}",
  };
  const { options, path } = await editing({ "game.json": LEVEL, ...scripts, "util.ts": "export const speed = 3;" });
  expect(listFolder(options).scripts).toEqual(Object.keys(scripts).map(path));
});

test("from an empty file and a sheet to a game with its own glyphs and looks", async () => {
  const coin = 'import { Script } from "gridot"; export class Coin extends Script({}) {}';
  const files = { "game.json": "", "art/town.png": sheetOf(4, 2), "coin.ts": coin };
  const { editor, workspace, sync, draw, save, json, path } = await editing(files, 1, (session) => newProject(session));
  const sheet = addSheet(editor, path("art/town.png"), 8);
  addEntry(editor, { glyph: "$", title: "coin", script: path("coin.ts"), look: { sprite: `${sheet}:1` } });
  await sync();
  addEntry(editor, {
    glyph: "~",
    title: "Deep water",
    tile: { kind: "Deep water", layer: "ground", solid: true },
    look: { sprite: "town:2" },
  });
  addEntry(editor, { glyph: "&", title: "crate", components: ["pushable", "health"], look: { name: "cracked" } });
  setLook(editor, "#", { sprite: "town:7" });
  expect(() => addEntry(editor, { glyph: "#", title: "", components: ["wall"] })).toThrow('already stands for "wall"');
  for (const [x, glyph] of [..."*$~"].entries()) draw(glyph, x + 1, 1);
  expect(editor.problems).toEqual([]);
  await save();
  expect(json("game.json")).toMatchObject({
    sheets: { town: { file: "./art/town.png", size: 8 } },
    tiles: { "deep-water": { layer: "ground", solid: true, look: { sprite: "town:2" } } },
    legend: {
      $: { title: "coin", script: "./coin.ts", look: { sprite: "town:1" } },
      "~": { tile: "deep-water" },
      "&": { pushable: {}, health: {}, look: "cracked" },
    },
    looks: { wall: { sprite: "town:7" } },
  });
  expect(loadGame(path("game.json")).tree.tiles.at({ x: 3, y: 1 })).toEqual(["deep-water"]);
  while (workspace.canUndo) editor.undo();
  await save();
  expect(Object.keys(json("game.json")).sort()).toEqual(["extends", "map", "target", "title", "version"]);
});
