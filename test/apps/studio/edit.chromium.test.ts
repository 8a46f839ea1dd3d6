import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PHONE, useBrowser } from "../browser.ts";
import { gridot, startStudio } from "./command.ts";
import { folderWith, LEVEL, sheetOf, YARD } from "./folders.ts";
import { controlsOf } from "./page.ts";

const openPage = useBrowser();

async function editing(files, args, device = {}) {
  const { folder, path, write } = folderWith(files);
  const server = await startStudio(folder, "edit", ...args);
  const page = await openPage(server.url, device);
  const controls = controlsOf(page);
  async function save() {
    await controls.click("Save");
    await controls.sees("File", /^Saved/);
  }
  const read = (name) => readFileSync(path(name), "utf8");
  return { ...controls, page, folder, path, write, read, save, server };
}

test("a new level is drawn, given its target by playing, saved, and won by gridot run", async () => {
  const { page, folder, path, click, drag, sees, press, type, save, read } = await editing({}, ["new.json"]);
  await sees("Findings", /no hero/);
  await type("Width", "7");
  await type("Height", "5");
  await drag("Board", [3, 1], [3, 2]);
  await click("hero");
  await drag("Board", [5, 3], [1, 1]);
  await click("stone");
  await click("stone B");
  await drag("Board", [2, 3]);
  await sees("Findings", /target/);
  await click("Set by playing");
  await press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight");
  await sees("Tick", /4 \/ 4/);
  await click("Use this position as the target");
  await sees("Verdict", /Solvable in 4 moves.*no shorter way/);
  expect(await page.getByLabel("Findings").textContent()).toBe("");
  await click("Store solution");
  expect(existsSync(path("new.json"))).toBe(false);
  await save();
  expect(JSON.parse(read("new.json"))).toEqual({
    version: 1,
    extends: "stones",
    title: "new",
    map: ["#######", "#*.#..#", "#..#..#", "#.B...#", "#######"],
    target: ["#######", "#..#..#", "#..#..#", "#...B.#", "#######"],
    solution: "ddRR",
  });
  expect(gridot(folder, "run", "new.json", "--moves", "ddrr", "--expect", "won").status).toBe(0);
  expect(gridot(folder, "check", "new.json").status).toBe(0);
});

