import fc from "fast-check";
import {
  digDungeon,
  directionTo,
  distancesTo,
  fieldOfView,
  findPath,
  floodFill,
  fogOf,
  isBlocked,
  lineBetween,
  neighbors,
  Script,
  shuffled,
} from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { walkTo } from "../../src/rules/push/walk-to.ts";

const at = (x, y) => ({ x, y });
const keys = {
  systems: ["input", "push", "teleport"],
  tiles: { rock: { layer: "walls", solid: true } },
  legend: { "*": { count: null }, "=": { tile: "rock" } },
};
const boardOf = (...rows) => testGame(rows, keys).board;
const drawn = (board, isMarked) =>
  board.rows().map((row, y) => [...row].map((glyph, x) => (isMarked(at(x, y)) ? glyph : " ")).join(""));
const among = (cells) => (cell) => cells.some(({ x, y }) => x === cell.x && y === cell.y);

const [WIDTH, HEIGHT] = [9, 7];
const open = boardOf(...Array(HEIGHT).fill(".".repeat(WIDTH)));
const cells = fc.record({ x: fc.nat(WIDTH - 1), y: fc.nat(HEIGHT - 1) }, { noNullPrototype: true });
const obstacles = fc.array(cells, { maxLength: 25, size: "max" });
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 150 });

describe("cells", () => {
  test("have neighbours on the board only", () => {
    expect(neighbors(open, at(0, 0))).toEqual([at(1, 0), at(0, 1)]);
    expect(neighbors(open, at(8, 3), { diagonal: true })).toEqual([at(7, 3), at(8, 2), at(8, 4), at(7, 2), at(7, 4)]);
    expect(neighbors(open, at(-1, 0))).toEqual([]);
  });

  test("are blocked by tiles, walls, stones and the edge", () => {
    const board = boardOf("=#A.*");
    expect([0, 1, 2, 3, 4, 5].map((x) => isBlocked(board, at(x, 0)))).toEqual([true, true, true, false, false, true]);
  });

  test("lie in a direction", () => {
    const ways = [at(-2, 1), at(1, 1), at(1, -2), at(0, 1)].map((to) => directionTo(at(0, 0), to));
    expect(ways).toEqual(["left", "right", "up", "down"]);
  });

  test("make a line without gaps, the same from both ends", () => {
    expect(lineBetween(at(0, 0), at(3, 1))).toEqual([at(0, 0), at(1, 0), at(2, 1), at(3, 1)]);
    holds(cells, cells, (from, to) => {
      const line = lineBetween(from, to);
      expect([line[0], lineBetween(to, from).reverse()]).toEqual([from, line]);
      for (const [index, cell] of line.slice(1).entries())
        expect(neighbors(open, line[index], { diagonal: true })).toContainEqual(cell);
    });
  });
});

describe("ways", () => {
  const board = boardOf("..=..", ".#.A.", "...#.");

  test("fill what is joined, as far as a limit", () => {
    expect(drawn(board, among(floodFill(board, at(0, 0))))).toEqual(["..   ", ". .  ", "...  "]);
    expect(floodFill(board, at(0, 0), { diagonal: true })).toHaveLength(11);
    expect(floodFill(board, [at(0, 0), at(4, 2)], { limit: 1 })).toHaveLength(5);
  });

  test("lead a hunter who blocks his own cell", () => {
    const map = distancesTo(board, at(0, 0));
    expect([map.get(at(2, 1)), map.get(at(4, 0)), map.get(at(-1, 0))]).toEqual([5, Infinity, Infinity]);
    expect([map.nearer(at(3, 1)), map.nearer(at(0, 0)), map.nearer(at(4, 0))]).toEqual([[at(2, 1)], [], []]);
  });

  test("are as short by findPath as by a distance map", () => {
    holds(obstacles, cells, cells, fc.boolean(), fc.nat(14), (walls, from, to, diagonal, limit) => {
      const passable = (cell) => !among(walls)(cell) || among([to])(cell);
      const path = findPath(open, from, to, { passable, diagonal, limit });
      expect(path?.length ?? Infinity).toBe(distancesTo(open, from, { passable, diagonal, limit }).get(to));
      for (const [index, cell] of (path ?? []).entries())
        expect(neighbors(open, path[index - 1] ?? from, { diagonal }).filter(passable)).toContainEqual(cell);
    });
  });

  test("look at few cells of a large board", () => {
    const large = boardOf(...Array(200).fill(".".repeat(200)));
    let looks = 0;
    const path = findPath(large, at(90, 90), at(110, 100), { passable: () => ++looks > 0 });
    expect([path.length, looks < 4 * 30]).toEqual([30, true]);
  });
});

