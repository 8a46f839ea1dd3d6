/** In pairs, so that `index ^ 1` is the opposite way. */
export const DIRECTIONS = ["left", "right", "up", "down"] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const isDirection = (name: string): name is Direction => DIRECTIONS.includes(name as Direction);

/** A cell: `x` grows to the right and `y` downward, from 0. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The index of a move that has no direction, such as a teleport. */
export const NO_DIRECTION = -1;

/** The cell `distance` steps from `from`. It may lie outside the board. */
export function ahead(from: Point, direction: Direction, distance = 1): Point {
  const { x, y } = from;
  if (direction === "left") return { x: x - distance, y };
  if (direction === "right") return { x: x + distance, y };
  return { x, y: direction === "up" ? y - distance : y + distance };
}

export function opposite(direction: Direction): Direction {
  return DIRECTIONS[DIRECTIONS.indexOf(direction) ^ 1];
}
