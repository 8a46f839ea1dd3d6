import { parseGame } from "gridot";
import "gridot/testing";
import { expect, test } from "vitest";
import { folderWith, gridot } from "../support.ts";
import { CRATES } from "./crates.ts";

const level = (map, intent) => parseGame({ ...CRATES, map, intent });
const PULL = ["I@o.."];
const EITHER = ["I@o..", "..C..", "....."];

test("a level meets an intent that names a rule, a thing or its length", () => {
  expect(level(PULL, { needs: [0, "< iron ]", "iron", "I"], minMoves: 2 })).toMeetIntent();
  expect(level(PULL)).toMeetIntent({ needs: ["Iron"] });
});

test("a failure gives the shortcut", () => {
  expect(() => expect(level(PULL)).toMeetIntent({ minMoves: 3 })).toThrow(/won in 2: game.input\("right\\nright"\)/);
  expect(() => expect(level(EITHER)).toMeetIntent({ needs: ["iron"] })).toThrow(/need "iron", but .*game\.input/);
  expect(level(EITHER)).not.toMeetIntent({ needs: [0] });
});

test("a name that the level lacks fails either way", () => {
  expect(() => expect(level(PULL)).not.toMeetIntent({ needs: ["irn"] })).toThrow(/did you mean "iron"/);
  expect(() => expect(level(PULL)).toMeetIntent({ needs: ["[ ghost ]"] })).toThrow(/no rule contains/);
});

test("check --solve fails at the intent's line, and a level does not inherit another's", () => {
  const path = folderWith({
    "game.json": { ...CRATES, map: EITHER, intent: { needs: ["iron"], minMoves: 3 } },
    "other.json": { version: 1, extends: "./game.json", map: PULL },
  });
  const { status, stdout } = gridot(["check", path("game.json"), "--solve"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/game\.json:\d+:\d+: this level is meant to take at least 3 moves, but can be won in 2: rr/);
  expect(stdout).toMatch(/meant to need "iron", but can be won without it: [lrud]+/);
  expect(gridot(["check", path("other.json"), "--solve"]).status).toBe(0);
});
