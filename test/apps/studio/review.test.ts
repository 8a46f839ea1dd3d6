import { describe, expect, test } from "vitest";
import { levelRequest } from "../../../src/apps/studio/editor/jobs/level-request.ts";
import { moveEntry } from "../../../src/apps/studio/editor/model/arrange.ts";
import { marksOf } from "../../../src/apps/studio/editor/review/marks.ts";
import { rate } from "../../../src/apps/studio/editor/review/rating.ts";
import { Ratings } from "../../../src/apps/studio/editor/review/ratings.ts";
import { review } from "../../../src/apps/studio/editor/review/review.ts";
import { analyze, loadGame } from "../../../src/index.ts";
import { editing } from "./editing.ts";
import { PUSH, YARD } from "./folders.ts";

const stopped = () => 0;
const requestOf = ({ preview, entry, drawing }) => levelRequest(preview, entry.rulesOf, drawing);
const reviewOf = (editor, now = stopped) => [...review(requestOf(editor), now)].at(-1);

/** A clock that moves on each time that it is read, so that a search has a fixed amount of work. */
function ticking(milliseconds) {
  let time = 0;
  return () => (time += milliseconds);
}

describe("the review", () => {
  test("measures the unsaved drawing as analyze measures the saved one", async () => {
    const { editor, draw, save, path } = await editing({ "a.json": YARD }, 2);
    draw("#", 4, 3);
    const { analysis, rating, verdict } = reviewOf(editor);
    await save();
    expect(analysis).toEqual({ ...analyze(loadGame(path("a.json"), { level: 2 })), rules: [] });
    expect([rating.difficulty, verdict.isShortest]).toEqual([analysis.difficulty, true]);
  });

  test("marks fatal moves and unneeded things on the map, each while it is switched on", async () => {
    const { editor, draw } = await editing({ "a.json": YARD });
    draw("I", 0, 1);
    editor.set([{ file: editor.file, path: ["rules"], value: [PUSH] }]);
    const result = reviewOf(editor);
    const marks = (fatal, unneeded, key = "map") => marksOf(result, key, { fatal, unneeded });
    expect(marks(false, true)).toMatchObject([{ x: 0, y: 1, kind: "unneeded" }]);
    expect(marks(true, false)).toContainEqual({ x: 3, y: 0, kind: "fatal left", note: expect.any(String) });
    expect([marks(false, false), marks(true, true, "target")]).toEqual([[], []]);
  });

  test("lists each breach of the intent with its shortcut", async () => {
    const { editor } = await editing({ "a.json": YARD }, 3);
    const intend = (value) => editor.set([{ file: editor.file, path: ["levels", 2, "intent"], value }]);
    intend({ minMoves: 4, needs: ["iron", "anvil"] });
    const solution = expect.arrayContaining(["right"]);
    expect(reviewOf(editor).findings).toMatchObject([
      { message: expect.stringContaining("can be won in 3"), shortcut: { solution, without: undefined } },
      { message: expect.stringContaining('need "iron"'), shortcut: { solution, without: "iron" } },
      { message: expect.stringContaining('nothing named "anvil"'), shortcut: undefined },
    ]);
    intend({ minMoves: 3 });
    expect(reviewOf(editor)).toMatchObject({ findings: [], meetsIntent: true });
  });

  test("estimates a level that is too large for the time, from its stored solution", async () => {
    const map = ["@C.o.....", ...Array(6).fill("...I...I.")];
    const { editor } = await editing({ "a.json": { ...YARD, levels: [{ map, solution: "rr" }] } });
    expect(reviewOf(editor, ticking(200))).toMatchObject({
      verdict: { kind: "solved" },
      rating: { kind: "estimate" },
      analysis: { positions: null, fatalMoves: null },
    });
  });

  test("measures no game in real time", async () => {
    const { editor } = await editing({ "a.json": { version: 1, extends: "pacman", map: ["#####", "#@..#", "#####"] } });
    const { rating, analysis, findings } = reviewOf(editor);
    expect([rating, analysis, findings]).toEqual([{ kind: "unrated" }, undefined, []]);
  });
});

describe("the cards' ratings", () => {
  async function rated() {
    const levels = [...YARD.levels, { map: ["C@o"] }, { map: ["@?"] }];
    const session = await editing({ "a.json": { ...YARD, levels } });
    const ratings = new Ratings(session.editor);
    const rateAll = (now = stopped) => {
      for (let next = ratings.next; next; next = ratings.next) ratings.set(next.entry, [...rate(next.request, now)][0]);
    };
    rateAll();
    const shown = () =>
      session.editor.outline.map((entry) => ratings.of(entry)).map((it) => it?.difficulty ?? it?.kind);
    return { ...session, rateAll, shown };
  }

  test("are current only until their level or the rules change", async () => {
    const { editor, open, draw, shown } = await rated();
    const [, second, third] = shown();
    expect(shown()).toEqual([undefined, expect.any(Number), expect.any(Number), "unsolvable", "broken"]);
    open(1);
    draw("#", 4, 3);
    expect(shown()).toEqual([undefined, undefined, third, "unsolvable", "broken"]);
    editor.undo();
    expect(shown()[1]).toBe(second);
    editor.set([{ file: editor.file, path: ["rules"], value: [PUSH] }]);
    expect(shown()).toEqual(Array(5).fill(undefined));
  });

  test("come back without a search after a level is moved and the game is saved", async () => {
    const { editor, save, rateAll, shown } = await rated();
    const [, second, third] = shown();
    moveEntry(editor, editor.outline[2]);
    await save();
    rateAll(() => expect.fail("it searched"));
    expect(shown().slice(0, 2)).toEqual([second, third]);
  });
});
