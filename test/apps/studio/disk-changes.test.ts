import { existsSync, renameSync, rmSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addLevel, moveEntry } from "../../../src/apps/studio/editor/model/arrange.ts";
import { downloadsOf } from "../../../src/apps/studio/editor/model/download.ts";
import { paint } from "../../../src/apps/studio/editor/painting/paint.ts";
import { resize } from "../../../src/apps/studio/editor/painting/resize.ts";
import { merge } from "../../../src/apps/studio/files/merge.ts";
import { assignIds } from "../../../src/scene/edit/ids.ts";
import { editing } from "./editing.ts";
import { LEVEL } from "./folders.ts";

const room = (width) => [
  "#".repeat(width + 5),
  `#@$${" ".repeat(width)}.#`,
  `#${" ".repeat(width + 3)}#`,
  "#".repeat(width + 5),
];
const walled = (rows) => rows.with(2, `##${rows[2].slice(2)}`);
const FILES = {
  "a.xsb": (maps) => maps.map((map) => `${map.join("\n")}\n`).join("\n"),
  "game.json": (maps) => JSON.stringify({ version: 1, extends: "sokoban", levels: maps.map((map) => ({ map })) }),
};
const [A, B, C, D] = [1, 2, 3, 4].map(room);

describe.each(Object.entries(FILES))("in %s, the drawing stays with its level", (name, textOf) => {
  test.each([
    ["one is added on top", [D, A, B, C]],
    ["an earlier one is deleted", [B, C]],
    ["they are reordered", [C, A, B]],
  ])("when %s", async (_, maps) => {
    const { editor, draw, change, save, read } = await editing({ [name]: textOf([A, B, C]) }, 3);
    draw("#", 1, 2);
    await change(name, textOf(maps));
    expect([editor.entry.number, editor.drawing.map]).toEqual([maps.indexOf(C) + 1, walled(C)]);
    await save();
    expect(read(name)).toBe(textOf(maps.with(maps.indexOf(C), walled(C))));
    editor.undo();
    await save();
    expect(read(name)).toBe(textOf(maps));
  });

  test("when it is moved and changed at once, after the user has pointed it out", async () => {
    const theirs = C.with(2, "#     ##");
    const { workspace, draw, change, answer, save, read } = await editing({ [name]: textOf([A, B, C]) }, 3);
    draw("#", 1, 2);
    await change(name, textOf([D, theirs, A, B]));
    const { candidates } = workspace.questions[0];
    expect([candidates.map(({ level }) => level.map), workspace.canSave]).toEqual([[D, theirs], false]);
    answer(candidates[1]);
    await save();
    expect(read(name)).toBe(textOf([D, walled(theirs), A, B]));
  });

  test("and one that was dropped comes back with undo", async () => {
    const { editor, draw, change, answer } = await editing({ [name]: textOf([A, B]) }, 2);
    const maps = () => editor.outline.map(({ data }) => data.map);
    draw("#", 1, 2);
    await change(name, textOf([A, C]));
    answer("theirs");
    expect(maps()).toEqual([A, C]);
    editor.undo();
    expect(maps()).toEqual([A, walled(B), C]);
  });

  test("and undo does not bring back a saved level that the file has changed since", async () => {
    const { workspace, draw, change, save } = await editing({ [name]: textOf([A, B]) }, 2);
    draw("#", 1, 2);
    await save();
    await change(name, textOf([A, C]));
    expect([workspace.questions, workspace.canUndo]).toEqual([[], false]);
  });

  test("and a question comes when it is deleted", async () => {
    const { editor, workspace, draw, change, save, read } = await editing({ [name]: textOf([A, B, C]) }, 2);
    draw("#", 1, 2);
    await change(name, textOf([A, C]));
    expect(workspace.questions[0].message).toMatch(/number 2: you changed it, and the file no longer has it/);
    workspace.answer(workspace.questions[0], "mine");
    expect(editor.drawing.map).toEqual(walled(B));
    await save();
    expect(JSON.stringify(read(name)).replaceAll(" ", "")).toBe(
      JSON.stringify(textOf([A, walled(B), C])).replaceAll(" ", ""),
    );
  });
});

