import { readFileSync } from "node:fs";
import { defineSystem, Ghost, Health, isFrightened, loadGame, Pushable, parseGame, Script, Wall } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { tunedSearchFor } from "../../src/solver/tuned.ts";
import { problemsOf } from "../support.ts";

const health = { max: 9 };
const healthOf = (game, name) => game.getNode(name).get(Health).current;

describe("the reference's table", () => {
  const mover = { period: 1, direction: "right" };
  const ACTORS = {
    "a hero": { controlled: {} },
    "a pushed stone": { pushable: { kind: "A" } },
    "a mover": { mover },
    "a ghost": { ghost: {}, mover },
    "a mover that `pushes`": { mover: { ...mover, pushes: true } },
    "a ghost with `hazard`": { ghost: {}, mover, hazard: {} },
    "a ghost with `wall`": { ghost: {}, mover, wall: {} },
    "a script's `move`": { script: "Runner" },
  };
  const TARGETS = {
    "a wall": { wall: {}, health: null },
    "a cracked wall": { wall: {} },
    "a ghost door": { wall: {}, ghostDoor: {} },
    "a stone": { pushable: {} },
    "a hero": { controlled: { active: false } },
    "a mover or ghost": { ghost: {}, mover: { period: 99 } },
    "a hazard": { hazard: {} },
    "a wall with `hazard`": { wall: {}, hazard: {} },
    "a teleporter": { teleporter: {} },
    "a changer": { changer: { kind: "B" } },
  };
  class Runner extends Script() {
    _process() {
      this.move("right");
    }
  }

  function outcome(actor, target) {
    const game = testGame(`#at...${target.teleporter ? 1 : "."}`, {
      extends: null,
      scripts: [{ Runner }],
      systems: ["...", "ghost-ai", "combat", "teleport", "change-kind", "push", "walk"],
      legend: {
        ".": {},
        "#": actor.pushable ? { controlled: {} } : { wall: {} },
        1: { teleporter: {} },
        a: { name: "actor", health, ...actor },
        t: { name: "target", health, ...target },
      },
    });
    game.step("right");
    const [a, t] = ["actor", "target"].map((name) => game.getNode(name));
    return [
      t.position.x === 3 ? "pushes" : { 1: "stops", 2: "enters", 6: "teleports" }[a.position.x],
      t.has(Health) && t.get(Health).current < 9 && "hurts it",
      a.get(Health).current < 9 && "is hurt",
      a.has(Pushable) && a.get(Pushable).kind === "B" && "changes kind",
    ]
      .filter(Boolean)
      .join(", ");
  }

  test("says what happens", () => {
    const [table] = readFileSync("docs/reference/mixing.md", "utf8").match(/^\| the next cell[\s\S]*?\n\n/m);
    const [head, , ...rows] = table
      .trim()
      .split("\n")
      .map((line) => line.slice(2, -2).split(" | "));
    expect(head.slice(1)).toEqual(Object.keys(ACTORS));
    expect(rows).toEqual(
      Object.entries(TARGETS).map(([name, target]) => [
        name,
        ...Object.values(ACTORS).map((actor) => outcome(actor, target)),
      ]),
    );
  });
});

const LEGEND = {
  "*": { health },
  "^": { hazard: {} },
  "&": { name: "ghost", ghost: {}, mover: { period: 1 }, hazard: {} },
  "<": { name: "patrol", mover: { period: 1 }, hazard: {} },
};
const haunted = (rows, { legend, ...keys } = {}) =>
  testGame(rows, { systems: ["...", "ghost-ai", "walk"], legend: { ...LEGEND, ...legend }, ...keys });

describe("a hazard", () => {
  test("hurts once for each arrival, at both ends of a teleporter", () => {
    const game = haunted("*1#1.", { legend: { 1: { teleporter: {}, hazard: { damage: 2 } } } });
    game.play("ruu");
    expect(healthOf(game, "hero")).toBe(5);
  });

  test("hurts when two steps of one round swap their cells", () => {
    const charge = defineSystem("charge", (tree) => () => tree.getNode("patrol").move("left"));
    const game = haunted("*<", { scripts: [{ charge }], systems: ["input", "charge", "push", "combat"] });
    game.step("right");
    expect([game.board.rows(), healthOf(game, "hero")]).toEqual([["<*"], 8]);
  });

  test("does not hurt the hero who pushes it, with a body or without", () => {
    for (const body of [{}, { rigidBody: {} }]) {
      const game = haunted(["*++..", ".+..."], { legend: { "+": { pushable: {}, hazard: {}, health, ...body } } });
      game.play("rr");
      expect(game).not.toHaveEmitted("damaged");
    }
  });

  test.each(["frightened", "eaten", "waiting"])("on a %s ghost is harmless", (mode) => {
    const game = haunted("*&..", { legend: { "&": { ...LEGEND["&"], ghost: { mode, until: 9 } } } });
    game.step("right");
    expect(healthOf(game, "hero")).toBe(9);
  });
});

