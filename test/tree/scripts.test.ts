import { defineComponent, defineSystem, flag, int, Node, Pushable, ref, Script, signal, text, Wall } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";

/** A game whose node "main" runs `steps[n](main)` in tick n + 1. */
function scripted(steps, { rows = "*..", exports = {}, nodes = [], ...options } = {}) {
  class Main extends Script({ count: int(), friend: ref(), rang: signal() }) {
    _process() {
      steps[this.tree.tick - 1]?.(this);
    }
    say(...args) {
      this.tree.print(`say ${args.slice(0, -1).join(" ")}`.trim());
    }
    echo() {
      this.rang.emit();
    }
    add() {
      this.count++;
    }
  }
  const systems = ["input", "scripts", "push"];
  return testGame(rows, {
    systems,
    scripts: [{ Main, ...exports }],
    nodes: [{ name: "main", script: "Main" }, ...nodes],
    ...options,
  });
}

describe("life cycle", () => {
  class Talker extends Script() {
    _ready() {
      this.tree.print(`ready ${this.name}`);
    }
    _input() {
      this.tree.print(`input ${this.name}`);
    }
    _process() {
      this.tree.print(`process ${this.name}`);
    }
  }
  const talker = (name, ...children) => ({ name, script: "Talker", children });

  test("readies children first, processes parents first, and gives input to the last node first", () => {
    const game = scripted([], { exports: { Talker }, nodes: [talker("a", talker("b")), talker("c")] });
    game.step("right");
    expect(game.log.join()).toBe("ready b,ready a,ready c,input c,input b,input a,process a,process b,process c");
  });

  test("readies a node once, even one that a system spawns at the start", () => {
    const sow = defineSystem("sow", (tree) => ({ start: () => tree.spawn("seed"), tick() {} }));
    const game = scripted([], { exports: { Talker, sow }, systems: ["sow"], prefabs: { seed: talker("a") } });
    expect(game.log).toEqual(["ready a"]);
  });

  test("runs no code when undo brings a node back", () => {
    const game = scripted([(main) => main.getNode("/a").free()], {
      exports: { Talker },
      nodes: [talker("a", talker("b"))],
    });
    game.step();
    expect(game.tree.getNodeOrNull("a")).toBeNull();
    game.undo();
    expect(game.getNode("a/b")).toBeInstanceOf(Talker);
    expect(game.log).toEqual(["ready b", "ready a"]);
  });

  test("queueFree waits for the tick's end, and a reference to a freed node reads as null", () => {
    const game = scripted([
      (main) => {
        main.friend = main.tree.spawn("A", { x: 2, y: 0 });
        main.friend.queueFree();
        main.say(main.friend.isFreed, null);
      },
    ]);
    game.step();
    expect(game.log).toEqual(["say false"]);
    expect(game.getNode("main").friend).toBeNull();
    expect(game).toHaveBoard("*..");
  });

  test("gives an id that was undone to a node of another class", () => {
    class Left extends Script({ side: text("left") }) {}
    class Right extends Script({ side: text("right") }) {}
    const make = (main) => main.addChild(main.tree.input[0].action === "left" ? new Left() : new Right());
    const game = scripted([make], { exports: { Left, Right } });
    game.step("left");
    game.undo();
    game.step("right");
    expect(game.getNode("main").getChild(0).side).toBe("right");
  });

  test("extends a script with more fields", () => {
    class Base extends Script({ a: int(1) }) {}
    class More extends Script({ b: int(2) }, Base) {}
    const game = scripted([], { exports: { More }, nodes: [{ name: "n", script: "More", fields: { a: 5 } }] });
    expect(game.toJSON().entities.find(({ name }) => name === "n").fields).toEqual({ a: 5, b: 2 });
  });
});

test("a script changes a node's groups, parent and look, and undo takes it all back", () => {
  const change = (main) => {
    const hero = main.getNode("/hero");
    hero.removeFromGroup("free");
    hero.reparent(main);
    hero.look = "caged";
  };
  const game = scripted([change], { legend: { "*": { groups: ["free"] } }, looks: { caged: { glyph: "&" } } });
  const hero = game.getNode("hero");
  const seen = () => [hero.isInGroup("free"), hero.getParent().name, hero.look, game.board.glyphAt(hero.position)];
  game.step();
  expect(seen()).toEqual([false, "main", "caged", "&"]);
  game.undo();
  expect(seen()).toEqual([true, "", "hero", "*"]);
});

