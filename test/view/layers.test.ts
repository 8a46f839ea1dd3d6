import { loadGame, parseGame } from "gridot";
import { describe, expect, test } from "vitest";
import { cameraOf } from "../../src/view/camera.ts";
import { NO_HIGHLIGHTS } from "../../src/view/highlights.ts";
import { SpriteCache } from "../../src/view/pixel/art/sprite-cache.ts";
import { drawLooks, drawStage } from "../../src/view/pixel/board.ts";
import { film } from "../../src/view/pixel/film.ts";
import { Stage } from "../../src/view/pixel/stage.ts";
import { spritesAt } from "../../src/view/sprites.ts";
import { staticTree } from "../../src/view/target.ts";
import { folderOf, INKS, inksOf, shot } from "./media.ts";

const { ".": _clear, ...palette } = INKS;
const dot = (ink, keys) => ({ sprite: [ink], ...keys });
/** A cell is one pixel, so a picture reads like a map. */
const TINY = {
  version: 1,
  tileSize: 1,
  palette,
  background: "#000",
  systems: ["input", "scripts", "push"],
  input: { left: ["a"], right: ["d"], down: ["s"] },
  looks: { floor: { hidden: true }, grass: dot("g"), rock: dot("b"), roof: dot("w"), hero: dot("r") },
  tiles: { grass: { layer: "ground" }, rock: { layer: "walls", solid: true }, roof: { layer: "roof" } },
  layers: { roof: { z: 9, opacity: 0.504 } },
  legend: {
    " ": {},
    ",": { tile: "grass" },
    "#": { tile: ["grass", "rock"] },
    "^": { tile: "roof" },
    "@": { tile: "grass", controlled: {}, look: "hero" },
  },
};
const tiny = (map, keys) => parseGame({ ...TINY, map, ...keys });

describe("tiles", () => {
  test("are drawn by layer, under nodes or over them", () => {
    const game = tiny(["#@^ ^"]);
    expect(shot(game)).toEqual(["breke"]);
    game.step("right");
    expect(shot(game)).toEqual(["bg?ke"]);
    expect(spritesAt(game.scene, game.tree, 2, 0).map(({ lookName }) => lookName)).toEqual(["hero", "roof"]);
  });

  test("join their neighbours, and look like walls if they are solid and have no art", () => {
    const keys = { tileSize: 16, looks: { floor: { hidden: true } } };
    const walls = (entry) => {
      const { scene, tree } = tiny(["##", "# "], { ...keys, legend: { " ": {}, "#": entry } });
      return drawStage(new Stage(scene, tree)).pixels;
    };
    expect(walls({ tile: "rock" })).toEqual(walls({ wall: {} }));
  });

  test("follow a script, on a board that it has sized", () => {
    const script = `import { Script } from "gridot";
      export class Digger extends Script() {
        _ready() { this.tree.resizeBoard(3, 2); this.tree.tiles.layer("ground").fill("grass"); }
        _process() { this.tree.tiles.place({ x: 2, y: 1 }, "rock"); }
      }`;
    const game = loadGame(folderOf({ "a.ts": script, "a.json": { ...TINY, nodes: [{ script: "./a.ts" }] } })("a.json"));
    const stage = new Stage(game.scene, game.tree);
    game.step();
    expect(inksOf(drawStage(stage))).toEqual(["ggg", "ggb"]);
    game.undo();
    expect(inksOf(drawStage(stage))).toEqual(["ggg", "ggg"]);
  });

  test("out of view are not drawn", () => {
    const { scene, tree } = tiny(Array(200).fill(",".repeat(200)));
    let stamps = 0;
    new Stage(scene, tree, { left: 50, top: 50, right: 60, bottom: 55 }).draw(() => stamps++);
    expect(stamps).toBe(50);
  });
});

describe("scenery", () => {
  test("lies under or over the game, and never hides it in text", () => {
    const pictures = { y: dot("y"), m: dot("m") };
    const game = tiny([" @  "], {
      scenery: [
        { pictures, rows: ["yy.y"] },
        { pictures, rows: [" m m"], layer: 5 },
      ],
    });
    expect(shot(game)).toEqual(["ymkm"]);
    expect(spritesAt(game.scene, game.tree, 1, 0).at(-1).lookName).toBe("hero");
    expect(spritesAt(game.scene, game.tree, 0, 0)).toMatchObject([{ appearance: { background: INKS.y } }]);
  });

  test("that does not fill its cell shows in text as a shade", () => {
    const { scene, tree } = tiny([" "], { scenery: [{ pictures: { v: { sprite: ["g."] } }, rows: ["v"] }] });
    expect(spritesAt(scene, tree, 0, 0)).toMatchObject([{ appearance: { text: "░░", color: INKS.g } }]);
  });

  test("stands in for a tile only while the tile is there", () => {
    const game = tiny(["#, "], { scenery: [{ pictures: { y: dot("y", { for: "rock" }) }, rows: ["yyy"], layer: 2 }] });
    expect(shot(game)).toEqual(["ygk"]);
  });

  test("reaches into view from outside it", () => {
    const { scene, tree } = tiny(["    "], {
      scenery: [{ pictures: { y: dot("yyy", { offset: [0, 0] }) }, rows: ["y"] }],
    });
    const region = { left: 2, top: 0, right: 4, bottom: 1 };
    expect(inksOf(drawStage(new Stage(scene, tree, region), 1, region))).toEqual(["yk"]);
  });

  test.each([
    [{ pictures: {}, rows: [" q"] }, '"q" has no picture'],
    [{ pictures: { q: { for: "rok" } }, rows: [] }, 'did you mean "rock"'],
    [{ pictures: { q: { sprite: "nix" } }, rows: [] }, 'unknown sprite "nix"'],
  ])("%j is a mistake", (layer, message) => expect(() => tiny([" "], { scenery: [layer] })).toThrow(message));
});