test("on a phone, a level of a Sokoban collection is redrawn by touch, and won by gridot run", async () => {
  const room = "#######\r\n#@$  .#\r\n#     #\r\n#######\r\n";
  const text = `; My set\r\n\r\n${room}Title: One\r\n\r\n${room}Title: Two\r\n`;
  const { page, folder, click, tap, sees, save, read } = await editing({ "set.sok": text }, ["set.sok"], PHONE);
  await click("2. Two");
  await tap("Board", [3, 1]);
  await sees("Verdict", /Not solvable/);
  await click("Undo");
  await click("floor");
  await tap("Board", [5, 1]);
  await click("goal");
  await tap("Board", [4, 1]);
  await sees("Verdict", /Solvable in 2 moves/);
  await save();
  expect(read("set.sok")).toBe(text.replace(/ {2}\.#(?!.*\$)/s, " . #"));
  expect(gridot(folder, "run", "set.sok", "--level", "2", "--moves", "rr", "--expect", "won").status).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});

test("the keyboard paints, undoes and saves, and the form changes what the solver finds", async () => {
  const text = `// Mine\n{\n  "version": 1, "extends": "stones",\n  "map": ["*A..."], // narrow\n  "target": ["....A"]\n}\n`;
  const { page, click, sees, press, type, read } = await editing({ "a.json": text }, ["a.json"]);
  await sees("Verdict", /Solvable in 3 moves/);
  await page.getByRole("application", { name: "Board" }).focus();
  await press("%", "ArrowRight", "ArrowRight", "Enter", "ArrowRight", "Enter", "Control+z");
  await sees("Verdict", /Solvable in 4 moves/);
  await type("max", "many");
  await page.getByText("It must be a number").waitFor();
  await type("max", "3");
  await sees("Verdict", /Solvable in 6 moves/);
  await press("Control+s");
  await sees("File", /^Saved/);
  expect(read("a.json")).toBe(
    text.replace("*A...", "*A%..").replace('["....A"]', '["..%.A"],\n  "legend": { "%": { "health": { "max": 3 } } }'),
  );
  await click("Show solution");
  await sees("Tick", /0 \/ 6/);
});

test("a change on disk is followed, but never at the cost of either side's work", async () => {
  const { page, click, drag, sees, save, write, read } = await editing({ "a.json": LEVEL }, ["a.json"]);
  await sees("Verdict", /Solvable in 2 moves/);
  write("a.json", { ...LEVEL, target: LEVEL.target.with(1, "#....A#") });
  await sees("Verdict", /Solvable in 3 moves/);
  await drag("Board", [1, 2]);
  write("a.json", { ...LEVEL, author: "Someone", map: LEVEL.map.with(2, "#%....#") });
  await page.getByRole("alert").getByText('At 1, 2 you have "#" and the file has "%"').waitFor();
  expect(await page.getByRole("button", { name: "Save", exact: true }).isDisabled()).toBe(true);
  await click("Merge them");
  await save();
  expect(JSON.parse(read("a.json"))).toMatchObject({ author: "Someone", map: LEVEL.map.with(2, "##....#") });
});

test("a level is found by its number and kept by a reload, and the forms lose nothing", async () => {
  const levels = ["One", "Two", "Three"].map((title) => ({
    title,
    map: LEVEL.map.with(2, "#....%#"),
    target: LEVEL.target,
  }));
  const { page, click, type, sees, save, read } = await editing(
    { "a.json": { version: 1, extends: "stones", levels } },
    ["a.json"],
  );
  await type("Go to level", "3");
  await page.waitForURL(/#level=3/);
  await page.reload();
  expect(await page.getByLabel("Title", { exact: true }).inputValue()).toBe("Three");
  for (const width of ["6", "5", "7"]) await type("Width", width);
  await sees("File", /^Saved/);
  await page.getByRole("button", { name: /^cracked/ }).click();
  await type("max", "3");
  await click("All levels");
  await type("max", "5");
  await sees("Fields", /This level has its own: 3 points/);
  expect(await page.getByLabel("max", { exact: true }).inputValue()).toBe("5");
  await click("Reset max");
  await save();
  const game = JSON.parse(read("a.json"));
  expect([game.legend["%"].health.max, game.levels[2].legend["%"].health.max]).toEqual([5, undefined]);
});

test("cards show difficulty, the board shows what is unneeded, and a breach of the intent can be played", async () => {
  const { page, click, sees, save, read } = await editing({ "a.json": YARD }, ["a.json", "--level", "3"]);
  await sees("Levels", /Push\d+\.\d.*Both\d+\.\d.*Pull\d+\.\d/);
  await page.locator("i.unneeded").waitFor();
  await click("Unneeded");
  await page.locator("i.unneeded").waitFor({ state: "detached" });
  await page.getByLabel("Add a need").selectOption("iron");
  await save();
  expect(JSON.parse(read("a.json")).levels[2].intent).toEqual({ needs: ["iron"] });
  await sees("Findings", /can be won without it/);
  await click("Play the shortcut");
  await page.getByRole("slider").fill("3");
  await sees("Components", /won/);
  expect(await page.getByLabel("Nodes", { exact: true }).textContent()).not.toContain("iron");
});

test("a suggestion is previewed and adopted, and one undo takes it back", async () => {
  const { page, click, sees } = await editing({ "a.json": YARD }, ["a.json"]);
  await click("Suggest");
  await page.getByLabel("Cells to keep").click({ position: { x: 3, y: 3 } });
  await click("Variation 1");
  await sees("Preview", /Variation: \d/);
  await click("Adopt");
  await sees("File", /^Unsaved/);
  await click("Undo");
  await sees("File", /^Saved/);
});

test("a drawing outlives the server, and one that its format cannot hold can be downloaded", async () => {
  const maze = "%%%%%\n%P..%\n%%%%%\n";
  const { page, folder, click, drag, server, read } = await editing({ "a.lay": maze }, ["a.lay"]);
  await click("door");
  await drag("Board", [2, 1]);
  await server.stop();
  await page.getByText("Not connected").waitFor();
  const port = ["--port", new URL(server.url).port];
  const other = await startStudio(folder, "edit", "other.json", ...port);
  await page.getByText('now has "other.json" open').waitFor();
  await other.stop();
  await startStudio(folder, "edit", "a.lay", ...port);
  await page.getByText("Not connected").waitFor({ state: "detached" });
  await click("Save");
  await page.getByRole("alert").getByText("cannot hold the door").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), click("Download")]);
  const copy = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(copy).toMatchObject({ extends: "pacman", map: ["#####", "#@-.#", "#####"] });
  expect(read("a.lay")).toBe(maze);
});

