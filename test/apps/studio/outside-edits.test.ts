// Whatever happens to a game's files meanwhile, an unsaved stroke ends in its own level, or the user is asked.

import { rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { editing } from "./editing.ts";

/** Rooms of one size that differ in a few cells, which is what a likeness would confuse. */
const room = (seed, floor) =>
  [
    "########",
    "#@$   .#",
    `#${seed.toString(2).padStart(6, "0").replaceAll("1", "#").replaceAll("0", " ")}#`,
    "#      #",
    "########",
  ].map((row) => (floor === " " ? row : row.replace(".", "O").replaceAll(" ", floor)));
const stroked = (rows) => rows.with(3, `##${rows[3].slice(2)}`);

const PUZZLESCRIPT = `OBJECTS\nBackground .\nblack\n\nWall #\ngray\n\nPlayer @\nwhite\n\nBox $\nbrown\n\nSpot O\ngreen\n
COLLISIONLAYERS\nBackground\nSpot\nPlayer, Wall, Box\n\nRULES\n\nLEVELS\n\n`;
const game = (levels) => ({ version: 1, extends: "sokoban", levels });
const xsb = (levels) => levels.map(({ title, map }) => `; ${title}\n\n${map.join("\n")}\n`).join("\n");
const inline = (levels) => levels.map(({ title, map }) => ({ title, map }));

/** Each makes a game's files from its levels. `name` changes with each rename. */
const LAYOUTS = {
  "a JSON list": (levels) => ({ "game.json": game(inline(levels)) }),
  "an XSB file": (levels) => ({ "set.xsb": xsb(levels) }),
  "a PuzzleScript file": (levels) => ({
    "a.txt": PUZZLESCRIPT + levels.map(({ title, map }) => `(${title})\n${map.join("\n")}\n`).join("\n"),
  }),
  "a listed XSB file": (levels, name) => ({ "game.json": game([`${name}.xsb`]), [`${name}.xsb`]: xsb(levels) }),
  "numbered JSON files": (levels, name) => ({
    "game.json": game(levels.map((_, at) => `${name}${at}.json`)),
    ...Object.fromEntries(inline(levels).map((level, at) => [`${name}${at}.json`, { version: 1, ...level }])),
  }),
};

const outsideEdit = fc.record({
  kind: fc.constantFrom("insert", "copy", "swap", "delete", "retitle", "renumber", "rename", "redraw"),
  a: fc.nat(9),
  b: fc.nat(9),
  isSeen: fc.boolean(),
});

test.each(Object.entries(LAYOUTS))("in %s", async (layout, filesOf) => {
  const floor = layout.includes("PuzzleScript") ? "." : " ";
  const outcomes = new Set();
  const property = async (drawn, edits) => {
    let [seed, name] = [0, "a"];
    const fresh = () => ({ id: ++seed, title: `${seed}`, map: room(seed, floor) });
    let levels = [fresh(), fresh(), fresh()];
    const mine = levels[drawn];
    let files = filesOf(levels, name);
    const { editor, workspace, draw, write, path, sync, save, answer } = await editing(files, drawn + 1);
    draw("#", 1, 3);
    for (const { kind, a, b, isSeen } of edits) {
      const [i, j] = [a % levels.length, b % levels.length];
      if (kind === "insert") levels = levels.toSpliced(i, 0, fresh());
      if (kind === "copy") levels = levels.toSpliced(j, 0, { ...fresh(), map: levels[i].map });
      if (kind === "swap") levels = levels.with(i, levels[j]).with(j, levels[i]);
      if (kind === "delete" && levels.length > 1) levels = levels.toSpliced(i, 1);
      if (kind === "retitle") levels = levels.with(i, { ...levels[i], title: levels[j].title });
      if (kind === "renumber") levels = levels.map((level, at) => ({ ...level, title: `${at + 1}` }));
      if (kind === "redraw") levels = levels.with(i, { ...levels[i], map: fresh().map });
      if (kind === "rename") name += "a";
      for (const file of Object.keys(files)) rmSync(path(file));
      files = filesOf(levels, name);
      for (const [file, content] of Object.entries(files)) write(file, content);
      if (isSeen) await sync();
    }
    await sync();
    const own = levels.findIndex(({ id }) => id === mine.id);
    const holders = levels.flatMap(({ map }, at) => (String(map) === String(mine.map) ? at : []));
    const wasAsked = workspace.questions.length > 0;
    outcomes.add(wasAsked);
    const isUntouched = holders.length === 1 && holders[0] === own && edits.every(({ kind }) => kind !== "copy");
    if (isUntouched) expect(workspace.questions).toEqual([]);
    expect(workspace.canSave).toBe(!wasAsked);
    while (workspace.questions.length > 0) answer("theirs");
    await save();
    const maps = editor.outline.map(({ data }) => data.map);
    const at = maps.findIndex((map) => map[3].startsWith("##"));
    // A copy has the same rows, so no one could tell it from the level itself.
    expect(wasAsked ? [-1] : holders).toContain(at);
    expect(maps).toEqual(levels.map(({ map }, index) => (index === at ? stroked(map) : map)));
    expect([workspace.unsaved, editor.problems]).toEqual([[], []]);
  };
  await fc.assert(fc.asyncProperty(fc.nat(2), fc.array(outsideEdit, { minLength: 1, maxLength: 5 }), property), {
    seed: 19,
    numRuns: 40,
  });
  expect(outcomes.size).toBe(2);
});
