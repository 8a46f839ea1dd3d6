import fc from "fast-check";
import { Controlled, flag, float, int, loadGame, Node, Pushable, Script, text, Wall } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { Tally } from "../../src/rules/push/pushable.ts";
import { solve } from "../../src/solver/solve.ts";
import { ample, fewestMoves, rink, scripted, statusAfter } from "./helpers.ts";

const optimal = { ...ample, optimal: true };

describe("a game with ice, plates and two heroes", () => {
  const keyOf = ({ tree }) =>
    JSON.stringify([
      tree.query(Controlled).map((hero) => [hero.position, hero.get(Controlled).active]),
      tree.query(Pushable).map((crate) => crate.position),
      tree.getNodesInGroup("gates").map((gate) => gate.get(Wall).solid),
      tree.status,
    ]);

  test.each([1, 2])("level %i gets the answer of a plain search through the public API", (level) => {
    const fewest = fewestMoves(rink(level), keyOf);
    expect(fewest === Infinity).toBe(level === 2);
    const status = fewest === Infinity ? "unsolvable" : "solved";
    expect(solve(rink(level), ample).status).toBe(status);
    const shortest = solve(rink(level), optimal);
    expect([shortest.status, shortest.actions.length]).toEqual([status, level === 2 ? 0 : fewest]);
  });

  test("is solved from any position, which stays untouched and unheard of", () => {
    const game = rink(1);
    fc.assert(
      fc.property(fc.array(fc.constantFrom("left", "right", "up", "down", "switch"), { maxLength: 8 }), (played) => {
        while (game.undo());
        for (const action of played) game.step(action);
        const before = game.save();
        const heard = [];
        const stop = game.on("*", (emitted) => heard.push(emitted));
        const [any, shortest] = [solve(game, ample), solve(game, optimal)];
        stop();
        expect([game.save(), heard]).toEqual([before, []]);
        expect(any.status).toBe(shortest.status);
        expect(any.actions.length).toBeGreaterThanOrEqual(shortest.actions.length);
        expect(statusAfter(game, any.actions) === "won").toBe(any.status === "solved");
      }),
      { seed: 1, numRuns: 15 },
    );
  });
});

describe("what belongs to a position", () => {
  test("the tick, once a rule reads it", () => {
    class Rules extends Script({ armed: flag() }) {
      _input({ action }) {
        if (action === "arm") this.armed = true;
        else if (this.armed && this.tree.tick === 7) this.tree.win();
      }
    }
    expect(solve(scripted(Rules, { arm: [], fire: [] }), optimal).actions).toHaveLength(7);
  });

  test("a timer", () => {
    class Rules extends Script({ lit: flag() }) {
      _input() {
        if (!this.lit) this.startTimer(5, "boom");
        this.lit = true;
      }
      boom() {
        this.tree.win();
      }
    }
    expect(solve(scripted(Rules, { light: [] }), ample).actions).toHaveLength(6);
  });

  test("a counter, only once a rule reads it", () => {
    class Idle extends Script() {}
    class Rules extends Script() {
      _process() {
        if (this.tree.getNode("hero").position.x === 2 && this.tree.root.get(Tally).moves === 8) this.tree.win();
      }
    }
    const uncounted = testGame(["*.."], { scripts: [{ Idle }], nodes: [{ script: "Idle" }], target: ["..A"] });
    expect(solve(uncounted, { ...optimal, actionsOnly: true })).toMatchObject({ status: "unsolvable", expanded: 3 });
    const counted = testGame(["*.."], { scripts: [{ Rules }], nodes: [{ script: "Rules" }] });
    expect(solve(counted, optimal).actions).toHaveLength(8);
  });

  test("the random numbers, texts, fractions and large numbers", () => {
    class Rules extends Script({ word: text(), part: float(1), big: int(-3) }) {
      _input({ action }) {
        this.word += action + this.tree.randomInt(3);
        this.part /= 3;
        this.big *= 70_000;
        if (this.word.length < 8) return;
        if (this.word.replace(/\d/g, "") === "abba" && this.part === 1 / 3 / 3 / 3 / 3 && this.big < -7e19)
          this.tree.win();
        else this.tree.lose();
      }
    }
    expect(solve(scripted(Rules, { a: [], b: [] }), ample).actions).toEqual([..."abba"]);
  });

  test("spawned nodes, whose id means another class in another position", () => {
    class Cat extends Node {}
    class Dog extends Node {}
    class Rules extends Script() {
      _input({ action }) {
        const pets = this.tree.getNodesInGroup("pets");
        if (pets.length === 3) {
          const names = pets.map((pet) => (pet instanceof Cat ? "cat" : "dog")).join();
          return names === "dog,cat,dog" ? this.tree.win() : this.tree.lose();
        }
        const pet = action === "cat" ? new Cat() : new Dog();
        pet.addToGroup("pets");
        this.addChild(pet);
      }
    }
    const { actions } = solve(scripted(Rules, { cat: [], dog: [] }, {}, { Cat, Dog }), optimal);
    expect(actions.slice(0, 3)).toEqual(["dog", "cat", "dog"]);
  });
});

