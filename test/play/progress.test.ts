import { describe, expect, test } from "vitest";
import { PUZZLES, player } from "./player.ts";

const solved = (me) => me.choose("Levels").play.menu.items.flatMap(({ label, solved }) => (solved ? label : []));
const withNewFirst = { ...PUZZLES, levels: [{ title: "New", map: ["*A."], target: ["..A"] }, ...PUZZLES.levels] };

describe("solved levels", () => {
  test("a win leads to the next level, which the main menu then offers", () => {
    const me = player(PUZZLES).choose("Play").keys("Right", "Right").wait(1);
    expect(me.shown).toMatch(/Congratulations[\s\S]*Moves 2/);
    expect(me.choose("Next level: Three 2/3 · Two").game.title).toBe("Two");
    expect(me.reload().labels[0]).toBe("Play level 2");
  });

  test("a win is recorded as it happens", () => {
    expect(solved(player(PUZZLES).choose("Play").keys("Right", "Right").reload())).toEqual(["One"]);
  });

  test("so is one that someone else plays", () => {
    const me = player(PUZZLES).choose("Play");
    me.game.play("rr");
    expect(solved(me.wait(0.02).reload())).toEqual(["One"]);
  });

  test("the mark stays with its level when one is added in front, and outlives its absence", () => {
    const me = player(PUZZLES).choose("Play").keys("Right", "Right").reload(withNewFirst);
    expect(solved(me)).toEqual(["One"]);
    const without = me.reload({ ...PUZZLES, levels: PUZZLES.levels.slice(1) });
    without.choose("Play").keys("Right", "Right", "Right");
    expect(solved(without.reload(PUZZLES))).toEqual(["One", "Two"]);
  });
});

describe("unfinished games", () => {
  test("each level continues where it was left, with its history", () => {
    let me = player(PUZZLES).choose("Levels", "Third").keys("Right", "Right", "Escape").choose("Levels", "One");
    me = me.keys("Right").reload(withNewFirst);
    expect(me.labels[0]).toBe("Continue: Three 2/4 · One");
    expect(me.choose("Levels", "Third", "Continue").game.tick).toBe(2);
    expect(me.keys("z").game.tick).toBe(1);
  });

  test("a game that is undone to its start continues there", () => {
    const me = player(PUZZLES).choose("Play").keys("Right").reload().choose("Continue").keys("z").reload();
    expect(me.choose("Continue").game.tick).toBe(0);
    expect(me.play.saves.all()).toHaveLength(1);
  });

  test("a kept game goes when it is won, or when the player starts again", () => {
    const me = player(PUZZLES).choose("Play").keys("Right").reload();
    expect(me.choose("Play", "Start again").reload().labels).not.toContainEqual(expect.stringMatching("Continue"));
    const next = me.reload().choose("Play").keys("Right").reload().choose("Continue").keys("Right");
    expect(next.play.saves.all()).toEqual([]);
  });

  test("giving up asks before it deletes a kept game", () => {
    const me = player(PUZZLES).choose("Play").keys("Right").reload().choose("Continue").keys("m", "m", "Escape");
    expect(me.play.saves.all()).toHaveLength(1);
    me.keys("m").choose("Give up");
    expect([me.play.saves.all(), me.play.notice.text, me.labels[0]]).toEqual([
      [],
      "You gave up.",
      "Try again: Three 1/3 · One",
    ]);
  });

  test("playing a level from a save leaves its unfinished game alone", () => {
    const me = player(PUZZLES).choose("Levels", "Third").keys("Right", "s").type("early").keys("Right").reload();
    me.choose("Load", "early").keys("Right", "Right", "Right");
    expect(me.game.status).toBe("won");
    expect(me.reload().choose("Continue").game.tick).toBe(2);
  });
});

describe("leaving a game for good", () => {
  test("giving up asks first, unless nothing was played", () => {
    const me = player(PUZZLES).choose("Play").keys("Right", "m");
    expect(me.choose("Resume").game.tick).toBe(1);
    expect(player(PUZZLES).choose("Play").keys("m").play.menu.kind).toBe("main");
  });

  test("a minefield that was never dug is not kept, and a new board asks only once it was", () => {
    const me = player("mines").choose("Play").wait(1);
    const { game } = me;
    expect(me.keys("n").game).not.toBe(game);
    expect(me.wait(1).reload().play.saves.all()).toEqual([]);
    const dug = player("mines").choose("Levels", "Moor").keys("Enter").wait(1).keys("n");
    expect([dug.play.hidesBoard, dug.choose("New board").game.tick]).toEqual([true, 0]);
  });

  test("a score from a chosen seed is marked", () => {
    expect([7, undefined].map((seed) => player("mines", { seed }).choose("Play").play.session.isAssisted)).toEqual([
      true,
      false,
    ]);
  });

  test("unfinished games say how far they are, and can be deleted together", () => {
    const me = player(PUZZLES).choose("Levels", "Third").keys("s").type("early");
    for (const moves of [["Right"], ["Right", "Right"], []])
      me.keys("o")
        .choose("early")
        .keys(...moves);
    expect(me.keys("o").labels.slice(0, 3)).toEqual([
      ...["2 moves", "1 move"].map((moves) => `Three 3/3 · Third (unfinished, ${moves})`),
      "early",
    ]);
    expect(me.choose("Delete all", "Delete").labels).toEqual(["early"]);
  });
});