test("a check that hangs in a script does not stop the drawing, and ends with the next stroke", async () => {
  const files = {
    "game.json": { version: 1, extends: "stones", legend: { "!": { title: "trap", script: "./trap.ts" } } },
    "trap.ts":
      'import { Script } from "gridot"; export class Trap extends Script({}) { _process() { /^(a+)+$/.test("a".repeat(99) + "!"); } }',
    "a.json": { ...LEVEL, extends: "./game.json", map: LEVEL.map.with(2, "#!....#") },
  };
  const { page, click, drag, sees } = await editing(files, ["a.json"]);
  const worker = page.workers()[0] ?? (await page.waitForEvent("worker"));
  await click("floor");
  await Promise.all([new Promise((resolve) => worker.once("close", resolve)), drag("Board", [1, 2])]);
  await sees("Verdict", /Solvable in 2 moves/);
});

test("a game gains a sheet, a tile, a level and a message, by pointer, clipboard and form", async () => {
  const files = {
    "game.json": { ...LEVEL, legend: { "*": { script: "./hero.ts" } } },
    "hero.ts":
      'import { cell, int, list, Script } from "gridot"; export class Hero extends Script({ bag: list(int()), home: cell() }) {}',
    "town.png": sheetOf(2, 2),
  };
  const { page, click, drag, press, type, sees, save, read } = await editing(files, ["."]);
  await click("New glyph");
  await type("Name", "sand");
  await click("A tile");
  await page.getByLabel("Add a sheet").selectOption("town.png");
  await type("size", "8");
  await click("town:3");
  await click("Add to the legend");
  await click("ground");
  await drag("Board", [1, 1], [1, 2]);
  await click("all");
  await click("hero");
  await click("Add to bag");
  await type("bag 0", "7");
  await type("home", "2, 1");
  await click("Select");
  await drag("Board", [1, 1], [2, 2]);
  await press("Control+c");
  await click("Add a level");
  await drag("Board", [3, 3]);
  await press("Control+v");
  await click("Add a message");
  await type("Message", "Onward");
  await page
    .getByRole("button", { name: "Onward" })
    .dragTo(page.getByRole("button", { name: "1. Corridor", exact: true }));
  await click("Level 2");
  await click("Duplicate");
  await click("Delete");
  await sees("Findings", /target/);
  await save();
  const game = JSON.parse(read("game.json"));
  expect(game).toMatchObject({
    sheets: { town: { file: "./town.png", size: 8 } },
    tiles: { sand: { layer: "ground", look: { sprite: "town:3" } } },
    legend: { "*": { script: "./hero.ts" }, "!": { tile: "sand" }, $: ["*", { tile: ["sand"] }] },
    levels: [{ message: "Onward" }, { title: "Corridor" }, { title: "Level 2" }],
  });
  expect(game.legend["*"].fields).toEqual({ bag: [7], home: { x: 2, y: 1 } });
  expect(game.levels[2].map.slice(3, 5)).toEqual(["#..$A...#", "#..!....#"]);
});

test("Space picks the floor and presses no button, and a real-time level's solution is recorded by playing", async () => {
  const level = { version: 1, extends: "pacman", map: ["#####", "#@..#", "#####"], solution: "l" };
  const { page, click, press, sees, save, read } = await editing({ "a.json": level }, ["a.json"]);
  await click("Shift right");
  await press("Space");
  await click("Undo");
  await sees("File", /^Saved/);
  expect(await page.getByRole("button", { name: "floor", exact: true }).getAttribute("aria-pressed")).toBe("true");
  await page.getByRole("button", { name: "Drop solution" }).waitFor();
  await click("Record a solution");
  await sees("Tick", /0 \/ 0/);
  await press("ArrowRight");
  await click("Store as the solution");
  await save();
  expect(JSON.parse(read("a.json")).solution).toContain("right");
  await sees("Verdict", /Playable/);
  await sees("Findings", /^$/);
});
