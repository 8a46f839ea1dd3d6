import { loadGame } from "gridot";
import { describe, expect, test } from "vitest";
import { parseMoves } from "../../../src/formats/moves.ts";
import { PHONE, useBrowser } from "../browser.ts";
import { blindFrames, click, dialog, frames, press, read, steer, useFolder } from "./page.ts";

const openPage = useBrowser();
const { exported } = useFolder();

const solutionOf = (game, level = 1) => parseMoves(loadGame(game, { level }).scene.data.solution);

function hashInNode(name, moves, level = 1) {
  const game = loadGame(name, { level });
  game.play(moves);
  return game.hash;
}

describe("each game is played to its end, offline, with the hash that Node gives", () => {
  test("stones: the last level, from the list of levels", async () => {
    const requests = [];
    const page = await openPage(exported("stones"), { offline: true }, async (fresh) =>
      fresh.on("request", (request) => requests.push(request.url())),
    );
    await click(page, "Levels");
    await click(page, /^12\./);
    await page.getByRole("img", { name: "Target" }).waitFor();
    await press(page, solutionOf("stones", 12));
    await dialog(page, "You win!");
    expect(await read(page, "hash")).toBe(hashInNode("stones", solutionOf("stones", 12), 12));
    expect(requests).toEqual([exported("stones")]);
    await page.reload();
    await click(page, "Levels");
    await page.getByRole("button", { name: /^12\..*solved/ }).waitFor();
    expect(await page.getByRole("img", { name: "solved" }).count()).toBe(1);
  });

  test("sokoban: by following the hints of a worker, and on to the next level", async () => {
    const page = await openPage(exported("sokoban"), { offline: true });
    await page.keyboard.press("Enter");
    let moves = "";
    while ((await read(page, "status")) === "playing") {
      await press(page, "h");
      const [, letter] = /^Try (\w)/.exec(await page.getByText(/^Try \w+:/).textContent());
      await press(page, letter);
      moves += letter;
    }
    expect(await read(page, "hash")).toBe(hashInNode("sokoban", moves));
    await click(page, "Next level");
    expect(await read(page, "title")).toBe(loadGame("sokoban", { level: 2 }).title);
  });

  test.each(["pacman", "pacman-arcade"])("%s: won by keys, with the score carried on", async (name) => {
    const page = await openPage(exported(name), { offline: true, viewport: { width: 400, height: 480 } }, blindFrames);
    await click(page, "Play");
    await steer(page, solutionOf(name));
    expect(await read(page, "hash")).toBe(hashInNode(name, solutionOf(name)));
    const score = await read(page, "state.score");
    await frames(page, 30, 10);
    await click(page, "Next level");
    expect([await read(page, "state.score"), await read(page, "tick")]).toEqual([score, 0]);
  });

  test.each(["pacman", "snake"])("%s: lost, with a name on a scoreboard that lasts", async (name) => {
    const page = await openPage(exported(name), {}, blindFrames);
    await click(page, "Play");
    await page.evaluate('while (gridot.game.status === "playing") showFrames(1, 4); showFrames(20, 4)');
    const game = loadGame(name);
    game.wait(100_000);
    expect(await read(page, "hash")).toBe(game.hash);
    await dialog(page, "Game over");
    await page.keyboard.type("<b>Zaz</b>\n");
    await page.reload();
    await click(page, "Scores");
    expect(await page.getByRole("listitem").allTextContents()).toEqual([`1.<b>Zaz</b>${game.state.score}`]);
  });

  test("dungeon: all levels, with their messages and what is carried", async () => {
    const page = await openPage(exported("dungeon"));
    await click(page, "Play");
    for (let game = loadGame("dungeon"); game; game = game.nextLevel()) {
      if (game.scene.origin.level > 1) await click(page, "Next level");
      await click(page, "Go on");
      await press(page, parseMoves(game.scene.data.solution));
      game.play(game.scene.data.solution);
      expect(await read(page, "hash")).toBe(game.hash);
    }
    await dialog(page, "You win!");
    await click(page, "Main menu");
    await click(page, "Go on");
    await page.getByRole("button", { name: "Levels" }).waitFor();
  });

  test("duel: by buttons on a phone, until a health bar is empty", async () => {
    const page = await openPage(exported("duel"), PHONE);
    await click(page, "Play");
    expect(await page.getByRole("button", { name: "Attack" }).isDisabled()).toBe(true);
    const game = loadGame("duel");
    for (const [kind, name] of [
      ["warrior", "Bran"],
      ["mage", "<img src=x>"],
    ]) {
      await page.getByLabel("class").selectOption(kind);
      await page.getByRole("textbox").fill(name);
      await click(page, "Go");
      game.step(`hero ${kind}|${name}`);
      await page.getByRole("meter", { name: `health of ${name}` }).waitFor();
    }
    await click(page, "Go");
    await page.getByText(/already a character/).waitFor();
    await click(page, "Attack");
    while (!game.log.at(-1)?.endsWith("defeated!")) {
      await click(page, "Go");
      game.step("attack Bran|<img src=x>");
    }
    await page.getByText("<img src=x> is defeated!").waitFor();
    expect(await page.getByRole("log").locator("p").allTextContents()).toEqual(game.log);
    expect(await page.getByRole("meter", { name: "health of <img" }).getAttribute("aria-valuenow")).toBe("0");
    expect(await read(page, "hash")).toBe(game.hash);
  });
});
