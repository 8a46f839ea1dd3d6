import { type Game, loadGame } from "gridot";
import { testGame } from "gridot/testing";
import { expect, test } from "vitest";

test("the last coin wins", () => {
  const game = testGame("*$$", { extends: "./game.json" });
  game.play("r");
  expect(game).toHaveBoard(".*$");
  expect(game).toBePlaying();
  game.play("r");
  expect(game).toBeWon();
});

test("a stone collects nothing", () => {
  const game = testGame("*A$.", { extends: "./game.json" });
  game.play("r");
  expect(game).toBePlaying();
});

test("every level can be won", () => {
  for (let game: Game | undefined = loadGame("game.json"); game; game = game.nextLevel()) {
    expect(game).toBeSolvable();
  }
});
