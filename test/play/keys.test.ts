import fc from "fast-check";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { Show } from "../../src/view/timeline/show.ts";
import { ENDLESS_MAZE, PUZZLES, player } from "./player.ts";

describe("in turns", () => {
  test("undo skips a bump, redo follows it, and a restart can be undone", () => {
    const me = player(PUZZLES).choose("Play").keys("P", "Up", "Up");
    const rows = ["z", "y", "r", "Backspace"].map((key) => me.keys(key).game.board.rows()[0]);
    expect(rows).toEqual(["*A..", ".*A.", "*A..", ".*A."]);
  });

  test("a hint names the move until the game changes, or the undos that save a lost position", async () => {
    const level = { version: 1, extends: "stones", map: [".*.A...", "......."], target: ["....A..", "......."] };
    const me = player(level).choose("Play");
    const hint = () => me.keys("h").play.session.hintSearch.then(() => me.play.session.note);
    expect(await hint()).toBe("Hint: right (→). That way wins in 2 moves.");
    expect(me.keys("Right").play.session.note).toBeUndefined();
    const lost = player({ ...level, target: ["..A....", "......."] })
      .choose("Play")
      .keys(..."pppp");
    await lost.keys("h").play.session.hintSearch;
    expect(lost.play.session.note).toMatch("cannot be won. Undo once");
  });

  test("a scene can switch off undo, restart and hints", () => {
    const me = player({ ...PUZZLES, undo: false, restart: false, hints: false }).choose("Play");
    expect([me.keys("Right", "z", "r", "h").game.tick, me.play.session.note]).toEqual([1, undefined]);
    expect(me.keys("Escape").shown).not.toMatch(/Undo|Redo|Restart|Hint/);
  });

  test("a script's error is told, and the game stays as it was", () => {
    const files = {
      "a.ts":
        'import { Script } from "gridot"; export class A extends Script({}) { _input() { throw new Error("boom"); } }',
    };
    const me = player({ ...PUZZLES, legend: { "*": { script: "./a.ts" } } }, { files })
      .choose("Play")
      .keys("Right");
    expect([me.play.notice.text, me.game.tick]).toEqual([expect.stringMatching(/a.ts:1.*boom/), 0]);
  });

  test("the words and the scene's texts follow the language", () => {
    expect(player("stones", { language: "pl" }).choose("Poziomy").shown).toMatch("Pierwsze pchnięcie");
  });
});

test.each([
  ["Cyrillic", "stones", "я", "KeyZ", "z"],
  ["Cyrillic", "stones", "в", "KeyD", "d"],
  ["AZERTY", "stones", "z", "KeyW", "z"],
  ["AZERTY", "pacman", "z", "KeyW", "w"],
  ["AZERTY", "pacman", "q", "KeyA", "a"],
  ["AZERTY", "pacman", "w", "KeyZ", "z"],
  ["AZERTY", "pacman", ",", "KeyM", ","],
  ["AZERTY", "pacman", "m", "Semicolon", "m"],
  ["QWERTZ", "pacman", "z", "KeyY", "z"],
])("on %s in %s, %s at %s counts as %s", (_layout, game, key, code, meant) => {
  expect(player(game).choose("Play").play.session.controls.meant({ key, code })).toBe(meant);
});

describe("in real time", () => {
  test("the clock gives 60 ticks a second however unevenly it is asked", () => {
    const game = testGame(["@."], { extends: "pacman" });
    const check = (gaps) => {
      const clock = new Show(game);
      let ticks = 0;
      for (const gap of gaps) clock.pass(gap, () => ++ticks > 0);
      expect(Math.abs(ticks - 0.06 * clock.time)).toBeLessThan(1.001);
    };
    fc.assert(fc.property(fc.array(fc.integer({ min: 0, max: 400 })), check), { seed: 1 });
  });

  test("the clock stands for a hold, a pause, a menu and a lost focus", () => {
    const me = player(ENDLESS_MAZE).choose("Play");
    expect([me.wait(0.5).play.session.banner, me.game.tick]).toEqual(["Ready!", 0]);
    const ticksIn = (seconds) => -me.game.tick + me.wait(seconds).game.tick;
    me.wait(3);
    for (const [stop, go] of [
      [() => me.keys(" "), " "],
      [() => me.keys("Escape"), "Escape"],
      [() => me.play.blur(), "a"],
    ]) {
      stop();
      expect(ticksIn(1)).toBe(0);
      me.keys(go);
      expect(Math.abs(ticksIn(1) - 60)).toBeLessThan(2);
    }
  });

  test("undo goes back to the last key and waits, and redo comes back", () => {
    const me = player(ENDLESS_MAZE).choose("Play").wait(3);
    const before = me.game.tick;
    const { tick } = me.keys("Right").wait(1).game;
    expect([me.keys("z").wait(1).game.tick, me.play.session.banner]).toEqual([before, "Paused"]);
    expect(me.keys("y").game.tick).toBe(tick);
  });

  test("a scene's key wins over a command's, which the pause menu keeps in reach", () => {
    const me = player(ENDLESS_MAZE).choose("Play").keys("s");
    expect(me.play.menu).toBeUndefined();
    expect(me.keys("Escape").choose("Save").type("one").play.notice.text).toBe('Saved as "one".');
  });
});

