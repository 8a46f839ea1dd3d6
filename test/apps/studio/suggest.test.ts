import { expect, test } from "vitest";
import { levelRequest } from "../../../src/apps/studio/editor/jobs/level-request.ts";
import { adopt, suggest } from "../../../src/apps/studio/editor/suggest/suggest.ts";
import { loadGame } from "../../../src/index.ts";
import { editing } from "./editing.ts";
import { YARD } from "./folders.ts";

/** Stops the search as soon as it has a variation. */
function firstFor({ preview, entry, drawing }, aim, keep = []) {
  for (const result of suggest({ ...levelRequest(preview, entry.rulesOf, drawing), aim, keep, seed: 1 }))
    if (result.variations.length > 0 || result.refusal) return result;
}

const ROOM = ["#######", "#@    #", "# $$  #", "#   ..#", "#######"];
const XSB = `${ROOM.join("\n")}\nSolution:\nr\n`;

test("a variation of the unsaved drawing keeps the marked cells, and is adopted with its solution as one undo", async () => {
  const { editor, draw, save, path } = await editing({ "a.xsb": XSB });
  draw("#", 5, 1);
  const before = editor.drawing;
  const keep = [1, 2, 3, 4, 5].map((x) => ({ x, y: 1 }));
  const [variation] = firstFor(editor, "Harder", keep).variations;
  adopt(editor, variation);
  expect(editor.drawing.map).toEqual(variation.layout.map);
  expect(editor.drawing.map[1]).toBe("#@   ##");
  editor.undo();
  expect(editor.drawing).toEqual(before);
  editor.redo();
  const { solution } = editor.drawing;
  await save();
  const game = loadGame(path("a.xsb"));
  game.play(solution);
  expect(game.status).toBe("won");
});

test.each([
  ["Easier", -1],
  ["Harder", 1],
])("%s variations are so, and meet the level's intent", async (aim, sign) => {
  const level = { version: 1, extends: "sokoban", map: ROOM, intent: { minMoves: 9 } };
  const { editor } = await editing({ "a.json": level });
  const { own, variations } = firstFor(editor, aim);
  expect(Math.sign(variations[0].difficulty - own.difficulty)).toBe(sign);
  expect(variations[0].actions.length).toBeGreaterThanOrEqual(9);
  adopt(editor, variations[0]);
  expect(editor.drawing.solution).toBeUndefined();
});

test("a level that cannot be varied says why", async () => {
  const { editor, draw } = await editing({ "a.json": YARD });
  const all = [0, 1].flatMap((y) => [0, 1, 2, 3, 4].map((x) => ({ x, y })));
  expect(firstFor(editor, "Harder", all).refusal).toContain("is kept");
  draw("?", 1, 1);
  expect(firstFor(editor, "Harder").refusal).toContain('"?"');
});
