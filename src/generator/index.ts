// Levels from nothing, for the games that name a "generator". search/ makes levels like a given one, for any game.

import { GridotError } from "../base/errors.ts";
import { counted } from "../base/wording.ts";
import type { LevelData } from "../formats/level.ts";
import { Game } from "../game/game.ts";
import type { JsonObject } from "../scene/json/document.ts";
import type { Scene } from "../scene/scene.ts";
import { writeSolution } from "../solver/notation.ts";
import { imagesOf, type Layout } from "./layout.ts";
import { drawMaze } from "./maze/maze.ts";
import { type GenerateRequest, KINDS, type Order, orderOf } from "./request.ts";
import { describeGrade } from "./search/evaluator.ts";
import { SeededRandom } from "./seeded-random.ts";
import { attemptPuzzle, leastMoves } from "./stones/puzzle.ts";

export type { GenerateRequest } from "./request.ts";

/** The work after which the search for one level gives up. */
const PATIENCE = 10_000_000;
const WORK_PER_MAZE_CELL = 100;

/** The game's scene with a new layout in the shipped game's glyphs. */
export type SceneOf = (layout: Layout) => Scene;

/** The generator that a resolved scene names, if any. */
export const generatorOf = (scene: JsonObject): GenerateRequest["kind"] | undefined =>
  KINDS.find((name) => name === scene.generator);

/** The first level of a seed. Throws a GridotError if the request cannot be met. See docs/making/generator.md. */
export const generateLevel = (request: GenerateRequest, sceneOf: SceneOf): LevelData =>
  generateLevels(request, sceneOf).next().value;

/** A seed's levels, no two alike. The caller says which scene they extend. */
export function* generateLevels(request: GenerateRequest, sceneOf: SceneOf): Generator<LevelData, never> {
  const order = orderOf(request);
  const random = new SeededRandom(order.seed);
  const seen = new Set<string>();
  const attempt = order.kind === "maze" ? makeMaze : makePuzzle;
  for (let work = 0; work < PATIENCE; ) {
    const { level, work: spent } = withAdvice(() => attempt(order, random, sceneOf));
    const key = level && likeness(level);
    work += spent;
    if (!level || !key || seen.has(key)) continue;
    // A maze is drawn without its game, which may not know its glyphs.
    if (seen.size === 0) withAdvice(() => sceneOf(level));
    seen.add(key);
    work = 0;
    yield {
      version: 1,
      title: `Random ${order.kind === "maze" ? "maze" : "level"} ${order.seed}-${seen.size}`,
      ...level,
    };
  }
  throw new GridotError(whyNone(order, seen.size));
}

/** The same text for levels that differ only by a turn, a reflection, or where the hero starts. */
export function likeness({ map, target }: Layout): string {
  const withoutHero = (row: string): string =>
    target ? row.replace("*", ".") : row.replace("@", " ").replace("+", ".");
  return imagesOf({ map: map.map(withoutHero), target })
    .map((rows) => rows.map((row) => row.join("")).join("\n"))
    .sort()[0];
}

interface Attempt {
  readonly level?: Omit<LevelData, "version">;
  readonly work: number;
}

function makeMaze(order: Order, random: SeededRandom): Attempt {
  return { level: { map: drawMaze(order, random) }, work: WORK_PER_MAZE_CELL * order.width * order.height };
}

function makePuzzle(order: Order, random: SeededRandom, sceneOf: SceneOf): Attempt {
  const { puzzle, work } = attemptPuzzle(order, random, sceneOf);
  if (!puzzle) return { work };
  const written = writeSolution(new Game(sceneOf(puzzle.layout)), puzzle.actions);
  const solution = "moves" in written ? written.moves : undefined;
  return { level: { notes: describeGrade(puzzle), ...puzzle.layout, solution }, work };
}

/** The levels are drawn for a shipped game, so a mistake in one means that this game differs too much. */
function withAdvice<T>(make: () => T): T {
  try {
    return make();
  } catch (error) {
    if (!(error instanceof GridotError)) throw error;
    const [{ message }] = error.problems;
    throw new GridotError(`this game's "generator" does not suit it: ${message}; set "generator" to null`);
  }
}

function whyNone(order: Order, found: number): string {
  const { kind, width, height, stones, extras, grade } = order;
  const none = found > 0 ? `only ${found} different` : "no";
  const advice = found > 0 ? "a lower --count" : "another --seed";
  if (kind === "maze") return `found ${none} mazes of ${width}x${height}; try a larger --size or ${advice}`;
  const needs = extras.length > 0 ? ` and need ${extras.join(", ")}` : "";
  const levels = `${grade ? `${grade} ` : ""}levels of ${width}x${height} with ${counted(stones, "stone")}`;
  const flags = ["--size", "--stones", ...(grade ? ["--grade"] : []), ...(needs ? ["--with"] : [])].join(", ");
  return `found ${none} ${levels} that take ${leastMoves(order)} moves or more${needs}; change one of ${flags}, or try ${advice}`;
}
