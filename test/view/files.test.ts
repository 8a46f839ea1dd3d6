import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { encode } from "fast-png";
import { GridotError, loadGame, parseGame } from "gridot";
import { describe, expect, test } from "vitest";
import { checkPng } from "../../src/formats/media/png.ts";
import { checkSound } from "../../src/formats/media/sound.ts";
import { decodable } from "../../src/platform/node/images/decodable.ts";
import { packAssets, unpackAssets } from "../../src/scene/art/packed-assets.ts";
import { musicOf, soundOf } from "../../src/scene/art/sound.ts";
import { decodePng } from "../../src/view/pixel/art/png.ts";
import { spritesAt } from "../../src/view/sprites.ts";
import { examples } from "../docs/examples.ts";
import { folderOf, inksOf, png, shot, wav } from "./media.ts";

const CORNER = png("rg", "b.");
/** Three cells across and two down, with a margin and a spacing of one pixel. */
const SHEET = png("wwwwwwwww", "wrrwggwbb", "wrrwggwbb", "wwwwwwwww", "wymwhhwrg", "wmmwhhwb.");
const sheets = { town: { file: "town.png", size: 2, margin: 1, spacing: 1, transparent: "#f0f" } };

/** A board of one cell, which holds a node with this look. */
const sceneWith = (look, keys = {}) => ({
  version: 1,
  tileSize: 2,
  background: "#000",
  looks: { floor: { hidden: true }, it: look },
  legend: { x: { look: "it" } },
  map: ["x"],
  ...keys,
});
const pathWith = (look, keys, files) =>
  folderOf({ "game.json": sceneWith(look, keys), "a.png": CORNER, "town.png": SHEET, ...files });
const gameWith = (look, keys, files) => loadGame(pathWith(look, keys, files)("game.json"));

/** A PNG of any header and packed rows, with right checksums. */
function rawPng([width, height, depth, colourType, interlace = 0], rows, extra = {}) {
  const crc = (bytes) => {
    let sum = -1;
    for (const byte of bytes)
      for (let bit = 0; bit < 8; bit++) sum = (sum ^ (byte >> bit)) & 1 ? (sum >>> 1) ^ 0xedb88320 : sum >>> 1;
    return ~sum >>> 0;
  };
  const word = (value) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 0xff);
  const header = [...word(width), ...word(height), depth, colourType, 0, 0, interlace];
  const chunks = Object.entries({ IHDR: header, ...extra, IDAT: deflateSync(Buffer.from(rows)), IEND: [] }).flatMap(
    ([type, data]) => {
      const body = [...Buffer.from(type), ...data];
      return [...word(data.length), ...body, ...word(crc(body))];
    },
  );
  return Uint8Array.from([...Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks]);
}

describe("a sprite", () => {
  test.each([
    [{ sprite: "a.png" }, ["rg", "bk"]],
    [{ sprite: "town:2" }, ["bb", "bb"]],
    [{ sprite: "town:2,1" }, ["rg", "bk"]],
    [{ sprite: "town:3" }, ["yk", "kk"]],
    [{ sprite: "town:4" }, ["ee", "ee"]],
    [{ sprite: "town:0", overlay: "town:3" }, ["yr", "rr"]],
    [{ sprite: "a.png", flip: "x" }, ["gr", "kb"]],
    [{ sprite: { sprite: "town:5", flip: "y" } }, ["bk", "rg"]],
    [{ sprite: { sprite: "a.png", flip: "dx" } }, ["br", "kg"]],
    [{ sprite: "a.png", offset: [1, -1] }, ["kb", "kk"]],
    [{ sprite: "named" }, ["gg", "gg"]],
  ])("%j is drawn", (look, rows) =>
    expect(shot(gameWith(look, { sheets, sprites: { named: "town:1" } }))).toEqual(rows),
  );

  test("shows its frames in turn, each for its time", () => {
    const colours = (look, ...times) => times.map((time) => shot(gameWith(look, { sheets }), time)[0][0]).join("");
    expect(colours({ frames: ["town:2-0", "town:3"], fps: 10 }, 0, 100, 200, 300, 400)).toBe("bgryb");
    expect(colours({ frames: ["town:0-1"], durations: [0.1, 1] }, 99, 100, 1099, 1100)).toBe("rggr");
  });

  test("fills a larger cell, and the first sheet gives the cell its size", () => {
    expect(shot(gameWith({ sprite: "a.png" }, { tileSize: 4 }))).toEqual(["rrgg", "rrgg", "bbkk", "bbkk"]);
    const wide = { wide: { file: "town.png", size: [3, 1] } };
    expect(shot(gameWith({ sprite: "wide:3" }, { tileSize: undefined, sheets: wide }))).toEqual(["wrr"]);
  });

  test("is found from the scene that names it, and twins are told apart", () => {
    const base = { version: 1, legend: { o: { look: { sprite: "a.png" } } } };
    const files = { "art/base.json": base, "art/a.png": png("y") };
    expect(shot(gameWith({ sprite: "./a.png" }, { extends: "./art/base.json", map: ["xo"] }, files))).toEqual([
      "rgyy",
      "bkyy",
    ]);
  });

  test("gives the terminal its colours, where the look has none", () => {
    const colours = (look) => {
      const { scene, tree } = gameWith(look, { sheets }, { "wall.png": png("bb", "by") });
      const [{ appearance }] = spritesAt(scene, tree, 0, 0);
      return [appearance.color, appearance.background];
    };
    expect(colours({ sprite: "town:3" })).toEqual(["#ffff00", undefined]);
    expect(colours({ frames: ["wall.png"] })).toEqual(["#ffff00", "#0000ff"]);
    expect(colours({ sprite: "wall.png", color: "#123" })).toEqual(["#123", undefined]);
  });
});

