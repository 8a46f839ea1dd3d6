import { Health } from "../../rules/combat/health.ts";
import { Wall } from "../../rules/common/wall.ts";
import type { SceneTree } from "../../tree/tree.ts";

/** The cells beyond a level's outer wall, where no floor is drawn: empty, open to the edge, and shut in for good. */
export function outsideCells({ world }: SceneTree): Set<number> {
  const { grid } = world;
  const walls = world.store(Wall);
  const isSolid = (cell: number): boolean => {
    if (grid.solid[cell] !== 0) return true;
    const wall = grid.find(cell, walls);
    return wall !== 0 && !world.store(Health).has(wall);
  };
  const outside = new Set<number>();
  const seen = new Uint8Array(grid.first.length);
  for (let start = 0; start < seen.length; start++) {
    if (seen[start] || grid.first[start] !== 0 || grid.solid[start] !== 0) continue;
    const region = [start];
    let [meetsEdge, meetsWall, meetsOther] = [false, false, false];
    seen[start] = 1;
    for (const cell of region)
      for (const step of grid.steps) {
        const next = cell + step;
        if (grid.first[next] < 0) meetsEdge = true;
        else if (isSolid(next)) meetsWall = true;
        else if (grid.first[next] > 0) meetsOther = true;
        else if (!seen[next]) seen[next] = region.push(next) && 1;
      }
    if (meetsEdge && meetsWall && !meetsOther) for (const cell of region) outside.add(cell);
  }
  return outside;
}
