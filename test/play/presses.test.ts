import { describe, expect, test } from "vitest";
import { PUZZLES, player, puzzleScript, TRADER, WINNING_MAZE } from "./player.ts";

describe("a screen takes only the presses that were meant for it", () => {
  /** The first press has closed a greeting, and a question is on the screen. */
  function after(press) {
    const me = player(TRADER.game, { files: TRADER.files }).choose("Play").wait(1);
    expect(me.play.input.accepts(press)).toBe(true);
    return me.choose("Go on");
  }

  test.each([
    ["the same key at once", { key: "Enter" }, 0.2, { key: "Enter" }, false],
    ["the same key after a look", { key: "Enter" }, 0.5, { key: "Enter" }, true],
    ["another key at once", { key: "Enter" }, 0, { key: "2" }, true],
    ["a key that is still held", { key: "Enter" }, 2, { key: "Enter", repeat: true }, false],
    ["undo, though it is held", { key: "z" }, 0, { key: "z", repeat: true }, true],
    ["the same spot at once", { x: 50, y: 50 }, 0.2, { x: 60, y: 45 }, false],
    ["the same spot after a look", { x: 50, y: 50 }, 0.5, { x: 50, y: 50 }, true],
    ["another spot at once", { x: 50, y: 50 }, 0, { x: 50, y: 150 }, true],
  ])("%s", (_what, first, seconds, second, isTaken) => {
    expect(after(first).wait(seconds).play.input.accepts(second)).toBe(isTaken);
  });

  test("a key that a terminal repeats stays with its screen", () => {
    const press = { key: "Enter", isTap: true };
    const me = after(press);
    expect(Array.from({ length: 30 }, () => me.wait(0.04).play.input.accepts(press))).not.toContain(true);
    expect(me.wait(0.2).play.input.accepts(press)).toBe(true);
  });

  test("the click that ends a press on an earlier screen is stale", () => {
    expect(after({ x: 0, y: 0 }).play.input.filter.isPointerStale).toBe(true);
  });

  test("one that comes by itself takes nothing until it has been seen", () => {
    const me = player(WINNING_MAZE).choose("Play");
    while (!me.play.menu) me.wait(0.02);
    const takes = () => [{ key: "Enter" }, { x: 0, y: 0 }].map((press) => me.play.input.accepts(press));
    expect([takes(), me.wait(0.5) && takes()]).toEqual([
      [false, false],
      [true, true],
    ]);
    expect(me.play.menu.backLabel).toBe("Skip");
  });

  test("a name may begin with the letter that opened its prompt", () => {
    const me = player(PUZZLES).choose("Play");
    me.play.input.accepts({ key: "s" });
    expect(me.keys("s").play.input.accepts({ key: "s" }, true)).toBe(true);
  });
});

test("a game's action key closes a message, but picks no choice", () => {
  const game = { ...TRADER.game, input: { use: ["e"] } };
  const me = player(game, { files: TRADER.files }).choose("Play");
  const closes = () => ["e", "q"].map(me.play.input.closesMessage, me.play.input);
  expect([closes(), me.choose("Go on") && closes()]).toEqual([
    [true, false],
    [false, false],
  ]);
});

test("every key that is pressed during a hold arrives", () => {
  const me = player("blocks", { seed: 1 }).choose("Play");
  const { x } = me.game.getNode("well");
  me.keys("Left", "Left", "Left", "Right", "Up").wait(1.2);
  expect(me.game.getNode("well")).toMatchObject({ x: x - 2, quarters: 1 });
});

test("a key that comes up under another name is released", () => {
  const me = player("blocks").choose("Play").wait(1.1);
  me.play.input.keyDown({ key: "a", code: "KeyA" });
  me.wait(0.04).play.input.keyUp({ key: "å", code: "KeyA" });
  expect(me.wait(0.04).game.tree.isHeld("left")).toBe(false);
});

test("Stones shows its Polish letters only in Polish, says that a click walks, and answers W", () => {
  expect(player("stones", { language: "pl" }).choose("Pomoc").shown).toMatch("←→↑↓ LPGD ruch");
  expect(player("stones").choose("Help").shown).toMatch("←→↑↓ move\nClick walk there");
  expect(player("stones").choose("Play").keys("w").play.notice.text).toMatch("Move with ←→↑↓.");
});

test("a hint counts a walk as the one press that undoes it", async () => {
  const me = player({
    version: 1,
    extends: "stones",
    map: ["*A...", ".....", "....."],
    target: ["..A..", ".....", "....."],
  });
  me.choose("Play").keys("Down", "Right", "Right", "Up", "Left");
  me.play.input.click({ x: 4, y: 2 }, "left");
  await me.wait(1).keys("h").play.session.hintSearch;
  expect(me.play.session.note).toMatch("Undo 2 times");
  await me.keys("z", "z", "h").play.session.hintSearch;
  expect(me.play.session.hint.kind).toBe("move");
});

describe("a game with random rules", () => {
  const rules = `[ > Player | Ball ] -> restart\n${"random [ no Player no Ball ] -> [ Ball ]\n".repeat(8)}`;
  const text = puzzleScript(rules, "run_rules_on_level_start", `PB${".".repeat(200)}`);
  const start = (seed) => player(undefined, { text, seed }).choose("Play");
  const deal = ({ game }) => game.board.rows()[0];

  test("is dealt anew on opening, by the restart key and by a rule's restart", () => {
    const me = start();
    const deals = [deal(start()), deal(me), deal(me.keys("r")), deal(me.keys("x", "r")), deal(me.keys("x", "Right"))];
    expect(new Set(deals).size).toBe(5);
  });

  test("has its restart undone", () => {
    const me = start().keys("x");
    const before = deal(me);
    expect(deal(me.keys("r", "z"))).toBe(before);
  });

  test("keeps a seed that was chosen", () => {
    expect(deal(start(7).keys("x", "r"))).toBe(deal(start(7)));
  });
});