describe("signals", () => {
  test("stop at disconnect, while a deferred call waits for the tick's end", () => {
    const game = scripted([
      (main) => {
        main.callDeferred("say", "last", null);
        main.rang.connect(main, "say");
        main.rang.emit("heard");
        main.rang.disconnect(main, "say");
        main.rang.emit("unheard");
      },
    ]);
    game.step();
    expect(game.log).toEqual(["say heard", "say last"]);
  });

  test("call in order of connection; a deferred one last, a one-shot once", () => {
    const game = scripted([
      (main) => {
        main.rang.connect(main, "say", { deferred: true });
        main.rang.connect(main, "add", { oneShot: true });
        main.rang.emit("late");
        main.rang.emit("later");
        main.tree.print(`count ${main.count}`);
      },
    ]);
    game.step();
    expect(game.log).toEqual(["count 1", "say late", "say later"]);
  });

  test("keep their connections through undo, and lose them with either node", () => {
    const game = scripted([
      (main) => main.getNode("/hero").signal("moved").connect(main, "add"),
      undefined,
      (main) => main.free(),
    ]);
    game.play("rlr");
    game.undo();
    expect(game.getNode("main").count).toBe(2);
    expect(game.getNode("hero").signal("moved").isConnected(game.getNode("main"), "add")).toBe(true);
  });

  test("from a group cover nodes that join it later", () => {
    const join = (main) => main.getNode("/hero").addToGroup("watched");
    const game = scripted([undefined, join], {
      connections: [{ signal: "moved", from: "group:watched", to: "main", method: "add" }],
    });
    game.play("rlr");
    expect(game.getNode("main").count).toBe(2);
  });

  test("tell a cell who entered and left once the whole chain has moved", () => {
    class Plate extends Script() {
      note(body, direction) {
        this.tree.print(`${body.has(Pushable) ? "stone" : body.name} ${direction} ${this.board.rows()}`);
      }
    }
    const connections = ["entered", "exited"].map((signal) => ({ signal, method: "note" }));
    const game = scripted([], { rows: "*A_.", exports: { Plate }, legend: { _: { script: "Plate", connections } } });
    game.play("rr");
    expect(game.log).toEqual(["stone right .*A.", "stone right ..*A", "hero right ..*A"]);
  });

  test.each(["step", "legalActions", "undo", "back", "restart"])(
    "reach observers, who cannot call %s mid-tick",
    (method) => {
      const game = scripted([]);
      game.step("right");
      const before = game.save();
      game.on("moved", () => game[method]());
      expect(() => game.step("right")).toThrow("an observer cannot");
      expect(game.save()).toBe(before);
    },
  );

  test("reach observers, who cannot change the game", () => {
    const game = scripted([]);
    const stop = game.on("moved", ({ source }) => source.free());
    expect(() => game.step("right")).toThrow("only inside a tick");
    stop();
    game.step("right");
    expect(game).toHaveBoard(".*.");
  });
});

describe("timers", () => {
  test("fire once or repeat, and come back with undo", () => {
    const game = scripted([
      (main) => {
        main.startTimer(2, "say");
        main.startTimer(3, "add", { repeat: true });
      },
    ]);
    game.wait(10);
    expect([game.log, game.getNode("main").count, game.getNode("main").getChildren().length]).toEqual([["say"], 3, 1]);
    while (game.tick > 2) game.undo();
    expect(game.log).toEqual([]);
    game.step();
    expect(game.log).toEqual(["say"]);
  });

  test("in a scene start with the game", () => {
    const game = scripted([], { nodes: [{ name: "clock", timer: { wait: 4 } }] });
    game.wait(9);
    expect(game).toHaveEmitted("timeout", { from: "clock", tick: 4 });
    expect(game).toHaveEmitted("timeout", { times: 1 });
  });
});

