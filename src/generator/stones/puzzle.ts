// A stone or Sokoban level from nothing: a random room, which the general search then improves.

import { winningPart } from "../../analysis/variants.ts";
import { GridotError } from "../../base/errors.ts";
import { Game } from "../../game/game.ts";
import { Simulator } from "../../game/simulator.ts";
import { Pushable } from "../../rules/push/pushable.ts";
import type { Scene } from "../../scene/scene.ts";
import { type Layout, rowsOf } from "../layout.ts";
import { type Extra, GRADES, type Order } from "../request.ts";
import { type Candidate, climb, isAcceptable } from "../search/climb.ts";
import type { Need } from "../search/evaluator.ts";
import { planFor } from "../search/plan.ts";
import type { SeededRandom } from "../seeded-random.ts";
import { CHANGER, CRACKED, digRoom, FLOOR, type Room, TELEPORTER, WALL } from "./room.ts";

/** The kinds of the stones, by cell. */
type Stones = ReadonlyMap<number, string>;

const NEEDS: Record<Extra, Need[]> = {
  kinds: [],
  teleporters: [TELEPORTER],
  changers: [CHANGER],
  cracked: [{ glyph: CRACKED, instead: WALL }],
};
const PLAYED_TICKS_PER_STONE = 150;
const MOVES_PER_STONE = 5;
const LEAST_MOVES = 15;
const WORK = { room: 10_000, search: 400_000, climb: 150_000 };
const CLIMBS_PER_ROOM = 6;

export const leastMoves = ({ stones }: Order): number => Math.min(LEAST_MOVES, MOVES_PER_STONE * stones);

/** One attempt, and the work that it took. */
export function attemptPuzzle(
  order: Order,
  random: SeededRandom,
  sceneOf: (layout: Layout) => Scene,
): { puzzle?: Candidate; work: number } {
  const { extras, grade } = order;
  let work = WORK.room;
  const start = startingLayout(order, random, sceneOf);
  if (!start) return { work };
  const game = new Game(sceneOf(start.layout));
  if (!winningPart(game.clone(), start.solution))
    throw new GridotError("a level is not won when the stones lie on its target");
  const plan = planFor(game, {
    difficulty: grade ? GRADES[grade] : { least: 0, most: Infinity },
    needs: extras.flatMap((extra) => NEEDS[extra]),
    minMoves: leastMoves(order),
    keepsCounts: true,
    solution: start.solution,
    mostWork: WORK.search,
  });
  let puzzle: Candidate | undefined;
  for (let climbs = 0; climbs < CLIMBS_PER_ROOM; climbs++) {
    const result = climb(game, plan, { from: puzzle, seed: random.below(2 ** 32), work: WORK.climb });
    work += result.work;
    puzzle = result.found ?? puzzle;
    if (puzzle && isAcceptable(plan, puzzle)) return { puzzle, work };
  }
  return { work };
}

/** A new room with stones in it. Its target is where random play takes them, so it can be won. */
function startingLayout(
  order: Order,
  random: SeededRandom,
  sceneOf: (layout: Layout) => Scene,
): { layout: Layout; solution: string[] } | undefined {
  const room = digRoom(order, random);
  const hero = random.pick(room.cellsOf(FLOOR));
  room.seal(hero);
  const spots = random.shuffled(room.cellsOf(FLOOR).filter((cell) => cell !== hero && room.isPassage(cell)));
  if (spots.length < order.stones) return undefined;
  const kinds = order.extras.includes("kinds") ? "ABC".slice(0, Math.max(2, Math.ceil(order.stones / 2))) : "A";
  const stones = new Map(spots.slice(0, order.stones).map((cell, index) => [cell, kinds[index % kinds.length]]));

  const simulator = new Simulator(new Game(sceneOf(draw(room, hero, stones, new Map()))));
  const { world } = simulator;
  const { kind } = world.store(Pushable).fields;
  const cellOf = (id: number): number => world.grid.y.data[id] * order.width + world.grid.x.data[id];
  const presentStones = (): Stones =>
    new Map(world.query(Pushable).ids.map((id) => [cellOf(id), kind.get(id) as string]));
  const kindsOf = (some: Stones): string => [...some.values()].sort().join();
  const firstKinds = kindsOf(presentStones());
  const isTarget = (target: Stones): boolean =>
    [...target.keys()].every((cell) => room.tiles[cell] === FLOOR && !stones.has(cell)) &&
    order.extras.includes("changers") === (kindsOf(target) !== firstKinds) &&
    (kinds.length === 1 || new Set(target.values()).size > 1);
  return simulator.run(() => {
    const played: string[] = [];
    while (played.length < PLAYED_TICKS_PER_STONE * order.stones && simulator.status === "playing") {
      const action = random.pick(simulator.actions());
      simulator.step(action);
      played.push(simulator.lineOf(action));
      const target = presentStones();
      if (isTarget(target)) return { layout: draw(room, hero, stones, target), solution: played };
    }
    return undefined;
  });
}

function draw({ order: { kind, width }, tiles }: Room, hero: number, stones: Stones, target: Stones): Layout {
  const rows = (glyphAt: (tile: string, cell: number) => string): string[] =>
    rowsOf(tiles.map(glyphAt).join(""), width);
  if (kind === "stones")
    return {
      map: rows((tile, cell) => (cell === hero ? "*" : (stones.get(cell) ?? tile))),
      target: rows((tile, cell) => target.get(cell) ?? (tile === CRACKED ? FLOOR : tile)),
    };
  // Each pair is a glyph off a goal and on one.
  const pairAt = (cell: number): string => (cell === hero ? "@+" : stones.has(cell) ? "$*" : " .");
  return { map: rows((tile, cell) => (tile === WALL ? "#" : pairAt(cell)[Number(target.has(cell))])) };
}
