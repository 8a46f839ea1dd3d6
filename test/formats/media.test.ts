import { crc32, deflateSync } from "node:zlib";
import fc from "fast-check";
import { GridotError } from "gridot";
import { expect, test } from "vitest";
import { checkPng, plainPng } from "../../src/formats/media/png.ts";
import { checkSound } from "../../src/formats/media/sound.ts";
import { decodable } from "../../src/platform/node/images/decodable.ts";
import { decodePng } from "../../src/view/pixel/art/png.ts";
import { wav } from "../view/media.ts";

const word = (value) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 0xff);

/** The checksums are right whatever the chunks hold, so that damage reaches the checks behind them. */
function pngOf(chunks) {
  const all = Object.entries({ ...chunks, IEND: [] }).flatMap(([type, data]) => {
    const body = Buffer.from([...Buffer.from(type), ...(type === "IDAT" ? deflateSync(Buffer.from(data)) : data)]);
    return [...word(body.length - 4), ...body, ...word(crc32(body))];
  });
  return Uint8Array.from([...Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...all]);
}

const header = (depth, colourType, interlace = 0) => [...word(2), ...word(2), depth, colourType, 0, 0, interlace];
const PICTURES = {
  palette: { IHDR: header(8, 3), PLTE: [1, 2, 3, 4, 5, 6], tRNS: [0, 9], IDAT: [0, 0, 1, 1, 1, 0] },
  grey: { IHDR: header(4, 0), tRNS: [0, 1], IDAT: [0, 0x12, 2, 0x34] },
  RGB: { IHDR: header(8, 2), tRNS: [0, 1, 0, 2, 0, 3], pHYs: Array(9).fill(1), IDAT: Array(14).fill(1) },
  interlaced: { IHDR: header(8, 4, 1), IDAT: Array(11).fill(0) },
  "interlaced 2-bit": { IHDR: header(2, 0, 1), tRNS: [0, 1], IDAT: [0, 0x40, 1, 0x80, 2, 0xd0] },
};
const oggPage = (length) => `OggS${"\0".repeat(22)}\x01${String.fromCharCode(length)}${"x".repeat(length)}`;
const MP3_FRAME = "\xff\xfb\x90\0".padEnd(417, "\0");
const SOUNDS = {
  wav: wav(),
  ogg: Buffer.from([30, 50, 90].map(oggPage).join("")),
  mp3: Buffer.from(`ID3\x04\0\0\0\0\0\x02ab${MP3_FRAME}${MP3_FRAME}`, "latin1"),
};

const byte = fc.oneof(fc.nat(8), fc.nat(255));
const EDITS = fc.sample(fc.record({ part: fc.nat(), at: fc.nat(), value: byte, cuts: fc.nat(3) }), {
  seed: 1,
  numRuns: 600,
});
const damaged = (bytes, { at, value, cuts }) =>
  cuts === 0 ? bytes.slice(0, at % bytes.length) : bytes.with(at % bytes.length, value);

/** What `check` gives for each file that it takes. It must take many, and refuse many in words. */
function taken(files, check) {
  const results = files.flatMap((bytes) => {
    try {
      return [check(bytes)];
    } catch (error) {
      if (error instanceof GridotError) return [];
      throw error;
    }
  });
  expect(results.length).toBeGreaterThan(50);
  expect(files.length - results.length).toBeGreaterThan(50);
  return results;
}

test.each(Object.entries(PICTURES))("a damaged %s PNG is refused before it is decoded, or decodes", (_, chunks) => {
  const files = EDITS.map((edit) => {
    const [type, data] = Object.entries(chunks)[edit.part % Object.keys(chunks).length];
    return pngOf({ ...chunks, [type]: damaged(data, edit) });
  });
  for (const [size, bytes] of taken(files, (file) => [checkPng(file), plainPng(decodable(file))]))
    expect(decodePng(bytes, "f")).toMatchObject(size);
});

