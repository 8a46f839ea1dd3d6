import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";
import gridot from "../../../src/apps/plugin/esbuild.ts";
import { examples } from "../../docs/examples.ts";
import { KNIGHT, KNIGHT_FILES } from "../../play/knight.ts";
import { TRADER } from "../../play/player.ts";
import { useChromium } from "./browsers.ts";
import { cellAt, find, look, read, shows, until, useFolder } from "./page.ts";

const open = useChromium();
const { path, write, exported } = useFolder();

test("a first tap previews and a second plays, and a button waits until its action applies", async () => {
  write("knight.ts", KNIGHT_FILES["knight.ts"]);
  const page = await open(`${exported(write("knight.json", KNIGHT))}#level=1`, { size: [390, 760], touch: true });
  const button = page.getByRole("button", { name: "End turn" });
  const place = await cellAt(page, 0, 3);
  await button.tap({ force: true });
  await shows(page, ".note", "Take a step first.");
  await page.touchscreen.tap(...place);
  await shows(page, ".tooltip", "Tap again");
  await until(async () => (await find(page, ".tooltip"))[0].top).toBeGreaterThan(place[1]);
  expect([await read(page, "tick"), await button.getAttribute("aria-disabled")]).toEqual([0, "true"]);
  await page.touchscreen.tap(...place);
  await button.tap();
  expect(await read(page, "tick")).toBe(2);
});

test.each([[[390, 760]], [[1280, 720]]])(
  "in %j, a tooltip keeps clear of the way that its preview shows",
  async (size) => {
    write("knight.ts", KNIGHT_FILES["knight.ts"]);
    const scene = { ...KNIGHT, map: ["r......", ".......", ".......", ".......", "...@...", "......."] };
    const page = await open(`${exported(write("way.json", scene))}#level=1`, { size, touch: true });
    const [goal, last] = [await cellAt(page, 3, 1), await cellAt(page, 3, 3)];
    await page.touchscreen.tap(...goal);
    await shows(page, ".tooltip", "Tap again");
    const covers = async () => {
      const { x, y, width, height } = await page.locator(".tooltip").boundingBox();
      const isNear = Math.abs(x + width / 2 - goal[0]) < width;
      return { isNear, isClear: x > goal[0] || x + width < goal[0] || y + height < goal[1] || y > last[1] };
    };
    await until(covers).toEqual({ isNear: true, isClear: true });
  },
);

test("Enter switches the motion back and forth, also below a slider", async () => {
  const page = await open(exported("stones"));
  await page.getByRole("button", { name: "Settings" }).click();
  await shows(page, ".box", "Motion: reduced");
  await page.keyboard.press("m");
  await shows(page, ".box :focus", "Motion: full");
  await page.keyboard.press("Enter");
  await shows(page, ".box :focus", "Motion: reduced");
});

test("the manual's page with an interface of its own plays a game to its end", async () => {
  const blocks = Object.fromEntries(examples("docs/making/web.md").map(({ name, code }) => [name, code]));
  write("game.json", TRADER.game);
  write("trader.ts", TRADER.files["trader.ts"]);
  write("own.js", blocks["own.js"]);
  // A module cannot be loaded from file://.
  write("own.html", blocks["own.html"].replace('type="module" src="./own.js"', 'src="./out.js"'));
  const alias = { "gridot/web": "./dist/web.js" };
  await build({ entryPoints: [path("own.js")], bundle: true, outfile: path("out.js"), alias, plugins: [gridot()] });
  const page = await open(pathToFileURL(path("own.html")).href);
  const press = (name) => page.getByRole("button", { name }).click();
  const text = (id) => page.locator(id).textContent();
  await until(() => text("#dialog")).toMatch("Hello");
  await press("Go on");
  await press("yes");
  await look(page);
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowRight");
  await until(() => text("#status")).toMatch("moves 1");
  await press("Undo");
  await until(() => text("#status")).toMatch("moves 0");
  expect(await page.locator("#board .player > *").evaluateAll((all) => all.map((each) => each.className))).toEqual([
    "boards",
  ]);
  // The button keeps the focus, and the arrow key still reaches the game.
  await press("Right");
  await page.keyboard.press("ArrowRight");
  await until(() => text("#dialog")).toMatch("you won");
});