test.each([
  ["1-bit grey", rawPng([2, 2, 1, 0], [0, 0x80, 0, 0x40]), ["wk", "kw"]],
  [
    "2-bit palette",
    rawPng([3, 1, 2, 3], [0, 0b00011000], { PLTE: [1, 2, 3, 255, 0, 0, 0, 0, 255], tRNS: [0] }),
    ["?rb"],
  ],
  [
    "RGB with a clear colour",
    rawPng([3, 1, 8, 2], [0, 255, 0, 0, 255, 0, 255, 0, 0, 0], { tRNS: [0, 255, 0, 0, 0, 255] }),
    ["r.k"],
  ],
  ["grey and alpha", rawPng([1, 1, 8, 4], [0, 255, 128]), ["h"]],
  ["16-bit", encode({ width: 1, height: 1, depth: 16, channels: 3, data: Uint16Array.of(65535, 65535, 0) }), ["y"]],
  ["interlaced", rawPng([2, 2, 8, 0, 1], [0, 255, 0, 0, 0, 128, 255]), ["wk", "ew"]],
  ["1-bit interlaced", rawPng([3, 2, 1, 0, 1], [0, 0x80, 0, 0x80, 0, 0, 0, 0x60]), ["wkw", "kww"]],
])("a %s PNG is read", (_, bytes, rows) => {
  expect(checkPng(bytes)).toEqual({ width: rows[0].length, height: rows.length });
  expect(inksOf(decodePng(decodable(bytes), "f"))).toEqual(rows);
});

const oggPage = (length) =>
  Buffer.from(`OggS${"\0".repeat(22)}\x01${String.fromCharCode(length)}${"x".repeat(length)}`);
const OGG = Buffer.concat([30, 50, 90].map(oggPage));
const MP3_FRAME = Buffer.from("\xff\xfb\x90\0".padEnd(417, "\0"), "latin1");
const MP3 = Buffer.concat([Buffer.from("ID3\x04\0\0\0\0\0\x02ab"), MP3_FRAME, MP3_FRAME]);

test("sounds and music are known by their content", () => {
  const sounds = { start: "a.wav", won: { file: "b.bin", volume: 0.5 }, lost: { pitches: [1], seconds: 1 } };
  const { scene } = gameWith({}, { sounds, music: "c.MP3" }, { "a.wav": wav(), "b.bin": OGG, "c.MP3": MP3 });
  expect([...scene.assets.keys()]).toEqual(["a.wav", "b.ogg", "c.mp3"]);
  expect(["start", "won", "lost", "moved"].map((name) => soundOf(scene, name))).toEqual([
    { bytes: wav(), volume: 1 },
    { bytes: OGG, volume: 0.5 },
    sounds.lost,
    undefined,
  ]);
  expect(musicOf(scene).bytes).toEqual(MP3);
});

