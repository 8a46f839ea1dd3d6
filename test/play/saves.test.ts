import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PUZZLES, player, Storage } from "./player.ts";

const saved = () => player(PUZZLES).choose("Play").keys("s").type("mine").keys("Right");

test("a save is replaced only after a question, whose first answer keeps it", () => {
  const me = saved().keys("s").type("mine");
  expect(me.shown).toMatch('There is already a save named "mine"');
  me.play.menu.items[0].run();
  expect(me.type("other").keys("o").choose("mine").game.tick).toBe(0);
  expect(me.keys("Right", "s").type("mine").choose("Replace").keys("z", "o").choose("mine").game.tick).toBe(1);
});

test("a save is deleted only after a question, whose first answer keeps it", () => {
  const me = saved().keys("o");
  const askToDelete = () => me.play.menu.items[0].more[0].run();
  askToDelete();
  me.play.menu.items[0].run();
  expect(me.labels).toEqual(["mine"]);
  askToDelete();
  expect(me.choose("Delete").shown).toMatch("no saved games");
});

test("an empty name takes a free one, and a long one is refused", () => {
  const me = saved().keys("s").type("  ").keys("s").type("").keys("s").type("x".repeat(41));
  expect([me.play.notice.text, me.play.menu.field.text]).toEqual([
    expect.stringMatching("limit of 40"),
    "x".repeat(41),
  ]);
  expect(me.play.saves.all().map(({ name }) => name)).toEqual(["Three 1 (2)", "Three 1", "mine"]);
});

test("a save that cannot be opened is told of, and the game goes on", () => {
  const me = saved();
  expect(me.play.load('{"format": "gridot-save"', "cut.save")).toBe(false);
  expect([me.play.notice.text, me.game.tick]).toEqual([expect.stringMatching(/^cut.save.*damaged/), 1]);
});

test("a damaged record is set aside, and one of a newer version is left alone", () => {
  const me = saved().keys("s").type("other");
  const [mine, other] = ["mine", "other"].map((name) => [...me.storage.keys()].find((key) => key.endsWith(name)));
  me.storage.set(mine, "0 {cut").set(other, '0 {"version":99}');
  expect(me.keys("o").shown).toMatch(/update Gridot[\s\S]*set aside|set aside[\s\S]*update Gridot/);
  expect([...me.storage.values()].filter((text) => /\{cut|99}/.test(text))).toHaveLength(2);
  expect(me.choose("Go on").keys("Escape", "s").type("other").play.notice.text).toMatch("update Gridot");
  expect(me.storage.get(other)).toBe('0 {"version":99}');
});

test("when storage is full, the player is told, and saves last while the page is open", () => {
  const me = saved();
  me.storage.isFull = true;
  expect(me.keys("s").type("late").shown).toMatch("storage is full");
  expect(me.choose("Go on").keys("z", "o").choose("late").game.tick).toBe(1);
});

describe("games of one name, title and author on one site", () => {
  const { title, ...untitled } = PUZZLES;
  const other = { ...PUZZLES, levels: [{ map: ["*.A..."], target: ["....A."] }] };
  const longer = { ...PUZZLES, levels: [...other.levels, ...PUZZLES.levels] };

  test.each([
    ["another game at another place has its own saves", PUZZLES, other, "/b.html", 0],
    ["an untitled game at another place has its own saves", untitled, untitled, "/b.html", 0],
    ["an export with more levels finds the saves from another place", PUZZLES, longer, "/b.html", 1],
    ["an export with other maps finds the saves of its place", PUZZLES, other, "/a.html", 1],
    ["an untitled export finds the saves of its place", untitled, untitled, "/a.html", 1],
  ])("%s", (_, first, second, place, count) => {
    const { storage, path } = player(first, { place: "/a.html" }).choose("Play").keys("Right", "s").type("mine");
    const named = (me) => me.play.saves.all().filter(({ name }) => name === "mine").length;
    expect(named(player(second, { storage, path, place }))).toBe(count);
    expect(named(player(first, { storage, path, place: "/a.html" }))).toBe(1);
  });

  test("are told apart by records that carry a version", () => {
    const records = [...player(PUZZLES).storage].filter(([key]) => key.includes("/editions/"));
    expect(records.map(([, text]) => JSON.parse(text.replace(/^\S+ /, "")).version)).toEqual([1]);
  });

  test.each([PUZZLES, untitled])("still find what an earlier release stored for them all", (game) => {
    const { storage, path } = player(game).choose("Play").keys("Right").reload();
    const own = [...storage].filter(([key]) => /-\w{16}\//.test(key));
    const old = new Storage(own.map(([key, text]) => [key.replace(/-\w{16}\//, "/"), text]));
    const me = player(game, { storage: old, path, place: "/a.html" }).choose("Continue");
    expect([me.game.tick, me.keys("Right").play.saves.all()]).toEqual([1, []]);
  });
});

describe("what a page of storage version 1 left", () => {
  const old = () =>
    new Storage(Object.entries(JSON.parse(readFileSync("test/fixtures/released/browser-1.json", "utf8"))));

  test("opens whole, and only once", () => {
    const me = player("stones", { storage: old(), hasSound: true }).reload();
    expect(me.play.isMuted).toBe(true);
    expect(me.choose("Continue").game.tick).toBe(2);
    expect(me.keys("o").labels.sort()).toEqual([expect.stringMatching("unfinished"), "Żaneta/1"]);
    expect(me.choose("Żaneta/1").game.tick).toBe(1);
    expect([...me.play.progress.solved(me.play.source)]).toEqual([1]);
    const snake = player("snake", { storage: me.storage }).reload();
    expect(snake.choose("Scoreboard").shown).toMatch(/Snake\n1\. Ola \d+ \n2\. Anonymous \d+ \n$/);
    expect([...me.storage.keys()].filter((key) => key.startsWith("gridot/1/"))).toEqual([]);
  });

  test("stays where it is if there is no room to move it", () => {
    const storage = Object.assign(old(), { isFull: true });
    expect(player("stones", { storage }).labels[0]).toMatch("Continue");
    expect([...storage]).toEqual([...old()]);
  });
});
