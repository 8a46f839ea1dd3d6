import { Health, loadGame, parseGame, planTurn } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";

const LEVELS = [1, 2, 3, 4];
const skirmish = (rows, keys = {}) => testGame(rows, { extends: "skirmish", ...keys });
const healthOf = (game, name) => game.getNode(name).get(Health).current;
const withHealth = (glyph, current) => ({ legend: { [glyph]: { health: { max: 100, current } } } });

describe("a turn", () => {
  test("heroes act in the order of their numbers", () => {
    const game = loadGame("skirmish");
    const turns = Array.from({ length: 7 }, () => {
      const turn = `${game.player} ${game.getNode("battle").active.name}`;
      game.step("end");
      return turn;
    });
    expect(turns).toEqual(["red Vex", "blue Nix", "red Milo", "blue Ivo", "red Bran", "blue Odo", "red Vex"]);
  });

  test("a hero walks its pace, round obstacles, and its turn ends if it has nothing to strike", () => {
    const game = skirmish(["R#....w", "......F"]);
    for (const cell of ["1|0", "2|0", "0|0", "6|0"]) expect(() => game.step(`pick ${cell}`)).toThrow("marked cell");
    game.step("pick 2|1");
    expect(game).toHaveBoard([".#....w", "..R...F"]);
    expect(game.player).toBe("blue");
  });

  test("after a walk it may strike, with the duel's figures, but not walk again", () => {
    const game = skirmish("W..r.F", { legend: { r: { hero: { number: 6 } } } });
    game.step("pick 2|0");
    expect(() => game.step("pick 1|0")).toThrow("marked cell");
    game.step("pick 3|0");
    expect(game.log).toEqual(["Bran attacks Nix", "Nix takes 16.0 damage (HP 84.0)"]);
    expect(game.player).toBe("blue");
  });

  test("undo takes back a walk, but not a turn that has ended", () => {
    const game = skirmish("R..w.F");
    game.step("pick 2|0");
    expect(game.back()).toBe(true);
    game.input("pick 2|0\npick 3|0");
    expect(game.back()).toBe(false);
  });

  test("a walk teleports only if it ends on the teleporter", () => {
    const [across, onto] = ["pick 2|0", "pick 1|0"].map((action) => {
      const game = skirmish("R1..F..1..w");
      game.step(action);
      return game.board.rows()[0];
    });
    expect([across, onto]).toEqual([".1R.F..1..w", ".1..F..R..w"]);
  });

  test("a squad's one potion heals a hurt hero that has not walked", () => {
    expect(() => skirmish("R.w.F").step("drink")).toThrow("not hurt");
    const game = skirmish("R..w.F", withHealth("R", 50));
    game.step("pick 1|0");
    expect(() => game.step("drink")).toThrow("whole turn");
    game.input("undo\ndrink\nend");
    expect(healthOf(game, "Vex")).toBe(90);
    expect(() => game.step("drink")).toThrow("gone");
  });
});

test.each([
  ["a charge knocks its target back", "W..w.F", 3, "..W.wF", 13.5],
  ["and into a teleporter", "W.w1F.1", 2, ".W.1F.w", 13.5],
  ["a fireball flies over water", "M~~w.F", 3, "M~~w.F", 31],
  ["a shadowstep passes a wall", "R#w.F", 2, "w#R.F", 22],
  ["a stone hits and knocks back", "WO..w.F", 1, "W..O.wF", 26],
  ["also beyond a teleporter", "WO1#1.w.F", 1, "W.1#1O.wF", 26],
  ["a stone rolls four cells", "WO.....wF", 1, "W....O.wF", 0],
  ["and stops at another", "WO.Ow.F", 1, "W.OOw.F", 0],
])("%s", (_, before, x, after, damage) => {
  const game = skirmish(before);
  game.step(`pick ${x}|0`);
  expect(game).toHaveBoard(after);
  expect(150 - healthOf(game, "Odo")).toBe(damage);
  expect(game.player).toBe("blue");
});

