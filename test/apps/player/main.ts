import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { parseMoves } from "../../../src/formats/moves.ts";
import { png, wav } from "../../view/media.ts";
import {
  cellAt,
  click,
  find,
  frames,
  look,
  MANUAL_FRAMES,
  press,
  read,
  shows,
  texts,
  until,
  useFolder,
} from "./page.ts";

const PHONES = [
  [390, 720],
  [320, 568],
  [802, 293],
  [750, 342],
];

/** The tests that every browser runs. */
export function mainTests(open) {
  const { exported, write } = useFolder();

  test("a puzzle is won by keys and by a worker's hints, with Node's hash, and stays solved", async () => {
    const page = await open(exported("stones"));
    await page.keyboard.press("Enter");
    await shows(page, ".hints", "←→↑↓");
    const game = loadGame("stones");
    while (game.status === "playing") {
      await press(page, "h");
      await shows(page, ".note", `Hint: `);
      const [, letter] = /Hint: (\w)/.exec((await texts(page, ".note"))[0]);
      await press(page, letter);
      game.play(letter);
      await until(() => texts(page, ".note")).not.toEqual([expect.stringContaining("Hint")]);
    }
    expect(await read(page, "hash")).toBe(game.hash);
    await click(page, "Next level");
    await press(page, "r");
    await page.reload();
    await click(page, "Continue");
    expect([await read(page, "title"), await read(page, "tick")]).toEqual(["Round the back", 1]);
    await page.keyboard.press("Escape");
    await click(page, "Levels");
    expect(await texts(page, ".card:has(i)")).toEqual(["1. First push✓"]);
  });

  test("a real-time game is steered by keys, and its score is kept while its name is still being typed", async () => {
    const maze = write("maze.json", { extends: "pacman", map: ["########", "#@....o#", "########"] });
    const page = await open(exported(maze), { script: MANUAL_FRAMES });
    await click(page, "Play");
    await frames(page, 2);
    await shows(page, ".banner", "Ready!");
    await press(page, "r");
    await frames(page, 40, 5);
    await shows(page, ".box", "top ten");
    const score = await read(page, "state.score");
    await look(page);
    await page.keyboard.type("<b>Zaz</b>");
    await page.keyboard.press("ArrowDown");
    await page.reload();
    await click(page, "Scoreboard");
    expect((await texts(page, "td")).slice(0, 3)).toEqual(["1.", "<b>Zaz</b>", String(score)]);
  });

  test("a game's own pictures, sounds and colours come out of the one file", async () => {
    write("hero.png", png("mm", "mm"));
    write("title.png", png("rgb"));
    write("step.wav", wav());
    const game = write("own.json", {
      extends: "stones",
      map: ["*A.."],
      target: ["..A."],
      tileSize: 2,
      looks: { hero: { sprite: "hero.png" } },
      sounds: { pushed: "step.wav" },
      music: "step.wav",
      screens: {
        title: { picture: "title.png" },
        ending: { picture: "hero.png", text: "Home at last." },
        colors: { accent: "#f0f" },
      },
    });
    const script = "loops = []; AudioBufferSourceNode.prototype.start = function () { loops.push(this.loop) }";
    const page = await open(exported(game), { script });
    const inPlayer = (code) => page.evaluate(`(root => ${code})(document.querySelector("div").shadowRoot)`);
    expect(await inPlayer('root.querySelector(".preview canvas").width')).toBe(3);
    expect(await inPlayer('getComputedStyle(root.querySelector("h2")).color')).toBe("rgb(255, 0, 255)");
    await click(page, "Play");
    const pixel = 'root.querySelector(".board canvas").getContext("2d").getImageData(9, 9, 1, 1).data.join()';
    await until(() => inPlayer(pixel)).toBe("255,0,255,255");
    await until(() => page.evaluate("loops.join()")).toBe("true");
    await press(page, "r");
    await shows(page, ".box", "Home at last.");
    expect(await inPlayer('root.querySelector(".preview canvas").width')).toBe(2);
    expect(await page.evaluate("loops.join()")).toBe("true,false");
  });

  test("a click on a free cell walks there, as one undo", async () => {
    const page = await open(exported("stones"));
    await click(page, "Play");
    const game = loadGame("stones");
    const start = game.board.rows();
    game.play("uur");
    const row = game.board.rows().findIndex((cells) => cells.includes("*"));
    await page.mouse.click(...(await cellAt(page, game.board.rows()[row].indexOf("*"), row)));
    await until(() => read(page, "board.rows()")).toEqual(game.board.rows());
    await click(page, "Undo");
    expect(await read(page, "board.rows()")).toEqual(start);
  });

  test("on a phone, either way up, every control and the whole of a fight's message are on the screen", async () => {
    const moves = parseMoves(loadGame("dungeon").scene.data.solution);
    const game = loadGame("dungeon");
    while (game.log.length < 2) game.play(moves[game.tick]);
    const page = await open(`${exported("dungeon")}#lang=pl&level=1`, { touch: true });
    await page.keyboard.press("Enter");
    await press(page, moves.slice(0, game.tick));
    await shows(page, ".note", game.log.at(-1));
    for (const [width, height] of PHONES) {
      await (page.setViewportSize ?? page.setViewport).call(page, { width, height });
      const isOut = (box) => box.left < 0 || box.top < 0 || box.right > width || box.bottom > height || box.isCut;
      const outside = async () => (await find(page, "button, .note, canvas, dd")).filter(isOut);
      await until(async () => [width, await outside()]).toEqual([width, []]);
      expect((await texts(page, ".tools button")).join()).toMatch(/Podpowiedź.*Dźwięk/);
      await until(async () => (await find(page, ".board canvas"))[0].width).toBeGreaterThan(220);
    }
  });
}