test.each([
  ["none.png", undefined, /cannot use ".*none\.png": cannot read this file: no such file/],
  ["b.png", new Uint8Array(0), /the file is empty/],
  ["b.jpg", Uint8Array.of(0xff, 0xd8, 0xff, 0xe0), /this is a JPEG file; save it as PNG/],
  ["b.png", CORNER.subarray(0, -5), /damaged: it is cut short/],
  ["b.png", CORNER.with(45, CORNER[45] ^ 1), /damaged: a checksum is wrong/],
  ["b.png", rawPng([2, 2, 8, 0], [0, 1, 2]), /its pixels do not fit its size/],
  ["b.png", rawPng([1, 1, 8, 0], Buffer.alloc(1e6)), /its pixels do not fit its size/],
  ["b.png", rawPng([60_000, 60_000, 8, 6], []), /past the limit of 4,096 × 4,096/],
  ["twn:1", undefined, /unknown sheet "twn"; did you mean "town"/],
  ["town:6", undefined, /no such cell; it has 3 × 2 cells, numbered 0 to 5/],
  ["town:3,0", undefined, /no such cell/],
  ["town:0-2", undefined, /only in "frames"/],
  ["town", undefined, /name a cell of it/],
  ["a-{facing}.png", undefined, /cannot hold a field/],
])("the sprite %s is refused at its place (%#)", (sprite, bytes, message) => {
  const load = () => gameWith({ sprite }, { sheets }, bytes && { [sprite]: bytes });
  expect(load).toThrow(message);
  expect(load).toThrow(/^\S+game\.json:10:7: [^\n]*$/);
});

test.each([
  ["a cut WAV", wav().subarray(0, 100), /WAV file is damaged: it is cut short/],
  ["a cut Ogg", OGG.subarray(0, -1), /Ogg file is damaged: it is cut short/],
  ["an MP3 without sound", MP3.subarray(0, 100), /holds no sound/],
  ["a picture", CORNER, /this is a PNG file; save it as WAV, Ogg or MP3/],
  ["a huge WAV", wav(2 ** 24), /past the limit of 16 MB for a sound/],
])("%s is no music", (_, bytes, message) => {
  expect(() => gameWith({}, { music: "b.wav" }, { "b.wav": bytes })).toThrow(message);
});

test("damage to a file is refused in words, or does no harm", () => {
  const edits = fc.sample(fc.tuple(fc.nat(), fc.nat(255), fc.boolean()), { seed: 1, numRuns: 200 });
  for (const [bytes, check] of [
    [SHEET, checkPng],
    [wav(), checkSound],
    [OGG, checkSound],
    [MP3, checkSound],
  ]) {
    const refusals = edits.filter(([at, value, cuts]) => {
      try {
        return !check(
          cuts ? bytes.subarray(0, at % bytes.length) : Uint8Array.from(bytes).with(at % bytes.length, value),
        );
      } catch (error) {
        return expect(error).toBeInstanceOf(GridotError) || true;
      }
    });
    expect(refusals.length).toBeGreaterThan(30);
  }
});

test("a save names its files without their folder, and has them again beside its game", () => {
  const path = pathWith({ sprite: "art/hero.png" }, {}, { "art/hero.png": CORNER });
  const save = loadGame(path("game.json")).save();
  expect(JSON.parse(save).scene.looks.it.sprite).toBe("hero.png");
  expect(shot(parseGame(save, { scene: path("game.json") }))).toEqual(["rg", "bk"]);
  const alone = parseGame(save, { file: path("art/a.save") });
  expect(alone.scene.assets.size).toBe(0);
  expect(shot(alone)).toHaveLength(2);
});

test("a page gets each file once, and each level its own", () => {
  const [shared, own] = [wav(), wav(9000)].map((bytes) => Uint8Array.from(bytes));
  const levels = [
    { assets: new Map([["a", shared]]) },
    {
      assets: new Map([
        ["a", own],
        ["b", shared],
      ]),
    },
  ];
  const packed = JSON.parse(JSON.stringify(packAssets(levels)));
  expect(packed.files).toHaveLength(2);
  expect([0, 1].map((index) => ({ assets: unpackAssets(packed, index) }))).toEqual(levels);
  expect(packAssets([{ assets: new Map() }])).toBeUndefined();
});

test("the first example of docs/making/art.md draws from its files", () => {
  const [{ code }] = examples("docs/making/art.md", "json");
  const files = {
    "town.png": png(...Array(33).fill("g".repeat(67))),
    "crate.png": png("y"),
    "scrape.wav": wav(),
    "theme.wav": wav(),
  };
  const game = loadGame(folderOf({ ...files, "game.json": code })("game.json"));
  expect(shot(game).join("")).toMatch(/g{16}y{16}|y{16}g{16}/);
  expect(musicOf(game.scene).volume).toBe(0.4);
});