describe("a ghost among stones", () => {
  test("teleports and hurts in the tick of its step", () => {
    const game = haunted("*1#1&", { legend: { "0-9": { teleporter: { waits: false } } } });
    game.step("up");
    expect(game.getNode("ghost").position.x).toBe(1);
    game.step("up");
    expect(healthOf(game, "hero")).toBe(8);
  });

  test("behind a cracked wall is in no house", () => {
    expect(haunted("*A%.&").getNode("ghost").get(Ghost).mode).toBe("chase");
  });

  test("is trapped only when it has no way at all", () => {
    const game = haunted("*A..&");
    game.play("ru");
    expect(game).not.toHaveEmitted("trapped");
    game.play("r");
    expect(game).toHaveEmitted("trapped", { from: "ghost", times: 1 });
  });

  test("keeps a stone out of the teleporter that it stands on", () => {
    const legend = { "=": ["1", "&"], "&": { ...LEGEND["&"], mover: { period: 99 } }, "0-9": { count: null } };
    const game = haunted("*A1#=", { legend });
    game.step("right");
    expect(game).toHaveBoard(".*A#=");
  });

  test("of several cells takes one step", () => {
    const game = haunted(["*...&", "....&"], { legend: { "&": { ...LEGEND["&"], rigidBody: {} } } });
    game.step("left");
    expect(game).toHaveBoard(["*..&.", "...&."]);
  });
});

test("a mover that nobody controls turns back at an obstacle", () => {
  const game = haunted("*A.<.");
  const places = Array.from({ length: 5 }, () => game.step() && game.getNode("patrol").position.x);
  expect(places).toEqual([2, 3, 4, 3, 2]);
});

describe("Pac-Man", () => {
  const maze = (rows, { legend, ...keys } = {}) =>
    testGame(rows, {
      extends: "pacman",
      systems: ["...", "push"],
      legend: { "@": { mover: { pushes: true } }, A: { pushable: {} }, ...legend },
      ...keys,
    });

  test("pushes a stone through a tunnel, and does not follow it into its cell", () => {
    const game = maze("1A@#.# 1");
    game.wait(16);
    expect(game).toHaveBoard("@  #.# A");
  });

  test("rams a cracked wall once a step", () => {
    const cracked = { wall: {}, health: { max: 2 }, connections: [{ signal: "defeated", method: "free" }] };
    const game = maze("%A@#.", { legend: { "%": cracked } });
    game.wait(15);
    expect(game).toHaveBoard("%A@#.");
    game.wait(9);
    expect(game).toHaveBoard("A@ #.");
  });

  test("bumps a wall once, however long he stands there", () => {
    const game = maze("#@#.");
    game.wait(50);
    expect(game).toHaveEmitted("bumped", { times: 1 });
  });

  test("can eat a ghost for good", () => {
    const b = { health: { max: 1 }, connections: [{ signal: "defeated", method: "free" }] };
    const game = maze("#.#b  o@#", { legend: { b } });
    game.wait(60);
    expect([game.state.score, game.tree.count(Ghost)]).toEqual([250, 0]);
  });

  test.each([
    [true, { 8: "waiting true", 60: "leaving true", 69: "frightened true", 368: "chase false" }],
    [false, { 60: "leaving false", 69: "chase false" }],
  ])("with frightenHouse %s, a power-up in the house gives %j", (frightenHouse, expected) => {
    const game = maze(`.#o@${" ".repeat(60)}-p`, { settings: { frightenHouse } });
    const pinky = game.getNode("pinky");
    const seen = {};
    for (let last = "waiting false"; game.tick < 400; ) {
      game.step();
      const now = `${pinky.get(Ghost).mode} ${isFrightened(pinky)}`;
      if (now !== last) seen[game.tick] = now;
      last = now;
    }
    expect(seen).toEqual(expected);
  });
});

