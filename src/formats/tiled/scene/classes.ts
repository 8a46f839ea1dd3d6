// Maps Tiled's classes to a game's prefabs, tile kinds and glyphs.

import { type Dict, isDict } from "../element.ts";

/** One thing that a class puts in a cell: a kind of tile, or a node. */
export type CellContent =
  | { readonly kind: string; readonly layer: unknown; readonly glyph?: string }
  | {
      /** How a legend makes it. */
      readonly entry: Dict;
      /** The same with its prefabs filled in. */
      readonly node: Dict;
      readonly glyph?: string;
    };

export const asDict = (value: unknown): Dict => (isDict(value) ? value : {});

/** Deeper than this, the scene itself is refused. */
const DEEPEST_PREFAB = 64;

/** The prefabs, kinds of tile and legend of a game whose scene is resolved but not yet checked. */
export class Classes {
  readonly legend: Dict;
  private readonly prefabs: Dict;
  private readonly kinds: Dict;
  /** By the names that a class may have, the later ones winning. */
  private readonly contents = new Map<string, () => CellContent[]>();

  constructor(game: Dict) {
    [this.legend, this.prefabs, this.kinds] = [game.legend, game.prefabs, game.tiles].map(asDict);
    for (const key of ["look", "name", "title"])
      for (const [glyphs, entry] of Object.entries(this.legend).toReversed()) {
        const name = asDict(entry)[key];
        if (typeof name === "string") this.contents.set(name, () => this.ofGlyph(glyphs[0]));
      }
    for (const kind of Object.keys(this.kinds)) this.contents.set(kind, () => [this.ofKind(kind)]);
    for (const instance of Object.keys(this.prefabs)) {
      const glyph = this.glyphWhere(
        ({ title, count, ...entry }) => JSON.stringify(entry) === JSON.stringify({ instance }),
      );
      this.contents.set(instance, () =>
        glyph ? this.ofGlyph(glyph) : [{ entry: { instance }, node: this.filled({ instance }) }],
      );
    }
  }

  /** Whether there is no game at all. */
  get isEmpty(): boolean {
    return this.contents.size + Object.keys(this.legend).length === 0;
  }

  get names(): string[] {
    return [...this.contents.keys()];
  }

  kindOf(name: string): Dict {
    return asDict(this.kinds[name]);
  }

  /** Letter case counts only where it tells two names apart. */
  find(name: string): CellContent[] | undefined {
    if (!this.contents.has(name) && name.length === 1 && this.entryOf(name)) return this.ofGlyph(name);
    const known = this.contents.has(name)
      ? name
      : this.names.find((other) => other.toLowerCase() === name.toLowerCase());
    return known === undefined ? undefined : this.contents.get(known)?.();
  }

  /** The legend's entry for a glyph, which may lie in a range such as "A-Z". */
  entryOf(glyph: string): unknown {
    const isRange = (key: string): boolean => key.length === 3 && key[1] === "-" && key[0] <= glyph && glyph <= key[2];
    return this.legend[Object.hasOwn(this.legend, glyph) ? glyph : (Object.keys(this.legend).findLast(isRange) ?? "")];
  }

  glyphWhere(test: (entry: Dict) => boolean): string | undefined {
    return Object.entries(this.legend).find(([key, entry]) => key.length === 1 && isDict(entry) && test(entry))?.[0];
  }

  private ofKind(kind: string): CellContent {
    const glyph = this.glyphWhere(
      ({ title, count, tile, ...node }) => String(tile) === kind && Object.keys(node).length === 0,
    );
    return { kind, layer: this.kindOf(kind).layer, glyph };
  }

  private ofGlyph(glyph: string): CellContent[] {
    return [this.entryOf(glyph)].flat().flatMap((item) => {
      const own = typeof item === "string" ? item : isDict(this.entryOf(glyph)) ? glyph : undefined;
      const entry = asDict(typeof item === "string" ? this.entryOf(item) : item);
      const { title, count, tile, ...node } = entry;
      if (Object.keys(node).length > 0 || isDict(tile)) return [{ entry, node: this.filled(entry), glyph: own }];
      return [tile ?? []].flat().map((kind) => this.ofKind(String(kind)));
    });
  }

  private filled(entry: Dict): Dict {
    let node = entry;
    for (let depth = 0; typeof node.instance === "string" && depth < DEEPEST_PREFAB; depth++) {
      const { instance, ...own } = node;
      node = { ...asDict(this.prefabs[instance as string]), ...own };
    }
    return node;
  }
}
