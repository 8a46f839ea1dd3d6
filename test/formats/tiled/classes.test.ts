import { Health, loadGame, parseGame } from "gridot";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { examples } from "../../docs/examples.ts";
import { folderOf, INKS, shot } from "../../view/media.ts";
import { BLUE, GREEN, inks, layer, open, PICTURES, properties, RED, tag, tmx, WHITE, YELLOW } from "./maps.ts";

/** The tileset, with a class for each tile that has one here, from RED on. */
const classed = (...classes) => inks(classes.flatMap((type, id) => (type ? tag("tile", { id, type }) : [])));
const objects = (...list) => tag("objectgroup", {}, list);
const object = (values, own) => tag("object", values, own ? properties(own) : []);

const SCRIPT = `import { flag, int, list, ref, Script, text } from "gridot";
  export class Chest extends Script({ gold: int(), label: text(), locked: flag(), key: ref(), loot: list(text()) }) {
    _process() { this.tree.tiles.remove({ x: 1, y: 0 }, "rock"); }
  }`;
const GAME = {
  version: 1,
  systems: ["input", "scripts", "push"],
  input: { right: ["d"] },
  palette: { m: INKS.m },
  tiles: { rock: { layer: "walls", solid: true, look: { sprite: ["m"], glyph: "#" } }, moss: { layer: "floor" } },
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
  return levelWith({}, width, ...inner);
}

