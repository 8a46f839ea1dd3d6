import { describe, expect, test } from "vitest";
import { LOSING_MAZE, PUZZLES, player, WINNING_MAZE } from "./player.ts";

const won = () => player(WINNING_MAZE).choose("Play").wait(6);
const names = ({ play }) => play.scores.all().map(({ name, score }) => `${score} ${name}`);

test("a score is kept at once, and named afterwards", () => {
  const me = won();
  expect([me.shown, names(me)]).toEqual([expect.stringMatching("Your score of 30 takes place 1"), ["30 Anonymous"]]);
  me.play.menu.field.change("Ol");
  expect(names(me)).toEqual(["30 Ol"]);
  expect(me.type("美/Ola").shown).toMatch("1. 美/Ola 30");
  expect(me.keys("Escape").choose("Try again").wait(6).play.menu.field.suggestion).toBe("美/Ola");
});

test("a name of spaces is no name", () => {
  expect(names(won().type("   "))).toEqual(["30 Anonymous"]);
});

test("a lost game scores too, and leaves nothing to continue", () => {
  const me = player(LOSING_MAZE).choose("Play").wait(2.5).reload().choose("Continue").keys(" ").wait(20);
  expect([names(me), me.play.saves.all()]).toEqual([["10 Anonymous"], []]);
  expect(me.type("").keys("Escape").shown).toMatch(/Game over[\s\S]*Try again: Trap/);
});

test("a finished save scores no second time", () => {
  const me = won().type("Ola").keys("Escape");
  me.play.load(me.game.save());
  expect(me.wait(2).play.menu.kind).toBe("end");
  expect(names(me)).toEqual(["30 Ola"]);
});

describe("best times", () => {
  const game = { ...PUZZLES, state: { moves: "tally.moves" }, score: "moves", best: "lowest" };
  const finish = (me, name, ...keys) =>
    me
      .keys(...keys, "Right", "Right")
      .wait(1)
      .type(name)
      .keys("Escape");

  test("the lowest leads, each level has its own, and only a win counts", () => {
    const me = finish(player(game).choose("Play"), "Slow", "Right", "Left");
    finish(me.choose("Try again"), "Fast").choose("Next level").keys("Right", "m").choose("Give up");
    finish(me.choose("Try again"), "Other", "Right").choose("Main menu", "Scoreboard");
    expect(me.shown).toMatch(/One\n1\. Fast 2 .*\n2\. Slow 4 .*\n.*Two\n1\. Other 3 .*\n$/);
  });

  test.each([
    ["undo", (me) => me.keys("Right", "z").reload().choose("Continue"), "2*"],
    ["loading", (me) => me.keys("s").type("a").keys("o").choose("a"), "2*"],
    ["continuing", (me) => me.keys("Right", "r").reload().choose("Continue"), "2 "],
  ])("after %s, the score shows as it should", (_way, prepare, shown) => {
    const me = prepare(player(game).choose("Play")).keys("Right", "Right").wait(1).type("Ola");
    expect(me.shown).toMatch(`Ola ${shown}`);
    expect(me.shown.includes("made with undo, loading")).toBe(shown.endsWith("*"));
  });

  test("an end that is undone and redone scores once", () => {
    expect(names(player(game).choose("Play").keys("Right", "Right", "z", "y"))).toHaveLength(1);
  });

  test("a top ten has ten places, and of equal scores the older leads", () => {
    const me = player(game).choose("Play");
    for (let turn = 0; turn < 10; turn++) finish(me, `P${turn}`).choose("Try again");
    expect(me.keys("Right", "Right").wait(1).play.menu.kind).toBe("end");
    expect(me.choose("Main menu", "Scoreboard").shown).toMatch(/1\. P0 [\s\S]*10\. P9 /);
  });
});
