import { expect, test } from "vitest";
import { useChromium } from "./browsers.ts";
import {
  buttonAt,
  cellAt,
  click,
  find,
  frames,
  look,
  MANUAL_FRAMES,
  press,
  read,
  shows,
  texts,
  until,
  useFolder,
} from "./page.ts";

const open = useChromium();
const { exported, write } = useFolder();
const PHONE = { size: [390, 760], touch: true };

write(
  "echo.ts",
  `import { list, Script, text } from "gridot";
  export class Echo extends Script({ bag: list(text()), next: list(text()) }) {
    async _input({ action, cell }) {
      this.tree.print(cell ? action + " " + cell.x + "," + cell.y : action);
      if (action !== "talk") return;
      this.bag.push(await this.tree.say("Take one.", { choices: ["<b>sword</b>", "shield"] }));
      this.next = ["#.", "##"];
    }
  }`,
);
const echo = (name, keys) =>
  write(name, { legend: { ".": {}, "#": { wall: {} } }, nodes: [{ name: "echo", script: "./echo.ts" }], ...keys });
const field = (name, width) =>
  echo(name, {
    seed: "random",
    map: Array(4).fill(".".repeat(width)),
    input: { dig: { pointer: "left" }, flag: { pointer: "right" }, talk: ["t"] },
    panel: { Bag: { list: "echo:bag" }, Next: { picture: "echo:next" } },
  });
const [small, wide] = [field("small.json", 5), field("wide.json", 40)];
const held = echo("held.json", {
  clock: 10,
  map: ["..."],
  input: { left: { keys: ["ArrowLeft"], repeat: { delay: 2, every: 1 } }, drop: { keys: [" "], repeat: false } },
});

async function started(game, options) {
  const page = await open(exported(game), options);
  await click(page, "Play");
  return page;
}

/** Returns the function that puts a finger at a point, or lifts it. */
async function fingerOn(page) {
  const browser = await page.context().newCDPSession(page);
  let isDown = false;
  return async (x, y) => {
    const type = x === undefined ? "touchEnd" : isDown ? "touchMove" : "touchStart";
    isDown = x !== undefined;
    await browser.send("Input.dispatchTouchEvent", { type, touchPoints: isDown ? [{ x, y }] : [] });
  };
}

test("the mouse marks a cell and clicks it with either button, and the keys have a cursor", async () => {
  const page = await started(small);
  const picture = () => page.locator(".board canvas").evaluate((canvas) => canvas.toDataURL());
  const place = await cellAt(page, 3, 1);
  await page.mouse.move(0, 0);
  const plain = await picture();
  await page.mouse.move(...place);
  await until(async () => (await picture()) === plain).toBe(false);
  await page.mouse.click(...place);
  await page.mouse.click(...(await cellAt(page, 0, 3)), { button: "right" });
  await press(page, "ruf");
  await page.mouse.click(4, 300);
  expect(await read(page, "log")).toEqual(["dig 3,1", "flag 0,3", "flag 1,2"]);
});

test("a tap is a click, a long press is the right button, and a drag moves a board that does not fit", async () => {
  const page = await started(wide, PHONE);
  const finger = await fingerOn(page);
  await cellAt(page, 0, 0);
  const [{ x, y }] = await find(page, ".board canvas");
  const drag = async (by) => {
    for (const step of [0, 0.2, 1]) await finger(x + 20 + step * by, y + 40);
    await finger();
  };
  await drag(300);
  await drag(300);
  await page.touchscreen.tap(x + 40, y + 10);
  await finger(x + 70, y + 40);
  await until(() => read(page, "log")).toEqual(["dig 1,0", "flag 2,1"]);
  await finger();
  expect([await read(page, "tick"), await texts(page, ".cross button, .hints .coarse")]).toEqual([
    2,
    ["Tap dig", "Hold flag"],
  ]);
});

test("a dialog takes a choice, the panel shows it, and the seed's link gives the same run", async () => {
  const page = await started(small);
  await press(page, "t");
  await shows(page, ".dialog", "Take one.");
  await click(page, "<b>sword</b>");
  await until(() => texts(page, "aside li")).toEqual(["<b>sword</b>"]);
  expect(await find(page, "aside section > canvas")).toHaveLength(1);
  await click(page, "Seed");
  const link = (await texts(page, ".box > p")).at(-1);
  const other = await open(link);
  await press(other, "t");
  await click(other, "<b>sword</b>");
  expect(await read(other, "hash")).toBe(await read(page, "hash"));
});

test("a touch that opens a dialog does not also answer it", async () => {
  const page = await started(small, { ...PHONE, size: [320, 568] });
  await press(page, "t");
  const [, y] = await buttonAt(page, "shield");
  await click(page, "shield");
  const [talk] = await find(page, ".actions button");
  await page.touchscreen.tap(talk.x + 10, Math.min(talk.bottom - 2, Math.max(talk.y + 2, y)));
  await click(page, "shield");
  expect(await texts(page, "aside li")).toEqual(["shield", "shield"]);
});