describe("a turn", () => {
  class Ice extends Script() {
    slide(body, direction) {
      body.move(direction, { push: false });
    }
  }
  const ice = {
    scripts: [{ Ice }],
    legend: { "~": { script: "Ice", connections: [{ signal: "entered", method: "slide" }] } },
  };

  test("runs on until things settle, as one move and one undo", () => {
    const game = testGame("*A~~..", { ...ice, target: "...A.." });
    game.step("right");
    expect(game).toHaveBoard(".*~~A.");
    expect(game).toBePlaying();
    expect(game.state.moves).toBe(1);
    game.undo();
    expect(game).toHaveBoard("*A~~..");
  });

  test("lets _settle make things fall", () => {
    class Boulder extends Script() {
      _settle() {
        const below = { x: this.position.x, y: this.position.y + 1 };
        if (this.board.contains(below) && this.board.at(below).length === 0) this.move("down");
      }
    }
    const game = testGame(["*A.", "##.", "##."], { scripts: [{ Boulder }], legend: { "A-Z": { script: "Boulder" } } });
    game.step("right");
    expect(game).toHaveBoard([".*.", "##.", "##A"]);
  });

  test("can be cancelled, which keeps what was printed", () => {
    const cancel = (main) => {
      main.count = 7;
      main.say("no", null);
      main.tree.cancel();
    };
    const game = scripted([cancel]);
    game.step("right");
    expect([game.tick, game.getNode("main").count, game.log]).toEqual([1, 0, ["say no"]]);
    expect(game).toHaveBoard("*..");
  });

  test("takes several actions", () => {
    const game = testGame(["*.", ".."]);
    game.input("right + down");
    expect([game.tick, game.getNode("hero").position]).toEqual([1, { x: 1, y: 1 }]);
  });
});

test("a user's component and system work like the built-in ones, and a look follows a field", () => {
  const Door = defineComponent("door", { open: flag() });
  const swing = defineSystem(
    "swing",
    (tree, { every }) =>
      () => {
        for (const node of tree.query(Door, Wall)) node.get(Door).open = tree.tick % every === 0;
      },
    { settings: { every: int(9) } },
  );
  const legend = { "+": { door: {}, wall: {}, look: { when: { "door.open": { glyph: "/" } } } } };
  const game = testGame("*+", { scripts: [{ Door, swing }], systems: ["swing"], settings: { every: 2 }, legend });
  game.wait(2);
  expect(game).toHaveBoard("*/");
});

describe("a script's mistake leaves the world as before the tick", () => {
  class Unlisted extends Script() {}
  test.each([
    ["a throw", () => JSON.parse("{"), /JSON/],
    ["an undeclared field", (main) => Object.assign(main, { secret: 1 }), /"secret" is not a declared field/],
    ["a number that is none", (main) => Object.assign(main, { count: Number.NaN }), /count must be a number/],
    ["a missing node", (main) => main.getNode("hero"), /did you mean "\/hero"/],
    ["a place off the board", (main) => Object.assign(main, { position: { x: 3, y: 0 } }), /not a cell/],
    ["an unlisted class", () => new Unlisted(), /list its file under "scripts"/],
    ["a closure as receiver", (main) => main.rang.connect(() => {}), /takes a node and the name/],
    ["a missing method", (main) => main.rang.connect(main, "sya"), /did you mean "say"/],
    ["connecting twice", (main) => [1, 2].map(() => main.rang.connect(main, "say")), /already connected/],
    ["a loop of signals", (main) => [main.rang.connect(main, "echo"), main.echo()], /"rang" is in a loop/],
    ["a deferred loop", (main) => [main.rang.connect(main, "echo", { deferred: true }), main.echo()], /"echo".*limit/],
    ["a loop of parents", (main) => main.reparent(main), /own ancestor/],
  ])("%s", (_, mistake, message) => {
    const game = scripted([
      (main) => {
        main.count = 1;
        main.say();
        main.addChild(new Node());
        mistake(main);
      },
    ]);
    const before = game.toJSON();
    expect(() => game.step("right")).toThrow(message);
    expect(game.toJSON()).toEqual(before);
  });

  test("a turn that never settles", () => {
    class Restless extends Script() {
      _settle() {
        if (this.tree.tick > 0) this.move("left");
      }
    }
    const game = testGame("*", { scripts: [{ Restless }], legend: { "*": { script: "Restless" } }, systems: ["push"] });
    expect(() => game.step()).toThrow(/never settles/);
    expect(game.tick).toBe(0);
  });
});

test("nothing changes a game from outside a tick", () => {
  const game = scripted([]);
  expect(() => new Node()).toThrow("only inside a tick");
  expect(() => Object.assign(game.getNode("main"), { count: 1 })).toThrow("only inside a tick");
});
