import { describe, expect, test } from "vitest";
import { translate } from "../../src/view/language.ts";
import { PUZZLES, player, puzzleScript, TRADER } from "./player.ts";

describe("a dialog", () => {
  const trading = (more = {}) => player({ ...TRADER.game, ...more }, { files: TRADER.files }).choose("Play");

  test("waits for its answer, over a pause and a reload, and is undone", () => {
    const me = trading().choose("Go on").keys("Right", "Escape").choose("Resume").reload().choose("Continue");
    expect(me.shown).toMatch(/Buy\?\s+yes\nno/);
    expect([me.choose("no").game.log, me.play.menu]).toEqual([["no"], undefined]);
    expect(me.keys("z", "z").shown).toMatch("Hello");
  });

  test("stops the clock, and is answered in the scene's own words", () => {
    const me = trading({ clock: 60 });
    expect(me.wait(1).game.tick).toBe(0);
    const polish = player(
      { ...TRADER.game, translations: { pl: { yes: "tak" } } },
      { files: TRADER.files, language: "pl" },
    );
    expect(polish.choose("Graj", "Dalej", "tak").game.log).toEqual(["yes"]);
  });

  test("that is open at the end is read before the end menu", () => {
    const files = {
      "a.ts":
        'import { Script } from "gridot"; export class A extends Script({}) { _input() { this.tree.say("Bye"); this.tree.win(); } }',
    };
    const me = player({ ...PUZZLES, nodes: [{ script: "./a.ts" }] }, { files })
      .choose("Play")
      .keys("Right")
      .wait(2);
    expect(me.shown).toMatch("Bye");
    expect(me.choose("Go on").wait(1).play.menu.kind).toBe("end");
  });
});

test.each([
  ["Orc takes 3 damage.", "Ork traci 3."],
  ["Orc takes a nap.", "Orc takes a nap."],
  ["Orc takes  damage.", "Orc takes  damage."],
  ["toString", "toString"],
])("%j is translated as %j", (text, polish) => {
  const translations = { pl: { Orc: "Ork", "{0} takes {1} damage.": "{0} traci {1}." } };
  expect(translate({ translations }, "pl", text)).toBe(polish);
});

describe("a game of rules", () => {
  const rolling = (rules, prelude) => player(undefined, { text: puzzleScript(rules, prelude) }).choose("Play");
  const shown = ({ play, game }) => play.session.drawn(() => game.board.rows()[0].toUpperCase());
  const ROLL = "right [ Ball | ] -> [ > Ball | ] again";

  test("shows each pass of a turn, and then its message", () => {
    const me = rolling(`${ROLL}\n[ action Player ] -> message Rolled`, "again_interval 0.2").keys("x");
    expect([shown(me), shown(me.wait(0.3)), me.play.menu]).toEqual(["P.B..", "P..B.", undefined]);
    expect([shown(me.wait(1)), me.play.menu.text]).toEqual(["P...B", ["Rolled"]]);
  });

  test("goes round and round in a turn without end, until it is undone", () => {
    const me = rolling(
      "right [ Player | Ball ] -> [ Player | > Ball ] again\nright [ Player | | Ball ] -> [ Player | | < Ball ] again",
    ).keys("x");
    const frames = new Set(Array.from({ length: 20 }, () => shown(me.wait(0.1))));
    expect([[...frames].sort(), me.play.session.note]).toEqual([["P.B..", "PB..."], expect.stringMatching("Undo")]);
    expect([shown(me.keys("z").wait(0.3)), me.game.status]).toEqual(["PB...", "playing"]);
  });

  test("in real time takes a key at once, but no faster than it says", () => {
    const me = rolling(
      "[ > Player | Ball ] -> [ > Player | > Ball ]",
      "realtime_interval 1\nkey_repeat_interval 0.2\nthrottle_movement",
    );
    expect([shown(me.keys("Right", "Right")), shown(me.wait(0.3).keys("Right"))]).toEqual([".PB..", "..PB."]);
  });
});

test("a scene's own ending is shown after its last level", () => {
  const game = { ...PUZZLES, levels: PUZZLES.levels.slice(0, 1), screens: { ending: { text: "Home at last" } } };
  expect(player(game).choose("Play").keys("Right", "Right").wait(1).play.menu).toMatchObject({
    text: ["Home at last"],
    isFinal: true,
  });
});
