import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { afterAll, expect } from "vitest";

/** A folder of its own for a file of tests, with the built command in it. */
export function useFolder() {
  const cwd = mkdtempSync(join(tmpdir(), "gridot-page-"));
  afterAll(() => rmSync(cwd, { recursive: true }));
  const gridot = (...args) =>
    spawnSync(process.execPath, [resolve("dist/gridot.cjs"), ...args], { cwd, input: "", encoding: "utf8" });
  const path = (name) => join(cwd, name);
  function write(name, content) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), typeof content === "string" ? content : JSON.stringify({ version: 1, ...content }));
    return name;
  }
  const pages = new Map();
  /** The file:// address of a game's export. */
  function exported(game) {
    if (!pages.has(game)) {
      const { stdout, stderr } = gridot("export", game);
      expect(stderr).toBe("");
      pages.set(game, pathToFileURL(path(stdout.trim())).href);
    }
    return pages.get(game);
  }
  return { cwd, gridot, path, write, exported };
}

export const ARROWS = { l: "ArrowLeft", r: "ArrowRight", u: "ArrowUp", d: "ArrowDown" };

export const click = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true }).last().click();
export const dialog = (page: Page, name: string) => page.getByRole("dialog", { name, exact: true }).waitFor();
export const read = (page: Page, path: string) => page.evaluate(`gridot.game.${path}`);

export async function press(page: Page, moves: string) {
  for (const letter of moves) await page.keyboard.press(ARROWS[letter] ?? letter);
}

/** Takes over the page's frames: `frames` then shows that many, at once. Pass it to `openPage`. */
export const manualFrames = (page: Page) =>
  page.addInitScript(() => {
    let [now, waiting] = [0, []];
    globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
    globalThis.showFrames = (count, hertz) => {
      for (let frame = 0; frame < count; frame++) {
        now += 1000 / hertz;
        for (const callback of waiting.splice(0)) callback(now);
      }
    };
  });

/** Manual frames for a long game whose pixels no test reads: all runs as ever, but for the copying of images. */
export async function blindFrames(page: Page) {
  await manualFrames(page);
  await page.addInitScript("CanvasRenderingContext2D.prototype.drawImage = () => {}");
}

export const frames = (page: Page, count: number, hertz = 60) => page.evaluate(`showFrames(${count}, ${hertz})`);

/** With manual frames: presses the key of each tick's letter just before that tick. */
export const steer = (page: Page, moves: string) =>
  page.evaluate(
    ([keys]) => {
      const { game } = globalThis.gridot;
      for (const key of keys) {
        const { tick } = game;
        if (game.status !== "playing") return;
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        // A little quicker than the game's clock, so that no frame holds two ticks.
        while (game.tick === tick) globalThis.showFrames(1, 61);
      }
    },
    [[...moves].map((letter) => ARROWS[letter])],
  );