test("the second half of a double tap does not answer the dialog that follows the first", async () => {
  const page = await started(small, PHONE);
  await press(page, "t");
  const place = await buttonAt(page, "<b>sword");
  await page.evaluate("{ const now = performance.now() + 1000; performance.now = () => now; }");
  await page.evaluate("gridot.play.events.on('tick', () => gridot.game.tick === 2 && gridot.game.step('talk'))");
  for (let tap = 0; tap < 2; tap++) await page.touchscreen.tap(...place);
  expect(await read(page, "tick")).toBe(3);
  await buttonAt(page, "<b>sword");
  await look(page);
  await page.touchscreen.tap(...place);
  await until(() => read(page, "tick")).toBe(4);
});

test("a paused minefield is hidden, a click only resumes it, and its last box stands beside it", async () => {
  const page = await open(`${exported("mines")}#level=1`);
  const middle = await cellAt(page, 4, 4);
  await press(page, "p");
  await until(() => page.locator(".board canvas").isVisible()).toBe(false);
  await page.mouse.click(...middle);
  await until(() => page.locator(".board canvas").isVisible()).toBe(true);
  expect(await read(page, "getNode('field').isLaid")).toBe(false);
  await page.evaluate("for (const { x, y } of gridot.game.board.cells()) gridot.game.step('dig ' + x + '|' + y)");
  await buttonAt(page, "New board");
  await until(
    async () => (await find(page, ".box"))[0].left - (await find(page, ".board canvas"))[0].right,
  ).toBeGreaterThan(0);
});

test("the link to a run leads to its first level", async () => {
  const page = await open(`${exported("delve")}#seed=5&level=2`);
  await click(page, "Warrior");
  await click(page, "Seed");
  await shows(page, ".box > p", /#seed=5&level=1$/);
});

test("keys and buttons are held until they come up or the focus goes", async () => {
  const page = await started(held, { ...PHONE, script: MANUAL_FRAMES });
  const countAfter = async (action) => {
    await frames(page, 8, 10);
    return (await read(page, "log")).filter((line) => line === action).length;
  };
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("Space");
  expect(await countAfter("drop")).toBe(1);
  const finger = await fingerOn(page);
  await finger(...(await buttonAt(page, "Left")));
  const pressed = await countAfter("left");
  expect(pressed).toBeGreaterThan(4);
  await finger();
  expect(await countAfter("left")).toBe(pressed);
  await page.keyboard.down("ArrowLeft");
  const twice = await countAfter("left");
  await page.evaluate('dispatchEvent(new Event("blur"))');
  await click(page, "Pause");
  const tick = await read(page, "tick");
  expect([twice > pressed, await countAfter("left"), (await read(page, "tick")) > tick]).toEqual([true, twice, true]);
});

test("on a phone, the arrows and swipes move one cell each, and every button is large enough", async () => {
  const hall = write("hall.json", { extends: "stones", map: ["*....", "...A."], target: [".....", "....A"] });
  const page = await started(hall, PHONE);
  await page.touchscreen.tap(...(await buttonAt(page, "Right")));
  const [x, y] = await cellAt(page, 0, 0);
  const finger = await fingerOn(page);
  for (const down of [0, 20, 50]) await finger(x, y + down);
  await finger();
  await until(() => read(page, "board.rows()")).toEqual([".....", ".*.A."]);
  expect(await read(page, "tick")).toBe(2);
  expect((await find(page, "button")).filter(({ width, height }) => Math.min(width, height) < 40)).toEqual([]);
});

test("a key of another alphabet counts by its place", async () => {
  const page = await started("stones");
  await press(page, "u");
  await page.evaluate(
    'document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "я", code: "KeyZ", bubbles: true }))',
  );
  expect(await read(page, "tick")).toBe(0);
});

test("a gamepad works the menus and the game", async () => {
  const script = `${MANUAL_FRAMES}; pad = { axes: [0, 0], buttons: [] }; mapping = "standard"; navigator.getGamepads = () => [null, { ...pad, mapping }]`;
  const page = await open(exported("stones"), { script });
  const push = (change) =>
    page.evaluate(`${change}; showFrames(3, 60); pad = { axes: [0, 0], buttons: [] }; showFrames(1, 60)`);
  const button = (number) =>
    push(`pad.buttons = Array.from({ length: 16 }, (_, at) => ({ pressed: at === ${number} }))`);
  await button(0);
  await push("pad.axes = [0, -1]");
  await button(15);
  expect(await read(page, "tick")).toBe(2);
  await button(4);
  expect(await read(page, "tick")).toBe(1);
  await page.evaluate('mapping = ""');
  await button(6);
  expect(await read(page, "tick")).toBe(1);
  await page.evaluate('mapping = "standard"');
  await button(9);
  await shows(page, "h2", "Paused");
  await button(13);
  await button(0);
  expect(await read(page, "tick")).toBe(0);
});
