import { Health, loadGame, parseGame } from "gridot";
import { describe, expect, test } from "vitest";
import { examples } from "../../docs/examples.ts";
import { folderOf, INKS, shot } from "../../view/media.ts";
import { BLUE, GREEN, inks, layer, open, PICTURES, properties, RED, tag, tmx, WHITE, YELLOW } from "./maps.ts";

/** The tileset, with a class for each tile that has one here, from RED on. */
const classed = (...classes) => inks(classes.flatMap((type, id) => (type ? tag("tile", { id, type }) : [])));
const objects = (...list) => tag("objectgroup", {}, list);
const object = (values, own) => tag("object", values, own ? properties(own) : []);

const SCRIPT = `import { flag, int, ref, Script, text } from "gridot";
  export class Chest extends Script({ gold: int(), label: text(), locked: flag(), key: ref() }) {
    _process() { this.tree.tiles.remove({ x: 1, y: 0 }, "rock"); }
  }`;
const GAME = {
  version: 1,
  systems: ["input", "scripts", "push"],
  input: { right: ["d"] },
  palette: { m: INKS.m },
  tiles: { rock: { layer: "walls", solid: true, look: { sprite: ["m"], glyph: "#" } } },
  prefabs: {
    hero: { controlled: {}, look: "hero" },
    crate: { pushable: {} },
    rat: { health: { max: 1 } },
    chest: { script: "./chest.ts" },
  },
  looks: { hero: { sprite: ["m"] } },
  levels: ["maps/1.tmx"],
};

function level(width, ...inner) {
  const files = { "maps/inks.png": PICTURES["inks.png"], "maps/1.tmx": tmx({ width }, ...inner), "chest.ts": SCRIPT };
  const template = tag("template", {}, tag("object", { name: "boss", type: "rat" }, properties({ max: 7 })));
  return loadGame(folderOf({ ...files, "maps/rat.tx": template, "game.json": GAME })("game.json"));
}

describe("in a game that lists the map", () => {
  test("a tile's class names a kind or a prefab, and the tile keeps its picture", () => {
    const game = level(
      5,
      classed("hero", "", "Rock", "crate"),
      layer([Array(5).fill(GREEN)]),
      layer([[RED, YELLOW, 0, BLUE, 0]]),
    );
    expect([game.board.rows(), shot(game)]).toEqual([["hc r "], ["rygbg"]]);
    game.play("rrr");
    expect([game.board.rows(), shot(game)]).toEqual([[" hcr "], ["grybg"]]);
  });

  test("a picture goes with the tile that a script removes, and a hidden layer still counts", () => {
    const rocks = (values) =>
      level(
        3,
        classed("", "", "rock"),
        layer([[GREEN, GREEN, GREEN]]),
        layer([[0, BLUE, BLUE]], values),
        objects(object({ type: "chest", gid: RED, y: 1 })),
      );
    const game = rocks();
    game.step();
    expect(shot(game)).toEqual(["rgb"]);
    const hidden = rocks({ visible: 0 });
    expect([shot(hidden), hidden.tree.tiles.count("rock")]).toEqual([["rgg"], 2]);
  });

  test("layers above the last nodes lie over them, and an object keeps its prefab's picture", () => {
    const game = level(
      3,
      inks(),
      layer([[GREEN, GREEN, GREEN]]),
      objects(object({ class: "hero", gid: RED, y: 1 })),
      layer([[0, WHITE, 0]]),
    );
    expect(shot(game)).toEqual(["mwg"]);
    game.step("right");
    expect(shot(game)).toEqual(["gwg"]);
  });

  test("properties set fields: an object's over its template's and its tile's", () => {
    const tiles = inks(tag("tile", { id: 0, type: "chest" }, properties({ gold: 1, label: "old" })));
    const own = properties({ gold: 5, locked: true }).replace(
      "<property",
      '<property name="key" type="object" value="2"/><property',
    );
    const { tree } = level(
      4,
      tiles,
      objects(
        tag("object", { id: 1, name: "big", gid: RED, x: 0, y: 1 }, own),
        object({ id: 2, name: "rex", type: "rat", x: 1.9, y: 0.5 }, { "health.max": 3 }),
        object({ id: 3, template: "rat.tx", x: 2, y: 0 }),
        object({ id: 4, name: "no class" }),
      ),
    );
    const [chest, rex, boss] = ["big", "rex", "boss"].map((name) => tree.root.getNode(name));
    expect([chest.gold, chest.label, chest.locked, chest.key]).toEqual([5, "old", true, rex]);
    expect([rex, boss].map((rat) => [rat.position.x, rat.get(Health).max])).toEqual([
      [1, 3],
      [2, 7],
    ]);
    expect(tree.root.getChildren()).toHaveLength(3);
  });

  test("a rectangle, or a whole layer, may have a kind of tile for its class", () => {
    expect(level(5, objects(object({ type: "rock", x: 1, width: 3, height: 1 }))).board.rows()).toEqual([" rrr "]);
    expect(level(3, inks(), layer([[RED, 0, BLUE]], { class: "rock" })).board.rows()).toEqual(["r r"]);
  });

  test.each([
    [[classed("rok"), layer([[RED]])], /1\.tmx:4:1: the game has no prefab or kind of tile "rok"; did you mean "rock"/],
    [[objects(object({ type: "rat", x: 4 }))], /1\.tmx:3:14: this "rat" lies outside/],
    [[objects(object({ type: "chest" }, { glod: 1 }))], /1\.tmx:3:14: unknown key "glod".*did you mean "gold"/],
    [[objects(object({ type: "rat" }, { max: "many" }))], /1\.tmx:3:14: "max" must be/],
  ])("mistake %# has its place in the map", (inner, message) => expect(() => level(1, ...inner)).toThrow(message));
});

