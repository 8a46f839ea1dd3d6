import type { Order } from "../request.ts";
import type { SeededRandom } from "../seeded-random.ts";
import { Streets } from "./streets.ts";

/** From one corridor to the next, which leaves walls 2 thick. */
const PITCH = 3;
const LEAST_ROW_GAPS = 6;

/** Where the corridors run, and by column and row of that lattice, where the fixed parts stand. */
interface Plan {
  xs: number[];
  ys: number[];
  /** The top left junction of the ring round the house, which is 3 streets wide and 2 high. */
  left: number;
  top: number;
  tunnelRow: number;
  startRow: number;
}

/** A Pac-Man maze in the glyphs of the shipped scene. */
export function drawMaze({ width, height }: Order, random: SeededRandom): string[] {
  const plan = planMaze(width, height, random);
  const { xs, ys, left, top, tunnelRow, startRow } = plan;
  const cells = Array.from({ length: height }, () => Array<string>(width).fill("#"));
  /** Fills a rectangle and its mirror image. */
  const paint = (glyph: string, x: number, y: number, lastX = x, lastY = y): void => {
    for (const row of cells.slice(y, lastY + 1))
      row.fill(glyph, x, lastX + 1).fill(glyph, width - 1 - lastX, width - x);
  };

  for (const { ends } of layStreets(plan, random).open) {
    const [[column, row], [lastColumn, lastRow]] = ends;
    paint(".", xs[column], ys[row], xs[lastColumn], ys[lastRow]);
  }
  const middle = Math.floor((width - 1) / 2);
  const [houseX, roofY, baseY] = [xs[left] + 1, ys[top] + 1, ys[top + 2] - 1];
  paint(" ", houseX - 1, roofY - 1, middle, baseY + 1);
  paint("#", houseX, roofY, middle, baseY);
  paint(" ", houseX + 1, roofY + 1, middle, baseY - 1);
  paint("-", middle, roofY);
  paint(" ", 1, ys[tunnelRow], xs[1] - 1);
  paint("1", 0, ys[tunnelRow]);
  for (const row of [1, ys.length - 2]) paint("o", 1, ys[row]);
  paint(" ", middle, ys[startRow]);

  cells[ys[startRow]][middle] = "@";
  cells[roofY - 1][middle] = "b";
  const bench = cells[Math.floor((roofY + baseY) / 2)];
  [bench[houseX + 1], bench[middle], bench[width - 2 - houseX]] = "ipc";
  return cells.map((row) => row.join(""));
}

function planMaze(width: number, height: number, random: SeededRandom): Plan {
  const centreGap = PITCH + (width % 2);
  const halfSpan = (width - 3 - centreGap) / 2;
  const half = lines(halfSpan, Math.max(2, Math.floor(halfSpan / PITCH)), random);
  const ys = lines(height - 3, Math.max(LEAST_ROW_GAPS, Math.floor((height - 3) / PITCH)), random);
  const top = Math.floor(ys.length / 2) - 2;
  return {
    xs: [...half, ...half.toReversed().map((x) => width - 1 - x)],
    ys,
    left: half.length - 2,
    top,
    // Two rows clear of each end, where the power-ups lie.
    tunnelRow: 2 + random.below(ys.length - 4),
    startRow: Math.min(top + 4, ys.length - 2),
  };
}

/** Places from 1 to `1 + span`, as evenly as can be, with the wider gaps at random. */
function lines(span: number, gaps: number, random: SeededRandom): number[] {
  const places = [1];
  const widths = Array.from({ length: gaps }, (_, index) => Math.floor((span + index) / gaps));
  for (const gap of random.shuffled(widths)) places.push(places[places.length - 1] + gap);
  return places;
}

function layStreets({ xs, ys, left, top, tunnelRow, startRow }: Plan, random: SeededRandom): Streets {
  const streets = new Streets(xs.length, ys.length);
  const across = (column: number, row: number) => streets.between([column, row], [column + 1, row]);
  const down = (column: number, row: number) => streets.between([column, row], [column, row + 1]);
  for (const step of [0, 1]) {
    for (const ring of [across(left + step, top), across(left + step, top + 2), down(left, top + step)])
      streets.keep(ring);
    for (const inside of [across(left + step, top + 1), down(left + 1, top + step)]) streets.close(inside);
    streets.close(down(0, tunnelRow - step));
  }
  streets.keep(across(0, tunnelRow));
  streets.keep(across(left + 1, startRow));
  streets.thin(random);
  return streets;
}
