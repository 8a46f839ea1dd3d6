import { loadGame } from "gridot";
import { describe, expect, test } from "vitest";
import { folderWith, problemsOf } from "../support.ts";
import { KNIGHT, KNIGHT_FILES } from "./knight.ts";
import { PUZZLES, player } from "./player.ts";

const knight = () => player(KNIGHT, { files: KNIGHT_FILES }).choose("Play");

test("an action does not apply while it is refused, or does nothing", () => {
  const files = {
    "a.ts": `import { int, Script } from "gridot";
      export class A extends Script({ gold: int(1) }) {
        _input({ action }) {
          if (action === "look") this.tree.print("Gold");
          if (action === "drop" && this.gold > 0) this.gold--;
          if (action === "buy" && this.gold-- === 0) this.tree.refuse("No gold.");
        }
      }`,
  };
  const input = { look: { unavailable: "hide" }, drop: { unavailable: "hide" }, buy: { unavailable: "disable" } };
  const me = player({ version: 1, input, nodes: [{ script: "./a.ts" }] }, { files }).choose("Play");
  const { availability } = me.play.session;
  const states = () =>
    me.game.actions.map(
      (action) =>
        availability.has(action) || (availability.reasonOf(action) ?? (availability.isHidden(action) && "hidden")),
    );
  expect(states()).toEqual([true, true, true]);
  me.play.input.act("buy");
  expect([states(), me.game.log]).toEqual([[true, "hidden", "No gold."], []]);
  me.keys("z");
  expect(states()).toEqual([true, true, true]);
});

describe("a scene's menu", () => {
  test("has its entries in its order, and what it leaves out has no key", () => {
    const me = knight();
    me.play.input.act("go 0|0");
    me.wait(1).keys("r", "Escape");
    expect(me.labels).toEqual([
      "Resume",
      "Undo",
      "Save",
      "Load",
      "Help",
      "Run away",
      "Settings",
      expect.stringMatching("Main"),
    ]);
    expect([me.game.tick, me.choose("Run away").game.status]).toEqual([1, "lost"]);
  });

  test("also shapes the title menu", () => {
    expect(player({ ...PUZZLES, menu: ["undo"] }).labels).toEqual(["Play", "Settings"]);
  });

  test.each([
    [{ menu: ["undo", "sve"] }, 'did you mean "save"'],
    [{ menu: ["undo", "undo"] }, "listed twice"],
    [{ undo: "turn" }, 'needs "players"'],
    [{ input: { go: { preview: true } } }, 'with "pointer"'],
    [{ input: { go: { pointer: "left", unavailable: "hide" } } }, "without arguments"],
  ])("%j is a mistake", (keys, message) => {
    const file = folderWith({ "a.json": { version: 1, ...keys } })("a.json");
    expect(problemsOf(() => loadGame(file))).toMatchObject([
      { line: expect.any(Number), message: expect.stringContaining(message) },
    ]);
  });
});

describe("the end of undo", () => {
  test("stops the player, also after a reload, and never the tools", () => {
    let me = knight();
    for (const line of ["go 0|0", "end", "go 1|0"]) me.play.input.act(line);
    me = me.reload().choose("Continue").keys("z", "z");
    expect([me.game.tick, me.play.session.can("undo"), me.play.notice.text]).toEqual([
      2,
      false,
      expect.stringMatching("no longer"),
    ]);
    me.game.input("undo\nback");
    expect(me.game.tick).toBe(0);
    me.game.input("redo\nredo\nback");
    expect(me.game.tick).toBe(2);
  });

  test('"turn" ends it with each turn, and a restart can still be taken back', () => {
    const path = folderWith({
      "a.json": {
        version: 1,
        players: ["x", "o"],
        undo: "turn",
        input: { add: [], end: [] },
        nodes: [{ script: "./a.ts" }],
      },
      "a.ts": `import { int, Script } from "gridot";
        export class A extends Script({ n: int() }) { _input({ action }) { if (action === "end") this.tree.endTurn(); else this.n++; } }`,
    });
    const game = loadGame(path("a.json"));
    const after = (lines) => game.input(lines.replaceAll(" ", "\n")) ?? game.tick;
    expect(["add add back", "end add back back", "restart back", "back"].map(after)).toEqual([1, 2, 2, 2]);
  });
});

