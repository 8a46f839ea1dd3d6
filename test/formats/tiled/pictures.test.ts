import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { GridotError, parseGame } from "gridot";
import { describe, expect, test } from "vitest";
import { drawBare } from "../../../src/view/pixel/board.ts";
import { Stage } from "../../../src/view/pixel/stage.ts";
import { folderOf, png, shot } from "../../view/media.ts";
import { ARROW, BLUE, FLIP, GREEN, inks, layer, open, PICTURES, PINK, RED, tag, tmx, WHITE, YELLOW } from "./maps.ts";

const CELLS = [RED, 0, GREEN, PINK];
const BYTES = Buffer.from(Uint32Array.from(CELLS).buffer);
const SIZE = { width: 2, height: 2 };
const PACKED = {
  csv: [{ encoding: "csv" }, CELLS.join(", ")],
  base64: [{ encoding: "base64" }, BYTES.toString("base64")],
  zlib: [{ encoding: "base64", compression: "zlib" }, deflateSync(BYTES).toString("base64")],
  gzip: [{ encoding: "base64", compression: "gzip" }, gzipSync(BYTES).toString("base64")],
};
const packed = (how, data) => tmx(SIZE, inks(), tag("layer", SIZE, tag("data", how, `\n  ${data}\n`)));
const INKS_JSON = { name: "inks", tilewidth: 1, tileheight: 1, image: "inks.png", transparentcolor: "#ff00ff" };
const tmj = (layer, tileset = INKS_JSON) => ({
  ...SIZE,
  orientation: "orthogonal",
  tilewidth: 1,
  tileheight: 1,
  tilesets: [{ firstgid: 1, ...tileset }],
  layers: [{ type: "tilelayer", ...SIZE, ...layer }],
});
const arrow = (...inner) =>
  tag("tileset", { firstgid: ARROW, tilewidth: 2, tileheight: 2 }, tag("image", { source: "arrow.png" }), inner);

describe("the same map is read", () => {
  const WANTED = ["r.", "g."];
  const plain = packed(...PACKED.csv);

  test.each(Object.entries(PACKED))("from %s, in XML and in JSON", (name, [how, data]) => {
    expect(shot(open(packed(how, data)))).toEqual(WANTED);
    expect(shot(open(tmj({ ...how, data: name === "csv" ? CELLS : data })))).toEqual(WANTED);
  });

  test.each([
    ["from elements", packed({}, CELLS.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join(""))],
    ["from JSON with a remark on top", `// mine\n${JSON.stringify({ version: "1.8", ...tmj({ data: CELLS }) })}`],
    ["as Windows saves it", `\ufeff${plain.replaceAll("\n", "\r\n")}`],
    [
      "with a blank line, a comment and a DOCTYPE on top",
      `\n${plain.replace("<map", '<!-- a > b -->\n<!DOCTYPE map SYSTEM "map.dtd">\n<map')}`,
    ],
  ])("%s", (_, text) => expect(shot(open(text))).toEqual(WANTED));

  test("with a tileset in another folder, of either format", () => {
    const files = {
      "sets/a.tsx": inks().replace("inks.png", "../inks.png"),
      "sets/a.tsj": { ...INKS_JSON, image: "..\\inks.png" },
    };
    for (const source of Object.keys(files)) {
      expect(shot(open(plain.replace(inks(), tag("tileset", { firstgid: 1, source })), files))).toEqual(WANTED);
      expect(shot(open(tmj({ data: CELLS }, { source }), files))).toEqual(WANTED);
    }
  });
});

test("tiles are flipped about the diagonal first", () => {
  const flips = [0, FLIP.x, FLIP.y, FLIP.d, FLIP.d + FLIP.x, FLIP.d + FLIP.x + FLIP.y].map((bits) => ARROW + bits);
  expect(shot(open(tmx({ width: 6, tilewidth: 2, tileheight: 2 }, arrow(), layer([flips]))))).toEqual([
    "rggrbyrbbryg",
    "byybrggyygbr",
  ]);
});

