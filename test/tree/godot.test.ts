import fc from "fast-check";
import { loadGame, Node, Pushable, parseGame, ref, Script } from "gridot";
import { arrange, testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { filesOf } from "../scripting/scripted.ts";
import { folderWith } from "../support.ts";

class Talker extends Script() {
  _enterTree() {
    this.say("enter");
  }
  _ready() {
    this.say("ready");
  }
  _exitTree() {
    this.say("exit");
  }
  _process() {
    this.say("process");
  }
  say(word) {
    this.tree.print(`${word} ${this.name}`);
  }
}

const talker = (name, ...children) => ({ name, script: "Talker", groups: ["talkers"], children });
const systems = ["input", "push", "scripts"];
const family = (rows = "*..", more = {}) =>
  testGame(rows, {
    scripts: [{ Talker }],
    systems,
    nodes: [talker("a", talker("b"), talker("c")), talker("d")],
    ...more,
  });

/** What `change` prints. */
function heard(game, change) {
  const { length } = game.log;
  let lines = "";
  arrange(game, (tree) => {
    change(tree, (path) => tree.getNode(path));
    lines = game.log.slice(length).join();
  });
  return lines;
}

const namesOf = (nodes) => nodes.map(({ name }) => name).join();

describe("the life cycle", () => {
  test("enters parents first, then readies children first", () =>
    expect(family().log.join()).toBe("enter a,enter b,enter c,enter d,ready b,ready c,ready a,ready d"));

  test("leaves last child first, and does not get ready twice", () =>
    expect(
      heard(family(), ({ root }, at) => {
        const a = at("a");
        root.removeChild(a);
        at("d").addChild(a);
      }),
    ).toBe("exit c,exit b,exit a,enter a,enter b,enter c"));

  test("reparent leaves and enters, and readies a node that comes from outside the tree", () =>
    expect(
      heard(family(), (_, at) => {
        at("a/b").reparent(at("d"));
        const [outside, child] = [new Node(), new Talker()];
        child.name = "e";
        outside.addChild(child);
        child.reparent(at("d"));
      }),
    ).toBe("exit b,enter b,enter e,ready e"));

  test("freeing leaves the tree first, once, even if a listener frees the node again", () =>
    expect(
      heard(family(), (_, at) => {
        at("a/c").signal("treeExiting").connect(at("a"), "free");
        at("a").free();
      }),
    ).toBe("exit c,exit b,exit a"));
});

test("a removed node is off the board and out of groups and queries, and comes back last, in its cell", () => {
  const game = family("*A.B", { legend: { A: { name: "stone", groups: ["stones"] } } });
  const stone = game.getNode("stone");
  arrange(game, ({ root }) => root.removeChild(stone));
  game.play("r");
  expect(game).toHaveBoard(".*.B");
  const { tree } = game;
  expect([stone.isInsideTree(), tree.getNodesInGroup("stones"), tree.count(Pushable), stone.position.x]).toEqual([
    false,
    [],
    1,
    1,
  ]);
  arrange(game, ({ root }) => {
    stone.position = { x: 2, y: 0 };
    root.addChild(stone);
  });
  expect(game).toHaveBoard(".*AB");
  expect(tree.root.getChild(-1)).toBe(stone);
});

test("a timer stands still outside the tree", () => {
  const game = family();
  const d = game.getNode("d");
  arrange(game, () => d.startTimer(3, "free"));
  game.step();
  arrange(game, ({ root }) => root.removeChild(d));
  game.wait(9);
  arrange(game, ({ root }) => root.addChild(d));
  expect([game.step(), d.isFreed, game.step(), d.isFreed]).toEqual([true, false, true, true]);
});

test("moveChild orders children, _process and callGroup, in a save too", () => {
  const game = family();
  const called = heard(game, (tree, at) => {
    tree.root.moveChild(at("d"), 0);
    at("a").moveChild(at("a/b"), -1);
    at("hero").addToGroup("talkers");
    tree.callGroup("talkers", "say", "hello");
  });
  expect(called).toBe("hello d,hello a,hello c,hello b");
  game.step();
  expect(game.log.slice(-4).join()).toBe("process d,process a,process c,process b");
  expect([game.getNode("a/b").getIndex(), namesOf(game.clone().getNode("a").getChildren())]).toEqual([1, "c,b"]);
  expect(() => arrange(game, ({ root }) => root.moveChild(game.getNode("d"), 3))).toThrow("no index 3");
  expect(() => arrange(game, ({ root }) => root.removeChild(game.getNode("a/b")))).toThrow("is not a child");
});

test("nodes are found as in Godot", () => {
  const { tree } = family();
  const { root } = tree;
  const c = root.findChild("c");
  expect([c.getPath(), root.findChild("c", false), c.findChild("a"), root.getChild(-9)]).toEqual([
    "/a/c",
    null,
    null,
    null,
  ]);
  expect([root.isAncestorOf(c), c.isAncestorOf(c), root.hasNode("a/x"), c.getParent().getChildCount()]).toEqual([
    true,
    false,
    false,
    2,
  ]);
  expect(tree.getFirstNodeInGroup("talkers").name).toBe("a");
});

test("children keep the order and the lowest free names that a plain list would give them", () => {
  const step = fc.tuple(fc.constantFrom("add", "spawn", "free", "move", "undo"), fc.nat(), fc.nat());
  let act = () => {};
  class Keeper extends Script() {
    _process() {
      act(this);
    }
  }
  const property = fc.property(fc.array(step, { minLength: 40, maxLength: 80 }), (steps) => {
    const nodes = [{ name: "keeper", script: "Keeper" }];
    const game = testGame("*", {
      scripts: [{ Keeper }],
      systems: ["scripts"],
      nodes,
      prefabs: { bat: { name: "bat" } },
    });
    const past = [[]];
    for (const [kind, a, b] of [...Array(20).fill(["spawn"]), ...steps]) {
      const names = [...past.at(-1)];
      const [from, to] = [a % names.length, b % names.length];
      if (kind === "undo" && game.undo()) past.pop();
      else {
        act = (keeper) => {
          if (kind === "spawn") keeper.tree.spawn("bat", undefined, keeper);
          if (kind === "add") keeper.addChild(Object.assign(new Node(), { name: "bat" }));
          if (kind === "free" && names.length > 0) keeper.getChild(from).free();
          if (kind === "move" && names.length > 0) keeper.moveChild(keeper.getChild(from), to);
        };
        game.step();
        let name = "bat";
        for (let number = 2; names.includes(name); number++) name = `bat${number}`;
        if (kind === "spawn" || kind === "add") names.push(name);
        if (kind === "free") names.splice(from, 1);
        if (kind === "move") names.splice(to, 0, ...names.splice(from, 1));
        past.push(names);
      }
      expect(namesOf(game.getNode("keeper").getChildren())).toBe(past.at(-1).join());
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

describe("changeLevel", () => {
  const source = `export class Main extends Script({ visits: int() }) {
    _ready() { this.visits++; }
    _input({ action }) { this.tree.changeLevel({ up: "Attic", down: 1, left: "Atic", right: 9 }[action]); } }`;
  const levels = ["Hall", "Kitchen", "Attic"].map((title) => ({ title, map: ["."] }));
  const house = () => folderWith(filesOf(source, { levels, carry: ["main:visits"] }))("game.json");
  const after = (game, action) => game.step(action) && game.nextLevel();

  test("goes to a level by title or number, with what is carried, and is undone", () => {
    const attic = after(loadGame(house()), "up");
    const hall = after(attic, "down");
    expect([attic.title, attic.status, hall.title, hall.getNode("main").visits]).toEqual(["Attic", "won", "Hall", 3]);
    attic.undo();
    expect([attic.status, attic.nextLevel()]).toEqual(["playing", undefined]);
  });

  test("goes there from a save", () => {
    const scene = house();
    const game = loadGame(scene);
    game.step("up");
    expect(parseGame(game.save(), { scene }).nextLevel().title).toBe("Attic");
  });

  test.each([
    ["left", 'did you mean "Attic"'],
    ["right", "there is no level 9"],
  ])("names a level that does not exist", (action, message) =>
    expect(() => after(loadGame(house()), action)).toThrow(message),
  );
});

test("a node that moves gets moved and not entered, and a ref to a freed node is null", () => {
  class Bullet extends Script({ victim: ref() }) {
    _ready() {
      for (const name of ["moved", "entered"]) this.signal(name).connect(this, name);
    }
    _process() {
      this.position = { x: 1, y: 0 };
    }
    entered() {
      this.tree.print("entered");
    }
    moved() {
      const [other] = this.board.at(this.position).filter((node) => node !== this);
      this.victim = other;
      other.free();
      this.tree.print(`${this.victim} ${other.isFreed}`);
    }
  }
  const legend = { b: { script: "Bullet" }, t: { name: "target" } };
  const game = testGame("bt", { extends: null, systems: ["scripts"], scripts: [{ Bullet }], legend });
  game.step();
  expect(game.log).toEqual(["null true"]);
});
