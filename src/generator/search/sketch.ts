import type { Point } from "../../base/direction.ts";
import { flood, type Layout, neighboursOf, rowsOf } from "../layout.ts";
import type { SeededRandom } from "../seeded-random.ts";
import { glyphFor, type Palette, type Piece } from "./palette.ts";

/** What may be changed in a level. Cells are numbered row by row from 0. */
export interface Canvas {
  readonly palette: Palette;
  readonly editable: ReadonlySet<number>;
  /** Whether floor that is walled in with nothing on it becomes wall. */
  readonly fillsPockets: boolean;
  /** Whether only walls may be added or removed. */
  readonly keepsCounts: boolean;
}

/** The chance of each further change in one variation. */
const ANOTHER_CHANGE = 0.45;
/** The chance that a piece moves only one cell. */
const SHORT_MOVE = 0.4;

/** A copy of a layout that is being changed. */
export class Sketch {
  private readonly width: number;
  private map: string[];
  /** The target's own pieces, without what it repeats from the map. */
  private target: string[];
  private readonly cells: readonly number[];

  constructor(
    private readonly original: Layout,
    private readonly canvas: Canvas,
  ) {
    const { repeated, floor } = canvas.palette;
    this.width = original.map[0].length;
    this.map = [...original.map.join("")];
    this.target = [...(original.target?.join("") ?? "")].map((glyph) => (repeated.includes(glyph) ? floor : glyph));
    this.cells = [...canvas.editable];
  }

  get layout(): Layout {
    const { width, map, target, original } = this;
    const { repeated, floor } = this.canvas.palette;
    const rows = rowsOf(map.join(""), width);
    if (!original.target) return { map: rows };
    const glyphs = target.map((glyph, cell) =>
      map[cell] !== floor && repeated.includes(map[cell]) ? map[cell] : glyph,
    );
    return { map: rows, target: rowsOf(glyphs.join(""), width) };
  }

  /** Makes one or a few random changes. Each that adds a piece or takes a wall away does so with the chance `growth`. */
  vary(random: SeededRandom, growth: number): this {
    const { bundles, wall } = this.canvas.palette;
    do {
      const roll = random.below(10);
      if (roll < 4 && wall !== undefined) this.changeWall(wall, !random.chance(growth), random);
      else if (roll < 6 && bundles.length > 0 && !this.canvas.keepsCounts)
        this.changeCount(random.pick(bundles), random.chance(growth), random);
      else this.movePiece(random);
    } while (random.chance(ANOTHER_CHANGE));
    return this;
  }

  fillPockets(): this {
    const { fillsPockets, palette } = this.canvas;
    if (fillsPockets) for (const cell of this.pockets()) this.map[cell] = palette.wall ?? palette.floor;
    return this;
  }

  /** Takes the pieces that `isUnwanted` chooses off the map's cell. */
  erase({ x, y }: Point, isUnwanted: (glyph: string) => boolean): void {
    const cell = y * this.width + x;
    if (this.canvas.keepsCounts) return;
    for (const glyph of this.piecesAt(this.map, cell))
      if (isUnwanted(glyph) && this.canvas.editable.has(cell))
        this.map[cell] = this.glyphWithout(this.map, cell, glyph) ?? this.map[cell];
  }

  /** The editable floor from which no way leads to any piece. */
  pockets(): number[] {
    const { map, width } = this;
    const { floor, wall } = this.canvas.palette;
    const pieces = [...map.keys()].filter((cell) => map[cell] !== floor && map[cell] !== wall);
    const reached = flood(pieces, width, map.length, (cell) => map[cell] === floor);
    return this.cells.filter((cell) => map[cell] === floor && !reached.has(cell));
  }

  private changeWall(wall: string, builds: boolean, random: SeededRandom): void {
    const { map, width } = this;
    const { floor } = this.canvas.palette;
    const isExposed = (cell: number): boolean =>
      neighboursOf(cell, width, map.length).some((next) => map[next] !== wall);
    const cells = this.cells.filter((cell) => (builds ? map[cell] === floor : map[cell] === wall && isExposed(cell)));
    if (cells.length > 0) map[random.pick(cells)] = builds ? wall : floor;
  }

  /** Adds or removes all of a bundle's pieces, or none. */
  private changeCount(bundle: readonly Piece[], adds: boolean, random: SeededRandom): void {
    const [map, target] = [[...this.map], [...this.target]];
    for (const { glyph, isInTarget } of bundle) {
      const board = isInTarget ? target : map;
      const changed = (cell: number) =>
        adds ? this.glyphWith(board, cell, glyph) : this.glyphWithout(board, cell, glyph);
      const cell = random.pick(this.cells.filter((each) => map[each] !== this.canvas.palette.wall && changed(each)));
      if (cell === undefined) return;
      board[cell] = changed(cell) as string;
    }
    [this.map, this.target] = [map, target];
  }

  /** A piece that cannot share its new cell changes places with what is there. */
  private movePiece(random: SeededRandom): void {
    const { map, target, width } = this;
    const { floor, wall } = this.canvas.palette;
    const board = target.length > 0 && random.chance(0.4) ? target : map;
    const from = random.pick(this.cells.filter((cell) => board[cell] !== floor && board[cell] !== wall));
    if (from === undefined) return;
    const near = neighboursOf(from, width, map.length).filter((cell) => this.canvas.editable.has(cell));
    const to = random.pick(random.chance(SHORT_MOVE) ? near : this.cells.filter((cell) => map[cell] !== wall)) ?? from;
    const piece = random.pick([...this.piecesAt(board, from)]) ?? "";
    const [left, joined] = [this.glyphWithout(board, from, piece), this.glyphWith(board, to, piece)];
    const canJoin = left !== undefined && joined !== undefined && from !== to;
    [board[from], board[to]] = canJoin ? [left, joined] : [board[to], board[from]];
  }

  private piecesAt(board: readonly string[], cell: number): string {
    return this.canvas.palette.piecesOf.get(board[cell]) ?? "";
  }

  private glyphWith(board: readonly string[], cell: number, piece: string): string | undefined {
    return glyphFor(this.canvas.palette, this.piecesAt(board, cell) + piece);
  }

  private glyphWithout(board: readonly string[], cell: number, piece: string): string | undefined {
    const pieces = this.piecesAt(board, cell);
    return pieces.includes(piece) ? glyphFor(this.canvas.palette, pieces.replace(piece, "")) : undefined;
  }
}
