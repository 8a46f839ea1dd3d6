// What the player's tests do to a page. All of it works on Playwright's pages and on Puppeteer's.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect } from "vitest";
import { packGame } from "../../../src/platform/node/export/pack.ts";
import { webPage } from "../../../src/platform/node/export/web-page.ts";
import { SHIPPED_GAMES } from "../../support.ts";
import { PATIENCE } from "../browser.ts";

/** The pages of shipped games serve every file of tests. */
const pages = new Map();

/** A folder of its own for a file of tests, with the built command in it. */
export function useFolder() {
  const cwd = mkdtempSync(join(tmpdir(), "gridot-page-"));
  afterAll(() => rmSync(cwd, { recursive: true }));
  const gridot = (...args) =>
    spawnSync(process.execPath, [resolve("dist/gridot.cjs"), ...args], { cwd, input: "", encoding: "utf8" });
  const path = (name) => join(cwd, name);
  function write(name, content) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(
      path(name),
      typeof content === "string" || content instanceof Uint8Array
        ? content
        : JSON.stringify({ version: 1, ...content }),
    );
    return name;
  }
  /** The file:// address of a game's export. */
  function exported(game) {
    const file = SHIPPED_GAMES.includes(game) ? game : path(game);
    if (!pages.has(file)) pages.set(file, webPage(packGame(file).game));
    return pathToFileURL(path(write(`${game}.html`, pages.get(file)))).href;
  }
  return { cwd, gridot, path, write, exported };
}

const ARROWS = { l: "ArrowLeft", r: "ArrowRight", u: "ArrowUp", d: "ArrowDown" };

export const until = (read) => expect.poll(read, { ...PATIENCE, interval: 20 });
export const read = (page, path) => page.evaluate(`gridot.game.${path}`);

/** The label, text and box of all that matches a selector, and is shown, in the page's first player. */
export const find = (page, selector) =>
  page.evaluate((wanted) => {
    const { shadowRoot } = [...document.querySelectorAll("div")].find((element) => element.shadowRoot);
    return [...shadowRoot.querySelectorAll(wanted)]
      .filter((element) => element.checkVisibility())
      .map((element) => ({
        ...element.getBoundingClientRect().toJSON(),
        text: element.textContent,
        label: element.ariaLabel ?? element.textContent,
        isCut: element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1,
      }));
  }, selector);

export const texts = async (page, selector) => (await find(page, selector)).map(({ text }) => text);
export const shows = (page, selector, wanted) =>
  until(async () => (await texts(page, selector)).join("\n")).toMatch(wanted);
const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

/** The middle of the button whose label begins so, once it is there. */
export async function buttonAt(page, start) {
  let found: DOMRect | undefined;
  await until(async () => {
    const buttons = await find(page, ".layer button, .play:not([inert]) button");
    found = buttons.find(({ label }) => label.startsWith(start));
    return found ? start : buttons.map(({ label }) => label);
  }).toBe(start);
  if (found.bottom < (await page.evaluate("innerHeight"))) return middleOf(found);
  await page.evaluate(`document.querySelector("div").shadowRoot.querySelector(".layer").scrollTop += ${found.top / 2}`);
  return buttonAt(page, start);
}

/** Moves the page's clock on by the time that a player takes to see a new screen. */
export const look = (page) =>
  page.evaluate("{ const now = performance.now.bind(performance); performance.now = () => now() + 1000; }");

export async function click(page, start) {
  const place = await buttonAt(page, start);
  await look(page);
  await page.mouse.click(...place);
}

/** The middle of a cell, on a board that is shown whole. */
export async function cellAt(page, column, row) {
  await until(async () => (await find(page, ".board canvas"))[0]?.width).not.toBeOneOf([undefined, 300]);
  const [{ x, y, width, height }] = await find(page, ".board canvas");
  await look(page);
  const [columns, rows] = [await read(page, "board.width"), await read(page, "board.height")];
  return [x + (width * (column + 0.5)) / columns, y + (height * (row + 0.5)) / rows];
}

export async function press(page, moves) {
  await look(page);
  for (const letter of moves) await page.keyboard.press(ARROWS[letter] ?? letter);
}

/** A script that takes over a page's frames: `frames` then shows that many, at once. */
export const MANUAL_FRAMES = `{
  let [now, waiting] = [0, []];
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  globalThis.showFrames = (count, hertz) => {
    for (let frame = 0; frame < count; frame++) {
      now += 1000 / hertz;
      for (const callback of waiting.splice(0)) callback(now);
    }
  };
}`;

export const frames = (page, count, hertz = 60) => page.evaluate(`showFrames(${count}, ${hertz})`);
