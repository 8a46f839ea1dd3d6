import fc from "fast-check";
import { loadGame, parseGame } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { encodeGif } from "../../src/platform/node/images/encode.ts";
import { Bitmap } from "../../src/view/pixel/art/bitmap.ts";
import { parseColour } from "../../src/view/pixel/art/colours.ts";
import { drawStage } from "../../src/view/pixel/board.ts";
import { film } from "../../src/view/pixel/film.ts";
import { Show } from "../../src/view/pixel/show.ts";
import { Stage } from "../../src/view/pixel/stage.ts";
import { examples } from "../docs/examples.ts";

const PINK = parseColour("#ff00ff");
const pink = { sprite: ["#"], tint: "#ff00ff" };
const picture = ({ scene, tree }) => drawStage(new Stage(scene, tree));
const bytes = ({ pixels }) => Buffer.from(pixels.buffer);

/** The column, in cells, of the first pink pixel. */
function pinkColumn({ stage, time }) {
  const { pixels, width } = drawStage(stage, time);
  return (pixels.indexOf(PINK) % width) / stage.artist.tile;
}

function watch(game, action, ...waits) {
  const show = new Show(game);
  game.step(action);
  show.catchUp();
  return waits.map((milliseconds) => {
    show.pass(milliseconds);
    return pinkColumn(show);
  });
}

describe("motion", () => {
  test("a step slides, unless the look says otherwise", () => {
    expect(watch(testGame(["*.."], { looks: { hero: pink } }), "right", 0, 55, 55, 500)).toEqual([0, 0.5, 1, 1]);
    expect(watch(testGame(["*.."], { looks: { hero: { ...pink, slide: false } } }), "right", 0)).toEqual([1]);
  });

  test("a teleport slides in and then jumps", () => {
    expect(watch(testGame(["*1...1"], { looks: { hero: pink } }), "right", 55, 55)).toEqual([0.5, 5]);
  });

  test("a mover in real time glides without a stop", () => {
    const looks = { pacman: { ...pink, frames: null } };
    const game = testGame(["@        ."], { extends: "pacman", looks });
    const show = new Show(game);
    show.pass(200, () => game.step("right"));
    const columns = Array.from({ length: 20 }, () => {
      show.pass(40, () => game.step());
      return pinkColumn(show);
    });
    for (const [index, column] of columns.slice(1).entries()) expect(column - columns[index]).toBeCloseTo(0.3, 1);
  });

  test("a death plays where it happened, and only then do all go back", () => {
    const looks = { "pacman-dying": { frames: [["#"]], tint: "#ff00ff" } };
    const game = testGame(["b     @ ."], { extends: "pacman", looks });
    while (game.state.lives === 3) game.step();
    const columns = [];
    for (const frame of film(game)) columns.push(frame(pinkColumn));
    const dying = columns.filter((column) => column >= 0);
    expect(dying.length).toBeGreaterThan(30);
    expect(Math.max(...dying)).toBeLessThan(5);
    expect(columns.at(-1)).toBeLessThan(0);
  });

  test("a stage that has followed any play shows what a new one shows", () => {
    const input = fc.constantFrom("left", "right", "up", "down", "undo", "restart");
    fc.assert(
      fc.property(fc.array(input, { maxLength: 25, size: "max" }), (inputs) => {
        const game = testGame(["#%##.1", "*Ab%..", ".B.#1."], { looks: { hero: pink } });
        const show = new Show(game);
        for (const line of inputs) {
          game.input(line);
          show.catchUp();
          show.pass(1000);
          drawStage(show.stage, show.time);
        }
        show.pass(1000);
        expect(bytes(drawStage(show.stage, show.time)).equals(bytes(picture(game)))).toBe(true);
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

describe("art", () => {
  test("a sprite is turned the way that its node last went", () => {
    const hero = { sprite: ["....", "...#", "....", "...."], tint: "#ff00ff", facing: "rotate" };
    const places = ["right", "left", "down", "up"].map((action) => {
      const game = testGame(["...", ".*.", "..."], { tileSize: 4, looks: { hero } });
      const show = new Show(game);
      game.step(action);
      show.catchUp();
      const at = drawStage(show.stage, 1000).pixels.indexOf(PINK);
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

  test("the examples of docs/making/art.md load and draw", () => {
    for (const { code } of examples("docs/making/art.md", "json").filter(({ name }) => !name)) {
      const game = testGame(["*A."], JSON.parse(code));
      expect(game.scene.data).toMatchObject(JSON.parse(code));
      expect(picture(game).width).toBe(48);
    }
  });

  test("a frame of more than 255 colours still fits a GIF", () => {
    const rainbow = new Bitmap(64, 64, (x, y) => 0xff000000 + 4 * x + 1024 * y);
    expect(Buffer.from(encodeGif([rainbow], 40, 1)).readUInt16LE(6)).toBe(64);
  });
});
