import { Meter } from "../solver/shared/meter.ts";
import { Board, NONE } from "../solver/stones/board.ts";
import { Position } from "../solver/stones/position.ts";
import type { Placed, StonesPuzzle } from "../solver/stones/puzzle.ts";
import type { Dice } from "./dice.ts";
import type { Order } from "./request.ts";
import { CHANGER, CRACKED, digRoom, FLOOR, type Room, TELEPORTER, WALL } from "./room.ts";

/** A puzzle in the making. It may not be winnable. */
export interface Sketch {
  room: Room;
  hero: number;
  stones: Placed[];
  target: Placed[];
}

const PLAYED_PUSHES_PER_STONE = 12;

export function puzzleOf({ room, hero, stones, target }: Sketch): StonesPuzzle {
  const { width, height, chain, blows } = room.order;
  const pads = room.cellsOf(TELEPORTER);
  const walls = new Uint8Array(room.tiles.length);
  for (const cell of room.cellsOf(WALL)) walls[cell] = 1;
  return {
    width,
    height,
    walls,
    hero,
    chain,
    stones,
    target,
    changers: room.cellsOf(CHANGER).map((cell) => ({ cell, kind: CHANGER.toUpperCase() })),
    teleporters: pads.length === 2 ? [[pads[0], pads[1]]] : [],
    cracked: room.cellsOf(CRACKED).map((cell) => ({ cell, blows })),
  };
}

/** A new room with stones in it. Its target is where random play takes them, so it can be won. */
export function newSketch(order: Order, dice: Dice): Sketch | undefined {
  const room = digRoom(order, dice);
  const hero = dice.pick(room.cellsOf(FLOOR));
  room.seal(hero);
  const spots = dice.shuffled(room.cellsOf(FLOOR).filter((cell) => cell !== hero && room.isPassage(cell)));
  if (spots.length < order.stones) return undefined;
  const kinds = order.extras.includes("kinds") ? "ABC".slice(0, Math.max(2, Math.ceil(order.stones / 2))) : "A";
  const stones = spots.slice(0, order.stones).map((cell, index) => ({ cell, kind: kinds[index % kinds.length] }));
  const sketch = { room, hero, stones, target: stones };
  return { ...sketch, target: playAtRandom(sketch, dice) };
}

function playAtRandom(sketch: Sketch, dice: Dice): Placed[] {
  const board = new Board(puzzleOf(sketch), new Meter(Infinity, () => false));
  const position = new Position(board);
  let { hero } = board;
  let { target } = sketch;
  for (let left = PLAYED_PUSHES_PER_STONE * board.stoneCount; left > 0; left--) {
    position.walk(hero);
    const pushes = [...position.pushes.subarray(0, position.pushCount)].filter((push) => position.push(push) !== NONE);
    if (pushes.length === 0) break;
    hero = position.push(dice.pick(pushes));
    position.load(position.next);
    const stones = board.decode(position.layout);
    if (stones.every(({ cell }) => sketch.room.tiles[cell] === FLOOR)) target = stones;
  }
  return target;
}

/** The sketch with one small change, or nothing if that change spoils it. */
export function varied(original: Sketch, dice: Dice): Sketch | undefined {
  const sketch = copyOf(original);
  const { room, stones, target } = sketch;
  const floor = room.cellsOf(FLOOR);
  const nearOrFar = (cell: number): number => dice.pick(dice.chance(0.6) ? [...room.exits(cell), cell] : floor);
  const shift = (placed: Placed): void => {
    placed.cell = nearOrFar(placed.cell);
  };
  const changes = [
    () => shift(dice.pick(stones)),
    () => shift(dice.pick(target)),
    () => shift(dice.pick(target)),
    () => room.dig(room.randomPatch(dice, 1 + dice.below(2), 1 + dice.below(2))),
    () => {
      room.tiles[dice.pick(floor)] = WALL;
    },
    () => {
      sketch.hero = dice.pick(floor);
    },
  ];
  const tiles = [TELEPORTER, CHANGER].flatMap((tile) => room.cellsOf(tile));
  if (tiles.length > 0)
    changes.push(() => {
      const from = dice.pick(tiles);
      const to = nearOrFar(from);
      [room.tiles[from], room.tiles[to]] = [room.tiles[to], room.tiles[from]];
    });
  if (room.tiles.includes(CHANGER))
    changes.push(() => {
      dice.pick(target).kind = CHANGER.toUpperCase();
    });
  dice.pick(changes)();
  room.seal(sketch.hero);
  return isDrawable(sketch) && JSON.stringify(sketch) !== JSON.stringify(original) ? sketch : undefined;
}

function copyOf({ room, hero, stones, target }: Sketch): Sketch {
  const copies = (all: Placed[]): Placed[] => all.map((placed) => ({ ...placed }));
  return { room: room.copy(), hero, stones: copies(stones), target: copies(target) };
}

/** A glyph shows one thing, so nothing may hide another. */
function isDrawable({ room, hero, stones, target }: Sketch): boolean {
  const areApart = (cells: number[]): boolean =>
    new Set(cells).size === cells.length && cells.every((cell) => room.tiles[cell] === FLOOR);
  return areApart([hero, ...stones.map(({ cell }) => cell)]) && areApart(target.map(({ cell }) => cell));
}
