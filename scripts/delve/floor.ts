import { dict, digDungeon, distancesTo, int, neighbors, type Point, Script, shuffled, text } from "gridot";

/** Digs a floor as its level begins, and fills it with the scene's prefabs. */
export class Floor extends Script({
  width: int(40),
  height: int(22),
  /** How many of each prefab there are. */
  holds: dict(int()),
  /** The prefab that stands farthest from the hero. */
  goal: text("stairs"),
}) {
  override _ready(): void {
    const { tree, board } = this;
    tree.resizeBoard(this.width, this.height);
    const { floor, rooms } = digDungeon(tree);
    for (const cell of floor) tree.tiles.remove(cell, "rock");

    // Things keep off the walls, so that whatever is solid can be walked around.
    const isInner = (cell: Point): boolean =>
      !neighbors(board, cell, { diagonal: true }).some((each) => tree.tiles.isSolid(each));
    const [first, ...others] = shuffled(tree, rooms);
    const start = first[first.length >> 1];
    const places = shuffled(tree, others.flat().filter(isInner));
    tree.getNode("hero").position = start;

    const distances = distancesTo(board, start);
    const [farthest] = places.toSorted((a, b) => distances.get(b) - distances.get(a));
    tree.spawn(this.goal, farthest);
    const free = places.filter((cell) => cell !== farthest);
    for (const [prefab, count] of this.holds) for (const cell of free.splice(0, count)) tree.spawn(prefab, cell);
  }
}
