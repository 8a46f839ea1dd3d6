import { loadGame, parseGame } from "gridot";
import { expect, test } from "vitest";
import { checkLevel } from "../../../src/check/level/level.ts";
import { Simulator } from "../../../src/game/simulator.ts";
import { watchRules } from "../../../src/rules/rewrite/watch.ts";
import { estimateFor } from "../../../src/solver/general/estimate.ts";
import { modelOf } from "../../../src/solver/general/model.ts";
import { Meter } from "../../../src/solver/shared/meter.ts";
import { Show } from "../../../src/view/timeline/show.ts";
import { folderWith, problemsOf } from "../../support.ts";
import { boardOf, gameOf, PUSH, play, sceneOf } from "./board.ts";

const FALL = "[ a ] -> [ down a ] again";
const BLINK = [
  "[ action player ] -> [ player x ] again",
  "[ stationary player x ] -> [ action player y ] again",
].concat("[ stationary player y ] -> [ action player x ] again");

function heard(game, signal) {
  const emits = [];
  game.on(signal, ({ args }) => emits.push(...args));
  return emits;
}

test("requirePlayerMovement takes back a turn in which the player stays", () => {
  const game = gameOf("[ a ] -> [ b ]", "@.A", { settings: { requirePlayerMovement: true } });
  expect(boardOf(play(game, "l"))).toBe("@.A");
  expect(boardOf(play(game, "r"))).toBe(".@B");
});

test("runRulesOnStart plays a turn before the first key, and restart returns to its result", () => {
  const game = gameOf(FALL, "@A ..", { settings: { runRulesOnStart: true } });
  expect(boardOf(game)).toBe("@. .A");
  play(game, "r").restart();
  expect(boardOf(game)).toBe("@. .A");
});

test("the restart command returns to the last checkpoint, and back takes it back", () => {
  const game = play(
    gameOf(["late [ player x ] -> [ player ] checkpoint", "late [ player y ] -> restart"], "@x.y"),
    "rrr",
  );
  expect(boardOf(game)).toBe(".@.y");
  game.back();
  expect(boardOf(game)).toBe("..@y");
});

/** Plays "!", and gives what `look` sees of its timeline at each of these seconds. */
function watched(game, seconds, look = () => boardOf(game)) {
  const show = new Show(game);
  play(game, "!");
  return seconds.map((time) => {
    show.pass(1000 * time - show.time);
    return show.drawn(look);
  });
}

test("a restart in a repeat is shown first, and back returns to its last picture", () => {
  const game = gameOf([FALL, "late [ a x ] -> restart"], "A . . x", { settings: { againInterval: 1 } });
  expect(watched(game, [0, 1, 2])).toEqual([". A . x", ". . A x", "A . . x"]);
  game.back();
  expect(boardOf(game)).toBe(". . A x");
});

test("a turn that changes nothing costs no undo", () => {
  const game = play(gameOf([PUSH, "[ player ] -> [ player x ]", "late [ x ] -> [ ]"], "@A."), "rr");
  game.back();
  expect(boardOf(game)).toBe("@A.");
});

test("a message is printed and emitted, even if the turn is cancelled", () => {
  const game = gameOf("[ > player | a ] -> cancel message Too heavy (for you).", "@A.");
  const messages = heard(game, "message");
  play(game, "r");
  expect([game.log, messages]).toEqual([["Too heavy (for you)."], ["Too heavy (for you)."]]);
});

test("rules and tiles emit signals, once for each cell", () => {
  const signals = { slid: "a move right", bumped: "player cantmove, a cantmove" };
  const game = gameOf([PUSH, "[ action player ] [ b ] -> emit rang", "[ b ] -> emit seen"], "@A.B B...", { signals });
  const [slid, bumped, seen] = ["slid", "bumped", "seen"].map((signal) => heard(game, signal));
  play(game, "r");
  expect(seen).toEqual([
    { x: 0, y: 1 },
    { x: 3, y: 0 },
  ]);
  play(game, "r");
  expect(slid).toEqual([{ x: 2, y: 0 }]);
  expect(bumped).toEqual([
    { x: 1, y: 0 },
    { x: 2, y: 0 },
  ]);
});

test("a script hears a rule, and the rules see the tiles that it writes", () => {
  const script = `import { Script } from "gridot";
    export class Door extends Script({}) {
      open(cell) { this.tree.tiles.place({ x: cell.x + 1, y: 0 }, "a"); }
    }`;
  const more = {
    nodes: [{ name: "door", script: "./door.ts" }],
    connections: [{ signal: "pressed", from: ".", to: "door", method: "open" }],
  };
  const scene = sceneOf([PUSH, "late [ player x ] -> [ player ] emit pressed"], "@x#.", more);
  const game = loadGame(folderWith({ "game.json": scene, "door.ts": script })("game.json"));
  expect(boardOf(play(game, "rr"))).toBe("..@A");
  game.input("undo\nundo");
  expect(boardOf(game)).toBe("@x#.");
});

