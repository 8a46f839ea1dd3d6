import { Health, loadGame, parseGame } from "gridot";
import "gridot/testing";
import { describe, expect, test } from "vitest";
import { folderWith, problemsOf } from "../support.ts";

const level = (keys) => ({ version: 1, extends: "stones", map: ["*AB."], target: ["..AB"], ...keys });
const names = (game) => game.toJSON().entities.map(({ name }) => name);

describe("extends", () => {
  const path = (keys) =>
    folderWith({
      "base/game.json": level({ nodes: [{ name: "a" }], settings: { chain: false }, state: { extra: "tally.moves" } }),
      "level.json": { version: 1, extends: "base\\game.json", ...keys },
    })("level.json");

  test("merges objects, replaces lists, and drops what is null", () => {
    const game = loadGame(path({ nodes: [{ name: "b" }], state: { pushes: null } }));
    game.play("r");
    expect([names(game), game.state]).toEqual([["b", "hero"], { moves: 0, extra: 0 }]);
  });

  test('puts the inherited list in place of "..."', () => {
    expect(names(loadGame(path({ nodes: [{ name: "b" }, "...", { name: "c" }] })))).toEqual(["b", "a", "c", "hero"]);
  });

  test('in an instance, "..." is its prefab\'s list, through any number of prefabs', () => {
    const prefabs = { thing: { groups: ["things"] }, crate: { instance: "thing" } };
    const legend = { "!": { name: "box", instance: "crate", groups: ["...", "boxes"] } };
    const box = loadGame(path({ prefabs, legend, map: ["*!"], target: [".."] })).getNode("box");
    expect(["things", "boxes"].map((group) => box.isInGroup(group))).toEqual([true, true]);
  });

  test("reports a mistake in the file that made it", () => {
    const file = folderWith({
      "base.json": '{ "version": 1, "extends": "stones",\n"systems": ["...",\n"psuh"] }',
      "level.json": level({ extends: "./base.json", systems: ["scripts", "..."] }),
    });
    expect(problemsOf(() => loadGame(file("level.json")))).toEqual([
      { file: file("base.json"), line: 3, column: 1, message: 'unknown system "psuh"; did you mean "push"?' },
    ]);
  });

  test("refuses a circle, and a chain past the limit", () => {
    const chain = Array.from({ length: 70 }, (_, n) => [`${n}.json`, { version: 1, extends: `./${n + 1}.json` }]);
    const file = folderWith({ ...Object.fromEntries(chain), "a.json": { version: 1, extends: "./a.json" } });
    expect(() => loadGame(file("a.json"))).toThrow("circle");
    expect(() => loadGame(file("0.json"))).toThrow("limit");
  });
});

describe("instance", () => {
  const file = () =>
    folderWith({
      "parts/tower.json": {
        version: 1,
        nodes: [{ name: "tower", wall: {}, health: { max: 5 }, children: [{ name: "flag" }] }],
        connections: [{ signal: "defeated", from: "tower", to: "tower/flag", method: "free" }],
      },
      "level.json": level({ map: ["*AT."], legend: { T: { instance: "parts/tower.json", health: { max: 1 } } } }),
    })("level.json");

  test("brings a scene's nodes and connections, with the node's own values on top", () => {
    const game = loadGame(file());
    expect(game.getNode("tower").get(Health).current).toBe(1);
    expect(names(game)).toContain("flag");
    game.play("r");
    expect(names(game)).toEqual(["hero", "tower"]);
  });

  test("refuses a prefab that holds itself, and a swarm past the limit", () => {
    expect(() => parseGame(level({ prefabs: { a: { children: [{ instance: "a" }] } } }))).toThrow("limit");
    const twice = (n) => [`p${n}`, n ? { children: [{ instance: `p${n - 1}` }, { instance: `p${n - 1}` }] } : {}];
    expect(() =>
      parseGame(level({ prefabs: Object.fromEntries(Array.from({ length: 25 }, (_, n) => twice(n))) })),
    ).toThrow("limit");
  });
});

describe("levels", () => {
  const file = () =>
    folderWith({
      "game.json": {
        version: 1,
        extends: "stones",
        settings: { chain: false },
        legend: { "*": { health: { max: 9 } } },
        carry: ["hero:health.current"],
        levels: [
          { message: "Hello" },
          { map: ["*A."], target: ["..A"], legend: { "*": { health: { max: 4 } } } },
          "two.txt",
          "gone.txt",
        ],
      },
      "two.txt": "4 1\n*AB.\n-\n..AB\n",
    })("game.json");

  test("are played by the rules of the game that lists them, with chosen values carried over", () => {
    const next = loadGame(file()).nextLevel();
    next.play("r");
    expect(next).toHaveBoard("*AB.");
    expect(next.getNode("hero").get(Health).current).toBe(4);
    expect(parseGame(next.save()).hash).toBe(next.hash);
  });

  test("fail one by one", () => {
    expect(() => loadGame(file(), { level: 3 })).toThrow(/game.json:\d+:\d+: cannot use "gone.txt"/);
    expect(() => loadGame(file(), { level: 4 })).toThrow("levels 1 to 3");
  });
});

