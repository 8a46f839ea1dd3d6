import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PATIENCE, PHONE, useBrowser } from "../browser.ts";
import { click, frames, manualFrames, press, read, steer, useFolder } from "./page.ts";

const openPage = useBrowser();
const { exported, gridot, path, write } = useFolder();

describe("real time", () => {
  const lonely = () => write("lonely.json", { extends: "pacman", map: ["#####", "#@ .#", "#####"] });

  test("the clock is the same at 30, 60 and 144 frames a second, after Ready!", async () => {
    const ticks = [];
    for (const hertz of [30, 60, 144]) {
      const page = await openPage(exported(lonely()), {}, manualFrames);
      await click(page, "Play");
      await frames(page, hertz, hertz);
      await page.getByText("Ready!").waitFor();
      expect(await read(page, "tick")).toBe(0);
      await frames(page, hertz, hertz);
      const before = await read(page, "tick");
      await frames(page, 5 * hertz, hertz);
      ticks.push((await read(page, "tick")) - before);
    }
    for (const count of ticks) expect(Math.abs(count - 300)).toBeLessThanOrEqual(1);
  });

  test("space, the menu and a hidden tab each stop it until the player goes on", async () => {
    const page = await openPage(exported(lonely()), {}, manualFrames);
    await click(page, "Play");
    await frames(page, 120);
    const hide =
      'Object.defineProperty(document, "hidden", { value: true }); document.dispatchEvent(new Event("visibilitychange"))';
    const pauses = [
      [() => page.keyboard.press("Space"), "Space"],
      [() => page.keyboard.press("Escape"), "Escape"],
      [() => page.evaluate(hide), "a"],
    ];
    for (const [stop, key] of pauses) {
      await stop();
      const tick = await read(page, "tick");
      await frames(page, 60);
      expect(await read(page, "tick")).toBe(tick);
      await page.keyboard.press(key);
      await frames(page, 10);
      expect((await read(page, "tick")) - tick).toBeOneOf([9, 10, 11]);
    }
  });
});

describe("input", () => {
  const hall = () => write("hall.json", { extends: "stones", map: ["*....", "...A."], target: [".....", "....A"] });

  test("on a phone: the arrows and swipes move one cell each", async () => {
    const page = await openPage(exported(hall()), PHONE);
    await click(page, "Play");
    await page.getByRole("button", { name: "right" }).tap();
    const { x, y } = await page.getByRole("img", { name: "Board" }).boundingBox();
    const touch = await page.context().newCDPSession(page);
    for (const [type, down] of [["touchStart", 0], ["touchMove", 20], ["touchMove", 50], ["touchEnd"]])
      await touch.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: down === undefined ? [] : [{ x: x + 9, y: y + 9 + down }],
      });
    await expect.poll(() => read(page, "board.rows()"), PATIENCE).toEqual([".....", ".*.A."]);
    expect(await read(page, "tick")).toBe(2);
    for (const control of await page.getByRole("button").all()) {
      const box = await control.boundingBox();
      expect(box.x >= 0 && box.x + box.width <= 390 && box.y + box.height <= 760 && box.height >= 40).toBe(true);
    }
  });

  test("undo skips a bump, redo and restart work, and a hint knows a lost position", async () => {
    const page = await openPage(exported(hall()));
    await click(page, "Play");
    await press(page, "ruz");
    expect(await read(page, "tick")).toBe(0);
    await press(page, "y");
    expect(await read(page, "board.rows()")).toEqual([".*...", "...A."]);
    await press(page, "rrrdlllh");
    await page.getByText("This can no longer be won. Undo 1 move.").waitFor();
    await press(page, "R");
    expect(await read(page, "board.rows()")).toEqual(["*....", "...A."]);
  });

  test("a scene's own keys win over the player's", async () => {
    const keys = write("keys.json", { extends: `./${hall()}`, input: { right: ["z"], down: ["Space"] } });
    const page = await openPage(exported(keys));
    await click(page, "Play");
    await press(page, "z z");
    expect(await read(page, "board.rows()")).toEqual([".....", "..*A."]);
    await click(page, "Undo");
    expect(await read(page, "tick")).toBe(2);
  });

  test("sounds follow signals, until the mute key, which is remembered", async () => {
    const count = (fresh) =>
      fresh.addInitScript(
        "sounds = 0; OscillatorNode.prototype.start = () => sounds++; OscillatorNode.prototype.stop = () => {}",
      );
    const page = await openPage(exported(hall()), {}, count);
    await click(page, "Play");
    await press(page, "rumr");
    expect(await page.evaluate("sounds")).toBe(1);
    await page.reload();
    await click(page, "Play");
    await press(page, "r");
    await page.getByRole("button", { name: "Unmute" }).waitFor();
    expect(await page.evaluate("sounds")).toBe(0);
  });
});

test("a board too large for the page scrolls with the player", async () => {
  const map = Array.from({ length: 300 }, (_, y) =>
    y === 150 ? `${".".repeat(150)}*A${".".repeat(148)}` : ".".repeat(300),
  );
  const target = map.map((row) => row.replace("*A.", "..A"));
  const looks = { hero: { sprite: ["#"], tint: "#ff00ff" } };
  const page = await openPage(exported(write("field.json", { extends: "stones", map, target, looks })));
  await click(page, "Play");
  await press(page, "llllluuu");
  const middle = () =>
    page
      .getByRole("img", { name: "Board" })
      .evaluate((canvas) => [...canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data]);
  await expect.poll(middle, PATIENCE).toEqual([255, 0, 255, 255]);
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
  const page = await openPage(exported("sokoban"));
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
  const page = await openPage(exported("pacman"), { viewport: { width: 900, height: 800 } }, manualFrames);
  await click(page, "Play");
  await steer(page, "l".repeat(24) + "u".repeat(32) + "d".repeat(21));
  const board = page.getByRole("img", { name: "Board" });
  const picture = () => board.evaluate((canvas) => canvas.toDataURL());
  const patched = await picture();
  await board.evaluate((canvas) => canvas.getContext("2d").reset());
  const blank = await picture();
  // A wider page has the board painted anew, at the same size.
  await page.setViewportSize({ width: 920, height: 800 });
  await expect.poll(async () => (await picture()) === blank, PATIENCE).toBe(false);
  expect((await picture()) === patched).toBe(true);
});
