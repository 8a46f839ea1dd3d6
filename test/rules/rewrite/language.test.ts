import { parseGame } from "gridot";
import { expect, test } from "vitest";
import { problemsOf } from "../../support.ts";
import { boardOf, gameOf, PUSH, play, sceneOf } from "./board.ts";

const CHAIN = "[ > ab | ab ] -> [ > ab | > ab ]";
const BODY = ["rigid [ > player | a ] -> [ > player | > a ]", "+ rigid [ moving a | a ] -> [ moving a | moving a ]"];
const TWO_KINDS = [
  "[ > player | a ] -> [ > player | > a ]",
  "[ > b | a ] -> [ > b | > a ]",
  "[ > a | b ] -> [ > a | > b ]",
];

test.each([
  ["the player walks, up to the edge", [], "@..", "rrr", "..@"],
  ["a rule turns all four ways", PUSH, ". A @ B .", "udd", "A . . @ B"],
  ["a blocked tile blocks its pusher", PUSH, "@AB.", "r", "@AB."],
  ["a rule applies for as long as it can", [PUSH, CHAIN], "@ABA.", "r", ".@ABA"],
  ["rules apply in their order", [CHAIN, PUSH], "@AB.", "r", "@AB."],
  ["a direction limits a rule", `horizontal ${PUSH}`, "@A. .B. ...", "rd", ".@A .B. ..."],
  ["< pulls", "[ < player | a ] -> [ < player | < a ]", "A@.", "r", ".A@"],
  ["^ is to the left of the rule's way", "right [ > player | a ] -> [ player | ^ a ]", ".. @A", "r", ".A @."],
  [
    "perpendicular",
    "[ perpendicular player | a ] -> [ perpendicular player | perpendicular a ]",
    "@A ..",
    "d",
    ".. @A",
  ],
  [
    "moving carries over between patterns",
    "[ moving player ] [ a ] -> [ moving player ] [ moving a ]",
    "@. A.",
    "r",
    ".@ .A",
  ],
  ["stationary", "[ stationary ab ] -> [ c ]", "@A.B", "r", "@C.C"],
  ["the action key", "[ action player | a ] -> [ action player | b ]", "A@A", "!", "B@B"],
  ["no, on the left", "[ > player | no x ] -> [ player | ]", "@x.", "rr", ".@."],
  ["no, on the right", "[ player | ] -> [ player | no ax ]", "*@y", "!", ".@y"],
  ["an ellipsis takes the nearest first", "[ > player | ... | a ] -> [ | ... | player ]", "@.A.A", "r", "..@.A"],
  ["two ellipses", "[ > player | ... | a | ... | b ] -> [ player | ... | a | ... | c ]", "@BA.B", "r", "@BA.C"],
  ["a set carries its member along", "[ > player | ab | ] -> [ | player | ab ]", "@B.", "r", ".@B"],
  ["a set over two layers", "[ player | ax ] -> [ player | ]", "A@x", "!", ".@."],
  ["a set joined by and", "[ action player | loaded ] -> [ player | b ]", "*@A", "!", "B@A"],
  ["a late rule sees the movement", [PUSH, "late [ a | a | a ] -> [ | | ]"], "@A.AA", "r", ".@..."],
  ["separate rules do not go round", TWO_KINDS, "@ABA.", "r", "@ABA."],
  ["a group goes round", TWO_KINDS.map((rule, at) => (at ? `+ ${rule}` : rule)), "@ABA.", "r", ".@ABA"],
  ["a loop goes round", ["startloop", ...TWO_KINDS, "endloop"], "@ABA.", "r", ".@ABA"],
  ["a loop that undoes itself ends", ["startloop", "[ a ] -> [ b ]", "[ b ] -> [ a ]", "endloop"], "@.A", "r", ".@A"],
  ["a rigid body moves whole", BODY, "@A. .A.", "r", ".@A ..A"],
  ["a rigid body is blocked whole", BODY, "@A. .A#", "r", "@A. .A#"],
  ["cancel", [PUSH, "late [ a x ] -> cancel"], "@A.x", "rr", ".@Ax"],
  ["again goes on until nothing changes", "[ a ] -> [ down a ] again", "@A .. .. .#", "!", "@. .. .A .#"],
  ["of two tiles that want a cell, the left one gets it", "[ a ] [ b ] -> [ right a ] [ left b ]", "A.B", "!", ".AB"],
  ["letter case and spaces do not count", "[> Player|A]->[> PLAYER|> a]", "@A.", "r", ".@A"],
])("%s", (_, rules, map, moves, expected) => {
  expect(boardOf(play(gameOf(rules, map), moves))).toBe(expected);
});