describe("a camera", () => {
  const shots = (camera) => {
    const game = tiny(["@,^^^,#"], { camera });
    return Array.from({ length: 6 }, () => [cameraOf(game.scene, game.tree).left, game.step("right")][0]);
  };

  test("follows the player as far as the board goes", () =>
    expect(shots({ size: [3, 9] })).toEqual([0, 0, 1, 2, 3, 4]));
  test("flicks from screen to screen", () =>
    expect(shots({ size: [3, 1], mode: "flick" })).toEqual([0, 0, 0, 3, 3, 3]));

  test("follows a kind of tile, and shows nothing past the board", () => {
    expect(shot(tiny([",,,,#"], { camera: { size: [3, 1], mode: "flick", follows: ["rock"] } }))).toEqual(["gbk"]);
  });
});

describe("fog", () => {
  const legend = {
    ...TINY.legend,
    o: { tile: "grass", look: dot("y", { layer: 1 }) },
    m: { tile: "grass", look: dot("m", { layer: 2 }) },
  };
  const foggy = (keys) => tiny(["om@,,,,m"], { legend, fog: { radius: 2 }, ...keys });

  test("hides what was never seen, dims what is remembered, and forgets what may move", () => {
    const game = foggy();
    expect(shot(game)).toEqual(["ymrggkkk"]);
    expect(spritesAt(game.scene, game.tree, 7, 0)).toEqual([]);
    game.play("rrr");
    expect(shot(game)).toEqual(["???ggrgm"]);
    const [thing, monster, grass] = drawStage(new Stage(game.scene, game.tree)).pixels;
    expect([thing === grass, monster === grass]).toEqual([false, true]);
    expect(spritesAt(game.scene, game.tree, 1, 0)).toMatchObject([{ lookName: "grass", remembered: true }]);
  });

  test("does not lie on a target or an editor's drawing", () => {
    const { scene } = foggy();
    expect(shot({ scene, tree: staticTree(scene, scene.data.map) })).toEqual(["ymrggggm"]);
  });
});

test("a film shows each pass of a turn that its rules repeat", () => {
  const tiles = { player: { layer: "a", look: "hero" }, rock: { layer: "a" } };
  const legend = { " ": {}, "@": { tile: "player" }, o: { tile: "rock" } };
  const rules = ["right [ stationary rock | ] -> [ > rock | ] again"];
  const game = parseGame({ ...TINY, systems: ["rewrite"], layers: {}, tiles, legend, rules, map: ["@o   "] });
  game.step("left");
  const pictures = Array.from(film(game), (show) =>
    show.drawn(() => inksOf(drawStage(new Stage(game.scene, show.game.tree)))[0]),
  );
  expect(new Set(pictures)).toEqual(new Set(["rbkkk", "rkbkk", "rkkbk", "rkkkb"]));
});

test("the marked cell gets a frame, or the look `cursor`", () => {
  const marked = (keys) => {
    const { scene, tree } = tiny([",,"], keys);
    return inksOf(
      drawStage(Object.assign(new Stage(scene, tree), { highlights: { ...NO_HIGHLIGHTS, cursor: { x: 1, y: 0 } } })),
    );
  };
  expect(marked({ tileSize: 5 })[2]).toBe("gggggw?g?w");
  expect(marked({ looks: { ...TINY.looks, cursor: dot("y") } })).toEqual(["gy"]);
});

test("a panel's picture is made of looks", () => {
  const { scene, tree } = tiny([" "]);
  expect(
    inksOf(
      drawLooks(scene, tree, [
        ["rock", null],
        ["hero", "grass"],
      ]),
    ),
  ).toEqual(["b.", "rg"]);
});

test.each([5, 8, 16, 24, 32, 64])("a label of any length stays in a cell of %i pixels", (tileSize) => {
  const { scene, tree } = tiny([" "], { tileSize });
  const pictures = ["W", "WW", "WWW", "WWWW"].map(
    (label) => SpriteCache.of(scene).frames(tree, { id: 0, glyph: "", appearance: dot("k", { label }) })[0],
  );
  for (const { width, height } of pictures) expect([width, height]).toEqual([tileSize, tileSize]);
  expect(new Set(pictures.map(({ pixels }) => pixels.join())).size).toBe(4);
});