test.each([
  ["a charge over water", ["W~w.F"], "2|0"],
  ["a charge round a corner", ["W..F", ".w.."], "1|1"],
  ["a fireball through a stone", ["M.OwF"], "3|0"],
  ["a fireball four steps away", ["M...wF"], "4|0"],
  ["a blow at a friend", ["RW.wF"], "1|0"],
  ["a stone that cannot roll", ["WO#wF"], "1|0"],
])("%s is refused", (_, rows, cell) => expect(() => skirmish(rows).step(`pick ${cell}`)).toThrow("marked cell"));

test("an ability needs its mana", () => {
  const game = skirmish("M.w.F", { legend: { M: { fields: { mana: 30 } } } });
  game.input("pick 2|0\nend");
  expect(game.getNode("Milo").mana).toBe(0);
  expect(() => game.step("pick 2|0")).toThrow("marked cell");
});

describe("winning", () => {
  test("a defeated hero leaves the board and loses its turns", () => {
    const game = skirmish("Rr.M.wF", withHealth("r", 5));
    game.step("pick 1|0");
    expect(game).toHaveBoard("R..M.wF");
    expect(game.log.at(-1)).toBe("Nix is defeated!");
    expect(game.getNode("battle").active.name).toBe("Milo");
  });

  test("the last side on the board wins, even if the other fell to its own stone", () => {
    const game = skirmish("1.RO1#wF", withHealth("R", 5));
    game.step("pick 3|0");
    expect(game).toBeWonBy("blue");
  });

  test("the third turn that begins on the banner wins", () => {
    const game = skirmish("RF....w");
    game.input("pick 1|0\nend\nend\nend\nend");
    expect([game.status, game.state]).toEqual(["playing", { red: 2, blue: 0 }]);
    game.step("end");
    expect(game).toBeWonBy("red");
  });

  test("the computer knocks an enemy off the banner before the last star", () => {
    const game = skirmish(["......", ".RF...", "......", "......", "......", "..w..."]);
    game.input("pick 2|1\nend\nend\nend\nend");
    for (const action of planTurn(game, { strength: "easy" })) game.step(action);
    expect([game.status, game.state.red]).toEqual(["playing", 2]);
  });
});

test("the marked cells are those that can be picked", () => {
  const game = loadGame("skirmish", { level: 4 });
  for (let seed = 1; seed <= 12; seed++) {
    const { x, y } = game.getNode("battle").active.position;
    const marked = game.hover().marks.map((mark) => `pick ${mark.x}|${mark.y}`);
    const picks = game.legalActions().filter((action) => action.startsWith("pick"));
    expect(marked.toSorted()).toEqual([...picks, `pick ${x}|${y}`].toSorted());
    game.step(planTurn(game, { strength: 50, seed })[0]);
  }
});

test("a tooltip gives a hero's ability, unless a preview will follow", () => {
  const game = skirmish("R.w.F");
  expect([0, 2].map((x) => game.hover({ x, y: 0 }).tooltip)).toEqual([
    "Vex: health 100, mana 60\nShadowstep (20 mana): 2 steps away, changes places",
    "Odo: health 150, mana 30",
  ]);
});

test.each(LEVELS)("a random game on map %i is undone and saved exactly", (level) => {
  const game = loadGame("skirmish", { level });
  const hashes = [];
  while (game.tick < 80 && game.status === "playing") {
    hashes.push(game.hash);
    const actions = game.legalActions();
    game.step(actions[Number.parseInt(game.hash.slice(-6), 16) % actions.length]);
  }
  expect(parseGame(game.save()).toJSON()).toEqual(game.toJSON());
  for (const hash of hashes.reverse()) expect(game.undo() && game.hash).toBe(hash);
});

test.each(LEVELS)("map %i looks the same from both sides", (level) => {
  const map = loadGame("skirmish", { level }).board.rows().join("\n");
  const swapped = map.replace(/[wmr]/gi, (glyph) => (glyph < "a" ? glyph.toLowerCase() : glyph.toUpperCase()));
  expect([...swapped].reverse().join("")).toBe(map);
});

// A few games catch only a large bias. docs/playing/games.md has the figures of long matches.
test("neither side runs away with the first map", { timeout: 120_000 }, () => {
  expect(loadGame("skirmish")).toBeBalanced({ games: 16, strength: 100, opening: 2, most: 0.75 });
});
