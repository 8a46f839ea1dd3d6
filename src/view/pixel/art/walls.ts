// Walls that follow their neighbours, so that a scene needs no sprite for each of the 47 ways to join.

import { Bitmap } from "./bitmap.ts";
import { CLEAR, type Colour, darker, lighter } from "./colours.ts";

/** One bit for each of the 3 × 3 cells around a wall, set where the wall goes on. */
export type Neighbours = number;

export function neighboursOf(joins: (dx: number, dy: number) => boolean): Neighbours {
  let bits = 0;
  for (let bit = 0; bit < 9; bit++) if (joins((bit % 3) - 1, Math.floor(bit / 3) - 1)) bits |= 1 << bit;
  return bits;
}

const isOpen = (bits: Neighbours, dx: number, dy: number): boolean => (bits & (1 << (3 * dy + dx + 4))) === 0;

/** How far a point of a cell, from 0 to 1 each way, lies inside a wall whose corners are rounded. */
function depthAt(bits: Neighbours, x: number, y: number): number {
  let depth = 1;
  for (const dx of [-1, 1])
    for (const dy of [-1, 1]) {
      const across = dx < 0 ? x : 1 - x;
      const down = dy < 0 ? y : 1 - y;
      const beside = isOpen(bits, dx, 0);
      const beyond = isOpen(bits, 0, dy);
      const radius = isOpen(bits, -dx, 0) || isOpen(bits, 0, -dy) ? 0.5 : 0.75;
      if (beside) depth = Math.min(depth, across);
      if (beyond) depth = Math.min(depth, down);
      if (isOpen(bits, dx, dy)) depth = Math.min(depth, Math.hypot(across, down));
      if (beside && beyond && across < radius && down < radius)
        depth = Math.min(depth, radius - Math.hypot(radius - across, radius - down));
    }
  return depth;
}

/** A thin line around the wall, set back from the corridor so that large sprites fit there. */
export function outlineWall(width: number, height: number, tint: Colour, bits: Neighbours): Bitmap {
  const size = Math.min(width, height);
  const margin = Math.floor(size * 0.3);
  const line = Math.ceil(size / 12);
  return new Bitmap(width, height, (x, y) => {
    const depth = size * depthAt(bits, (x + 0.5) / width, (y + 0.5) / height);
    return depth < margin ? CLEAR : depth < margin + line ? tint : darker(tint, 0.85);
  });
}

/** `top` as a raised block: lit edges, and a face in shadow where the wall ends toward the viewer. */
export function blockWall(top: Bitmap, bits: Neighbours): Bitmap {
  const { width, height } = top;
  const face = height - Math.ceil(height / 4);
  return new Bitmap(width, height, (x, y) => {
    const colour = top.at(x, y);
    const side = x === 0 ? -1 : x === width - 1 ? 1 : 0;
    if (y >= face && isOpen(bits, 0, 1)) return darker(colour, y === height - 1 ? 0.75 : 0.5);
    const isSideEdge = side !== 0 && (isOpen(bits, side, 0) || (y >= face - 1 && isOpen(bits, side, 1)));
    const isEndEdge = y === 0 ? isOpen(bits, 0, -1) : y === face - 1 && isOpen(bits, 0, 1);
    return isSideEdge || isEndEdge ? lighter(colour, 0.22) : colour;
  });
}
