import type { World } from "../ecs/world.ts";
import { DIRECTION_OF_LETTER, type Game } from "../game/game.ts";
import { Health } from "../rules/combat/health.ts";
import { Controlled } from "../rules/common/controlled.ts";
import { Teleporter } from "../rules/common/teleporter.ts";
import { Wall } from "../rules/common/wall.ts";
import { Changer, Goal, Pushable } from "../rules/push/pushable.ts";
import { followsStoneRules } from "./known-rules.ts";
import { type SearchOptions, type Solution, type Steps, type TunedResult, unknown } from "./outcome.ts";
import { Meter } from "./shared/meter.ts";
import { searchSokoban } from "./sokoban/index.ts";
import { StonesBoard } from "./stones/board.ts";
import { distancesTo, FAR } from "./stones/distances.ts";
import { type StonesPuzzle, searchStones } from "./stones/index.ts";

export interface TunedSearch {
  readonly name: "sokoban" | "stones";
  run(options: SearchOptions): Steps<Solution>;
}

/** The search on compact state that knows this game's rules, if there is one. */
export function tunedSearchFor(game: Game): TunedSearch | undefined {
  if (!followsStoneRules(game)) return undefined;
  const { chain, fillEveryGoal } = game.scene.settings;
  const puzzle = readPuzzle(game.tree.world, chain === true);
  const { width, height, walls, hero, stones, target, changers, teleporters, cracked } = puzzle;
  const goalsMatchStones = stones.length === target.length;
  const isPlain =
    changers.length + teleporters.length + cracked.length === 0 &&
    new Set([...stones, ...target].map(({ kind }) => kind)).size <= 1;
  if (isPlain && !chain && (goalsMatchStones || !fillEveryGoal)) {
    const [boxes, goals] = [stones, target].map((list) => list.map(({ cell }) => cell));
    return search("sokoban", (options) => searchSokoban({ width, height, walls, boxes, goals, player: hero }, options));
  }
  return goalsMatchStones || fillEveryGoal ? search("stones", (options) => searchStones(puzzle, options)) : undefined;
}

/**
 * If the game follows the stone puzzle's rules: a test of its present position, which is true only where some stone can
 * never reach a goal.
 */
export function stuckStoneTest(game: Game): (() => boolean) | undefined {
  if (!followsStoneRules(game)) return undefined;
  const { world } = game.tree;
  const board = new StonesBoard(readPuzzle(world, false), new Meter());
  // A StonesBoard numbers its cells as the world's grid does.
  const isHopeful = new Uint8Array(board.size);
  for (const goal of board.target)
    for (const [stone, pushes] of distancesTo(board, goal, 0).entries())
      if (pushes < FAR) isHopeful[stone >> board.kindBits] = 1;
  const stones = world.query(Pushable);
  return () => stones.ids.some((id) => isHopeful[world.grid.cellOf[id]] === 0);
}

function search(name: TunedSearch["name"], solve: (options: SearchOptions) => Steps<TunedResult>): TunedSearch {
  return {
    name,
    *run(options) {
      const { status, moves = "", expanded } = yield* solve(options);
      if (status === "unknown") return unknown(options.shouldStop() ? "time" : "memory", expanded);
      return { status, actions: [...moves.toLowerCase()].map((letter) => DIRECTION_OF_LETTER[letter]), expanded };
    },
  };
}

function readPuzzle(world: World, chain: boolean): StonesPuzzle {
  const { width, height, x, y } = world.grid;
  const cellOf = (id: number): number => y.data[id] * width + x.data[id];
  const withKinds = (component: typeof Pushable): StonesPuzzle["stones"] => {
    const { kind } = world.store(component).fields;
    return world.query(component).ids.map((id) => ({ cell: cellOf(id), kind: kind.get(id) as string }));
  };
  const health = world.store(Health);
  const { channel } = world.store(Teleporter).fields;
  const channels = new Set(world.query(Teleporter).ids.map((id) => channel.data[id]));
  const isSolid = (at: number): boolean => world.grid.solid[world.grid.cellAt(at % width, Math.floor(at / width))] > 0;
  const walls = new Uint8Array(width * height).map((_, at) => +isSolid(at));
  for (const id of world.query(Wall).ids) if (!health.has(id)) walls[cellOf(id)] = 1;
  return {
    width,
    height,
    walls,
    chain,
    hero: cellOf(world.query(Controlled).ids[0]),
    stones: withKinds(Pushable),
    target: withKinds(Goal),
    changers: withKinds(Changer),
    teleporters: [...channels].map((name) => channel.find(name).map(cellOf) as [number, number]),
    cracked: world
      .query(Health)
      .ids.map((id) => ({ cell: cellOf(id), blows: Math.ceil(health.fields.current.data[id]) })),
  };
}
