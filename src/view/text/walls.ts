import type { Picture } from "./picture.ts";

/** By the sum of the sides that a line leaves through: left 1, right 2, up 4, down 8. */
const JOINTS = "▫───│╯╰┴│╮╭┬│┤├┼";
const SIDES = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
] as const;
const RIGHT = 2;

/**
 * The two columns of a joined wall. Lines run through the centres of wall cells, and only along open ground, so a thick
 * wall is hollow. All outside the board counts as wall.
 */
export function outlineAt(picture: Picture, x: number, y: number, lookName: string): string {
  const isWall = (dx: number, dy: number): boolean =>
    x + dx < 0 ||
    y + dy < 0 ||
    x + dx >= picture.width ||
    y + dy >= picture.height ||
    picture.at(x + dx, y + dy).some((piece) => piece.lookName === lookName);
  let joint = 0;
  for (const [index, [dx, dy]] of SIDES.entries()) {
    const isBuried = isWall(dy, dx) && isWall(-dy, -dx) && isWall(dx + dy, dy + dx) && isWall(dx - dy, dy - dx);
    if (isWall(dx, dy) && !isBuried) joint |= 1 << index;
  }
  if (joint === 0 && isWall(1, 0)) return "  ";
  return JOINTS[joint] + (joint & RIGHT ? "─" : " ");
}
