import { LIMITS } from "../../base/limits.ts";
import { grouped } from "../../base/wording.ts";
import { type LayerSpec, type TileKind, TileSet } from "../../tree/tiles/tile-set.ts";
import type { Looks } from "../art/looks.ts";
import type { Path } from "../json/document.ts";
import type { Report } from "../json/shapes.ts";
import type { SceneData } from "../schema.ts";

/** In a layer's rows, a cell without a tile. */
const EMPTY = ".";
const PAST_SIDE = `past the limit of ${grouped(LIMITS.boardSide)} cells each way`;

/** The kinds and layers that a scene declares. */
export function compileTiles({ tiles = {}, layers = {}, map }: SceneData, looks: Looks, report: Report): TileSet {
  const declared = new Map(Object.entries(layers));
  for (const { layer } of Object.values(tiles)) if (!declared.has(layer)) declared.set(layer, {});
  const ordered = [...declared].sort(([, a], [, b]) => (a.z ?? 0) - (b.z ?? 0));
  const indexes = new Map(ordered.map(([name], index) => [name, index]));
  const kinds = Object.entries(tiles).map(([name, kind], index): TileKind => {
    if (name === "") report(["tiles", name], "a kind of tile needs a name");
    const look = looks.register(kind.look ?? (looks.has(name) ? name : undefined), ["tiles", name, "look"], report);
    const { glyph = "", hidden } = looks.named(look);
    return {
      number: index + 1,
      name,
      layer: indexes.get(kind.layer) as number,
      solid: kind.solid ?? false,
      look,
      glyph: hidden ? "" : glyph.charAt(0),
      title: kind.title ?? name,
      data: frozen(kind.data ?? {}),
    };
  });
  if (kinds.length > LIMITS.tileKinds)
    report(["tiles"], `past the limit of ${grouped(LIMITS.tileKinds)} kinds of tile`);
  if (ordered.length > LIMITS.tileLayers) {
    report(["layers"], `past the limit of ${LIMITS.tileLayers} layers of tiles`);
    return new TileSet();
  }
  const named = new TileSet(kinds);
  const specs = ordered.map(([name, { z = 0, opacity = 1, fill, rows = [] }]): LayerSpec => {
    const path = ["layers", name];
    const filling = fill === undefined ? undefined : named.find(fill);
    if (fill !== undefined && !filling) report([...path, "fill"], named.explainMissing(fill));
    return {
      name,
      z,
      opacity,
      fill: filling?.number ?? 0,
      rows: readRows(rows, named, map, [...path, "rows"], report),
    };
  });
  return new TileSet(kinds, specs);
}

/** All games of a scene share its data, and undo would miss a change to it. */
function frozen<T>(value: T): T {
  if (typeof value === "object" && value !== null) for (const inner of Object.values(value)) frozen(inner);
  return Object.freeze(value);
}

function readRows(
  rows: readonly string[],
  set: TileSet,
  map: readonly string[] | undefined,
  path: Path,
  report: Report,
): Uint16Array[] {
  const height = map?.length ?? LIMITS.boardSide;
  if (rows.length > height) {
    report(path, `this layer has ${grouped(rows.length)} rows, ${map ? `and the map only ${height}` : PAST_SIDE}`);
    return [];
  }
  const room = new Uint16Array(map ? (map[0]?.length ?? 0) : LIMITS.boardSide);
  return rows.map((row, y) => {
    let length = 0;
    for (const { 0: word, index } of row.matchAll(/\S+/g)) {
      const [, name = word, repeats = 1] = (!set.find(word) && /^(.+)\*(\d+)$/.exec(word)) || [];
      const number = name === EMPTY ? 0 : set.find(name)?.number;
      if (number === undefined) report([...path, y, index], set.explainMissing(name));
      if (length + +repeats > room.length) {
        report([...path, y, index], `this row is ${map ? `longer than the map's ${room.length} cells` : PAST_SIDE}`);
        break;
      }
      room.fill(number ?? 0, length, length + +repeats);
      length += +repeats;
    }
    return room.slice(0, length);
  });
}
