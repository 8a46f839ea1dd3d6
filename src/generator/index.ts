import { GridotError } from "../base/errors.ts";
import { counted, grouped } from "../base/wording.ts";
import type { LevelData } from "../formats/level.ts";
import { Dice } from "./dice.ts";
import { drawSokoban, drawStones, likeness } from "./drawing.ts";
import { Judge } from "./judge.ts";
import { drawMaze } from "./maze.ts";
import { attemptPuzzle, leastMoves } from "./puzzle.ts";
import { type GenerateRequest, GRADES, type Grade, type Order, orderOf } from "./request.ts";

export type { GenerateRequest } from "./request.ts";
export { openGenerated, rulesOf } from "./rules.ts";

/** The positions after which the search for one level gives up. */
const PATIENCE = 1_000_000;

type Made = Omit<LevelData, "version" | "title">;

/** The first level of a seed; the caller says which scene it extends. Throws a GridotError if the request cannot be met. See docs/making/generator.md. */
export function generateLevel(request: GenerateRequest): LevelData {
  return generateLevels(request).next().value;
}

/** A seed's levels, no two alike. */
export function* generateLevels(request: GenerateRequest): Generator<LevelData, never> {
  const order = orderOf(request);
  const dice = new Dice(order.seed);
  const seen = new Set<string>();
  for (;;) {
    const made = nextUnlike(seen, order, dice);
    const title = `Random ${order.kind === "maze" ? "maze" : "level"} ${order.seed}-${seen.size}`;
    yield { version: 1, title, ...made };
  }
}

function nextUnlike(seen: Set<string>, order: Order, dice: Dice): Made {
  for (const judge = new Judge(order); judge.spent < PATIENCE && !judge.isHopeless; ) {
    const made = order.kind === "maze" ? makeMaze(order, dice, judge) : makePuzzle(order, dice, judge);
    const key = made && likeness(made.map, made.target);
    if (!key || seen.has(key)) continue;
    seen.add(key);
    return made;
  }
  throw new GridotError(whyNone(order, seen.size));
}

function makeMaze(order: Order, dice: Dice, judge: Judge): Made {
  judge.charge(10);
  return { map: drawMaze(order, dice) };
}

function makePuzzle(order: Order, dice: Dice, judge: Judge): Made | undefined {
  const puzzle = attemptPuzzle(order, dice, judge);
  if (!puzzle) return undefined;
  const { sketch, moves, effort, shortest } = puzzle;
  const grade = (Object.keys(GRADES) as Grade[]).find((name) => effort < GRADES[name][1]);
  const length = `${shortest ? "The shortest win takes" : "It can be won in"} ${moves.length} moves.`;
  return {
    notes: `Graded ${grade}, at ${grouped(effort)} positions searched. ${length}`,
    ...(order.kind === "stones" ? drawStones(sketch) : drawSokoban(sketch)),
    solution: moves,
  };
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
