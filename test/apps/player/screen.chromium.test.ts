import { readFileSync } from "node:fs";
import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { SHIPPED_GAMES } from "../../support.ts";
import { useChromium } from "./browsers.ts";
import { click, frames, MANUAL_FRAMES, press, read, shows, texts, until, useFolder } from "./page.ts";

const open = useChromium();
const { exported, gridot, path, write } = useFolder();

/** Lines that play a game's first level: its solution, its examples, or else some of all that can be done. */
function linesFor(game) {
  const { solution, examples } = game.scene.data;
  if (solution) return { moves: solution, lines: [] };
  const lines = examples ?? [];
  for (let turn = 0; !examples && turn < 60 && game.status === "playing"; turn++) {
    const legal = game.legalActions();
    lines.push(legal[(turn * turn + 7) % legal.length]);
    game.input(lines.at(-1));
  }
  return { moves: "", lines };
}

test.each(SHIPPED_GAMES)("the page of %s has all that it needs to play as Node does, offline", async (name) => {
  const { moves, lines } = linesFor(loadGame(name, { seed: 1 }));
  const game = loadGame(name, { seed: 1 });
  const page = await open(`${exported(name)}#seed=1&level=1`, { offline: true, script: MANUAL_FRAMES });
  while (!(await page.evaluate("Boolean(gridot.game)"))) await click(page, game.player ? "Two people" : "Go on");
  const play = (game, moves, lines) => {
    game.play(moves);
    game.input([...lines, "undo", "undo", "redo", "redo"].join("\n"));
    return [game.status, game.hash, game.clone().nextLevel()?.hash ?? "", JSON.parse(game.save()).state];
  };
  const inPage = await page.evaluate(`(${play})(gridot.game, ...${JSON.stringify([moves, lines])})`);
  expect(inPage).toEqual(play(game, moves, lines));
  await frames(page, 20, 4);
  expect(await texts(page, ".bad")).toEqual([]);
  expect(await texts(page, ".box, .note")).not.toEqual([]);
});

test("the clock follows the page's frames, and stands while the tab is hidden", async () => {
  const page = await open(exported("pacman"), { size: [300, 400], script: MANUAL_FRAMES });
  await click(page, "Play");
  await frames(page, 8, 4);
  for (const hertz of [30, 144]) {
    const before = await read(page, "tick");
    await frames(page, hertz / 2, hertz);
    expect((await read(page, "tick")) - before).toBeOneOf([29, 30, 31]);
  }
  await page.evaluate(
    'Object.defineProperty(document, "hidden", { value: true }); document.dispatchEvent(new Event("visibilitychange"))',
  );
  const tick = await read(page, "tick");
  await frames(page, 5);
  expect([await read(page, "tick"), await texts(page, ".banner")]).toEqual([tick, ["Paused"]]);
});

test("sounds follow signals, until the mute key, which is remembered", async () => {
  const script =
    "sounds = 0; OscillatorNode.prototype.start = () => sounds++; OscillatorNode.prototype.stop = () => {}";
  const page = await open(exported("stones"), { script });
  await click(page, "Play");
  await press(page, "uvd");
  expect(await page.evaluate("sounds")).toBe(1);
  await page.reload();
  await click(page, "Continue");
  await press(page, "u");
  expect([await read(page, "tick"), await page.evaluate("sounds")]).toEqual([3, 0]);
});

test("the page speaks the browser's language", async () => {
  const page = await open(exported("stones"), { locale: "pl-PL" });
  await page.keyboard.press("Enter");
  await shows(page, ".tools", "Cofnij");
});

test("the duel is played with buttons, and never rests on an action that cannot be given", async () => {
  const page = await open(exported("duel"), { size: [390, 760], touch: true });
  await click(page, "Play");
  const clickAll = async (...labels) => {
    for (const label of labels) {
      await click(page, label);
      // The form is laid out anew in the next frame, which moves its buttons.
      await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    }
  };
  await page.getByLabel("name").fill("<img src=x>");
  await clickAll("Make a character", "Mage", "Make a character", "Learn", "Mira");
  await page.getByLabel("damage").fill("999");
  await click(page, "Learn an ability");
  await shows(page, ".note", "Done: Learn an ability");
  await click(page, "Hero");
  await page.getByLabel("name").fill("Mira");
  await click(page, "Make a character");
  await shows(page, ".note", "already a character");
  await clickAll("Cast", "Fireball", "<img");
  const game = loadGame("duel");
  game.input("hero warrior|<img src=x>\nhero mage|Mira\nlearn Mira|Fireball|30|999\ncast Mira|0|<img src=x>");
  await until(() => texts(page, ".log p")).toEqual(game.log);
  await until(() => page.getByRole("meter", { name: "<img src=x>: health" }).getAttribute("aria-valuenow")).toBe("0");
  await click(page, "Restart");
  await until(() => texts(page, ".tabs [aria-pressed=true]:enabled")).toEqual(["Hero"]);
});

test("a board too large for the page scrolls with the player", async () => {
  const map = Array.from({ length: 300 }, (_, y) =>
    y === 150 ? `${".".repeat(150)}*A${".".repeat(148)}` : ".".repeat(300),
  );
  const target = map.map((row) => row.replace("*A.", "..A"));
  const looks = { hero: { sprite: ["#"], tint: "#ff00ff" } };
  const page = await open(exported(write("field.json", { extends: "stones", map, target, looks })));
  await click(page, "Play");
  await press(page, "llllluuu");
  const middle = () =>
    page
      .getByRole("img", { name: "Board" })
      .evaluate((canvas) => [...canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data]);
  await until(middle).toEqual([255, 0, 255, 255]);
});

test("Chromium decodes a GIF's last frame as the PNG of the same position", async () => {
  const level = write("yard.json", {
    extends: "stones",
    map: ["*A..", "....", "....", "..b."],
    target: ["....", "....", "....", "A..."],
  });
  const files = ["end.png", "end.gif"].map((name) => {
    gridot("render", level, "--moves", "rrdlldrd", "--scale", "2", "--out", name);
    return [...readFileSync(path(name))];
  });
  const page = await open(exported("stones"));
  const [png, gif] = await page.evaluate(
    (all) =>
      Promise.all(
        all.map(async (bytes, index) => {
          const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type: index ? "image/gif" : "image/png" });
          await decoder.tracks.ready;
          const { frameCount } = decoder.tracks.selectedTrack;
          const { image } = await decoder.decode({ frameIndex: frameCount - 1 });
          const canvas = Object.assign(document.createElement("canvas"), {
            width: image.displayWidth,
            height: image.displayHeight,
          });
          canvas.getContext("2d").drawImage(image, 0, 0);
          return { frameCount, picture: canvas.toDataURL() };
        }),
      ),
    files,
  );
  expect(gif.frameCount).toBeGreaterThan(6);
  expect(gif.picture).toBe(png.picture);
});

test("painting only what changed leaves the same picture as painting it all", async () => {
  const page = await open(exported("pacman"), { size: [900, 800], script: MANUAL_FRAMES });
  await click(page, "Play");
  await frames(page, 6, 3);
  for (const letter of "lud") {
    await press(page, letter);
    await frames(page, 25);
  }
  const board = page.getByRole("img", { name: "Board" });
  const picture = () => board.evaluate((canvas) => canvas.toDataURL());
  const patched = await picture();
  await board.evaluate((canvas) => canvas.getContext("2d").reset());
  const blank = await picture();
  // A wider page has the board painted anew, at the same size.
  await page.setViewportSize({ width: 920, height: 800 });
  await until(async () => (await picture()) === blank).toBe(false);
  expect((await picture()) === patched).toBe(true);
});
