import type { Place } from "../../base/errors.ts";
import type { Entry, Table } from "./entry.ts";
import type { Folder, Opened } from "./folder.ts";
import type { Layer } from "./layers.ts";
import { propertiesOf } from "./properties.ts";
import type { Tile, Tilesets } from "./tilesets.ts";

/** An object that has a class, with all that it takes from its template and its tile. */
export interface MapObject {
  readonly className: string;
  readonly name: string;
  readonly properties: Table;
  readonly tile: Tile | undefined;
  /** The cells that it covers, in Tiled's coordinates. The first is the one at the corner by which it is placed. */
  readonly corners: readonly (readonly [x: number, y: number])[];
  place(): Place;
}

/** Gives the objects of each layer of a map. */
export function objectReader(
  map: Opened,
  layers: readonly Layer[],
  folder: Folder,
  tilesets: Tilesets,
): (layer: Layer) => MapObject[] {
  const cell = ["tilewidth", "tileheight"].map((key) => map.entry.whole(key, 1));
  const all = layers.flatMap(({ entry }) => entry.list("objects"));
  const names = new Map(all.map((object) => [object.number("id", 0), object.text("name")]));
  const mapTiles = tilesets.of(map);

  function read(own: Entry, offset: readonly number[]): MapObject | undefined {
    const template = own.has("template") ? folder.open({ ...map, entry: own }, "template") : undefined;
    const model = template && (template.entry.child("object") ?? template.entry.list("objects")[0]);
    const having = (key: string): Entry => (own.has(key) ? own : (model ?? own));
    const gid = having("gid").whole("gid", 0, 0);
    const tile = gid === 0 ? undefined : (template && !own.has("gid") ? tilesets.of(template) : mapTiles)(gid, own);
    const className = own.className || model?.className || tile?.className;
    if (!className) return undefined;

    const size = ["width", "height"].map((key, axis) => having(key).number(key, tile ? cell[axis] : 0));
    const anchor = tile?.anchor ?? [0, 0];
    const turn = (having("rotation").number("rotation", 0) * Math.PI) / 180;
    /** The cell at a corner of the object, where `sides` are 0 for its left or top and 1 for the other. */
    const cellAt = (sides: number[]): [number, number] => {
      const [dx, dy] = size.map((length, axis) => {
        const inset = Math.min(length, cell[axis]) / 2;
        return (sides[axis] ? length - inset : inset) - anchor[axis] * length;
      });
      const x = own.number("x", 0) + offset[0] + dx * Math.cos(turn) - dy * Math.sin(turn);
      const y = own.number("y", 0) + offset[1] + dx * Math.sin(turn) + dy * Math.cos(turn);
      return [Math.floor(x / cell[0]), Math.floor(y / cell[1])];
    };
    return {
      className,
      name: having("name").text("name"),
      properties: { ...tile?.properties, ...(model && propertiesOf(model)), ...propertiesOf(own, names) },
      tile,
      // A picture stands on its bottom edge, and what lies above is only its height.
      corners: tile ? [cellAt([0, 1])] : [cellAt([0, 0]), cellAt([1, 1])],
      place: () => own.place(),
    };
  }

  return ({ entry, offset }) => entry.list("objects").flatMap((object) => read(object, offset) ?? []);
}
