import { loadGame, parseGame } from "gridot";
import { arrange, testGame, transcript } from "gridot/testing";
import { expect, test } from "vitest";
import { Character } from "../../scripts/duel/character.ts";
import { Mage } from "../../scripts/duel/mage.ts";
import { Hero } from "../../scripts/dungeon/hero.ts";
import { Spectre } from "../../scripts/dungeon/spectre.ts";
import { Blinky, Pinky } from "../../scripts/pacman/ghosts.ts";

function arranged() {
  const game = testGame("*A....", { target: ".....A" });
  game.play("r");
  arrange(game, (tree) => {
    tree.board.at({ x: 2, y: 0 })[0].position = { x: 4, y: 0 };
    tree.getNode("hero").move("right");
  });
  return game;
}

test("a game goes on from an arranged position, which undo stops at and a save keeps", () => {
  const game = arranged();
  expect([game.tick, game.board.rows()]).toEqual([1, ["..*.A."]]);
  expect(game).toBeSolvable({ within: 2 });
  game.play("rr");
  expect(game).toBeWon();
  expect(game).toHaveEmitted("pushed", { tick: 3, times: 1 });
  expect(transcript(game)).toMatch(/^playing, tick 1.*\n\.\.\*\.A\./);
  const loaded = parseGame(game.save());
  expect([loaded.hash, loaded.undo(), loaded.undo(), loaded.undo()]).toEqual([game.hash, true, true, false]);
  expect(loaded).toHaveBoard("..*.A.");
});

test("an arrangement that fails changes nothing", () => {
  const game = arranged();
  const { hash } = game;
  const change = (tree) => {
    tree.getNode("hero").queueFree();
    tree.getNode("hero").position = { x: 0, y: 0 };
    tree.getNode("nobody");
  };
  expect(() => arrange(game, change)).toThrow("nobody");
  expect(() => arrange(game, async () => {})).toThrow("cannot be async");
  expect(game.hash).toBe(hash);
  game.step();
  expect(game).toHaveBoard("..*.A.");
});

test("an imported class stands for the scene's own copy of it, and for no other", () => {
  const { tree } = loadGame("dungeon");
  const [hero] = tree.query(Hero);
  expect([Hero, Character, Mage, Spectre].map((Class) => hero instanceof Class)).toEqual([true, true, false, false]);
  expect(tree.board.find(hero.position, Character)).toBe(hero);
  const blinky = loadGame("pacman").getNode("blinky");
  expect([blinky instanceof Blinky, blinky instanceof Pinky, {} instanceof Blinky]).toEqual([true, false, false]);
});
