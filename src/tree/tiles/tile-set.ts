import { GridotError } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";

/** One of the kinds of tile that a scene declares. */
export interface TileKind {
  /** What a layer holds for it, from 1. */
  readonly number: number;
  readonly name: string;
  /** The index of the layer that it goes to unless another is named. */
  readonly layer: number;
  readonly solid: boolean;
  /** The name of its look, or "". */
  readonly look: string;
  /** What stands for it in rows of text, or "". */
  glyph: string;
  readonly title: string;
  readonly data: Readonly<Record<string, unknown>>;
}

export interface LayerSpec {
  readonly name: string;
  /** It is drawn under the nodes whose look's layer is at least this. */
  readonly z: number;
  readonly opacity: number;
  /** The kind under every cell at the start, or 0. */
  readonly fill: number;
  /** Kinds to lay over that, row by row from the top left, or 0 for none. */
  readonly rows: readonly ArrayLike<number>[];
}

/** A scene's kinds of tile, and its layers from the bottom up. It never changes. */
export class TileSet {
  private readonly byName: ReadonlyMap<string, TileKind>;

  constructor(
    readonly kinds: readonly TileKind[] = [],
    readonly layers: readonly LayerSpec[] = [],
  ) {
    this.byName = new Map(kinds.map((kind) => [kind.name, kind]));
  }

  find(name: string): TileKind | undefined {
    return this.byName.get(name);
  }

  /** The kind that a script names. */
  kindNamed(name: string): TileKind {
    const kind = this.byName.get(name);
    if (!kind) throw new GridotError(this.explainMissing(String(name)));
    return kind;
  }

  explainMissing(name: string): string {
    const advice = this.kinds.length > 0 ? suggest(name, this.byName.keys()) : 'declare it under "tiles" in the scene';
    return `unknown kind of tile ${quote(name)}; ${advice}`;
  }
}
