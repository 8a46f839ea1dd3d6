import { GridotError } from "../base/errors.ts";

export const EXTRAS = ["kinds", "teleporters", "changers", "cracked"] as const;
export type Extra = (typeof EXTRAS)[number];

export const KINDS = ["stones", "sokoban", "maze"] as const;

/** The difficulties of each grade. */
export const GRADES = {
  easy: { least: 0, most: 7.9 },
  medium: { least: 8, most: 15.9 },
  hard: { least: 16, most: Infinity },
} as const;
export type Grade = keyof typeof GRADES;

export interface GenerateRequest {
  kind: (typeof KINDS)[number];
  seed: number;
  width?: number;
  height?: number;
  /** Or boxes. */
  stones?: number;
  extras?: readonly Extra[];
  grade?: Grade;
}

/** A request with its defaults filled in. */
export interface Order extends Required<Omit<GenerateRequest, "grade">> {
  grade?: Grade;
  /** Whether the outermost cells are wall. */
  walled: boolean;
  /** The cells that may be floor. */
  area: number;
}

const MOST_STONES = 10;
const SIDES = { stones: [3, 30], sokoban: [5, 30], maze: [15, 100] };
/** With less floor than this for each stone and each extra, a stone level does without its ring of wall. */
const ROOMY = 9;

/** Refuses at once what no search could meet. */
export function orderOf(request: GenerateRequest): Order {
  const { kind, seed, stones = 3, grade } = request;
  const extras = EXTRAS.filter((extra) => request.extras?.includes(extra));
  const side = Math.max(8, Math.ceil(Math.sqrt(ROOMY * (stones + extras.length))) + 2);
  const { width = kind === "maze" ? 28 : side, height = kind === "maze" ? 31 : side } = request;
  const [least, most] = SIDES[kind];
  const noun = kind === "maze" ? "maze" : "level";

  if (kind === "maze" && (request.stones !== undefined || grade || extras.length > 0))
    refuse("a maze has no stones, extras or grade; leave out --stones, --with and --grade");
  if (kind === "sokoban" && extras.length > 0) refuse("a Sokoban level has only boxes and walls; leave out --with");
  if (stones > MOST_STONES) refuse(`${stones} stones are past the generator's limit of ${MOST_STONES}`);
  if (stones < 1) refuse("a level needs at least 1 stone");
  if (Math.max(width, height) > most)
    refuse(`${width}x${height} is past the generator's limit of ${most}x${most} for a ${noun}`);
  if (Math.min(width, height) < least)
    refuse(`${width}x${height} is too small; a ${noun} needs at least ${least}x${least}`);
  if (extras.includes("kinds") && stones < 2) refuse("several kinds need at least 2 stones");

  const inside = (width - 2) * (height - 2);
  const walled = kind !== "stones" || (Math.min(width, height) > 5 && inside >= ROOMY * (stones + extras.length));
  const area = walled ? inside : width * height;
  const needed = 3 * (stones + extras.length) + 4;
  if (area < needed) {
    const room = `${width}x${height} has ${area} cells of floor, and this level needs ${needed}`;
    refuse(`${room}; ask for a larger --size or fewer --stones`);
  }
  return { kind, seed, width, height, stones, extras, grade, walled, area };
}

function refuse(message: string): never {
  throw new GridotError(message);
}