test.each([
  ["nothing", PUZZLES, undefined],
  [
    "its map",
    { ...PUZZLES, levels: [{ title: "One", map: ["*A..."], target: ["...A."] }] },
    expect.stringMatching("has changed"),
  ],
  ["a setting", { ...PUZZLES, settings: { chain: false } }, expect.stringMatching("has changed")],
])("a game that is continued after %s was edited says so, if it is outdated", (_what, edited, notice) => {
  const me = player(PUZZLES).choose("Play").keys("Right").reload(edited).choose("Continue");
  expect(me.play.notice?.text).toEqual(notice);
});

test("levels without titles are called by their numbers", () => {
  const me = player(undefined, { text: "#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####\n" }).choose("Levels");
  expect([me.labels, me.choose("Level 2").play.session.title]).toEqual([["Level 1", "Level 2"], "game.json 2/2"]);
});

describe("a run", () => {
  const files = {
    "hero.ts": `import { int, Script } from "gridot";
      export class Hero extends Script({ steps: int() }) { _input() { this.steps += 1; } }`,
  };
  const QUEST = {
    ...PUZZLES,
    legend: { "*": { script: "./hero.ts" } },
    state: { steps: "hero:steps" },
    carry: ["hero:steps"],
  };
  const ARROWS = { l: "Left", r: "Right", u: "Up", d: "Down" };
  const win = (me) =>
    me.keys(...[...me.game.scene.data.solution.replace(/\s/g, "")].map((move) => ARROWS[move.toLowerCase()]));

  test("tells its story, and goes straight on", () => {
    const me = player("dungeon").choose("Play");
    expect(me.shown).toMatch("Borin goes down");
    expect(win(me.choose("Go on")).wait(1).shown).toMatch("Ghosts float over pits");
    expect(me.choose("Go on").play.session.title).toMatch("Dungeon 2/5");
  });

  test("congratulates only at its end", () => {
    const banner = (level, ...keys) =>
      player(QUEST, { files })
        .choose("Levels", level)
        .keys(...keys)
        .wait(0.2).play.session.banner;
    expect(banner("One", "Right", "Right")).toBe("Level complete");
    expect(banner("Third", "Right", "Right", "Right", "Right")).toMatch("Congratulations");
  });

  test("keeps what it carries over menus and reloads", () => {
    const me = player(QUEST, { files }).choose("Play").keys("Right", "Right").reload();
    expect(me.labels[0]).toBe("Continue: Three 2/3 · Two");
    expect(me.choose("Play level 2", "Start again").game.state.steps).toBe(2);
  });

  test("goes to the level that a script names, with what it carries", () => {
    const door = { "hero.ts": files["hero.ts"].replace("+= 1;", '+= 1; this.tree.changeLevel("Third");') };
    const me = player(QUEST, { files: door }).choose("Play").keys("Left").wait(1);
    expect([me.play.session.title, me.game.state.steps]).toEqual(["Three 3/3 · Third", 1]);
  });

  test("waits at the end of a level until the next one is mended", () => {
    const broken = { ...QUEST, levels: QUEST.levels.with(1, { map: ["*?"] }) };
    const me = player(broken, { files }).choose("Play").keys("Right", "Right");
    expect(me.play.notice.text).toMatch('"?"');
    expect(me.reload(QUEST).choose("Continue").wait(1).game).toMatchObject({ title: "Two", state: { steps: 2 } });
  });

  test("with one life, is offered by Play on whichever floor it was left", () => {
    const me = player({ ...QUEST, restart: false }, { files })
      .choose("Play")
      .keys("Right", "Right")
      .reload();
    expect(me.choose("Play").labels).toEqual(["Continue: Three 2/3 · Two", "Start again"]);
  });

  test("with one life and no end, goes on until it is given up, and begins anew", () => {
    const run = {
      ...QUEST,
      levels: PUZZLES.levels.slice(0, 1),
      endless: true,
      restart: false,
    };
    const me = player(run, { files })
      .choose("Play")
      .keys("Right", "Right", "Enter", "Right", "Right")
      .reload()
      .choose("Continue");
    expect([me.play.session.title, me.game.state.steps]).toEqual(["Three 3 · One", 4]);
    me.keys("m").choose("Give up", "Try again");
    expect([me.play.session.title, me.game.state.steps, me.play.saves.all()]).toEqual(["Three 1 · One", 0, []]);
  });
});
