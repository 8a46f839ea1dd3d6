import type { Place, Problem } from "../../../base/errors.ts";
import { quote, suggest } from "../../../base/wording.ts";
import type { Dict } from "../element.ts";
import type { Area } from "../layers.ts";
import type { Traits } from "../properties.ts";
import { CLEAR_PICTURE } from "../tilesets.ts";
import type { CellContent, Classes } from "./classes.ts";
import { givesField, type LegendWriter } from "./legend.ts";

/** One thing that a tile or an object puts in a cell: a kind of tile, or else a node. */
export interface Part {
  readonly glyph: string;
  readonly kind?: string;
}

/** A tile in a layer, or an object. */
export interface Placed extends Traits {
  readonly name?: string;
  readonly layerName: string;
  /** The keys that change the look of one of its nodes. A legend's stack makes several, of which one is the top. */
  lookOf(node: Dict, isTop: boolean): Dict | undefined;
  place(): Place;
}

/** The kind of tile for what is solid and has no class. */
const SOLID = "solid";
/** Nodes with one of these move, and block the way without being walls. */
export const BODIES = ["controlled", "mover", "pushable"];

/** Fills a board with what the classes of tiles and objects stand for. It takes them from the top down. */
export class Placer {
  /** The kinds of tile that the map itself declares. */
  readonly kinds = new Map<string, Dict>();
  /** Each mistake once, by its message. */
  readonly problems = new Map<string, Problem>();
  hasNodes = false;
  /** The glyphs in each cell, from the bottom up. */
  private readonly cells: string[];
  /** By glyph, the game's layer that a kind of tile lies in. */
  private readonly kindLayers = new Map<string, unknown>();

  constructor(
    private readonly classes: Classes,
    private readonly legend: LegendWriter,
    private readonly board: Area,
  ) {
    this.cells = Array(board.width * board.height).fill("");
  }

  partsOf(placed: Placed): Part[] {
    const { classes } = this;
    const { solid, place } = placed;
    const className = placed.className || (solid ? SOLID : "");
    if (!className) return [];
    const contents = classes.find(className);
    if (!contents && (classes.isEmpty || solid !== undefined)) return [this.ownKind(className, placed)];
    if (!contents) {
      const advice = suggest(className, classes.names);
      this.report(`the game has no prefab or kind of tile ${quote(className)}; ${advice}`, place());
      return [];
    }
    const top = contents.findLast((content) => "node" in content);
    this.hasNodes ||= top !== undefined;
    const isSolidKind = (content: CellContent): boolean =>
      "kind" in content && classes.kindOf(content.kind).solid === true;
    const parts = contents.map((content): Part => {
      if ("kind" in content) {
        if (solid !== false || !isSolidKind(content)) return this.partOfKind(content);
        return this.declare(`${content.kind} (open)`, { ...classes.kindOf(content.kind), solid });
      }
      const own =
        content === top ? { name: placed.name, properties: fieldsOf(content.node, placed) } : { properties: {} };
      const look = placed.lookOf(content.node, content === top);
      return { glyph: this.legend.ofNode(content, { className, place, look, ...own }) };
    });
    // The game's kind stays what it is, for its rules and scripts, and gets a solid tile under it.
    const needsSolid = solid && !top && className !== SOLID && !contents.some(isSolidKind);
    return needsSolid ? [...this.partsOf({ ...placed, className: SOLID, properties: {} }), ...parts] : parts;
  }

  /** Adds parts below a cell's contents, except kinds whose layer is taken. Returns the top one of their kinds that the cell holds. */
  put(cell: number, parts: readonly Part[]): string | undefined {
    const { cells, kindLayers } = this;
    let held: string | undefined;
    for (let index = parts.length - 1; index >= 0; index--) {
      const { glyph, kind } = parts[index];
      const rival =
        kind && cells[cell] && [...cells[cell]].find((other) => kindLayers.get(other) === kindLayers.get(glyph));
      if (!rival) cells[cell] = glyph + cells[cell];
      if (!rival || rival === glyph) held ??= kind;
    }
    return held;
  }

  /** The scene's `map`. */
  rows(): string[] {
    const { width, height } = this.board;
    const glyphs = new Map([...new Set(this.cells)].map((members) => [members, this.legend.ofCell(members)]));
    const rowAt = (y: number) => this.cells.slice(y * width, (y + 1) * width).map((members) => glyphs.get(members));
    return Array.from({ length: height }, (_, y) => rowAt(y).join(""));
  }

  report(message: string, place: Place): void {
    if (!this.problems.has(message)) this.problems.set(message, { ...place, message });
  }

  /** The kind for a class that the game lacks. Its solid tiles and its open ones are two kinds. */
  private ownKind(className: string, { solid = false, properties, layerName }: Placed): Part {
    const isOther = (this.kinds.get(className)?.solid ?? solid) !== solid;
    const name = isOther ? `${className} (${solid ? "solid" : "open"})` : className;
    // Solid kinds have layers of their own, so that an open tile never replaces a solid one.
    const layer = `${layerName} (Tiled${solid ? ", solid" : ""})`;
    const look = className === SOLID && { look: { sprite: CLEAR_PICTURE.sprite } };
    return this.declare(name, { layer, solid, data: properties, ...look });
  }

  private declare(kind: string, definition: Dict): Part {
    if (!this.kinds.has(kind)) this.kinds.set(kind, definition);
    return this.partOfKind({ kind, layer: this.kinds.get(kind)?.layer });
  }

  private partOfKind(content: Extract<CellContent, { kind: string }>): Part {
    const glyph = this.legend.ofKind(content);
    this.kindLayers.set(glyph, content.layer);
    return { glyph, kind: content.kind };
  }
}

/** The properties that a node takes. `solid` makes it a wall, unless its prefab has a field of that name. */
function fieldsOf(node: Dict, { properties, shared, solid }: Traits): Dict {
  const fields = {
    ...Object.fromEntries(Object.entries(shared).filter(([name]) => givesField(node, name))),
    ...properties,
  };
  if (solid === undefined) return fields;
  if (givesField(node, SOLID)) return { solid, ...fields };
  const isWall = "wall" in node || (solid && !BODIES.some((key) => key in node));
  return isWall ? { "wall.solid": solid, ...fields } : fields;
}
