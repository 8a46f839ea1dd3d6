import { describe, expect, test } from "vitest";
import { existingProject, newProject, shippedGames } from "../../../src/apps/server/launch.ts";
import { Project } from "../../../src/apps/server/project.ts";
import { BoardRenderer } from "../../../src/apps/studio/editor/board/board-renderer.ts";
import { nodesOfGlyph } from "../../../src/apps/studio/editor/forms/field-groups.ts";
import { readTyped, typedForm } from "../../../src/apps/studio/editor/forms/typed-value.ts";
import { downloadsOf } from "../../../src/apps/studio/editor/model/download.ts";
import { Editor } from "../../../src/apps/studio/editor/model/editor.ts";
import { locationOf, setField, sharedValue } from "../../../src/apps/studio/editor/model/locations.ts";
import { playedSolution } from "../../../src/apps/studio/editor/model/solution.ts";
import { resize } from "../../../src/apps/studio/editor/painting/resize.ts";
import { review } from "../../../src/apps/studio/editor/review/review.ts";
import { Game } from "../../../src/game/game.ts";
import { loadGame, parseGame } from "../../../src/index.ts";
import { editing, SOKOBAN } from "./editing.ts";
import { LEVEL } from "./folders.ts";

describe("saving changes one level, and nothing else", () => {
  const inline = (title) => `{ "title": "${title}", "map": ["*A.."], "target": ["...A"], "author": "me" }`;
  const listed = `// A game\r\n{ "version": 1, "extends": "stones", "levels": [\r\n  ${inline("one")},\r\n  { "message": "Hi" }, /* next */\r\n  ${inline("two")},\r\n] }`;
  const collection = `; Set\r\n\r\n${SOKOBAN}Title: one\n\n${SOKOBAN}Title: two\n`.replace(/\r?\n/g, "\r\n");
  const board = "Hall\nA note.\n4 1\n*A..\n-\n...A\n";
  const lastReplaced = (text, old, fresh) =>
    text.slice(0, text.lastIndexOf(old)) + text.slice(text.lastIndexOf(old)).replace(old, fresh);

  test("in a list", async () => {
    const { draw, save, read, workspace } = await editing({ "game.json": listed }, 2);
    draw("a", 2, 0);
    await save();
    expect(read("game.json")).toBe(lastReplaced(listed, "*A..", "*Aa.").replace(/"\.\.\.A"(?!.*"\.\.\.A")/s, '"..aA"'));
    expect(workspace.unsaved).toEqual([]);
  });

  test("in a collection that a game lists", async () => {
    const game = { version: 1, extends: "sokoban", levels: [{ map: SOKOBAN.trim().split("\n") }, "sets/a.sok"] };
    const { draw, save, read } = await editing({ "game.json": game, "sets/a.sok": collection }, 3);
    draw("#", 1, 2);
    await save();
    expect(read("sets/a.sok")).toBe(lastReplaced(collection, "#    #", "##   #"));
  });

  test("in a board file", async () => {
    const { editor, save, read } = await editing({ "a.txt": board });
    editor.draw(resize({ width: 5 }));
    editor.draw((drawing) => ({ ...drawing, title: "Long hall" }));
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
    const { workspace, draw, save, read } = await editing({ "a.lay": "%%%%%\n%P..%\n%%%%%\n" });
    draw("-", 2, 1);
    await expect(save()).rejects.toThrow(/cannot hold the door/);
    expect(read("a.lay")).toBe("%%%%%\n%P..%\n%%%%%\n");
    expect(workspace.unsaved).toHaveLength(1);
  });

  test("a new level is an empty room, and never replaces a file that has appeared", async () => {
    const { editor, change } = await editing({}, 1, (session) => newProject(session, "sokoban"));
    expect(editor.drawing).toMatchObject({ map: expect.arrayContaining(["#       #"]), target: undefined });
    expect(editor.workspace.canSave).toBe(true);
    await change("new.json", LEVEL);
    expect(editor.workspace.canSave).toBe(false);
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

test.each(shippedGames())("%s opens, and what is drawn on it can be downloaded but not saved", async (game) => {
  const editor = new Editor(await new Project(existingProject({ mode: "edit", game })).current());
  expect(editor.problems).toEqual([]);
  editor.draw((drawing) => ({ ...drawing, title: "Mine" }));
  expect(editor.workspace.canSave).toBe(false);
  const [{ text }] = downloadsOf(editor);
  expect(parseGame(text).title).toBe("Mine");
  expect(parseGame(text).board.rows()).toEqual(loadGame(game).board.rows());
});

describe("fields", () => {
  test("of a glyph are overridden in the level, and undo goes back past the save", async () => {
    const { editor, set, save, read } = await editing({ "a.json": LEVEL });
    set(["legend", "%"], ["health", "max"], 3);
    expect(editor.level.rules.blank(1, 1).glyphValues("%", "health")).toEqual({ max: 3 });
    await save();
    expect(JSON.parse(read("a.json"))).toEqual({ ...LEVEL, legend: { "%": { health: { max: 3 } } } });
    editor.undo();
    await save();
    expect(editor.level.rules.blank(1, 1).glyphValues("%", "health")).toEqual({ max: 1 });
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

  test("of every type are typed as text, and a dictionary's inherited key can be removed", async () => {
    const hero = `import { cell, dict, flag, grid, int, Script } from "gridot";
      export class Hero extends Script({ kills: dict(int()), seen: grid(flag()), home: cell() }) {}`;
    const legend = { "*": { script: "./hero.ts", fields: { kills: { bat: 1, rat: 2 } } } };
    const { editor, save, path } = await editing({
      "game.json": { version: 1, extends: "stones", legend, levels: [LEVEL] },
      "hero.ts": hero,
    });
    const [
      {
        path: node,
        groups: [script],
      },
    ] = nodesOfGlyph("*", editor.level.glyphs);
    const set = (name, value) =>
      setField(editor, locationOf(editor, node), [...script.path, name], value, script.given[name]);
    for (const [name, text] of Object.entries({ seen: "0, 1\n1, 0", home: "3, 2" })) {
      expect(typedForm(script.fields[name], readTyped(script.fields[name], text))).toBe(text);
      set(name, readTyped(script.fields[name], text));
    }
    set("kills", { rat: 5 });
    expect(editor.problems).toEqual([]);
    expect(nodesOfGlyph("*", editor.level.glyphs)[0].groups[0].given.seen).toEqual([
      [false, true],
      [true, false],
    ]);
    // The palette draws each glyph on a board that is smaller than the grid.
    expect(new BoardRenderer(editor.level.rules.blank(1, 1)).draw(["*"])).toBeDefined();
    await save();
    const { kills, seen, home } = loadGame(path("game.json")).getNode("hero");
    expect([[...kills], seen.get({ x: 1, y: 0 }), home]).toEqual([[["rat", 5]], true, { x: 3, y: 2 }]);
  });

  test("go to the whole game on request", async () => {
    const { editor, save, json } = await editing({
      "game.json": { version: 1, extends: "stones", levels: ["a.json"] },
      "a.json": LEVEL,
    });
    setField(editor, locationOf(editor, ["settings"], true), ["chain"], false);
    await save();
    expect([json("game.json").settings, json("a.json")]).toEqual([{ chain: false }, LEVEL]);
  });

  test("that a level sets itself still tell the value for all levels", async () => {
    const { editor } = await editing({ "game.json": { version: 1, extends: "stones", levels: [LEVEL, LEVEL] } });
    const max = ["legend", "%", "health", "max"];
    const set = (forAll, value) =>
      setField(editor, locationOf(editor, ["legend", "%"], forAll), ["health", "max"], value);
    set(false, 3);
    expect(sharedValue(editor, max)).toBe(1);
    set(true, 5);
    expect([sharedValue(editor, max), editor.level.glyphs.scene.glyphValues("%", "health").max]).toEqual([5, 3]);
  });

  test("come with help and units, and without those that only a system writes", async () => {
    const { editor } = await editing({ "a.json": { version: 1, extends: "pacman", map: ["#@.b#"] } });
    const { fields } = nodesOfGlyph("b", editor.level.glyphs)[0].groups.find(({ title }) => title === "mover");
    expect(fields.period).toMatchObject({ unit: "ticks", help: expect.stringContaining("between two steps") });
    expect(Object.keys(fields)).not.toContain("steppedAt");
  });

  test("are read-only in a format without them, or in a shipped scene", async () => {
    expect(locationOf((await editing({ "a.xsb": SOKOBAN })).editor, ["legend", "$"])).toBeUndefined();
    expect(
      locationOf((await editing({ "a.json": { version: 1, extends: "duel" } })).editor, ["nodes", 0]),
    ).toBeUndefined();
  });
});

test("a drawing that its format cannot hold says why at once, and can be downloaded", async () => {
  const { editor, draw } = await editing({ "a.xsb": SOKOBAN });
  editor.draw((drawing) => ({ ...drawing, map: [...drawing.map, "      "] }));
  expect(editor.formatErrors[0].message).toContain("its last row has no wall");
  expect(JSON.parse(downloadsOf(editor)[0].text)).toEqual({ version: 1, extends: "sokoban", map: editor.drawing.map });
  editor.undo();
  draw("#", 3, 2);
  expect(editor.formatErrors).toEqual([]);
});

describe("a stored solution", () => {
  const findingsOf = ({ preview, entry, drawing }) =>
    [...review({ snapshot: preview, level: entry.rulesOf, drawing }, () => 0)]
      .at(-1)
      .findings.map(({ message }) => message);
  const store = (editor, solution) => editor.draw((drawing) => ({ ...drawing, solution }));

  test("of a real-time level is recorded by playing, and can be dropped once it is dead", async () => {
    const { editor, draw, save, json } = await editing({
      "a.json": { version: 1, extends: "pacman", map: ["######", "#@..##", "######"] },
    });
    const game = new Game(editor.level.rules.scene(editor.drawing));
    game.input("left\nrestart\nwait 3\nright");
    expect(playedSolution(game)).toBeUndefined();
    game.wait(100);
    store(editor, playedSolution(game));
    await save();
    expect(json("a.json").solution).toEqual(["wait 3", "right", `wait ${game.tick - 4}`]);
    expect(findingsOf(editor)).toEqual([]);
    draw(".", 4, 1);
    expect(findingsOf(editor)).toEqual([expect.stringMatching(/does not win.*record a new one/)]);
    store(editor, undefined);
    await save();
    expect([findingsOf(editor), json("a.json").solution]).toEqual([[], undefined]);
  });

  test("that an edit has broken is replaced by the solver's, or else removed, when the level is saved", async () => {
    const level = { map: ["#######", "#@$  .#", "#     #", "#######"], solution: "RRR" };
    const dead = { ...level, title: "Not edited", solution: "R" };
    const { editor, open, draw, save, json } = await editing({
      "a.json": { version: 1, extends: "sokoban", levels: [level, level, level, dead] },
    });
    draw("#", 5, 2);
    for (const index of [1, 2]) {
      open(index);
      draw("@", 1, 2);
    }
    editor.foundSolutions.set(editor.outline[1].key, "R");
    editor.foundSolutions.set(editor.entry.key, "uRRR");
    await save();
    expect(json("a.json").levels.map(({ solution }) => solution)).toEqual(["RRR", undefined, "uRRR", "R"]);
    expect(editor.notice).toContain("2 levels no longer won");
    editor.undo();
    expect(editor.drawing.solution).toBe("RRR");
  });

  test("that a field for all levels has broken is removed too", async () => {
    const level = { map: ["*AA.."], target: ["..AA."], solution: "R" };
    const { editor, save, json } = await editing({
      "game.json": { version: 1, extends: "stones", levels: [LEVEL, "b.json"] },
      "b.json": { version: 1, ...level },
    });
    setField(editor, locationOf(editor, ["settings"], true), ["chain"], false);
    await save();
    expect([json("b.json").solution, editor.notice]).toEqual([undefined, expect.stringContaining("of level 2")]);
  });

  test("of an XSB level is added, replaced and dropped", async () => {
    const text = `${SOKOBAN}Title: One\n\n${SOKOBAN}Title: Two\n`;
    const { editor, save, read } = await editing({ "a.xsb": text });
    for (const moves of ["duRR", "RR", undefined]) {
      store(editor, moves);
      await save();
      expect(read("a.xsb")).toBe(moves ? text.replace("One", `One\nSolution:\n${moves}`) : text);
    }
  });
});
