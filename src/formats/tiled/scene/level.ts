import type { Place } from "../../../base/errors.ts";
import { throwProblems } from "../../text/source.ts";
import { type Dict, hexOf, type Parsed, type Path } from "../element.ts";
import type { FileCache, OpenedElement } from "../file-cache.ts";
import { flatten, readCells } from "../layers.ts";
import { ObjectReader } from "../objects.ts";
import { readProjectClasses } from "../project.ts";
import { Properties } from "../properties.ts";
import { Tilesets } from "../tilesets.ts";
import { asDict, Classes } from "./classes.ts";
import { LegendWriter } from "./legend.ts";
import { Placer } from "./placer.ts";
import { SceneryWriter } from "./scenery.ts";

/** The layer of looks from which scenery lies over every node. */
const OVERHEAD = 100;
const USUAL_BACKGROUND = "12141f";

/** The keys of a scene that a map gives, on top of the game that it is a level of. */
export function levelOf(map: OpenedElement, game: Dict, fileCache: FileCache): Parsed & { data: Dict } {
  const { entry } = map;
  const layers = flatten(entry);
  const { board, cells } = readCells(entry, layers);
  const classes = new Classes(game);
  const legend = new LegendWriter(classes, asDict(game.looks), () => entry.place());
  const placer = new Placer(classes, legend, board);
  const tilesets = new Tilesets(fileCache, [entry.whole("tilewidth", 1), entry.whole("tileheight", 1)]);
  const objects = new ObjectReader(map, layers, board, fileCache, tilesets);
  const isGameClass = (name: string): boolean => classes.isEmpty || classes.find(name) !== undefined;
  const properties = new Properties(readProjectClasses(map.file, fileCache), isGameClass, (id) => objects.nameOf(id));

  // From the top down, since of two tiles that the game keeps in one layer, the higher stays.
  const written = layers.toReversed().map((layer, fromTop) => {
    const depth = -1 - fromTop;
    const writer = new SceneryWriter(layer, board, placer, placer.hasNodes ? depth : undefined);
    const gids = cells.get(layer);
    if (gids) writer.putTiles(gids, (gid) => tilesets.tile(map, gid, layer.entry), properties);
    else if (!classes.isEmpty)
      for (const own of layer.entry.list("objects").toReversed())
        writer.putObject(objects.read(own, layer, properties), legend);
    return { writer, depth, isOverNodes: !placer.hasNodes };
  });
  throwProblems([...placer.problems.values()]);

  const scenery = written.filter(({ writer }) => writer.isNeeded).toReversed();
  const order = entry.text("renderorder");
  const data = {
    map: placer.rows(),
    legend: legend.legend,
    looks: { floor: { hidden: true }, ...legend.looks },
    ...(placer.kinds.size > 0 && { tiles: Object.fromEntries(placer.kinds) }),
    tileSize: [...tilesets.cellSize],
    background: clearBackground(entry.colour("backgroundcolor"), game.background),
    sheets: tilesets.sheets,
    scenery: scenery.map(({ writer, depth, isOverNodes }) => ({
      ...writer.toJson(),
      ...(order && { order }),
      layer: isOverNodes && placer.hasNodes ? OVERHEAD + layers.length + depth : depth,
    })),
  };
  const locate = (path: Path): Place => {
    const [key, name] = path.map(String);
    const value = path.reduce((inner: unknown, step) => (inner as Dict | undefined)?.[step], data);
    const found =
      key === "legend" ? legend.places.get(name) : tilesets.places.get(key === "sheets" ? name : String(value));
    return found?.() ?? ((key === "scenery" && scenery[Number(name)]?.writer.layer.entry) || entry).place();
  };
  return { data, locate };
}

/** The map's colour, or else the game's, with no opacity: a page shows it, and a bare picture, like Tiled's, does not. */
function clearBackground(own: number[] | undefined, inherited: unknown): string {
  if (own) return hexOf(own.with(3, 0));
  const [, digits = USUAL_BACKGROUND] = /^#([\da-f]{3,8})$/i.exec(String(inherited)) ?? [];
  return `#${(digits.length < 6 ? digits.replace(/./g, "$&$&") : digits).slice(0, 6)}00`;
}
