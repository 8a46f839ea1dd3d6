import fc from "fast-check";
import { GridotError, parseGame } from "gridot";
import { expect, test } from "vitest";
import { play, sceneOf } from "./board.ts";

const SOUND = {
  rules: [
    "rigid [ > player | ab ] -> [ > player | > ab ] sfx1",
    "+ horizontal [ moving ax | ... | no wall c ] [ y ] -> [ moving ax | ... | random ab ] [ ] again",
    "startloop",
    "late [ loaded ] -> [ b x ] emit landed message Well done",
    "endloop",
  ],
  win: ["all x on c", "no y"],
  signals: { slid: "ab move left , player cantmove" },
  sets: { ab: "a or b", ax: "a or x", loaded: "a and x" },
};
const WORDS = [
  ...new Set(JSON.stringify(Object.values(SOUND)).match(/[^\s"{}:]+(?= )/g)),
  ...["", "", "< ^ v", "[", "action", "randomdir", "perpendicular", "cancel", "restart", "goto", "constructor", "😀"],
];

/** Each edit puts a word into one of the texts, in place of none or one. */
function damaged(edits) {
  const keys = structuredClone(SOUND);
  const texts = Object.values(keys).flatMap((holder) => Object.keys(holder).map((key) => [holder, key]));
  for (const [which, at, cut, word] of edits) {
    const [holder, key] = texts[which % texts.length];
    const words = holder[key].split(" ");
    holder[key] = words.toSpliced(at % (words.length + 1), cut, word).join(" ");
  }
  return keys;
}

test("damaged rules, conditions, events and sets play, or get located mistakes", () => {
  const edit = fc.tuple(fc.oneof(fc.nat(1), fc.nat(99)), fc.nat(999), fc.nat(1), fc.constantFrom(...WORDS));
  const counts = { played: 0, refused: 0 };
  const holds = (edits) => {
    const scene = JSON.stringify(sceneOf([], "@A.Cy .Bx.# ..*.y", damaged(edits)), null, 1);
    try {
      play(parseGame(scene, { file: "f" }), "rd!r");
      counts.played++;
    } catch (error) {
      if (!(error instanceof GridotError) || error.cause instanceof TypeError) throw error;
      for (const problem of error.problems)
        expect(problem).toMatchObject({ file: "f", line: expect.any(Number), column: expect.any(Number) });
      counts.refused++;
    }
  };
  const [seed, numRuns] = [Number(process.env.FUZZ_SEED ?? 1), Number(process.env.FUZZ_RUNS ?? 200)];
  fc.assert(fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), holds), { seed, numRuns });
  expect(Math.min(counts.played, counts.refused)).toBeGreaterThan(numRuns / 10);
});
