import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PATIENCE, useBrowser } from "../browser.ts";
import { click, dialog, press, read, useFolder } from "./page.ts";

const openPage = useBrowser();
const { exported, gridot, path, write } = useFolder();

const run = (...args) => JSON.parse(gridot("run", ...args, "--json").stdout);
const alertOf = (page) => page.getByRole("alert").textContent();

async function openFile(page, file) {
  if ((await page.locator("input[type=file]").count()) === 0) await click(page, "Saves");
  await page.locator("input[type=file]").setInputFiles(path(file));
}

async function download(page) {
  await page.keyboard.press("o");
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, "Download this game")]);
  await file.saveAs(path(file.suggestedFilename()));
  return file.suggestedFilename();
}

const HOSTILE = '</script><!--<script>alert(1)</script><img src=x onerror="alert(2)">&amp;$&';

/** A user's game without art: two levels, and a script that prints, counts and can fail. */
function ownGame() {
  write(
    "own/code/walker.ts",
    `import { int, Script } from "gridot";
    export default class extends Script({ steps: int() }) {
      _input({ action }) {
        if (action === "up") throw new Error("no way up");
        this.tree.print(${JSON.stringify(HOSTILE)});
        if (++this.steps === 3) this.tree.win();
      }
    }`,
  );
  return write("own/walk.json", {
    title: HOSTILE,
    systems: ["input", "push"],
    legend: { ".": {}, "@": { name: "me", controlled: {}, script: "./code/walker.ts" } },
    state: { steps: "me:steps" },
    levels: [{ message: HOSTILE }, { map: ["@..."] }, { title: "Second", map: [".@.."] }],
  });
}

