// A map's layers as one flat list, with their cells on one board.

import { LIMITS } from "../../base/limits.ts";
import { grouped, quote } from "../../base/wording.ts";
import { fromBase64 } from "../base64.ts";
import { unpack } from "../packed.ts";
import { SIDE_LIMIT } from "../text/source.ts";
import { hexOf, type TiledElement } from "./element.ts";

/** A layer with all that its groups pass on to it. */
export interface Layer {
  readonly entry: TiledElement;
  /** The layer, then its groups from the inside out. */
  readonly containers: readonly TiledElement[];
  readonly isVisible: boolean;
  readonly opacity: number;
  /** Red, green, blue and opacity, up to 255. */
  readonly tint: readonly number[];
  readonly offset: readonly number[];
}

/** A rectangle of cells, in Tiled's own coordinates. */
export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Cells, by the numbers of their tiles. */
export interface Chunk extends Area {
  readonly gids: Uint32Array;
}

/** In all the tile layers of a map together. */
const MAX_CELLS = 16_000_000;
/** Tiled grows an infinite map by squares of this side. */
const CHUNK_SIDE = 16;
const NO_GROUP = { containers: [], isVisible: true, opacity: 1, tint: [255, 255, 255, 255], offset: [0, 0] };

/** From the bottom up. */
export function flatten(group: TiledElement, outer: Omit<Layer, "entry"> = NO_GROUP): Layer[] {
  return group.list("layers").flatMap((entry) => {
    const tint = entry.colour("tintcolor") ?? NO_GROUP.tint;
    const layer = {
      entry,
      containers: [entry, ...outer.containers],
      isVisible: outer.isVisible && entry.flag("visible", true),
      opacity: outer.opacity * Math.max(0, Math.min(1, entry.number("opacity", 1))),
      tint: outer.tint.map((value, index) => (value * tint[index]) / 255),
      offset: ["offsetx", "offsety"].map((key, axis) => outer.offset[axis] + entry.number(key, 0)),
    };
    return entry.text("type") === "group" ? flatten(entry, layer) : layer;
  });
}

const holdsTiles = ({ entry }: Layer): boolean => entry.text("type") === "tilelayer";

function areaOf(entry: TiledElement): Area {
  const [x, y] = ["x", "y"].map((key) => entry.whole(key, -Infinity, 0));
  return withinLimit({ x, y, width: entry.whole("width", 1), height: entry.whole("height", 1) }, entry);
}

function withinLimit(area: Area, entry: TiledElement): Area {
  if (Math.max(area.width, area.height) > LIMITS.boardSide) throw entry.error(`this map is past ${SIDE_LIMIT}`);
  return area;
}

/** The board, and for each layer of tiles its cells row by row. The limits are checked before anything is unpacked. */
export function readCells(
  map: TiledElement,
  layers: readonly Layer[],
): { board: Area; cells: Map<Layer, Uint32Array> } {
  const isInfinite = map.flag("infinite", false);
  const tiled = layers.filter(holdsTiles);
  const assertFew = (count: number): void => {
    if (count > MAX_CELLS) throw map.error(`past the limit of ${grouped(MAX_CELLS)} cells in all layers together`);
  };
  const parts = tiled.map(({ entry }) => (isInfinite && !entry.has("data") ? entry.list("chunks") : [entry]));
  const fixed = isInfinite ? undefined : areaOf(map);
  assertFew(
    parts
      .flat()
      .map(areaOf)
      .reduce((sum, { width, height }) => sum + width * height, 0),
  );
  const chunks = parts.map((list, index) =>
    list.map((part): Chunk => ({ ...areaOf(part), gids: gidsOf(part, tiled[index].entry) })),
  );
  const board = fixed ?? withinLimit(boundsOf(chunks.flat()), map);
  assertFew(board.width * board.height * tiled.length);
  return { board, cells: new Map(tiled.map((layer, index) => [layer, laid(chunks[index], board)])) };
}

function eachTile({ x, y, width, gids }: Chunk, visit: (x: number, y: number, gid: number) => void): void {
  for (let at = 0; at < gids.length; at++)
    if (gids[at] !== 0) visit(x + (at % width), y + Math.floor(at / width), gids[at]);
}

function boundsOf(chunks: readonly Chunk[]): Area {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const chunk of chunks)
    eachTile(chunk, (x, y) => {
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    });
  if (left > right) return { x: 0, y: 0, width: 1, height: 1 };
  const [x, y, lastX, lastY] = [left, top, right, bottom].map((at) => Math.floor(at / CHUNK_SIDE) * CHUNK_SIDE);
  return { x, y, width: lastX - x + CHUNK_SIDE, height: lastY - y + CHUNK_SIDE };
}

function laid(chunks: readonly Chunk[], { x: left, y: top, width, height }: Area): Uint32Array {
  const cells = new Uint32Array(width * height);
  for (const chunk of chunks)
    eachTile(chunk, (x, y, gid) => {
      if (x >= left && x < left + width && y >= top && y < top + height) cells[(y - top) * width + x - left] = gid;
    });
  return cells;
}

/** `part` is a layer or one of its chunks. */
function gidsOf(part: TiledElement, layer: TiledElement): Uint32Array {
  const { width, height } = areaOf(part);
  const damaged = (how: string) =>
    part.error(`the cells of the layer ${quote(layer.text("name"))} are damaged: ${how}`, "data");
  if (layer.text("encoding") === "base64") {
    const bytes = unpacked(part.text("data"), layer, 4 * width * height);
    if (!bytes) throw damaged(`they do not unpack to ${width} × ${height} tiles`);
    const view = new DataView(bytes.buffer);
    return new Uint32Array(width * height).map((_, index) => view.getUint32(4 * index, true));
  }
  const data = part.raw("data") ?? part.list("tiles").map((tile) => tile.number("gid", 0));
  const numbers = Array.isArray(data)
    ? data
    : part
        .text("data")
        .split(",", width * height + 1)
        .map((text) => (text.trim() ? Number(text) : -1));
  if (numbers.length !== width * height)
    throw damaged(`there are too ${numbers.length < width * height ? "few" : "many"} for ${width} × ${height}`);
  const odd = numbers.findIndex((gid) => typeof gid !== "number" || gid !== gid >>> 0);
  if (odd >= 0)
    throw damaged(`the one in column ${(odd % width) + 1} of row ${Math.floor(odd / width) + 1} is no tile's number`);
  return Uint32Array.from(numbers);
}

function unpacked(text: string, layer: TiledElement, size: number): Uint8Array | undefined {
  const packing = layer.text("compression");
  if (packing !== "" && packing !== "zlib" && packing !== "gzip") {
    const advice = 'in Tiled\'s Map Properties, set the Tile Layer Format to "CSV" or "Base64 (zlib compressed)"';
    throw layer.error(`a layer packed with ${quote(packing)} cannot be read; ${advice}`, "compression");
  }
  try {
    const bytes = fromBase64(text);
    const all = packing ? unpack(packing, [bytes], size) : bytes;
    return all?.length === size ? all : undefined;
  } catch {
    return undefined;
  }
}

/** A layer's tint with its opacity, and a further `opacity`, as one colour. Undefined if that would change nothing. */
export function tintOf(layer: Layer, opacity = 1): string | undefined {
  const channels = layer.tint.with(3, layer.tint[3] * layer.opacity * Math.max(0, Math.min(1, opacity)));
  return channels.some((value) => value < 255) ? hexOf(channels) : undefined;
}
