import type { Point } from "../../../base/direction.ts";

/** In CSS pixels. */
export type Box = Pick<DOMRect, "x" | "y" | "width" | "height">;

const GAP = 6;

const overlapOf = (a: Box, b: Box): number =>
  Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)) *
  Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));

/**
 * The corner of a tooltip in `room`: as near to `cell` as it can be without covering it or anything `shown`, or else
 * where it covers least. Of places that are equally near, below comes first, since floating texts are above.
 */
export function tooltipPlace(size: Pick<Box, "width" | "height">, cell: Box, shown: readonly Box[], room: Box): Point {
  const { width, height } = size;
  const boxes = [cell, ...shown];
  const within = (places: number[], start: number, spare: number): Set<number> =>
    new Set(places.map((place) => Math.round(Math.max(start, Math.min(place, start + spare)))));
  const middle = { x: cell.x + (cell.width - width) / 2, y: cell.y + (cell.height - height) / 2 };
  const lefts = boxes.flatMap((box) => [box.x + box.width + GAP, box.x - GAP - width]);
  const tops = boxes.flatMap((box) => [box.y + box.height + GAP, box.y - GAP - height]);
  let best = { x: room.x, y: room.y, covered: Infinity, distance: Infinity };
  for (const y of within([...tops, middle.y], room.y, room.height - height))
    for (const x of within([middle.x, ...lefts], room.x, room.width - width)) {
      const covered = boxes.reduce((sum, box) => sum + overlapOf({ x, y, width, height }, box), 0);
      const distance = Math.hypot(x - middle.x, y - middle.y);
      if (covered < best.covered || (covered === best.covered && distance < best.distance - 1))
        best = { x, y, covered, distance };
    }
  return { x: best.x, y: best.y };
}