test.each([
  [["all x on a"], "@A.x", "r", "rr"],
  [["some a on x"], "@A.xx", "r", "rr"],
  [["no a on x"], "@*.", "l", "r"],
  [["some loaded"], "@A.x", "r", "rr"],
  [["all x on ab", "some player on y"], "@Bxy ....", "r", "rdrru"],
])("%s wins at the right moment", (win, map, tooFew, enough) => {
  expect(play(gameOf(PUSH, map, { win }), tooFew).status).toBe("playing");
  expect(play(gameOf(PUSH, map, { win }), enough).status).toBe("won");
});

test("a random rule applies once, and the seed decides where", () => {
  const after = (seed) => boardOf(play(parseGame(sceneOf("random [ a ] -> [ b ]", "AAA"), { seed }), "!"));
  const boards = Array.from({ length: 30 }, (_, seed) => after(seed));
  expect(new Set(boards)).toEqual(new Set(["BAA", "ABA", "AAB"]));
  expect(after(7)).toBe(boards[7]);
});

test.each([
  ["[ c ] -> [ random ab ]", "C", ["A", "B"]],
  ["[ stationary c ] -> [ randomdir c ]", "... .C. ...", [".C. ... ...", "... C.. ...", "... ..C ...", "... ... .C."]],
])("%s gives each of its results", (rule, map, expected) => {
  const boards = Array.from({ length: 30 }, (_, seed) => boardOf(play(parseGame(sceneOf(rule, map), { seed }), "!")));
  expect(new Set(boards)).toEqual(new Set(expected));
});

test("a rule that keeps drawing anew ends", () => {
  expect(boardOf(play(gameOf("[ ab ] -> [ random ab ]", "A".repeat(40)), "!"))).toMatch(/^(?=.*A)(?=.*B)[AB]{40}$/);
});

// "‸" marks the column.
test.each([
  ["[ ‸playr ] -> [ ]", 'nothing is named "playr"; did you mean "player"?'],
  ["[ ‸>player ] -> [ ]", 'put a space between ">" and "player"'],
  ["‸[ player ] [ a ]", "needs a pattern and an arrow"],
  ["‸[ player -> [ a ]", "never closed"],
  ["[ a | b ] -> [ ‸a ]", "a pattern of 2 cells is replaced by one of 1"],
  ["‸[ a ] [ b ] -> [ a ]", "the left side has 2 patterns and the right 1"],
  ["[ a ] -> [ ‸ab ]", 'not clear which "ab"'],
  ["[ a ] -> [ moving ‸a ]", 'not clear which way "moving"'],
  ["[ x ] -> [ a ‸b ]", "share a layer"],
  ["late [ > ‸a ] -> [ a ]", "a late rule runs after movement"],
  ["[ no ‸loaded ] -> [ ]", '"no" cannot take "loaded"'],
  ["[ a | ‸> ] -> [ a | ]", "needs a name after it"],
  ["[ a | ... ] -> [ ‸a | ... ]", "needs a cell on each side"],
  ["[ a ] -> ‸agian", 'did you mean "again"?'],
  ["[ a ] -> ‸emit", "needs the name of a signal"],
  ["[ a ] -> ‸goto end", '"goto" belongs to a fork'],
  ["‸+ [ a ] -> [ b ]", "there is none"],
  ["‸startloop", "never closed"],
  [`‸${"[ moving ax ] ".repeat(9)}-> win`, "limit"],
])("%s is a mistake", (marked, advice) => {
  const scene = sceneOf(marked.replace("‸", ""), "@");
  const [problem, ...others] = problemsOf(() => parseGame(scene));
  const line = JSON.stringify(scene, null, 2).split("\n")[problem.line - 1];
  expect(problem.message).toContain(advice);
  expect(problem.column).toBe(line.indexOf('"') + 2 + marked.indexOf("‸"));
  expect(others).toEqual([]);
});

test("the mistakes of rules, sets, conditions and signals come together", () => {
  const more = { sets: { s: "a or s", t: "a or b and c" }, win: ["most a"], signals: { moved: "a mvoe" } };
  expect(problemsOf(() => gameOf(["[ q ] -> [ ]", "[ s ] -> [ ]"], "@", more)).map(({ message }) => message)).toEqual([
    expect.stringContaining("defined by itself"),
    expect.stringContaining('all by "or" or all by "and"'),
    expect.stringContaining('nothing is named "q"'),
    expect.stringContaining("write a win condition as"),
    expect.stringContaining('did you mean "move"?'),
  ]);
});

test("rules without their system are a mistake", () => {
  expect(() => gameOf(PUSH, "@", { systems: [] })).toThrow('needs "rewrite" among');
});