describe("a change on disk", () => {
  const theirs = { ...LEVEL, map: LEVEL.map.with(2, "#..#..#") };

  test("is taken over when nothing is unsaved", async () => {
    const { editor, workspace, change } = await editing({ "a.json": LEVEL });
    await change("a.json", theirs);
    expect([editor.drawing.map, workspace.unsaved, workspace.questions]).toEqual([theirs.map, [], []]);
  });

  test("beside the drawing is merged with it on request, and no undo takes it back", async () => {
    const { editor, answer, draw, set, change, save, json } = await editing({ "a.json": LEVEL });
    draw("*", 1, 2);
    set(["settings"], ["chain"], false);
    await change("a.json", { ...theirs, author: "Someone" });
    answer("both");
    await save();
    expect(json("a.json")).toMatchObject({
      author: "Someone",
      map: LEVEL.map.with(1, "#.A...#").with(2, "#*.#..#"),
      settings: { chain: false },
    });
    editor.undo();
    editor.undo();
    await save();
    expect(json("a.json")).toEqual({ ...theirs, author: "Someone" });
  });

  test("in the middle of a stroke is kept", async () => {
    const { editor, change, answer, save, json } = await editing({ "a.json": LEVEL });
    const stroke = [{ x: 1, y: 2 }];
    editor.draw(paint("map", stroke, "%"), stroke);
    await change("a.json", { ...theirs, title: "New" });
    stroke.push({ x: 2, y: 2 });
    editor.draw(paint("map", stroke, "%"), stroke);
    answer("both");
    await save();
    expect(json("a.json")).toMatchObject({ title: "New", map: LEVEL.map.with(2, "#%%#..#") });
  });

  test("to cells is kept in a board that has grown meanwhile", async () => {
    const { editor, change, answer } = await editing({ "a.json": LEVEL });
    editor.draw(resize({ width: 9 }));
    await change("a.json", theirs);
    answer("both");
    expect(editor.drawing.map[2]).toBe("#..#....#");
  });

  test("to the same cell waits for a choice that names it, and which undo takes back", async () => {
    const { editor, workspace, draw, change } = await editing({ "a.json": LEVEL });
    draw("*", 3, 2);
    draw("B", 1, 2);
    await change("a.json", { ...theirs, title: "New" });
    expect(workspace.questions.map(({ level }) => level.overlap)).toEqual([
      'at 3, 2 you have "*" and the file has "#"',
    ]);
    expect([editor.drawing.map[2], workspace.canSave]).toEqual(["#B.*..#", false]);
    workspace.answer(workspace.questions[0], "theirs");
    expect(editor.drawing).toMatchObject({ title: "New", map: theirs.map });
    editor.undo();
    expect([editor.drawing.title, editor.drawing.map[2], workspace.canSave]).toEqual(["New", "#B.*..#", true]);
  });

  test.each([
    ["mine", ["#######", "#*A...#", "#%....#", "#######"]],
    ["theirs", ["#######", "#*A...#", "#.....#", "#.....#", "#######"]],
    ["both", ["#######", "#*A...#", "#%....#", "#.....#", "#######"]],
  ])("that adds a row gives the version that was shown as %s, and keeps its other changes", async (choice, map) => {
    const { workspace, draw, change, answer, save, json } = await editing({ "a.json": LEVEL });
    const taller = (rows) => rows.toSpliced(2, 0, "#.....#");
    draw("%", 1, 2);
    await change("a.json", { ...LEVEL, title: "New", map: taller(LEVEL.map), target: taller(LEVEL.target) });
    const shown = workspace.questions[0].level[choice];
    answer(choice);
    await save();
    expect([shown.map, json("a.json")]).toEqual([map, { ...LEVEL, title: "New", map, target: shown.target }]);
  });

  test("to the map of a level that has since become the first of a list lands in that level", async () => {
    const { editor, workspace, change, save, json } = await editing({ "a.json": LEVEL });
    addLevel(editor);
    await change("a.json", theirs);
    expect(workspace.questions).toEqual([]);
    await save();
    expect([json("a.json").map, json("a.json").levels.length, json("a.json").levels[0].map]).toEqual([
      undefined,
      2,
      theirs.map,
    ]);
  });

  test("that moves the level into a list, or out of one, takes the drawing along", async () => {
    const { map, target, ...game } = LEVEL;
    const { editor, draw, change } = await editing({ "a.json": LEVEL });
    const rows = () => editor.outline.map(({ data }) => data.map[2]);
    draw("%", 1, 2);
    await change("a.json", {
      ...game,
      levels: [
        { map: theirs.map, target },
        { map, target },
      ],
    });
    expect([rows(), editor.entry.number]).toEqual([["#..#..#", "#%....#"], 2]);
    await change("a.json", LEVEL);
    expect(rows()).toEqual(["#%....#"]);
  });

  test("that moves a node takes its field along", async () => {
    const node = (name, max = 2) => ({ name, health: { max } });
    const { set, change, save, json } = await editing({ "a.json": { ...LEVEL, nodes: [node("a")] } });
    set(["nodes", 0], ["health", "max"], 5);
    await change("a.json", { ...LEVEL, nodes: [node("b"), { ...node("a"), wall: {} }] });
    await save();
    expect(json("a.json").nodes).toEqual([node("b"), { ...node("a", 5), wall: {} }]);
  });

  test("to the list merges with levels that were moved and added here", async () => {
    const game = (...titles) => ({
      version: 1,
      extends: "sokoban",
      levels: titles.map((title) => ({ title, map: room(title.length) })),
    });
    const { editor, names, change } = await editing({ "game.json": game("a", "bb", "ccc") });
    moveEntry(editor, editor.outline[2]);
    addLevel(editor);
    await change("game.json", game("a", "bb", "dddd", "ccc"));
    expect(names()).toEqual(["bb", "dddd", "ccc", "a", "Level 4"]);
  });

  test("that breaks the file keeps the drawing until it is mended", async () => {
    const { editor, workspace, draw, change } = await editing({ "a.json": LEVEL });
    draw("*", 1, 2);
    await change("a.json", '{ "version": 1,, }');
    draw("B", 2, 2);
    expect([editor.problems, workspace.canSave]).toMatchObject([[{ line: 1 }], false]);
    expect(downloadsOf(editor)[0].text).toContain("#*B...#");
    await change("a.json", { ...LEVEL, titel: "" });
    expect([editor.problems[0].message, editor.drawing.map[2]]).toEqual([expect.stringContaining("titel"), "#*B...#"]);
    await change("a.json", LEVEL);
    expect([editor.problems, workspace.canSave]).toEqual([[], true]);
  });

  test("that takes the file away leaves the drawing to go on with, and to save", async () => {
    const { editor, draw, sync, save, path, json } = await editing({ "a.json": LEVEL });
    draw("*", 1, 2);
    renameSync(path("a.json"), path("b.json"));
    await sync();
    draw("B", 2, 2);
    expect(editor.problems).toMatchObject([{ message: expect.stringContaining("no such file") }]);
    await save();
    expect([json("a.json").map[2], json("b.json"), editor.problems]).toEqual(["#*B...#", LEVEL, []]);
  });

  test("that deletes a listed file asks before it is written again, but a broken game does not", async () => {
    const game = (...levels) => ({ version: 1, extends: "stones", levels });
    const { workspace, draw, change, answer, save, path, json } = await editing({
      "game.json": game("a.json", "b.json"),
      "a.json": LEVEL,
      "b.json": theirs,
    });
    draw("*", 1, 2);
    await change("game.json", "{,");
    expect(workspace.questions).toEqual([]);
    rmSync(path("a.json"));
    await change("game.json", game("b.json"));
    expect(workspace.canSave).toBe(false);
    answer("mine");
    await save();
    expect([json("a.json").map[2], json("b.json")]).toEqual(["#*....#", theirs]);
  });

  test("that renames a listed file and redraws it asks whether the new file is the same level", async () => {
    const game = (file) => ({ version: 1, extends: "stones", levels: [file] });
    const { workspace, draw, change, answer, write, save, path, json } = await editing({
      "game.json": game("a.json"),
      "a.json": LEVEL,
    });
    draw("*", 1, 2);
    rmSync(path("a.json"));
    write("b.json", theirs);
    await change("game.json", game("b.json"));
    answer(workspace.questions[0].candidates[0]);
    await save();
    expect([json("b.json").map[2], existsSync(path("a.json"))]).toEqual(["#*.#..#", false]);
  });

  test("that renames and retitles a listed file takes the drawing there", async () => {
    const game = (file) => ({ version: 1, extends: "stones", levels: [file] });
    const { editor, draw, change, sync, save, path, json } = await editing({
      "game.json": game("a.json"),
      "a.json": LEVEL,
    });
    draw("*", 1, 2);
    renameSync(path("a.json"), path("b.json"));
    await sync();
    await change("b.json", { ...LEVEL, title: "New" });
    await change("game.json", game("b.json"));
    await save();
    expect([json("b.json").map[2], editor.problems]).toEqual(["#*....#", []]);
    expect(() => rmSync(path("a.json"))).toThrow();
  });
});

