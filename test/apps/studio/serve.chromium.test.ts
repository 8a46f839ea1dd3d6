import { expect, test } from "vitest";
import { loadGame } from "../../../src/index.ts";
import { PATIENCE, useBrowser } from "../browser.ts";
import { gridot, startStudio } from "./command.ts";
import { folderWith, LEVEL, sheetOf, YARD } from "./folders.ts";
import { controlsOf } from "./page.ts";

const openPage = useBrowser();

const script = (body) => `import { int, Script } from "gridot";

export class Counter extends Script({ total: int() }) {
  _input(): void {
    ${body}
  }
}
`;
const GAME = { ...LEVEL, legend: { "*": { script: "./counter.ts" } } };

async function serving(files, ...args) {
  const { folder, write } = folderWith(files);
  const page = await openPage((await startStudio(folder, "serve", ...args)).url);
  const alert = (text) => page.getByRole("alert").getByText(text).first().waitFor();
  return { ...controlsOf(page), page, write, alert };
}

async function threeMovesIn() {
  const served = await serving({ "game.json": GAME, "counter.ts": script("this.total += 1;") }, "game.json");
  await served.sees("Components", /total0/);
  await served.press("ArrowDown", "ArrowRight", "ArrowRight");
  await served.sees("Components", /x3y2.*total3/);
  return served;
}

test("a change to a script or a scene is loaded, and the inputs so far are played again, after F5 too", async () => {
  const { page, write, sees, press } = await threeMovesIn();
  write("counter.ts", script("this.total += 10;"));
  await sees("Components", /x3y2.*total30/);
  await sees("Reload", /3 ticks replayed/);
  write("game.json", { ...GAME, map: LEVEL.map.with(2, "#..#..#"), target: LEVEL.target.with(2, "#..#..#") });
  await sees("Components", /x2y2.*total30/);
  await press("ArrowLeft");
  await sees("Components", /x1y2.*total40/);
  await page.reload();
  await sees("Components", /x1y2.*total40/);
});