describe("held keys and the pointer", () => {
  const files = {
    "ear.ts": `import { Script } from "gridot";
      export class Ear extends Script({}) { _input({ action, args }) { this.tree.print([action, ...args].join(" ")); } }`,
  };
  const listening = (input, more = {}) =>
    player(
      { version: 1, legend: { ".": {} }, map: ["...", "..."], nodes: [{ script: "./ear.ts" }], input, ...more },
      { files },
    ).choose("Play");
  const holdable = { left: { keys: ["a"], repeat: { delay: 10, every: 5 } }, drop: { keys: ["d"], repeat: false } };

  test.each([
    ["the key comes up", (play) => play.input.keyUp({ key: "a" })],
    ["the focus is lost", (play) => [play.blur(), play.session.resume()]],
    ["a menu opens", (play) => [play.run("menu"), play.back()]],
  ])("a held key repeats in ticks until %s", (_when, letGo) => {
    const me = listening(holdable, { clock: 50 });
    for (const repeat of [false, true, true]) me.play.input.keyDown({ key: "a", repeat });
    expect(me.wait(0.34).game.log).toHaveLength(3);
    letGo(me.play);
    expect(me.wait(1).game.log).toHaveLength(3);
  });

  test("without key releases, the keyboard's own repeat serves, but not where it is switched off", () => {
    const me = listening(holdable, { clock: 50 });
    for (const key of "aaadddd") {
      me.play.input.keyDown({ key, isTap: true });
      me.wait(0.04);
    }
    expect(me.wait(1).game.log).toEqual(["left", "left", "left", "drop"]);
  });

  test.each([
    ["held", [0.5, 0.04, 0.04, 0.04], 1],
    ["tapped twice", [0.2], 2],
    ["tapped, and then held", [0.2, 0.3, 0.04, 0.04], 2],
  ])("without key releases, a key that is %s is told by its rhythm", (_how, pauses, drops) => {
    const me = listening(holdable, { clock: 50 });
    for (const seconds of [...pauses, 1]) {
      me.play.input.keyDown({ key: "d", isTap: true });
      me.wait(seconds);
    }
    expect(me.game.log).toHaveLength(drops);
  });

  test("keys that come at once are all played, in their order", () => {
    const me = listening(holdable, { clock: 50 });
    for (const key of "aaaaddad") {
      me.play.input.keyDown({ key, isTap: true });
      me.wait(key === "d" ? 0.1 : 0);
    }
    expect(me.wait(1).game.log.join(" ")).toBe("left left left left drop drop left drop");
  });

  test("a click is an action on its cell, and the keys have a cursor", () => {
    const me = listening({ dig: { pointer: "left" }, flag: { pointer: "right" } });
    me.play.input.click({ x: 2, y: 0 }, "right");
    me.play.input.click({ x: 3, y: 0 }, "left");
    expect(me.keys("Right", "Down", "Left", "Enter", "f").game.log).toEqual(["flag 2 0", "dig 1 1", "flag 1 1"]);
  });
});

test("each run of a random game has a seed of its own, which gives it again", () => {
  const game = { ...PUZZLES, seed: "random" };
  const seeds = [1, 2, 3].map(() => player(game).choose("Play").play.session.seed);
  expect(new Set(seeds).size).toBeGreaterThan(1);
  expect(player(game, { seed: 42 }).choose("Play").keys("Escape").shown).toMatch("Seed 42");
});

test("a seed that is asked for is not passed over for a kept run of another, which stays", () => {
  const game = { ...PUZZLES, seed: "random" };
  const { storage, path } = player(game, { seed: 1 }).choose("Play").keys("Right").reload();
  const other = player(game, { seed: 2, storage, path }).choose("Play");
  expect([other.play.session.seed, other.play.saves.all().length]).toEqual([2, 1]);
  expect(player(game, { seed: 1, storage, path }).labels[0]).toMatch("Continue");
});

describe("a tap in a pushing puzzle", () => {
  const room = () =>
    player({ version: 1, extends: "stones", map: ["*#..", "...A"], target: [".#.A", "...."] }).choose("Play");
  const tap = (me, x, y) => me.play.input.click({ x, y }, "left") ?? me;

  test("walks there a step at a time, and is one move to undo and redo", () => {
    const me = tap(room().keys("Down"), 3, 0);
    const shown = () => me.play.session.drawn(() => me.game.board.rows()[0]);
    expect([me.game.tick, shown(), me.wait(1) && shown()]).toEqual([5, ".#..", ".#.*"]);
    expect(["z", "y", "z", "z"].map((key) => me.keys(key).game.tick)).toEqual([1, 5, 1, 0]);
    expect(me.keys("Down", "Right", "Right", "z").game.tick).toBe(2);
  });

  test("is finished at once by a key, and does nothing on a stone that is not next to the hero", () => {
    expect(tap(room(), 3, 0).keys("Left").game.board.rows()[0]).toBe(".#*.");
    expect(tap(room(), 3, 1).wait(1).game.tick).toBe(0);
  });
});
