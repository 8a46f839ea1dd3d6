import fc from "fast-check";
import { loadGame, parseGame } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { SHIPPED_GAMES } from "../support.ts";

const DUEL_OPENING = "hero warrior|A\nhero mage|B\nlearn B|Bolt|20|55.5";
const DUEL_LINES = ["attack A|B", "attack B|A", "cast B|0|A", "cast A|0|A", "level B", "learn A|Kick|1|2", "status A"];
/** Of the games that refuse some actions: lines that are taken in any order. */
const SAFE_LINES = { duel: DUEL_LINES, delve: ["left", "right", "up", "down"], skirmish: ["end"] };
const SLOW_TO_LOAD = ["blocks", "delve", "mines"];

function opened(name, level) {
  const game = loadGame(name, { level });
  if (name === "duel") game.input(DUEL_OPENING);
  if (name === "delve") game.input("answer Mage");
  return game;
}

function linesFor(name) {
  const { actions, scene } = loadGame(name);
  const linesOf = ({ name, pointer, repeat }) => {
    if (pointer) return ["0|0", "1|0", "4|4", "8|2"].map((cell) => `${name} ${cell}`);
    return repeat ? [`press ${name}`, `release ${name}`] : name;
  };
  const lines = SAFE_LINES[name] ?? actions.flatMap(linesOf);
  return fc.array(fc.constantFrom(...lines, ...(scene.isRealTime ? ["wait 7", "wait 60"] : [])), {
    maxLength: 50,
    size: "max",
  });
}

function levelCount(name) {
  // The levels of a random game differ only in size.
  if (loadGame(name).scene.data.seed === "random") return 1;
  let count = 1;
  for (let game = loadGame(name).nextLevel(); game; game = game.nextLevel()) count++;
  return count;
}

describe.each(SHIPPED_GAMES)("%s", (name) => {
  const levels = fc.integer({ min: 1, max: levelCount(name) });
  const holds = (check, second = linesFor(name)) =>
    fc.assert(
      fc.property(levels, linesFor(name), second, (level, head, tail) =>
        check(opened(name, level), head.join("\n"), tail.join("\n")),
      ),
      { seed: 7, numRuns: SLOW_TO_LOAD.includes(name) ? 3 : 12 },
    );

  test("undo leaves no trace, and redo and the same input give the same again", () =>
    holds((game, head, tail) => {
      game.input(head);
      const middle = game.toJSON();
      game.input(tail);
      const end = game.toJSON();
      for (const again of [() => game.input(tail), () => game.input("redo\n".repeat(end.tick))]) {
        while (game.tick > middle.tick) game.undo();
        expect(game.toJSON()).toEqual(middle);
        again();
        expect(game.toJSON()).toEqual(end);
      }
    }));

  test("a save and a clone go on as the game does, through any undo and restart", () =>
    holds(
      (game, head, tail) => {
        game.input(`${head}\n${tail}`);
        const copies = [parseGame(game.save()), game.clone()];
        const more = name === "duel" ? `${tail}\nrestart\nundo` : `${tail}\n${head}`;
        for (const each of [game, ...copies]) each.input(more);
        for (const copy of copies) expect(copy.save()).toBe(game.save());
      },
      fc.array(fc.constantFrom("undo", "undo", "redo", "back", "restart"), { maxLength: 8 }),
    ));

  test("a save's state alone gives the same game", () =>
    holds((game, head, tail) => {
      game.input(head);
      const resumed = parseGame(game.save().replace(/"hash": "\w+"/, '"hash": "0"'));
      expect(resumed.undo()).toBe(false);
      for (const each of [game, resumed]) each.input(tail);
      expect(resumed.hash).toBe(game.hash);
      if (resumed.restart()) resumed.undo();
      expect(parseGame(resumed.save()).hash).toBe(game.hash);
    }));

  test("the hash is the same however often it was read on the way", () =>
    holds((game, head) => {
      const unread = game.clone();
      const hashes = head.split("\n").map((line) => {
        game.input(line);
        return game.hash;
      });
      unread.input(head);
      expect(unread.hash).toBe(hashes.at(-1));
    }));
});

describe("back", () => {
  test("skips the turns that changed nothing", () => {
    const game = testGame("*.#");
    game.input("right\nright\nright\nback");
    expect(game.tick).toBe(0);
    expect(game.back()).toBe(false);
  });

  test("returns to the last key in real time", () => {
    const game = loadGame("pacman");
    game.input("wait 5\nright\nwait 30\nback");
    expect(game.tick).toBe(5);
  });

  test("takes back a restart", () => {
    const game = testGame("*..");
    game.input("right\nrestart\nleft\nback");
    expect(game).toHaveBoard(".*.");
  });
});

test("new input drops what could be redone", () => {
  const game = testGame(".*.");
  game.input("left\nundo\nright");
  expect(game.redo()).toBe(false);
});

test("games share nothing", () => {
  const [first, second] = [loadGame("pacman"), loadGame("pacman")];
  const before = second.toJSON();
  first.wait(300);
  expect(second.toJSON()).toEqual(before);
});

test("legal actions are those that change something, and asking leaves no trace", () => {
  const game = testGame(["#*A.", "#..."]);
  game.input("right\nundo");
  const before = game.save();
  expect(game.legalActions()).toEqual(["right", "down"]);
  expect(game.save()).toBe(before);
});

test("the board comes as a typed array", () => {
  expect(String.fromCharCode(...testGame(["*A", "#."]).board.toArray())).toBe("*A#.");
});

test("a game stops at the limit of ticks", () => {
  expect(() => testGame("*.").wait(10_000_001)).toThrow("limit");
});

test("a clone has its own cell index", () => {
  const game = testGame(["*A.", "#.%"]);
  const copy = game.clone();
  copy.play("rd");
  expect([game.board.rows(), copy.board.rows()]).toEqual([
    ["*A.", "#.%"],
    ["..A", "#*%"],
  ]);
});