describe("the player's own keys", () => {
  const choose = (me, entry, key) => me.choose(entry).keys(key);

  test("work at once, last over a reload, and can be reset", () => {
    let me = player(PUZZLES).choose("Play").keys("Escape").choose("Settings", "Keys");
    choose(me, "Right", "z");
    expect(me.labels).toEqual(expect.arrayContaining(["Right: Z", "Undo: U Backspace"]));
    expect(me.keys("Escape", "Escape", "Escape", "Right", "z").game.tick).toBe(1);
    me = me.reload().choose("Continue").keys("u");
    expect([me.game.tick, me.keys("z").game.tick]).toEqual([0, 1]);
    expect([...me.storage.values()]).toContainEqual(expect.stringMatching(/"action right":"z".*"version":1/));
    me.keys("Escape").choose("Settings", "Keys", "Restore").keys("Escape", "Escape", "Escape", "z");
    expect(me.game.tick).toBe(0);
  });

  test("a key that is something's only one is swapped, and Escape cancels", () => {
    const me = choose(player(PUZZLES).choose("Settings", "Keys"), "Redo", "r");
    expect(me.play.notice.text).toBe("Restart had that key, and now has Y.");
    expect(choose(me, "Hint", "Escape").labels).toEqual(expect.arrayContaining(["Redo: R", "Restart: Y", "Hint: H"]));
  });

  test("damaged ones are set aside, and the usual keys work", () => {
    const me = choose(player(PUZZLES).choose("Settings", "Keys"), "Right", "j");
    for (const [key, text] of me.storage) me.storage.set(key, text.replace('"j"', "7"));
    const again = me.reload().choose("Play");
    expect(again.shown).toMatch("damaged");
    expect(again.choose("Go on").keys("Right").game.tick).toBe(1);
  });
});

test("motion is as the system says until the player chooses, which lasts over a reload", () => {
  const slides = (me) => me.keys("Right").play.session.show.animator.serials.size > 0;
  const system = player(PUZZLES, { prefersCalm: () => true });
  expect(system.choose("Settings", "Motion: reduced").labels).toContain("Motion: full");
  expect(slides(system.keys("Escape").choose("Play"))).toBe(true);
  const me = player(PUZZLES).choose("Settings", "Motion: full");
  expect(slides(me.reload().choose("Play"))).toBe(false);
});

test("the volumes last over a reload, and moving one turns the sound on", () => {
  const me = player("pacman", { hasSound: true });
  me.play.run("mute");
  me.choose("Settings").play.menu.sliders[0].set(0.3);
  expect(me.reload().play.settings.sound).toMatchObject({ isMuted: false, music: 1, sounds: 0.3 });
});

test("the duel is played by picking, and prints what the typed lines do", () => {
  const me = player("duel", { hasForms: true }).choose("Play");
  const { form } = me.play.session;
  const [hero, attack, , , learn, cast] = form.actions;
  const labels = (action) =>
    form.fieldsOf(action).map(({ options, value }) => options?.map(({ label }) => label).join() ?? value);
  expect([form.isPossible(attack), labels(hero)]).toEqual([false, ["Warrior,Mage,Rogue", "Bran"]]);
  form.submit();
  form.enter(hero.args[0], "mage");
  form.submit();
  expect([form.action, form.isPossible(cast)]).toEqual([attack, false]);
  me.play.input.click({ x: 4, y: 1 }, "left");
  form.choose(learn);
  me.play.input.click({ x: 4, y: 2 }, "left");
  form.submit();
  form.choose(cast);
  expect(labels(cast)).toEqual(["Mira", "Fireball", "Bran,Mira"]);
  form.enter(cast.args[2], "Bran");
  const typed = loadGame("duel");
  typed.input(typed.scene.data.examples.join("\n"));
  expect([me.game.log, me.game.tick]).toEqual([typed.log, 5]);
});