test.each([
  ["right-down", ["rrg", "bby"]],
  ["left-down", ["rgg", "byy"]],
])("large tiles stand on their cell's bottom, and overlap in the order %s", (renderorder, rows) => {
  const map = tmx(
    { width: 3, height: 2, renderorder },
    arrow(),
    layer([
      [0, 0, 0],
      [ARROW, ARROW, 0],
    ]),
  );
  expect(shot(open(map))).toEqual(rows);
});

test("a tileset may move its tiles, have a margin and spacing, or be a collection of pictures", () => {
  const spaced = tag(
    "tileset",
    { firstgid: 1, tilewidth: 1, tileheight: 1, margin: 1, spacing: 1 },
    tag("tileoffset", { x: 1 }),
    tag("image", { source: "s.png" }),
  );
  const collection = tag("tileset", { firstgid: 9 }, tag("tile", { id: 4 }, tag("image", { source: "arrow.png" })));
  expect(
    shot(open(tmx({ width: 4 }, spaced, collection, layer([[2, 0, 13, 0]])), { "s.png": png("wwww", "wrwg") })),
  ).toEqual([".gby"]);
});

test("a tile may be a part of its picture, and a tileset that no tile uses may be missing", () => {
  const part = tag("tile", { id: 0, x: 1, y: 1, width: 1, height: 1 }, tag("image", { source: "arrow.png" }));
  const missing = tag("tileset", { firstgid: 2, source: ":/automap-tiles.tsx" });
  expect(shot(open(tmx({}, tag("tileset", { firstgid: 1 }, part), missing, layer([[1]]))))).toEqual(["y"]);
});

test.each([
  ["stretch", ["rrgg", "bbyy"]],
  ["preserve-aspect-fit", [".rg.", ".by."]],
])("tiles that are drawn at the grid's size may %s", (fillmode, rows) => {
  const tileset = arrow().replace("<tileset", `<tileset tilerendersize="grid" fillmode="${fillmode}"`);
  expect(shot(open(tmx({ tilewidth: 4, tileheight: 2 }, tileset, layer([[ARROW]]))))).toEqual(rows);
});

test("groups pass on their visibility, offset and tint, and a moved layer widens the picture", () => {
  const moved = tag("group", { offsetx: -2, tintcolor: "#ffff00" }, layer([[WHITE, 0]], { offsetx: 1, offsety: 1 }));
  const hidden = tag("group", { visible: 0 }, layer([[BLUE, BLUE]]));
  expect(shot(open(tmx({ width: 2 }, inks(), layer([[RED, GREEN]]), moved, hidden)))).toEqual([".rg", "y.."]);
});

test("opacity multiplies through groups, and mixes as in Tiled", () => {
  const faded = tag("group", { opacity: 0.7 }, layer([[YELLOW, YELLOW]], { opacity: 0.7 }));
  const { scene, tree } = open(tmx({ width: 2 }, inks(), layer([[BLUE, 0]]), faded));
  expect([...new Uint8Array(drawBare(new Stage(scene, tree), 1).pixels.buffer)]).toEqual([
    124, 124, 131, 255, 255, 255, 0, 124,
  ]);
});

test("an animated tile shows each frame for its time", () => {
  const frames = [tag("frame", { tileid: 1, duration: 50 }), tag("frame", { tileid: 2, duration: 200 })];
  const game = open(tmx({}, inks(tag("tile", { id: 0 }, tag("animation", {}, frames))), layer([[RED]])));
  expect([0, 49, 50, 249, 250].map((time) => shot(game, time)).join("")).toBe("ggbbg");
});

test("an infinite map is as large as the chunks that hold tiles", () => {
  const chunk = (x, y, gid) => tag("chunk", { x, y, width: 16, height: 16 }, [gid, ...Array(255).fill(0)].join());
  const data = tag("data", { encoding: "csv" }, chunk(-16, -32, RED), chunk(0, -16, GREEN), chunk(64, 64, 0));
  const rows = shot(open(tmx({ infinite: 1 }, inks(), tag("layer", {}, data))));
  expect([rows[0].length, rows.length, rows[0][0], rows[16][16]]).toEqual([32, 32, "r", "g"]);
});

