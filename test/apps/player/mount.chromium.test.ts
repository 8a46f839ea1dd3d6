import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { beforeAll, expect, test } from "vitest";
import gridot from "../../../src/apps/plugin/esbuild.ts";
import { useChromium } from "./browsers.ts";
import { until, useFolder } from "./page.ts";

const open = useChromium();
const { path, write } = useFolder();
const url = pathToFileURL(path("index.html")).href;

beforeAll(async () => {
  write(
    "index.html",
    `<!doctype html><style>body { color: red; font: italic 40px serif } button { display: none } #a, #b { width: 380px }</style>
    <h1>Mine</h1><input><div id="a"></div><div id="b" style="height: 300px"></div><script src="out.js"></script>`,
  );
  const contents = `import { mount } from "./dist/web.js"; import stones from "stones?gridot";
    const before = Object.keys(window);
    const players = ["a", "b"].map((id) => mount(document.getElementById(id), stones, { level: 1 }));
    Object.assign(window, { added: Object.keys(window).filter((key) => !before.includes(key)), players });`;
  await build({ stdin: { contents, resolveDir: "." }, bundle: true, outfile: path("out.js"), plugins: [gridot()] });
});

const ticks = (page) => page.evaluate("players.map(({ game }) => game?.tick)");

test("two players share a page, take keys only while focused, and keep styles apart", async () => {
  const page = await open(url);
  await page.keyboard.press("ArrowUp");
  expect(await ticks(page)).toEqual([0, 0]);
  await page.locator("#b h1").click();
  await page.keyboard.press("ArrowUp");
  // The focus stays with the player as a menu comes and goes.
  for (const key of ["Escape", "Enter", "ArrowDown"]) await page.keyboard.press(key);
  await page.locator("body > input").pressSequentially("zr");
  expect([await ticks(page), await page.locator("body > input").inputValue()]).toEqual([[0, 2], "zr"]);
  await page.evaluate("players[0].start(2)");
  expect(await page.evaluate("[document.activeElement.tagName, added, document.styleSheets.length]")).toEqual([
    "INPUT",
    [],
    1,
  ]);
  const style = (selector) => page.locator(selector).evaluate((element) => getComputedStyle(element).fontStyle);
  expect([await style("body > h1"), await style("#a h1")]).toEqual(["italic", "normal"]);
  const heightOf = async (id) => (await page.locator(`#${id} .player`).boundingBox()).height;
  expect([await heightOf("a"), await heightOf("b")]).toEqual([285, 300]);
  expect(await page.locator("#a .undo").isVisible()).toBe(true);
});

test.each(["display: flex", "display: grid; grid-template-columns: 1fr 1fr"])(
  "two players fit side by side in %s",
  async (layout) => {
    const page = await open(url);
    await page.addStyleTag({
      content: `h1, input { display: none } body { ${layout} } #a, #b { width: auto; height: 700px !important }`,
    });
    const right = (id) =>
      page.locator(`#${id} .player`).evaluate((element) => Math.round(element.getBoundingClientRect().right));
    expect([await right("a"), await right("b")]).toEqual([400, 792]);
  },
);

test("the click that gives a player the focus is no move", async () => {
  const page = await open(url);
  await page.addStyleTag({ content: "#a { width: 700px; height: 560px }" });
  const board = page.locator("#a .board canvas");
  await until(async () => (await board.boundingBox()).width).toBeGreaterThan(310);
  const { width, height } = await board.boundingBox();
  const [x, y] = await page.evaluate(`(({ board }, { x, y }) => [(x + 0.5) / board.width, (y - 0.5) / board.height])
    (players[0].game, players[0].game.getNode("hero").position)`);
  for (const expected of [0, 1]) {
    await board.click({ position: { x: x * width, y: y * height } });
    expect(await ticks(page)).toEqual([expected, 0]);
  }
});

test("the picture follows whoever steps the game, observers hear of it, and a removed player is gone", async () => {
  const page = await open(url);
  const picture = () => page.locator("#a .board canvas").evaluate((canvas) => canvas.toDataURL());
  await until(() => page.locator("#a dd").first().textContent()).toBe("0");
  const first = await picture();
  await page.evaluate(`heard = []; [player] = players;
    player.on("moved", ({ signal }) => heard.push(signal)); stop = player.onChange((game) => heard.push(game.tick));
    player.game.step("up")`);
  await until(async () => (await picture()) === first).toBe(false);
  await page.evaluate('stop(); player.start(1); player.step("up")');
  expect(await page.evaluate("heard")).toEqual(["moved", 1, "moved"]);
  await page.evaluate("player.focus(); player.remove(); player.remove()");
  await page.keyboard.press("ArrowUp");
  expect([await page.locator("#a *").count(), await ticks(page)]).toEqual([0, [undefined, 0]]);
});
