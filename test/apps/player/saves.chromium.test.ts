import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { loadGame } from "gridot";
import { describe, expect, test } from "vitest";
import { PUZZLES } from "../../play/player.ts";
import { useChromium } from "./browsers.ts";
import { buttonAt, click, look, press, read, shows, texts, until, useFolder } from "./page.ts";

const open = useChromium();
const { exported, path, write } = useFolder();

function played(name, input, options = {}) {
  const game = loadGame(name, options);
  game.input(input.replaceAll(",", "\n"));
  return game;
}

async function openFile(page, file) {
  if ((await page.locator("input[type=file]").count()) === 0) await click(page, "Load");
  await page.locator("input[type=file]").setInputFiles(path(file));
}

async function download(page) {
  await press(page, "o");
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, "Download this game")]);
  expect(file.suggestedFilename()).toMatch(/^[\w-]+\.save$/);
  await file.saveAs(path(file.suggestedFilename()));
  await page.keyboard.press("Escape");
  return path(file.suggestedFilename());
}

describe("save files", () => {
  test("move from the terminal to the page and back, with their history", async () => {
    const saved = played("stones", "up,up,right,up,up,left", { level: 12 });
    const page = await open(exported("stones"));
    await openFile(page, write("terminal.save", saved.save()));
    await shows(page, "h1", "The works");
    expect(await read(page, "hash")).toBe(saved.hash);
    await press(page, "zzd");
    saved.input("back\nback\ndown");
    expect(loadGame(await download(page)).hash).toBe(saved.hash);
  });

  test("of a real-time game open paused, and those of a finished one at its end", async () => {
    const saved = played("pacman", "wait 100");
    const page = await open(exported("pacman"));
    await openFile(page, write("pacman.save", saved.save()));
    await shows(page, ".banner", "Paused");
    expect(await read(page, "hash")).toBe(saved.hash);
    await press(page, "o");
    await openFile(page, write("over.save", played("pacman", "wait 9999").save()));
    await shows(page, "h2", "Game over");
    await press(page, ["Escape"]);
    expect(await texts(page, ".box")).toEqual([]);
    await press(page, ["Escape"]);
    await shows(page, "h2", "Game over");
  });

  test("that cannot be opened say why, and the game goes on", async () => {
    const good = played("stones", "right").save();
    const page = await open(exported("stones"));
    await click(page, "Play");
    await press(page, "uo");
    await openFile(page, write("cut.save", good.slice(0, 400)));
    await shows(page, ".notice", "cut.save: this save is damaged");
    expect(await read(page, "tick")).toBe(1);
    await openFile(page, write("windows.save", `\ufeff${good.replaceAll("\n", "\r\n")}`));
    await until(() => read(page, "hash")).toBe(JSON.parse(good).hash);
  });
});

describe("the browser's storage", () => {
  test("keeps a named save", async () => {
    const page = await open(exported("stones"));
    await click(page, "Play");
    await press(page, "rs");
    await page.keyboard.type("<i>mine</i>\n");
    await page.reload();
    await click(page, "Load");
    await click(page, "Delete");
    await click(page, "Keep it");
    await click(page, "<i>mine</i>");
    expect(await read(page, "tick")).toBe(1);
  });

  test("still opens what the first release's export left in it", async () => {
    const old = readFileSync("test/fixtures/released/browser-1.json", "utf8");
    const page = await open(exported("stones"), { script: `Object.assign(localStorage, ${old})` });
    await buttonAt(page, "Play level 2");
    await click(page, "Continue");
    expect([await read(page, "title"), await read(page, "tick")]).toEqual(["Round the back", 2]);
    await until(() => texts(page, ".mute[aria-pressed=false]")).toHaveLength(1);
    await press(page, "o");
    await click(page, "Żaneta/1");
    expect(await read(page, "tick")).toBe(1);
  });

  test.each([
    [
      "full",
      'for (let size = 2 ** 22, key = 0; size >= 1; ) try { localStorage.setItem(key++, "x".repeat(size)) } catch { size /= 2 }',
    ],
    [
      "blocked",
      'Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError") } })',
    ],
  ])("when %s is reported, and the game goes on", async (_, script) => {
    const page = await open(exported("stones"), { script });
    await click(page, "Play");
    await press(page, "rs");
    await page.keyboard.type("mine\n");
    await shows(page, ".box", "full or blocked");
    await click(page, "Go on");
    await press(page, "uo");
    await click(page, "mine");
    expect(await read(page, "tick")).toBe(1);
  });
});

test("a link's level is only where play begins: a reload returns to where the player was", async () => {
  const page = await open(`${exported(write("three.json", PUZZLES))}#level=1`);
  await press(page, "rr");
  await click(page, "Next level");
  await press(page, "r");
  await page.reload();
  await until(() => page.evaluate("[gridot.game?.title, gridot.game?.tick]")).toEqual(["Two", 1]);
});

test("in a frame that forbids forms, the clipboard, downloads and storage, each button works or says why not", async () => {
  const frame = `<iframe sandbox="allow-scripts" src="${exported("mines")}#level=1" width="760" height="700"></iframe>`;
  const page = await open(pathToFileURL(path(write("portal.html", frame))).href);
  const [, game] = page.frames();
  const choose = async (name) => {
    await look(game);
    await game.getByRole("button", { name }).first().click();
  };
  for (const name of ["Seed", "Copy the link"]) await choose(name);
  await game.getByText(/Select the link|Copied/).waitFor();
  for (const name of ["Back", "Menu", "Save", "OK"]) await choose(name);
  await game.getByText("full or blocked").first().waitFor();
  for (const name of ["Go on", "Menu", "Load", "Download this game"]) await choose(name);
  await game.getByText("forbids downloads").waitFor();
});

test("a user's game shows its texts as text, names a script's line, gets hints, and trades saves", async () => {
  const HOSTILE = '</script><!--<script>alert(1)</script><img src=x onerror="alert(2)">&amp;$&';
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
  const game = write("own/walk.json", {
    title: HOSTILE,
    systems: ["input", "push"],
    legend: { ".": {}, "@": { name: "me", controlled: {}, script: "./code/walker.ts" } },
    levels: [{ message: HOSTILE }, { map: ["@..."] }, { title: "Second", map: [".@.."] }],
  });
  const page = await open(exported(game));
  expect([await page.title(), ...(await texts(page, "h2"))]).toEqual([HOSTILE, HOSTILE]);
  await click(page, "Play");
  expect(await texts(page, ".box > p")).toEqual([HOSTILE]);
  await click(page, "Go on");
  await press(page, "u");
  await shows(page, ".note", /^walker\.ts:4:\d+: no way up/);
  await press(page, "o");
  await openFile(page, write("own.save", played(path(game), "right").save()));
  await until(() => read(page, "tick")).toBe(1);
  await press(page, "r");
  await until(() => texts(page, ".note")).toEqual([HOSTILE]);
  expect([await page.locator("script").count(), await page.locator("img").count()]).toEqual([2, 0]);
  expect(loadGame(await download(page), { scene: path(game) }).hash).toBe(played(path(game), "right,right").hash);
  await press(page, "h");
  await shows(page, ".note", "wins in 1 move");
  await press(page, "r");
  await until(() => read(page, "title")).toBe("Second");
});