function levelWith(more, width, ...inner) {
  const files = { "maps/inks.png": PICTURES["inks.png"], "maps/1.tmx": tmx({ width }, ...inner), "chest.ts": SCRIPT };
  const template = tag("template", {}, tag("object", { name: "boss", type: "rat" }, properties({ max: 7 })));
  return loadGame(folderOf({ ...files, ...more, "maps/rat.tx": template, "game.json": GAME })("game.json"));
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

describe("inherited properties", () => {
  const project = (classes) => ({
    propertyTypes: Object.entries(classes).map(([name, members]) => ({ name, type: "class", members })),
  });
  const member = (name, type, value, more) => ({ name, type, value, ...more });
  const CLASSES = project({
    chest: [member("gold", "int", 50), member("label", "string", "plain")],
    fence: [member("solid", "bool", true)],
    rat: [member("health", "class", { current: 2 }, { propertyType: "life" })],
    life: [member("max", "int", 9), member("current", "int", 9)],
  });
  const hero = objects(object({ type: "hero", name: "me" }));
  const solid = (value = true) => properties({ solid: value });
  const tile = (values, ...inner) => tag("tile", { id: 0, ...values }, inner);
  const right = layer([[0, RED]]);
  const withinLayer = (inner) => right.replace("<data", `${inner}<data`);

  test.each(["a.tiled-project", "maps/a.tiled-project"])("a class has the defaults of %s", (file) => {
    const { tree } = levelWith(
      { [file]: CLASSES },
      3,
      objects(object({ type: "chest", name: "a" }, { label: " mine " }), object({ type: "rat", name: "c", x: 2 })),
      tag("objectgroup", {}, properties({ gold: 7, note: "for me" }), object({ type: "chest", name: "b", x: 1 })),
    );
    const [a, b, c] = [..."abc"].map((name) => tree.root.getNode(name));
    expect([a.gold, a.label, b.gold, b.label]).toEqual([50, " mine ", 7, "plain"]);
    expect([c.get(Health).max, c.get(Health).current]).toEqual([9, 2]);
  });

  test("a map has the defaults of its own class, whose paths start from the project", () => {
    const cave = [
      member("extends", "file", "game.json"),
      member("title", "string", "A cave"),
      member("author", "string", "Ann"),
    ];
    const file = folderOf({
      "a.tiled-project": project({ cave }),
      "game.json": { ...GAME, levels: undefined },
      "chest.ts": SCRIPT,
      "maps/1.tmx": tmx({ width: 2, class: "cave" }, properties({ author: "Bo" }), hero),
    })("maps/1.tmx");
    const game = loadGame(file);
    game.step("right");
    expect([game.scene.data.title, game.scene.data.author, game.getNode("me").position.x]).toEqual(["A cave", "Bo", 1]);
  });

  test("the object types of Tiled 1.8 have defaults too", () => {
    const types = tag(
      "objecttypes",
      {},
      tag("objecttype", { name: "chest" }, tag("property", { name: "gold", type: "int", default: 3 })),
    );
    const files = { "a.tiled-project": { objectTypesFile: "types.xml" }, "types.xml": types };
    expect(levelWith(files, 1, objects(object({ type: "chest", name: "a" }))).getNode("a").gold).toBe(3);
  });

  test.each([
    ["its class in the project", true, inks(tile({ type: "fence" })), right],
    ["its layer", true, inks(), withinLayer(solid())],
    ["its layer's class in the project", true, inks(), layer([[0, RED]], { class: "fence" })],
    ["its group", true, inks(), tag("group", {}, solid(), right)],
    ["its group's class", true, inks(), tag("group", { class: "rock" }, right)],
    ["its tileset", true, inks(solid()), right],
    ["its tileset's class", true, inks().replace("<tileset", '<tileset class="rock"'), right],
    ["a group's class that nothing defines", false, inks(), tag("group", { class: "decor" }, right)],
    ["itself, on a solid layer", false, inks(tile({}, solid(false))), withinLayer(solid())],
    ["itself, though the game's kind is open", true, inks(tile({ type: "moss" }, solid())), right],
    ["itself, though the game's kind is solid", false, inks(tile({ type: "rock" }, solid(false))), right],
    ["the game's kind, on a layer that is not solid", true, inks(tile({ type: "rock" })), withinLayer(solid(false))],
    ["itself, as a node", true, inks(tile({ type: "chest" }, solid())), right],
    [
      "itself, beside an open tile of its class",
      true,
      inks(tile({ type: "door" }, solid()), tile({ id: 1, type: "door" }, solid(false))),
      layer([[GREEN, RED]]),
    ],
    ["its layer, as a shape", true, "", tag("objectgroup", {}, solid(), object({ x: 1, width: 1, height: 1 }))],
  ])("by %s, whether a tile blocks is %s", (_, blocks, tileset, layers) => {
    const game = levelWith({ "a.tiled-project": CLASSES }, 2, tileset, layers, hero);
    game.step("right");
    expect(game.getNode("me").position.x).toBe(blocks ? 0 : 1);
  });

  test("lists are read, and a reference finds the name that a template gives", () => {
    const loot = tag(
      "property",
      { name: "loot", type: "list" },
      tag("item", { value: "key" }),
      tag("item", {}, "a\n b "),
    );
    const key = tag("property", { name: "key", type: "object", value: 2 });
    const chest = tag("object", { id: 1, type: "chest", name: "a" }, tag("properties", {}, loot, key));
    const note = tag(
      "object",
      { id: 3 },
      tag("properties", {}, tag("property", { name: "of", type: "object", value: 3 })),
    );
    const node = level(2, objects(chest, note, object({ id: 2, template: "rat.tx", x: 1 }))).getNode("a");
    expect([[...node.loot], node.key.name]).toEqual([["key", "a\n b "], "boss"]);
  });
});

test.each([
  ["a polygon", { x: 4, y: 3 }, tag("polygon", { points: "0,0 -4,0 0,-3" }), ["   r", "  rr", " rrr"]],
  [
    "a polygon too thin to hold a cell's middle",
    { y: 1 },
    tag("polygon", { points: "0,0.1 2,0.1 2,0.2" }),
    ["    ", "rr  ", "    "],
  ],
  ["a line", { x: 0.5, y: 0.5 }, tag("polyline", { points: "0,0 2,0 2,2" }), ["rrr ", "  r ", "  r "]],
  ["an ellipse", { width: 4, height: 3 }, tag("ellipse"), [" rr ", "rrrr", " rr "]],
  ["a turned rectangle", { x: 2, width: 2, height: 1, rotation: 90 }, "", [" r  ", " r  ", "    "]],
  ["a rectangle that sticks out", { x: -1, y: 2, width: 3, height: 9 }, "", ["    ", "    ", "rr  "]],
])("%s fills the cells that it covers", (_, values, shape, rows) => {
  const map = tmx({ width: 4, height: 3 }, objects(tag("object", { type: "rock", ...values }, shape)));
  expect(levelWith({ "maps/1.tmx": map }, 4).board.rows()).toEqual(rows);
});

test("a turned shape's cells do not depend on the JavaScript engine's sines", () => {
  const spies = [vi.spyOn(Math, "sin"), vi.spyOn(Math, "cos")];
  onTestFinished(() => void vi.restoreAllMocks());
  const shape = tag("object", { type: "rock", x: 1, width: 3, height: 2, rotation: 30 }, tag("ellipse"));
  expect(
    levelWith({ "maps/1.tmx": tmx({ width: 4, height: 3 }, objects(shape)) }, 4).tree.tiles.count("rock"),
  ).toBeGreaterThan(2);
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
});

test.each([
  ["hidden", {}, { visible: 0 }, "kk"],
  ["on a hidden layer", { visible: 0 }, {}, "kk"],
  ["tinted", { tintcolor: "#00ff00" }, {}, "gk"],
  ["faded away", { opacity: 0 }, {}, "kk"],
  ["half faded", {}, { opacity: 0.502 }, "ek"],
  ["stretched", {}, { width: 2, height: 1 }, "ww"],
])("a tile object that is %s is drawn as in Tiled", (_, ofLayer, ofObject, row) => {
  for (const type of ["crate", "moss"]) {
    const ground = layer([[WHITE, WHITE]], { tintcolor: "#000000" });
    const game = level(2, inks(), ground, tag("objectgroup", ofLayer, object({ type, gid: WHITE, y: 1, ...ofObject })));
    expect(shot(game)).toEqual([row]);
  }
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