describe("sight", () => {
  test("ends at walls and at the radius, but not at stones", () => {
    const board = boardOf("....=....", ".A..#.*..", ".........");
    expect(drawn(board, among(fieldOfView(board, at(0, 1))))).toEqual(["....=    ", ".A..#    ", "........."]);
    expect(drawn(board, among(fieldOfView(board, at(6, 1), 1)))).toEqual(["     ... ", "     .*. ", "     ... "]);
    expect(fieldOfView(open, at(0, 3))).toEqual(open.cells());
  });

  test("is mutual between open cells", () => {
    holds(obstacles, cells, (walls, from) => {
      const opaque = (cell) => among(walls)(cell) && !among([from])(cell);
      const seen = among(fieldOfView(open, from, 6, { opaque }));
      for (const cell of open.cells().filter((each) => !opaque(each) && (each.x + each.y) % 5 === 0))
        expect(among(fieldOfView(open, cell, 6, { opaque }))(from)).toBe(seen(cell));
    });
  });
});

describe("fog", () => {
  const foggy = (fog, more) => testGame("#A*....=.", { ...keys, fog, ...more });
  const sight = ({ tree, board }) =>
    board
      .cells()
      .map(({ x, y }) => fogOf(tree).at(x, y))
      .join("");

  test("lifts around the hero, is remembered, and comes back on undo", () => {
    const game = foggy({ radius: 2 });
    expect(sight(game)).toBe("222220000");
    game.play("rrrr");
    expect([sight(game), sight(game.clone())]).toEqual(["111122220", "111122220"]);
    const shows = (x) => fogOf(game.tree).shows(game.tree.world.grid.first[game.tree.world.grid.cellAt(x, 0)]);
    expect([shows(0), shows(1), shows(6)]).toEqual([true, false, true]);
    game.restart();
    expect(sight(game)).toBe("222220000");
  });

  test("is lifted by a group, and by a map", () => {
    class Scroll extends Script() {
      _input() {
        fogOf(this.tree).reveal([at(0, 0), at(8, 0), at(9, 0)]);
      }
    }
    const nodes = [{ script: "Scroll", groups: ["lamps"], position: at(8, 0) }];
    const game = foggy({ group: "lamps" }, { scripts: [{ Scroll }], nodes });
    game.step("up");
    expect(sight(game)).toBe("100000022");
  });
});

describe("chance", () => {
  function atStart(seed, make, side = 30) {
    let made = null;
    class Maker extends Script() {
      _ready() {
        made = make(this.tree);
      }
    }
    const rows = Array(20).fill(".".repeat(side));
    const { board } = testGame(rows, { ...keys, seed, scripts: [{ Maker }], nodes: [{ script: "Maker" }] });
    return { made, board };
  }

  test("shuffles by the seed", () => {
    const order = (seed) => atStart(seed, (tree) => shuffled(tree, "abcdefgh")).made.join("");
    expect(new Set([1, 1, 2].map(order)).size).toBe(2);
    expect([...order(3)].sort().join("")).toBe("abcdefgh");
  });

  test.each([1, 2, 3])("digs one joined dungeon for the seed %i", (seed) => {
    const { made, board } = atStart(seed, digDungeon);
    expect(atStart(seed + 9, digDungeon).made).not.toEqual(made);
    expect(atStart(seed, digDungeon).made).toEqual(made);
    expect(floodFill(board, made.floor[0], { passable: among(made.floor) })).toHaveLength(made.floor.length);
    expect([made.rooms.length > 2, made.rooms.flat().every(among(made.floor))]).toEqual([true, true]);
  });

  test("refuses a board too small to dig", () => {
    expect(() => atStart(1, digDungeon, 4)).toThrow("limit");
  });

  test.each([5, 8, 13, 15, 18])("keeps off the edge of a board %i cells wide", (side) => {
    const { made, board } = atStart(1, (tree) => Array.from({ length: 60 }, () => digDungeon(tree).floor), side);
    const isInner = ({ x, y }) => x > 0 && y > 0 && x < board.width - 1 && y < board.height - 1;
    expect(made.every((floor) => floor.length >= 9 && floor.every(isInner))).toBe(true);
  });
});

describe("a tap", () => {
  const tap = (rows, x, y, more) => walkTo(testGame(rows, { ...keys, ...more }).tree, at(x, y));

  test("walks around stones and teleporters, and pushes only what is next to the hero", () => {
    expect(tap(["*A.", "..."], 2, 0)).toEqual(["down", "right", "right", "up"]);
    expect(tap(["*A.", "..."], 1, 0)).toEqual(["right"]);
    expect(tap("*1.1", 2, 0)).toBe(null);
    expect(tap("*.A.", 2, 0)).toBe(null);
  });

  test("means nothing in the fog, or with two heroes", () => {
    expect(tap("*....", 4, 0, { fog: { radius: 2 } })).toBe(null);
    expect(tap("*..*", 2, 0)).toBe(null);
  });
});