describe("save files", () => {
  test("move from the terminal to the page and back, with their history", async () => {
    const saved = run("stones", "--level", "12", "--moves", "uuruul", "--save", "terminal.save");
    const page = await openPage(exported("stones"));
    await openFile(page, "terminal.save");
    await page.getByRole("heading", { name: "The works" }).waitFor();
    expect(await read(page, "hash")).toBe(saved.hash);
    await press(page, "zzd");
    expect(run(await download(page)).hash).toBe(run("stones", "--level", "12", "--moves", "uurud").hash);
  });

  test("do so for a game with its own scripts, and lead on to its next level", async () => {
    const game = ownGame();
    run(game, "--moves", "r", "--save", "own.save");
    const page = await openPage(exported(game));
    await openFile(page, "own.save");
    await page.getByRole("img", { name: "Board" }).waitFor();
    await press(page, "r");
    const file = await download(page);
    expect(file).toMatch(/^[\w-]+\.save$/);
    expect(run(file, "--scene", game).hash).toBe(run(game, "--moves", "rr").hash);
    await click(page, "Back");
    await press(page, "r");
    await click(page, "Next level");
    expect(await read(page, "title")).toBe("Second");
  });

  test("of a real-time game open paused", async () => {
    const saved = run("pacman", "--ticks", "100", "--save", "pacman.save");
    const page = await openPage(exported("pacman"));
    await openFile(page, "pacman.save");
    await page.getByText("Paused").waitFor();
    expect(await read(page, "hash")).toBe(saved.hash);
  });

  test("that cannot be opened say why, and the game goes on", async () => {
    run("pacman", "--ticks", "1", "--save", "other.save");
    run("stones", "--moves", "r", "--save", "good.save");
    const good = readFileSync(path("good.save"), "utf8");
    const changed = (change) => JSON.stringify({ ...JSON.parse(good), ...change });
    const { scene } = JSON.parse(good);
    const cases = [
      ["other.save", /needs the script "gridot:pacman/],
      [write("text.save", "hello"), /not a saved game/],
      [write("cut.save", good.slice(0, 400)), /damaged/],
      [write("new.save", changed({ version: 2 })), /version 1, not 2/],
      [write("quoted.save", changed({ version: "1" })), /"version" is no number/],
      [write("shape.save", changed({ scene: { ...scene, map: 7 } })), /damaged/],
      [write("art.save", changed({ scene: { ...scene, sprites: { bricks: 7 } } })), /damaged/],
      [write("fast.save", changed({ scene: { ...scene, clock: 1e12 } })), /limit/],
      [write("long.save", changed({ entries: "0*99999999999" })), /limit/],
    ];
    const page = await openPage(exported("stones"));
    await click(page, "Play");
    await press(page, "uo");
    for (const [file, reason] of cases) {
      await openFile(page, file);
      await page.getByRole("alert").getByText(file).waitFor();
      expect(await alertOf(page)).toMatch(reason);
    }
    expect(await read(page, "tick")).toBe(1);
    await openFile(page, write("windows.save", `\ufeff${good.replaceAll("\n", "\r\n")}`));
    await expect.poll(() => read(page, "hash"), PATIENCE).toBe(JSON.parse(good).hash);
  });
});

describe("the browser's storage", () => {
  test("keeps named saves, and the game that was left", async () => {
    const page = await openPage(exported("stones"));
    await click(page, "Play");
    await press(page, "rs");
    await page.getByRole("textbox").fill("<i>mine</i>");
    await click(page, "Save");
    await click(page, "Back");
    await press(page, "u");
    await page.reload();
    await click(page, /^Continue/);
    expect(await read(page, "tick")).toBe(2);
    await press(page, "s");
    await page.getByText("<i>mine</i>").waitFor();
    await click(page, "Load");
    expect(await read(page, "tick")).toBe(1);
  });

  const fillUp = `for (let size = 2 ** 22, key = 0; size >= 1; ) try { localStorage.setItem(key++, "x".repeat(size)) } catch { size /= 2 }`;
  const block =
    'Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError") } })';

  test.each([
    ["full", fillUp],
    ["blocked", block],
  ])("when %s is reported, and the game goes on", async (reason, script) => {
    const page = await openPage(exported("stones"), {}, (fresh) => fresh.addInitScript(script));
    await click(page, "Play");
    await press(page, "rs");
    await click(page, "Save");
    expect(await alertOf(page)).toContain(`storage is ${reason}`);
    await click(page, "Load");
    await press(page, "u");
    expect(await read(page, "tick")).toBe(2);
  });

  test("when damaged is reported and set aside", async () => {
    const key = "gridot/1/stones/Stones/solved";
    const page = await openPage(exported("stones"), {}, (fresh) =>
      fresh.addInitScript(`localStorage["${key}"] = "[1,"`),
    );
    expect(await alertOf(page)).toContain("set aside");
    expect(await page.evaluate(`JSON.parse(localStorage["${key}.damaged"])`)).toEqual(["[1,"]);
    await click(page, "Play");
  });
});

describe("a user's game", () => {
  test("has its title, messages and log as text", async () => {
    const page = await openPage(exported(ownGame()));
    expect(await page.title()).toBe(HOSTILE);
    await dialog(page, HOSTILE);
    await click(page, "Play");
    expect(await page.locator(".story").textContent()).toBe(HOSTILE);
    await click(page, "Go on");
    await press(page, "r");
    expect(await page.locator(".note").textContent()).toBe(HOSTILE);
    expect([await page.locator("script").count(), await page.locator("img").count()]).toEqual([2, 0]);
  });

  test("gets hints, and survives a script that throws", async () => {
    const page = await openPage(exported(ownGame()));
    await click(page, "Play");
    await click(page, "Go on");
    await press(page, "ru");
    expect(await alertOf(page)).toBe("no way up");
    await press(page, "rh");
    await page.getByText(/^Try \w+: 1 move to go/).waitFor();
  });
});

test("a finished game opens at its end, to which the menu key leads back", async () => {
  run("pacman", "--ticks", "9999", "--save", "over.save");
  const page = await openPage(exported("pacman"));
  await openFile(page, "over.save");
  await dialog(page, "Game over");
  await page.keyboard.press("Escape");
  expect(await page.getByRole("dialog").count()).toBe(0);
  await page.keyboard.press("Escape");
  await dialog(page, "Game over");
});