test("set overrides one value, also under a key that is a dot", () => {
  const game = parseGame({ version: 1, extends: "pacman", map: [".@"] }, { set: { "legend...food.points": 7 } });
  game.wait(8);
  expect(game.state.score).toBe(7);
  expect(() => parseGame(level(), { set: { "settings.chian": false } })).toThrow(
    /--set settings.chian: .*did you mean "chain"/,
  );
});

describe("mistakes", () => {
  test("come all at once, each with its line and column", () => {
    const text = `{
  "version": 1, "extends": "stones", "titel": "x",
  "legend": { "~": { "wal": {}, "health": { "max": "a" } } },
  "connections": [{ "signal": "defeted", "from": "heor", "method": "fre" }],
  "map": ["*A?.", "...", "...."],
  "target": ["..A.", "....", "...."]
}`;
    expect(
      problemsOf(() => parseGame(text)).map(({ line, column, message }) => `${line}:${column} ${message}`),
    ).toEqual([
      '2:38 unknown key "titel"; did you mean "title"?',
      '3:22 unknown component or key "wal"; did you mean "wall"?',
      '3:45 "max" must be a number',
      '4:21 unknown signal "defeted"; did you mean "defeated"?',
      '4:42 no node at "heor"; did you mean "hero"?',
      expect.stringMatching(/^5:14 unknown glyph "\?"/),
      "5:19 this row has 3 cells, not 4; make all rows equal",
    ]);
  });

  test.each([
    [{ version: undefined }, /add "version": 1/],
    [{ version: 2 }, /update Gridot/],
    [{ extends: "stnes" }, /did you mean "stones"/],
    [{ map: "*A." }, /"map" must be a list/],
    [{ clock: "fast" }, /"clock" must be "turns", or a number/],
    [{ map: [".AB."] }, /no hero/],
    [{ map: ["*AB1"] }, /teleporter.*0 or 2/],
    [{ target: undefined }, /no "target"/],
    [{ target: ["..AB", "...."] }, /2 rows and the map 1/],
    [{ map: ["*".padEnd(1001, ".")] }, /limit/],
    [{ legend: { ab: {} } }, /"ab" is no glyph/],
    [{ legend: { "A-Z": { mover: { direction: "$glyph" } } } }, /"direction" cannot be "B"/],
    [{ legend: { "#": { look: "wal" } } }, /did you mean "wall"/],
    [{ looks: { hero: { when: { "ghost.mode=scared": {} } } } }, /never "scared"/],
    [{ looks: { hero: { when: { "health.current<few": {} } } } }, /< compares numbers, not "few"/],
    [{ looks: { hero: { when: { "ghost.mode>=2": {} } } } }, /ghost.mode is never a number/],
    [{ state: { moves: "tally.mvoes" } }, /did you mean "tally.moves"/],
    [{ input: { undo: [] } }, /cannot be named "undo"/],
    [{ nodes: [{ position: { x: 4 } }] }, /not a cell/],
    [{ nodes: [{ script: "./gone.ts" }] }, /cannot use the script "gone.ts"/],
  ])("%j", (keys, message) => {
    const problems = problemsOf(() => parseGame(level(keys)));
    expect(problems).toContainEqual(
      expect.objectContaining({ file: "<text>", line: expect.any(Number), message: expect.stringMatching(message) }),
    );
  });

  test.each([
    ['{ "version": 1\n "a": 1 }', /:2:2: a comma is missing/],
    ['{ "version": 1, "version": 1 }', /stands twice/],
    ['{ "__proto__": {} }', /cannot be a key/],
    ["{ “version”: 1 }", /straight double quotes/],
    [`{ "a": ${"[".repeat(100_000)}`, /limit/],
  ])("in the JSON itself: %#", (text, message) => {
    expect(() => parseGame(text)).toThrow(message);
  });
});

test.each([
  ["health.current<2", "x23*"],
  ["health.current <= 2", "xx3*"],
  ["health.current>2", "12x*"],
  ["health.current>=2,health.current<10", "1xx*"],
])("the variant %s compares a number, and passes over a node without it", (condition, row) => {
  const look = { when: { [condition]: { glyph: "x" } } };
  const own = (current) => ({ health: { current }, look });
  const legend = { 1: own(1), 2: own(2), 3: own(3), "*": { look } };
  expect(parseGame({ version: 1, legend, map: ["123*"] }).board.rows()).toEqual([row]);
});
