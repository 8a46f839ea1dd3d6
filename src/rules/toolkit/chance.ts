import Digger from "rot-js/lib/map/digger.js";
import { Room } from "rot-js/lib/map/features.js";
import RNG from "rot-js/lib/rng.js";
import type { Point } from "../../base/direction.ts";
import { GridotError } from "../../base/errors.ts";
import { countWork } from "../../tree/tick/running.ts";
import type { SceneTree } from "../../tree/tree.ts";

/** A copy of `items` in an order that the game's random numbers decide. */
export function shuffled<T>(tree: SceneTree, items: Iterable<T>): T[] {
  const copy = [...items];
  countWork(copy.length);
  for (let last = copy.length - 1; last > 0; last--) {
    const other = tree.randomInt(last + 1);
    [copy[last], copy[other]] = [copy[other], copy[last]];
  }
  return copy;
}

export interface DigOptions {
  /** About how much of the board becomes floor, from 0 to 1. The default is 0.3. */
  readonly share?: number;
}

export interface Dungeon {
  /** Every cell of a room or a corridor. They are all joined, and none lies at the board's edge. */
  readonly floor: Point[];
  /** The cells of each room, row by row. */
  readonly rooms: Point[][];
}

/** The smallest room must fit inside the edge. The digger's time grows with the square of the number of rooms. */
const SIDES = { least: 5, most: 200 };
const ROOMS: Parameters<typeof Room.createRandomCenter>[2] = { roomWidth: [3, 9], roomHeight: [3, 6] };

/** The digger puts its first room near the centre unchecked, so this skips random numbers until that room will fit. */
function skipToFittingRoom(width: number, height: number): void {
  let state: ReturnType<typeof RNG.getState>;
  let room: Room;
  do {
    state = RNG.getState();
    room = Room.createRandomCenter(width >> 1, height >> 1, ROOMS);
  } while (room.getLeft() < 1 || room.getTop() < 1 || room.getRight() > width - 2 || room.getBottom() > height - 2);
  RNG.setState(state);
}

/** Plans rooms and corridors for the whole board, by the game's random numbers. It changes no cell. */
export function digDungeon(tree: SceneTree, { share = 0.3 }: DigOptions = {}): Dungeon {
  const { width, height } = tree.board;
  if (Math.min(width, height) < SIDES.least || Math.max(width, height) > SIDES.most)
    throw new GridotError(`a dungeon's sides have a limit: from ${SIDES.least} to ${SIDES.most} cells`);
  RNG.setSeed(1 + tree.randomInt(2 ** 31));
  skipToFittingRoom(width, height);
  countWork(100 * width * height);
  // With a time limit, a slow machine would dig another dungeon.
  const digger = new Digger(width, height, { ...ROOMS, dugPercentage: share, timeLimit: Infinity });
  const floor: Point[] = [];
  digger.create((x, y, isRock) => isRock || floor.push({ x, y }));
  const rooms = digger.getRooms().map((room) => {
    const [left, top] = [room.getLeft(), room.getTop()];
    const across = room.getRight() - left + 1;
    const length = across * (room.getBottom() - top + 1);
    return Array.from({ length }, (_, at) => ({ x: left + (at % across), y: top + Math.floor(at / across) }));
  });
  return { floor, rooms };
}