describe("actions with arguments", () => {
  class Rules extends Script() {
    _input({ args: [name, tool] }) {
      const jars = this.tree.getNodesInGroup("jars");
      if (name !== jars.at(-1).name || tool !== "hammer") this.tree.refuse("not that way");
      jars.at(-1).free();
      if (jars.length === 1) this.tree.win();
    }
  }
  const nodes = [{ script: "Rules" }, ...["red", "big blue"].map((name) => ({ name, groups: ["jars"] }))];
  const game = (tool) => scripted(Rules, { hit: { args: [{ name: "jar", group: "jars" }, tool] } }, { nodes });

  test("come from choices and groups, and a refusal is no move", () => {
    const { actions } = solve(game({ name: "tool", choices: ["spoon", "hammer"] }), ample);
    expect(actions).toEqual(["hit big blue|hammer", "hit red|hammer"]);
    expect(solve(game({ name: "tool", choices: ["spoon"] }), ample).status).toBe("unsolvable");
  });

  test("prove nothing if one is free text", () => {
    expect(solve(game({ name: "tool" }), ample)).toMatchObject({ status: "unknown", reason: "free-text" });
  });
});

describe("a script's estimate", () => {
  class Walk extends Script({ x: int(), y: int(), z: int() }) {
    _input({ action }) {
      if (++this[action] > 12) this.tree.lose();
      if (this.x + this.y + this.z === 36) this.tree.win();
    }
  }
  const gameWith = (estimate) => {
    class Rules extends Walk {}
    Rules.prototype._estimate = estimate;
    return scripted(Rules, { x: [], y: [], z: [] });
  };

  test("shortens the search, except for the fewest moves", () => {
    const game = gameWith(function () {
      return 36 - this.x - this.y - this.z;
    });
    expect(solve(game, ample).expanded).toBeLessThan(100);
    expect(solve(game, optimal).expanded).toBe(solve(gameWith(undefined), optimal).expanded);
  });

  test.each([Infinity, -Infinity])("of %d loses no solution", (value) => {
    expect(
      solve(
        gameWith(() => value),
        ample,
      ).status,
    ).toBe("solved");
  });

  test("must be a number, and change nothing", () => {
    const [vague, meddling] = [
      () => "near",
      function () {
        return this.x++;
      },
    ].map(gameWith);
    expect(() => solve(vague, ample)).toThrow(/_estimate .* must return a number/);
    expect(() => solve(meddling, ample)).toThrow(/only inside a tick/);
  });
});

describe("a proof covers", () => {
  test("ticks without input", () => {
    class Patient extends Script({ calm: int() }) {
      _process() {
        this.calm = this.tree.input.length > 0 ? 0 : this.calm + 1;
        if (this.calm === 3) this.tree.win();
      }
    }
    class Fuse extends Script() {
      _process() {
        if (this.tree.tick === 5) this.tree.lose();
      }
    }
    expect(solve(scripted(Patient, { go: [] }), ample)).toMatchObject({ status: "unknown", reason: "waiting" });
    expect(solve(scripted(Patient, { go: [] }), { ...ample, actionsOnly: true }).status).toBe("unsolvable");
    expect(solve(scripted(Fuse, { go: [] }), ample).status).toBe("unsolvable");
  });

  test("held keys", () => {
    class Rules extends Script() {
      _process() {
        if (this.tree.isHeld("go")) this.tree.win();
      }
    }
    expect(solve(scripted(Rules, { go: [] }), ample)).toMatchObject({ status: "unknown", reason: "waiting" });
  });

  test("the game's own restarts, from the middle of a game", () => {
    class Rules extends Script({ steps: int(), spoilt: flag() }) {
      _input({ action }) {
        if (action === "spoil") this.spoilt = true;
        else if (action === "fall") this.tree.restart();
        else if (!this.spoilt && ++this.steps === 2) this.tree.win();
      }
    }
    const game = scripted(Rules, { spoil: [], fall: [], step: [] });
    game.step("spoil");
    expect(solve(game, optimal).actions).toEqual(["fall", "step", "step"]);
    expect(solve(game, { ...ample, actionsOnly: true }).status).toBe("unsolvable");
  });
});

describe("no answer", () => {
  class Rules extends Script({ count: int() }) {
    _input() {
      this.count++;
      this.tree.print("once more");
    }
  }
  const endless = () => scripted(Rules, { more: [] });

  test("when time or memory runs out, or the caller stops", () => {
    let clock = 0;
    expect(solve(endless(), { seconds: 1, now: () => clock++ })).toMatchObject({ status: "unknown", reason: "time" });
    expect(solve(endless(), { ...ample, memoryBytes: 3e6 })).toMatchObject({ status: "unknown", reason: "memory" });
    expect(solve(endless(), { ...ample, shouldStop: () => true }).status).toBe("unknown");
  });

  test("when a win does not replay", () => {
    let calls = 0;
    class Fickle extends Script() {
      _input() {
        if (calls++ === 0) this.tree.win();
      }
    }
    expect(solve(scripted(Fickle, { go: [] }), ample)).toMatchObject({ status: "unknown", reason: "unrepeatable" });
  });

  test("but an error, with the way there, when a script fails", () => {
    class Broken extends Script() {
      _process() {
        if (this.tree.getNode("hero").position.x === 2) throw new Error("oops");
      }
    }
    const game = testGame(["*.."], { scripts: [{ Broken }], nodes: [{ script: "Broken" }] });
    expect(() => solve(game, ample)).toThrow("oops (after --moves rr)");
  });

  test("but a refusal for a real-time game", () => {
    expect(() => solve(loadGame("pacman"), ample)).toThrow(/real time/);
  });
});

test.each([1, 3, 4])("dungeon level %i is solved in as few moves as its stored solution", (level) => {
  const game = loadGame("dungeon", { level });
  const { actions } = solve(game, optimal);
  expect(statusAfter(game, actions)).toBe("won");
  expect(actions.length).toBeLessThanOrEqual(game.scene.data.solution.length);
});