const ONE = layer([[RED]]);

test.each([
  ...["isometric", "staggered", "hexagonal"].map((orientation) => [
    tmx({ orientation }),
    `map.txt:2:1: this map is "${orientation}"`,
  ]),
  [
    packed({ encoding: "base64", compression: "zstd" }, "AAAA"),
    /:\d+:1: a layer packed with "zstd" cannot be read; .*"CSV"/,
  ],
  [{ __header__: { app: "LDtk" }, levels: [{ layerInstances: [] }] }, /LDtk file cannot be read; .*Tiled files/],
  [inks(), /this is a Tiled tileset; open a map/],
  [packed({ encoding: "csv" }, "1,2,3"), /too few for 2 × 2/],
  [packed({ encoding: "csv" }, "1,2,x,4"), /column 1 of row 2 is no tile's number/],
  [packed(PACKED.zlib[0], deflateSync(Buffer.alloc(1e6)).toString("base64")), /do not unpack to 2 × 2 tiles/],
  [packed(PACKED.base64[0], "!!"), /do not unpack/],
  [tmj({ data: [1, 2, 3, -4] }), /map\.txt:22:7: .*column 2 of row 2/],
  [tmx({ width: 1001 }), /past the limit of 1,000 x 1,000/],
  [
    tmx({ width: 1000, height: 1000 }, Array(17).fill(tag("layer", { width: 1000, height: 1000 }))),
    /past the limit of 16,000,000 cells/,
  ],
  [tmx({ tilewidth: "wide" }), /"tilewidth" must be a number/],
  [tmx({}, ONE), /map\.txt:3:1: the tile 1 is in none of the tilesets/],
  [tmx({}, inks(), layer([[9]])), /no such cell/],
  [
    tmx({}, tag("tileset", { firstgid: 1, source: "no.tsx" }), ONE),
    /map\.txt:3:1: cannot use "no\.tsx": .*no such file/,
  ],
  [tmx({}, tag("tileset", { firstgid: 1, source: "empty.tsx" }), ONE), /map\.txt:3:1: .*the file is empty/],
  [tmx({}, inks().replace("inks.png", "no.png"), ONE), /map\.txt:3:\d+: cannot use ".*no\.png"/],
  [tmx({}, inks(), ONE).replace("</data>", ""), /map\.txt:\d+:\d+: this is not valid XML/],
  [tmx({}).replace("<map", '<!DOCTYPE map [<!ENTITY a "b">]><map'), /entities are not expanded/],
])("refusal %#", (map, message) => expect(() => open(map, { "empty.tsx": "" })).toThrow(message));

test.each([
  [
    "XML",
    tmx(
      SIZE,
      inks(tag("tile", { id: 0, type: "a" })),
      tag(
        "group",
        { opacity: 0.5 },
        layer([
          [1, 2],
          [3, 4],
        ]),
      ),
    ),
  ],
  ["JSON", JSON.stringify(tmj({ ...PACKED.zlib[0], data: PACKED.zlib[1] }))],
])("damaged %s gives a picture or a located error", (_, sample) => {
  const file = folderOf(PICTURES)("map.txt");
  const pieces = fc.constantFrom("", "0", "9", "-", ".", '"', "<", "/>", "null", "[]", "{}", " ", "&", "1e99");
  const outcomes = fc
    .sample(fc.tuple(fc.nat(sample.length), fc.nat(2), pieces), { seed: 1, numRuns: 400 })
    .map(([at, cut, piece]) => {
      try {
        return shot(parseGame(sample.slice(0, at) + piece + sample.slice(at + cut), { file })).length >= 0;
      } catch (error) {
        if (!(error instanceof GridotError)) throw error;
        expect(error.problems[0]).toMatchObject({ file, line: expect.any(Number) });
        return false;
      }
    });
  expect(outcomes.filter(Boolean).length).toBeGreaterThan(20);
  expect(outcomes.filter((isRead) => !isRead).length).toBeGreaterThan(20);
});