test("mistakes show with their line, and mending them leads back to the same spot", async () => {
  const { page, write, sees, alert } = await threeMovesIn();
  write("counter.ts", script("this.total += ;"));
  await alert("counter.ts:5:19");
  write("counter.ts", script('if (++this.total === 2) throw new Error("two is too many");'));
  await alert("two is too many");
  await alert("counter.ts:5");
  await sees("Tick", /1 \/ 1/);
  write("game.json", { ...GAME, titel: "x" });
  await alert('did you mean "title"');
  write("game.json", GAME);
  write("counter.ts", script("this.total += 2;"));
  await sees("Components", /x3y2.*total6/);
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("a game that is broken from the start appears once it is mended", async () => {
  const { write, sees, alert } = await serving({ "game.json": '{ "version": 1\n  "map": [] }' }, "game.json");
  await alert("game.json:2:3");
  write("game.json", LEVEL);
  await sees("Nodes", /hero/);
});

test("a broken level is named, and does not keep the others from being played, with hints", async () => {
  const { map, target } = LEVEL;
  const levels = [
    { map, target },
    { map: ["..A."], target: ["...A"] },
  ];
  const { page, press, alert } = await serving({ "game.json": { version: 1, extends: "stones", levels } }, "game.json");
  await alert("the map has no hero");
  await press("h");
  await page.getByText("wins in 2 moves").waitFor();
});

test("the slider goes through time, and the signals and a reload go with it", async () => {
  const { page, write, sees, press, click } = await serving({ "a.json": LEVEL }, "a.json");
  await sees("Nodes", /hero/);
  await press("ArrowRight", "ArrowDown", "ArrowRight");
  await sees("Signals", /3hero\.moved.*1.*pushed/);
  await page.getByRole("slider").fill("1");
  await sees("Components", /x2y1/);
  expect(await page.getByLabel("Signals", { exact: true }).textContent()).not.toMatch(/3hero/);
  write("a.json", { ...LEVEL, title: "Renamed" });
  await sees("Reload", /1 tick replayed/);
  await sees("Tick", /1 \/ 3/);
  await click("One tick on");
  await sees("Components", /x2y2/);
});

test("without a game it offers the shipped ones, and shows where Pac-Man's ghosts are heading", async () => {
  const { page, sees, press, click } = await serving({});
  await page.getByRole("combobox", { name: "Game" }).selectOption("pacman");
  await sees("Nodes", /blinky/);
  await sees("Tick", /\d\d \//);
  await click("Hold");
  await page.getByRole("slider").fill("10");
  await page.getByRole("button", { name: /^blinky/ }).click();
  const game = loadGame("pacman");
  game.wait(10);
  const { targetX, targetY } = game.toJSON().entities.find(({ name }) => name === "blinky").ghost;
  await sees("Components", new RegExp(`targetX${targetX}targetY${targetY}`));
  const picture = () => page.getByRole("img", { name: "Board" }).evaluate((canvas) => canvas.toDataURL());
  const plain = await picture();
  await click("Ghosts' targets");
  await expect.poll(async () => plain === (await picture()), PATIENCE).toBe(false);
  await press("ArrowLeft");
  await sees("Tick", /[2-9]\d \/|\d{3} \//);
});

test.each([
  ["by itself", LEVEL, []],
  ["with the scene that names its scripts", GAME, ["--scene", "game.json"]],
])("a save opens where it stopped, with its moves on the slider, %s", async (_, game, flags) => {
  const { folder } = folderWith({ "game.json": game, "counter.ts": script("this.total += 1;") });
  gridot(folder, "run", "game.json", "--moves", "drr", "--save", "a.save");
  const { sees } = controlsOf(await openPage((await startStudio(folder, "serve", "a.save", ...flags)).url));
  await sees("Components", /x3y2/);
  await sees("Tick", /3 \/ 3/);
});

test("a save that is overwritten is opened again", async () => {
  const saveAfter = (moves) => {
    const game = loadGame("stones");
    game.play(moves);
    return game.save();
  };
  const { page, write, sees } = await serving({ "bug.save": saveAfter("ud") }, "bug.save");
  await sees("Tick", /2 \/ 2/);
  write("bug.save", saveAfter("udu"));
  await sees("Reload", /The save has changed. 3 ticks/);
  await page.reload();
  await sees("Tick", /3 \/ 3/);
});

test("a click on the board selects without playing, and F5 keeps that and the panel's width", async () => {
  const { page, sees } = await serving(
    { "a.json": { version: 1, extends: "sokoban", map: ["#######", "#@ $ .#", "#######"] } },
    "a.json",
  );
  await sees("Components", /player/);
  await page.getByRole("img", { name: "Board" }).click();
  await sees("Components", /box.*x3y1/);
  await sees("Tick", /0 \/ 0/);
  const width = async () => (await page.locator(".inspector").boundingBox()).width;
  const before = await width();
  await page.getByRole("separator", { name: "Resize inspector" }).press("ArrowLeft");
  await expect.poll(width).toBeGreaterThan(before);
  await page.reload();
  await sees("Components", /box.*x3y1/);
  expect(await width()).toBeGreaterThan(before);
});

test("a chosen rule says what did not match in a clicked cell, and is explained again when it is mended", async () => {
  const level = { ...YARD, levels: undefined, map: ["o@C"], rules: ["[ > player | iron ] -> [ > player | ]"] };
  const { page, write, sees, press } = await serving({ "a.json": level }, "a.json");
  await sees("Rules", /0 fired/);
  await press("ArrowRight");
  await page.getByRole("button", { name: /player \| iron/ }).click();
  await page.getByRole("img", { name: "Board" }).click();
  await sees("Rules", /at 1, 0.*"iron" does not match at \(2, 0\)/);
  expect(await page.locator("mark").textContent()).toBe("iron");
  write("a.json", { ...level, rules: [level.rules[0].replace("iron", "crate")] });
  await sees("Rules", /1 fired.*The rule fired/);
});

test("titles, names and messages stay text", async () => {
  const markup = '</script><img src=x onerror="throw 1">';
  const files = { "a.json": { ...LEVEL, title: markup, nodes: [{ name: markup.replace("/", "") }] } };
  const { page, write, sees, alert } = await serving(files, "a.json");
  await sees("Nodes", /<img src=x/);
  await page.getByRole("heading", { name: markup }).waitFor();
  write("a.json", { ...LEVEL, "<img src=x>": 1 });
  await alert('unknown key "<img src=x>"');
  expect(await page.locator("img").count()).toBe(0);
});

test("a picture is drawn, and drawn anew when its file changes", async () => {
  const game = { ...LEVEL, looks: { wall: { sprite: "wall.png" } } };
  const { page, write } = await serving({ "a.json": game, "wall.png": sheetOf(1, 1, 201) }, "a.json");
  const blues = () =>
    page.getByRole("img", { name: "Board" }).evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return [...new Set(data.filter((_, at) => at % 4 === 2 && data[at - 2] === 0))];
    });
  await expect.poll(blues, PATIENCE).toContain(201);
  write("wall.png", sheetOf(1, 1, 77));
  await expect.poll(blues, PATIENCE).toContain(77);
});

test("a pause in the middle of a death shows the board that the fields describe", async () => {
  const level = {
    version: 1,
    extends: "pacman",
    map: ["########", "#.#@  b#", "########"],
    holds: { ready: null, caught: { seconds: 10 } },
  };
  const { page, sees, press } = await serving({ "a.json": level }, "a.json");
  await sees("Nodes", /blinky/);
  await press("ArrowRight");
  await sees("Signals", /damaged/);
  await press("Space");
  const picture = () => page.getByRole("img", { name: "Board" }).evaluate((canvas) => canvas.toDataURL());
  await page.getByRole("button", { name: "Run" }).waitFor();
  expect(await page.locator(".player").getByText("Paused").count()).toBe(0);
  const paused = await picture();
  const slider = page.getByRole("slider");
  const tick = await slider.inputValue();
  await slider.fill("0");
  await slider.fill(tick);
  await expect.poll(picture, PATIENCE).toBe(paused);
});