const KINDS = [[1, 2, 4, 8, 16], [], [8, 16], [1, 2, 4, 8], [8, 16], [], [8, 16]].flatMap((depths, colourType) =>
  depths.flatMap((depth) => [0, 1].map((interlace) => [colourType, depth, interlace])),
);
/** The pass of each pixel in a square of 8 × 8, as the standard draws it. */
const ADAM7 = ["16462646", "77777777", "56565656", "77777777", "36463646", "77777777", "56565656", "77777777"];

test.each(KINDS)("a PNG of colour type %i, depth %i and interlacing %i is read", (colourType, depth, interlace) => {
  const most = 2 ** depth - 1;
  const channels = [1, 0, 3, 1, 2, 0, 4][colourType];
  const range = (length) => [...Array(length).keys()];
  const samplesAt = (x, y) => range(channels).map((channel) => (9973 * (x + 1) + 71 * y * y + 40503 * channel) & most);
  const bytesOf = (samples, bits) =>
    (
      samples
        .map((sample) => sample.toString(2).padStart(bits, "0"))
        .join("")
        .match(/.{1,8}/g) ?? []
    ).map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2));
  const clear = samplesAt(0, 0);
  const extra =
    colourType === 3
      ? { PLTE: range(most + 1).flatMap((index) => [index, 1, 2]), tRNS: [0] }
      : colourType < 3 && { tRNS: bytesOf(clear, 16) };
  const colourAt = (x, y) => {
    const samples = samplesAt(x, y);
    if (colourType === 3) return samples[0] === 0 ? "clear" : [samples[0], 1, 2, 255];
    const bytes = samples.map((sample) => Math.round((255 * sample) / most));
    const alpha = channels % 2 ? (`${samples}` === `${clear}` ? 0 : 255) : bytes.pop();
    return alpha === 0 ? "clear" : [...(channels < 3 ? Array(3).fill(bytes[0]) : bytes), alpha];
  };
  for (const [width, height] of [
    [1, 1],
    [2, 1],
    [1, 3],
    [5, 4],
    [19, 11],
  ]) {
    const IDAT = [..."1234567"].flatMap((pass) => {
      const isIn = (x, y) => (interlace ? ADAM7[y % 8][x % 8] : "1") === pass;
      const rows = range(height)
        .map((y) =>
          bytesOf(
            range(width).flatMap((x) => (isIn(x, y) ? samplesAt(x, y) : [])),
            depth,
          ),
        )
        .filter((row) => row.length > 0);
      // Each row has the filter "up".
      return rows.flatMap((row, y) => [2, ...row.map((byte, at) => (byte - (rows[y - 1]?.[at] ?? 0)) & 0xff)]);
    });
    const file = pngOf({ IHDR: [...word(width), ...word(height), depth, colourType, 0, 0, interlace], ...extra, IDAT });
    expect(checkPng(file)).toEqual({ width, height });
    const bytes = new Uint8Array(decodePng(plainPng(decodable(file)), "f").pixels.buffer);
    const read = range(width * height).map((at) =>
      bytes[4 * at + 3] ? [...bytes.slice(4 * at, 4 * at + 4)] : "clear",
    );
    expect(read).toEqual(range(width * height).map((at) => colourAt(at % width, Math.floor(at / width))));
  }
});

test("a PNG needs its palette, and loses its remarks", () => {
  const { IHDR, IDAT } = PICTURES.palette;
  const signed = pngOf({ IHDR, tEXt: [...Buffer.from("Author\0me")], ...PICTURES.palette });
  expect(plainPng(signed)).toEqual(pngOf(PICTURES.palette));
  expect(() => checkPng(pngOf({ IHDR, IDAT }))).toThrow("damaged");
});

test.each(Object.entries(SOUNDS))("a damaged %s file is refused, or keeps its kind", (kind, bytes) => {
  const files = EDITS.map((edit) => damaged(Uint8Array.from(bytes), edit));
  expect(new Set(taken(files, checkSound))).toEqual(new Set([kind]));
});
