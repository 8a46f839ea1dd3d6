// A save with every kind of state, as this release wrote it. Never change the file to pass a test.

import { readFileSync } from "node:fs";
import { loadGame, parseGame } from "gridot";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/ecs/random.ts";

const FOLDER = "test/fixtures/released/kinds";
const OPTIONS = { scene: `${FOLDER}/game.json`, onNotice() {} };
const read = () => JSON.parse(readFileSync(`${FOLDER}/game.save`, "utf8"));

test("it opens with its history, and from its state alone", () => {
  const whole = loadGame(`${FOLDER}/game.save`, OPTIONS);
  for (const game of [whole, parseGame({ ...read(), hash: "" }, OPTIONS)]) {
    expect([game.hash, game.board.rows()]).toEqual(["417445a0f2c22389", ["#.@.", "..##"]]);
    expect(game.getNode("keeper").bag).toEqual(["left", "up", "right"]);
  }
  expect([whole.restart(), whole.tick]).toEqual([true, 1]);
});

test("damage to it is refused in words, or does no harm", () => {
  const random = seededRandom(1);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const placesIn = (holder) =>
    Object.keys(holder).flatMap((key) => [
      [holder, key],
      ...(holder[key] instanceof Object ? placesIn(holder[key]) : []),
    ]);
  const outcomes = new Set();
  for (let round = 0; round < 120; round++) {
    const save = { ...read(), hash: "" };
    const [holder, key] = pick(placesIn(pick([save.state, save.carried])));
    holder[key] = pick([null, -1, 2.5, 1e9, "x", [], [[1, 1e9]], {}, { toString: 0 }, true]);
    try {
      const game = parseGame(save, OPTIONS);
      game.play("l");
      outcomes.add(typeof game.save());
    } catch (error) {
      outcomes.add(error.name === "GridotError" ? error.name : error.stack);
    }
  }
  expect([...outcomes].sort()).toEqual(["GridotError", "string"]);
});
