import { GridotError } from "../../base/errors.ts";
import { BoardSize, Position, ROOT } from "../../ecs/builtin.ts";
import type { SceneTree } from "../tree.ts";

/** Gives the board another size, as a level begins. Tiles that still fit stay where they are. */
export function resizeBoard(tree: SceneTree, width: number, height: number): void {
  const { world } = tree;
  const { grid } = world;
  world.assertWritable(ROOT);
  if (!world.isSettingUp) throw new GridotError("the board's size can be set only as a level begins; do it in _ready");
  const outside = tree.query(Position).find(({ position }) => position.x >= width || position.y >= height);
  if (outside)
    throw new GridotError(`${outside.describe()} would lie off a board of ${width} × ${height}; move or free it first`);
  const before = [grid.width, grid.height] as const;
  world.resize(width, height);
  world.store(BoardSize).add(ROOT, { width, height });
  // The moves made so far name cells by their old numbers.
  tree.motion.clear();
  tree.tiles.fillBeyond(...before);
}
