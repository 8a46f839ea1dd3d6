/** The rows of a level. */
export interface Layout {
  readonly map: string[];
  readonly target?: string[];
}

export function rowsOf(glyphs: string, width: number): string[] {
  return Array.from({ length: glyphs.length / width }, (_, y) => glyphs.slice(y * width, (y + 1) * width));
}

/** The cells that share a side with `cell`, on a board of `size` cells that are numbered row by row. */
export function neighboursOf(cell: number, width: number, size: number): number[] {
  const x = cell % width;
  const beside = [x > 0 ? cell - 1 : -1, x < width - 1 ? cell + 1 : -1, cell - width, cell + width];
  return beside.filter((other) => other >= 0 && other < size);
}

/** The cells that can be reached from `starts` through cells that are open. */
export function flood(starts: Iterable<number>, width: number, size: number, isOpen: (cell: number) => boolean) {
  const reached = new Set(starts);
  for (const cell of reached) for (const next of neighboursOf(cell, width, size)) if (isOpen(next)) reached.add(next);
  return reached;
}

/** A layout turned and mirrored in all eight ways. Each cell has its glyphs of the map and the target. */
export function imagesOf({ map, target }: Layout): string[][][] {
  const cells = map.map((row, y) => [...row].map((glyph, x) => glyph + (target?.[y][x] ?? "")));
  const transposed = cells[0].map((_, x) => cells.map((row) => row[x]));
  return [cells, transposed]
    .flatMap((rows) => [rows, rows.toReversed()])
    .flatMap((rows) => [rows, rows.map((row) => row.toReversed())]);
}

/** The fewest cells in which two layouts of one size differ, however one is turned or mirrored. */
export function distance(first: Layout, second: Layout): number {
  const [rows] = imagesOf(first);
  const cells = rows.flat();
  const images = imagesOf(second).filter((image) => image.length === rows.length);
  return Math.min(...images.map((image) => image.flat().filter((glyphs, cell) => glyphs !== cells[cell]).length));
}
