import { floodFill, fogOf, loadGame, parseGame } from "gridot";
import { arrange, testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { nextInput } from "./delve-player.ts";

const PREFABS = { r: "rat", g: "goblin", O: "ogre", K: "king", o: "stone", $: "gold", "?": "map", T: "trader" };

/** A drawn floor in place of a dug one. */
function floorOf(rows, calling = "Warrior", fields = {}) {
  const legend = Object.fromEntries(Object.entries(PREFABS).map(([glyph, instance]) => [glyph, { instance }]));
  const connections = [{ signal: "bumped", method: "onBumped" }];
  legend["@"] = { name: "hero", script: "Hero", fields, controlled: {}, look: "warrior", connections };
  const game = testGame([rows].flat(), { extends: "delve", legend, nodes: [], layers: { walls: { fill: null } } });
  game.step(`answer ${calling}`);
  return game;
}

const fighter = (game) => game.getNode("hero/fighter");
const pack = (game) => Object.fromEntries(game.getNode("hero").pack);

describe("a monster", () => {
  test("sleeps until it is seen, then hunts around walls and strikes", () => {
    const game = floorOf(["@#g", "..."]);
    game.input("rest\nrest");
    expect(game.log).toEqual([]);
    game.input("down\nright\nrest\nrest\nrest");
    expect(game.log.slice(0, 3)).toEqual([
      "Goblin wakes up",
      "Goblin attacks Warrior",
      "Warrior takes 16.0 damage (HP 134.0)",
    ]);
  });

  test("does not strike back once it has fallen, and brings fame", () => {
    const game = floorOf("@r");
    game.input("rest\nright");
    expect([game.board.rows(), fighter(game).health, game.state.fame]).toEqual([["@."], 150, 5]);
  });

  test("follows another down a corridor", () => {
    const game = floorOf("@....gr");
    arrange(game, (tree) => {
      for (const node of tree.root.getChildren()) if (node.isAwake === false) node.isAwake = true;
    });
    game.input("rest\n".repeat(6));
    expect(game).toHaveBoard("@gr....");
  });

  test("that is slow acts every other turn", () => {
    const game = floorOf("@....O");
    game.input("rest\n".repeat(5));
    expect(game).toHaveBoard("@..O..");
  });

  test("is crushed by a stone, and a jammed stone crumbles", () => {
    const game = floorOf("@og#");
    game.play("rrr");
    expect(game).toHaveBoard(".@.#");
    expect(game.log).toContain("Goblin is defeated!");
  });

  test("takes the one life for good", () => {
    const game = floorOf("@K", "Mage");
    game.input(`${"rest\n".repeat(9)}back\nrestart`);
    expect(game).toBeLost();
  });
});

describe("the hero", () => {
  test("strikes the nearest monster from afar, for mana, and loses no turn without one", () => {
    const game = floorOf("g...@..r", "Mage");
    game.input("cast\ncast\ncast");
    expect([game.board.rows(), fighter(game).mana]).toEqual([["....@..."], 105]);
    expect(() => game.step("cast")).toThrow("nothing to aim at");
  });

  test("picks things up, and uses them in no time", () => {
    const game = floorOf("@$?#..");
    game.play("rr");
    expect([game.state.gold, pack(game)]).toEqual([12, { map: 1, potion: 1 }]);
    game.input("use\nanswer map");
    expect([fogOf(game.tree).isSeen({ x: 5, y: 0 }), pack(game)]).toEqual([true, { potion: 1 }]);
  });

  test("buys what he can pay for", () => {
    const game = floorOf("@T", "Rogue", { gold: 40 });
    game.input("right\nanswer firestorm for 30 gold\nanswer potion for 25 gold");
    expect(game.tree.dialog.text).toContain("No credit");
    game.step("answer nothing");
    expect([game.tree.dialog, game.state.gold, pack(game)]).toEqual([null, 10, { firestorm: 1, potion: 1 }]);
  });
});

test.each([1, 2, 3, 4, 5])("floor %i is another for each seed, and nothing on it is walled in", (level) => {
  const [game, other] = [1, 2].map((seed) => loadGame("delve", { level, seed }));
  expect(game.board.rows()).not.toEqual(other.board.rows());
  const reached = floodFill(game.board, game.getNode("hero").position, {
    passable: (cell) => !game.tree.tiles.isSolid(cell),
  });
  expect(reached.length + game.tree.tiles.count("rock")).toBe(game.board.width * game.board.height);
  expect(game.board.toString()).toContain(level < 5 ? ">" : "K");
});

test("a run is won through five floors, with the pack and the rank going downstairs", () => {
  let game = loadGame("delve", { seed: 2 });
  for (let floor = 1; floor <= 5; floor++) {
    while (game.status === "playing" && game.tick < 3000) game.step(nextInput(game, "Mage"));
    expect(game, `floor ${floor}`).toBeWon();
    const next = game.nextLevel();
    if (!next) break;
    expect([pack(next), next.state, fighter(next).health]).toEqual([pack(game), game.state, fighter(game).health]);
    game = parseGame(next.save());
  }
  expect(game.log).toContain("Wraith king is defeated!");
});