test("edits of different levels always merge, and both are kept", () => {
  const edits = fc.array(fc.tuple(fc.nat(2), fc.constantFrom("paint", "delete", "add")), { maxLength: 4 });
  const levels = Array.from({ length: 6 }, (_, at) => ({ title: `L${at}`, map: room(at) }));
  const apply = (list, side, steps) =>
    steps.reduce((now, [which, how], step) => {
      const at = now.findIndex(({ title }) => title === `L${2 * which + side}`);
      if (at < 0) return now;
      if (how === "paint") return now.with(at, { ...now[at], map: walled(now[at].map) });
      return how === "delete" ? now.toSpliced(at, 1) : now.toSpliced(at, 0, { message: `${side} ${step}` });
    }, list);
  const texts = (list) => list.map((item) => JSON.stringify(item));
  const property = (ours, others) => {
    const base = assignIds({ levels });
    const theirs = assignIds({ levels: apply(levels, 1, others) }, base);
    const conflicts = [];
    const value = merge({ base, mine: { levels: apply(base.levels, 0, ours) }, theirs }, (conflict) =>
      conflicts.push(conflict),
    );
    const both = apply(apply(levels, 0, ours), 1, others);
    expect([conflicts, texts(value.levels).sort()]).toEqual([[], texts(both).sort()]);
    expect(texts(value.levels.filter(({ map }) => map))).toEqual(texts(both.filter(({ map }) => map)));
  };
  fc.assert(fc.property(edits, edits, property), { seed: 6, numRuns: 300 });
});