describe("a map that names its game", () => {
  const sokoban = (...rows) =>
    open(
      tmx(
        { width: 5 },
        properties({ extends: "sokoban", title: "Mine" }),
        classed("player", "goal", "wall", "box", "wall"),
        rows.map((row) => layer([row])),
      ),
    );

  test("uses that game's legend, and is played, printed and won like a typed level", () => {
    const game = sokoban([BLUE, GREEN, 0, GREEN, WHITE], [0, RED, YELLOW, 0, 0]);
    expect([game.scene.data.title, game.board.rows(), shot(game)]).toEqual(["Mine", ["#+$.#"], ["brygw"]]);
    game.step("right");
    expect([game.status, game.board.rows()]).toEqual(["won", ["#.@*#"]]);
    expect(parseGame(game.save()).hash).toBe(game.hash);
  });

  test("is held to that game's counts", () =>
    expect(() => sokoban([0, 0, YELLOW, GREEN, 0])).toThrow(/the map has no player/));
});

test("on its own, a map's classes become kinds of tile, which a scene can build on", () => {
  const tiles = inks(
    tag("tile", { id: 0, type: "lava" }, properties({ heat: 9 })),
    tag("tile", { id: 1 }, properties({ solid: true })),
  );
  const map = tmx({ width: 4 }, tiles, layer([[BLUE, RED, GREEN, BLUE]]), objects(object({ type: "note" })));
  const { systems, input } = GAME;
  const scene = {
    version: 1,
    extends: "./a.tmx",
    systems,
    input,
    nodes: [{ name: "me", controlled: {}, position: {} }],
  };
  const game = loadGame(folderOf({ ...PICTURES, "a.tmx": map, "game.json": scene })("game.json"));
  game.play("rrr");
  expect(game.tree.root.getNode("me").position).toEqual({ x: 1, y: 0 });
  expect([game.tree.tiles.at({ x: 1, y: 0 }), game.tree.tiles.dataOf("lava")]).toEqual([["lava"], { heat: 9 }]);
});

test("the game of docs/making/tiled.md plays a map", () => {
  const [{ code }] = examples("docs/making/tiled.md", "json");
  const map = tmx({ width: 4 }, classed("hero", "crate", "wall"), layer([[RED, GREEN, 0, BLUE]]));
  const game = loadGame(folderOf({ ...PICTURES, "cave.tmx": map, "game.json": code })("game.json"));
  game.play("rr");
  expect(shot(game)).toEqual([".rgb"]);
});
