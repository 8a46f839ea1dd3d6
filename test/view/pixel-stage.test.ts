import { loadGame, parseGame } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { encodeGif } from "../../src/platform/node/images/encode.ts";
import { Bitmap } from "../../src/view/pixel/art/bitmap.ts";
import { parseColour } from "../../src/view/pixel/art/colours.ts";
import { drawStage } from "../../src/view/pixel/board.ts";
import { Stage } from "../../src/view/pixel/stage.ts";
import { Show } from "../../src/view/timeline/show.ts";
import { examples } from "../docs/examples.ts";

const PINK = parseColour("#ff00ff");
const pink = { sprite: ["#"], tint: "#ff00ff" };
const picture = ({ scene, tree }) => drawStage(new Stage(scene, tree));
const bytes = ({ pixels }) => Buffer.from(pixels.buffer);

describe("art", () => {
  test("a sprite is turned the way that its node last went", () => {
    const hero = { sprite: ["....", "...#", "....", "...."], tint: "#ff00ff", facing: "rotate" };
    const places = ["right", "left", "down", "up"].map((action) => {
      const game = testGame(["...", ".*.", "..."], { tileSize: 4, looks: { hero } });
      const show = new Show(game);
      game.step(action);
      show.pass(1000);
      const at = drawStage(new Stage(game.scene, game.tree, undefined, show)).pixels.indexOf(PINK);
      return [at % 4, Math.floor(at / 12) % 4];
    });
    expect(places).toEqual([
      [3, 1],
      [0, 1],
      [1, 3],
      [1, 0],
    ]);
  });

  test("without sprites, every glyph still has a picture of its own", () => {
    const legend = {
      " ": {},
      "#": { wall: {} },
      "@": { controlled: {} },
      "A-Z": { pushable: {} },
      '!-"': { goal: {} },
      "0-9": { goal: {} },
      ".": { goal: {} },
    };
    const glyphs = [..." #@AL.!0189"];
    const pictures = glyphs.map((glyph) =>
      bytes(picture(parseGame({ version: 1, legend, map: [glyph] }))).toString("hex"),
    );
    expect(new Set(pictures).size).toBe(glyphs.length);
  });

  test("no floor is drawn outside the walls", () => {
    const drawn = picture(testGame(["..###", "..#*#", "..#.#", "..###"], { looks: { floor: pink } }));
    expect([drawn.at(8, 8) === PINK, drawn.at(56, 40) === PINK]).toEqual([false, true]);
  });

  test("a hurt node carries its first bar", () => {
    const game = loadGame("dungeon");
    const red = parseColour(game.scene.data.bars.characters.health.color);
    const count = () => picture(game).pixels.filter((colour) => colour === red).length;
    const before = count();
    game.play(game.scene.data.solution);
    expect(count()).toBeGreaterThan(before);
  });

  test.each(["art", "animation"])("the examples of docs/making/%s.md load and draw", (page) => {
    for (const { code } of examples(`docs/making/${page}.md`, "json").filter(({ name }) => !name)) {
      const game = testGame(["*A."], JSON.parse(code));
      expect(game.scene.data).toMatchObject(JSON.parse(code));
      expect(picture(game).width).toBe(48);
    }
  });

  test("a frame of more than 255 colours still fits a GIF", () => {
    const rainbow = new Bitmap(64, 64, (x, y) => 0xff000000 + 4 * x + 1024 * y);
    expect(Buffer.from(encodeGif([rainbow], 40)).readUInt16LE(6)).toBe(64);
  });
});