test("a turn's repeats are shown one by one, without a trace", () => {
  const [game, unwatched] = [0, 1].map(() => gameOf(FALL, "A . . .", { settings: { againInterval: 1 } }));
  expect(watched(game, [0, 1, 2])).toEqual([". A . .", ". . A .", ". . . A"]);
  expect(game.save()).toBe(play(unwatched, "!").save());
});

test("an endless again loses the level, keeps showing, and can be undone", () => {
  const game = gameOf(BLINK, "@", { settings: { againInterval: 1 } });
  const floor = () => game.tree.tiles.at({ x: 0, y: 0 })[0];
  expect(watched(game, [0, 1, 1000, 1001], floor)).toEqual(["y", "x", "y", "x"]);
  expect(game.status).toBe("lost");
  game.back();
  expect(game.status).toBe("playing");
});

test("rules that loop for ever are named, and the game stays as it was", () => {
  const rules = [
    "[ c ] -> [ ]",
    "[ action player ] [ a ] -> [ action player ] [ b ]",
    "+ [ b ] -> [ a ]",
    "+ [ y ] -> [ ]",
  ];
  const game = gameOf(rules, "@.ACy");
  expect(problemsOf(() => game.step("action")).map(({ message }) => message)).toEqual([
    expect.stringContaining(`${rules[1]} loops for ever`),
    expect.stringContaining(`${rules[2]} loops for ever`),
  ]);
  expect(boardOf(game)).toBe("@.ACy");
  expect(boardOf(play(game, "r"))).toBe(".@A..");
});

test.each([
  ["a group stops, and the rules below it run", ["[ a ] -> [ b ]", "+ [ b ] -> [ a ]", "[ c ] -> [ ]"], "AC", "A."],
  ["a slow group is cut short", ["right [ a | no a ] -> [ | a ]"], "A.....", "...A.."],
  [
    "a loop also ends its phase, but the late rules run",
    ["startloop", "[ a ] -> [ b ]", "[ b ] -> [ a ]", "endloop", "[ c ] -> [ ]", "late [ x ] -> [ y ]"],
    "ACx",
    "ACy",
  ],
])("with maxRounds, %s", (_, rules, map, expected) => {
  expect(boardOf(play(gameOf(rules, map, { settings: { maxRounds: 3 } }), "!"))).toBe(expected);
});

test("check notes the rules that maxRounds stops, and finds no mistake in them", () => {
  const { scene } = gameOf(["[ c ] -> [ ]", "[ a ] -> [ b ]", "+ [ b ] -> [ a ]"], "@A", {
    settings: { maxRounds: 5 },
  });
  const notes = [];
  expect(checkLevel(scene, { onNote: ({ message }) => notes.push(message) })).toEqual([]);
  expect(notes).toEqual([expect.stringContaining("[ a ] -> [ b ] never settles, so its group is stopped after 5")]);
});

test("the message of a rule that restarts stays in the log until the restart is undone", () => {
  const game = play(gameOf("late [ player x ] -> restart message Ouch", "@.x"), "rr");
  expect([boardOf(game), game.log]).toEqual(["@.x", ["Ouch"]]);
  play(game, "rr");
  expect([game.log, game.tree.log.linesOf(0)]).toEqual([["Ouch", "Ouch"], ["Ouch"]]);
  game.undo();
  expect([boardOf(game), game.log]).toEqual([".@x", ["Ouch"]]);
});

test("a rule with too many matches is refused at once", () => {
  const game = gameOf("[ a ] [ a ] [ a ] -> [ a ] [ a ] [ b ]", Array(30).fill("A".repeat(30)).join(" "));
  expect(() => game.step()).toThrow("limit of 20,000,000 matches");
});

test("a watcher hears which rule fired, and where", () => {
  const game = gameOf(["[ b ] -> [ ]", PUSH], "@A.");
  const fired = [];
  watchRules(game.tree, (one) => fired.push(one));
  game.legalActions();
  play(game, "r");
  expect(fired).toEqual([
    {
      rule: PUSH,
      index: 1,
      cells: [
        { x: 0, y: 0 },
        { x: 1, y: 0 },
      ],
    },
  ]);
});

test("the distance to a win falls along the way to it", () => {
  const game = gameOf(PUSH, "@.A..x", { win: ["all x on a"] });
  const estimate = estimateFor(game.tree, modelOf(new Simulator(game)).survey, new Meter());
  const along = [estimate.movesLeft(), ...[..."rrrr"].map((move) => play(game, move) && estimate.movesLeft())];
  expect(along).toEqual([...new Set(along)].sort((a, b) => b - a));
  expect(along.at(-1)).toBe(0);
});

test("a save goes on as the game would have", () => {
  const game = play(gameOf([PUSH, "random [ c ] -> [ b ]"], "@A.. CCCC"), "rl");
  expect(play(parseGame(game.save()), "rr").hash).toBe(play(game, "rr").hash);
});