describe("a connection", () => {
  const sets = (signal, ...args) => ({ signal, to: "/door", method: "set", args });
  const door = { name: "door", wall: {} };

  test("holds a door open while a plate is pressed, through undo and a save", () => {
    const plate = { connections: [sets("entered", "wall.solid", false), sets("exited", "wall.solid", true)] };
    const start = testGame("*A_..=", { legend: { _: plate, "=": door } });
    const game = parseGame(start.save());
    const isOpen = () => !game.getNode("door").get(Wall).solid;
    expect([..."rrr"].map((move) => game.play(move) && isOpen())).toEqual([true, true, false]);
    game.undo();
    expect(isOpen()).toBe(true);
  });

  test("sets several fields of one node, its look and its position", () => {
    const connections = [sets("entered", "look", "hero"), sets("entered", "position.x", 3)];
    const game = testGame("*_=.", { legend: { _: { connections }, "=": door } });
    game.step("right");
    expect([game.getNode("door").look, game.getNode("door").position.x]).toEqual(["hero", 3]);
  });

  test("with by hears only such a node", () => {
    const exit = { connections: [{ signal: "entered", by: "controlled", to: "/", method: "win" }] };
    const game = testGame("*A>.", { legend: { ">": exit } });
    expect([..."rr"].map((move) => game.play(move) && game.status)).toEqual(["playing", "won"]);
  });

  test("leaves a script its own set", () => {
    class Dial extends Script() {
      set(value, source) {
        this.tree.print(`${value} ${source.name}`);
      }
    }
    const dial = { name: "dial", script: "Dial", connections: [{ signal: "entered", method: "set", args: [7] }] };
    const game = testGame("*_", { scripts: [{ Dial }], legend: { _: dial } });
    game.step("right");
    expect(game.log).toEqual(["7 dial"]);
  });

  test.each([
    [{ method: "win" }, '"to": "/"'],
    [{ method: "set" }, '"set" needs a field and a value'],
    [sets("entered", "wall.sold", false), 'did you mean "wall.solid"'],
    [sets("entered", "wall.solid", "no"), "must be true or false"],
    [sets("entered", "look", "heor"), 'did you mean "hero"'],
    [sets("entered", "health.max", 1), 'the node "door" has no "health.max"'],
    [{ method: "free", by: "controled" }, 'did you mean "controlled"'],
    [{ method: "free", by: "group:cats" }, 'no node is in the group "cats"'],
    [{ signal: "defeated", method: "free", by: "wall" }, 'remove "by"'],
  ])("%j is refused", (connection, message) => {
    const legend = { _: { connections: [{ signal: "entered", ...connection }] }, "=": door };
    expect(problemsOf(() => testGame("*_=", { legend }))).toMatchObject([
      { message: expect.stringContaining(message) },
    ]);
  });
});

test.each([
  ["dungeon", ["...", "teleport", "walk", "push"], "input walk push teleport combat ghost-ai"],
  ["snake", ["...", "stuck", "push"], "input push scripts stuck"],
  ["duel", ["scripts", "...", "push"], "scripts input push"],
  ["duel", ["push", "input"], "push input"],
])("%s with the systems %j runs %s", (name, systems, order) => {
  expect(
    parseGame({ version: 1, extends: name, systems })
      .scene.systems.map((system) => system.name)
      .join(" "),
  ).toBe(order);
});

test.each([
  { "*": { health } },
  { "#": { hazard: {} } },
  { "A-Z": { mover: { period: 1 } } },
  { "#": { connections: [{ signal: "bumped", to: "/", method: "win" }] } },
])("the tuned searches do not claim stones with %j", (legend) => {
  expect(tunedSearchFor(testGame("*A.#", { target: "..A." }))).toBeDefined();
  expect(tunedSearchFor(testGame("*A.#", { target: "..A.", legend }))).toBeUndefined();
});

describe("a look that extends another", () => {
  const looksOf = (looks) => parseGame({ version: 1, extends: "pacman", looks }).scene.data.looks;

  test("has its variants, and its own colour in pictures too", () => {
    const { sue, blinky } = looksOf({ sue: { extends: "blinky", color: "#a0f" } });
    expect(sue).toEqual({ ...blinky, color: "#a0f", tint: undefined });
    expect(Object.keys(sue.when)).toContain("ghost.mode=eaten");
  });

  test("follows a change to its base, and can drop what it inherits", () => {
    const { pinky, inky } = looksOf({
      ghost: { textRate: 9 },
      pinky: { sprite: "dot", overlay: null, when: { "ghost.mode=eaten": null } },
    });
    expect([inky.textRate, inky.overlay, pinky.overlay, pinky.frames]).toEqual([
      9,
      "eyes-{facing}",
      undefined,
      undefined,
    ]);
    expect(Object.keys(pinky.when)).not.toContain("ghost.mode=eaten");
  });

  test.each([
    [{ sue: { extends: "blinki" } }, 'did you mean "blinky"'],
    [{ sue: { extends: "sue" } }, "goes in a circle"],
    [{ sue: { extends: ["blinky"] } }, "must be the name of a look"],
  ])("%j is refused", (looks, message) => {
    expect(problemsOf(() => looksOf(looks))).toMatchObject([{ message: expect.stringContaining(message) }]);
  });
});

test("the duel offers its classes as choices", () => {
  expect(loadGame("duel").scene.actions[0].args[0].choices).toEqual(["warrior", "mage", "rogue"]);
});
