import { GridotError, messageOf } from "../../base/errors.ts";
import type { World } from "../../ecs/world.ts";
import { Health } from "../../rules/combat/health.ts";
import { Controlled } from "../../rules/common/controlled.ts";
import { Wall } from "../../rules/common/wall.ts";
import { Goal, Pushable } from "../../rules/push/pushable.ts";
import { RuleEstimate } from "../../rules/rewrite/analysis/estimate.ts";
import type { RuleSurvey } from "../../rules/rewrite/analysis/survey.ts";
import { ruleEngineOf } from "../../rules/rewrite/engine.ts";
import type { Node } from "../../tree/nodes/node.ts";
import type { SceneTree } from "../../tree/tree.ts";
import type { Meter } from "../shared/meter.ts";

/** A guess at the moves left in the world's position. It only orders the search, so it may be wrong. */
export interface Estimate {
  movesLeft(): number;
  /** A coarser measure of progress, as of the last `movesLeft`. */
  readonly tasksLeft?: number;
}

/** Stands for any larger estimate, Infinity included. */
const HOPELESS = 1e9;
/** What it takes to move a stone one cell, with the walking around it. */
const MOVES_A_PUSH = 2;

export function estimateFor(tree: SceneTree, survey: RuleSurvey | undefined, meter: Meter): Estimate {
  return scriptsEstimate(tree) ?? rulesEstimate(tree, survey) ?? stonesEstimate(tree.world, meter);
}

function rulesEstimate(tree: SceneTree, survey: RuleSurvey | undefined): Estimate | undefined {
  const engine = ruleEngineOf(tree);
  const estimate = engine && survey && new RuleEstimate(survey, engine.sync.bitboard);
  return estimate?.hasTasks ? estimate : undefined;
}

/** The sum of every node's `_estimate`. The world is closed meanwhile, so the method cannot change it. */
function scriptsEstimate(tree: SceneTree): Estimate | undefined {
  const classes = [...tree.blueprint.classes.values()].filter(({ Class }) => Class.prototype._estimate);
  if (classes.length === 0) return undefined;
  const ask = (node: Node): number => {
    try {
      const value = node.call("_estimate");
      if (typeof value === "number" && !Number.isNaN(value)) return Math.max(value, -HOPELESS);
      throw new Error(`_estimate of ${node.describe()} must return a number`);
    } catch (error) {
      throw new GridotError(messageOf(error), tree.blueprint.locateError(error), { cause: error });
    }
  };
  const movesLeft = (): number => {
    let sum = 0;
    for (const { component } of classes) for (const node of tree.query(component)) sum += ask(node);
    return Math.min(sum, HOPELESS);
  };
  return { movesLeft };
}

/** Each stone's pushes to the nearest goal of its kind, and a hero's steps to the nearest stone that needs any. */
function stonesEstimate(world: World, meter: Meter): Estimate {
  const { grid } = world;
  const goalKind = world.store(Goal).fields.kind;
  const stoneKind = world.store(Pushable).fields.kind;
  const goals = world.query(Goal).ids.map((id) => ({ cell: grid.cellOf[id], kind: goalKind.data[id] }));
  if (goals.length === 0) return { movesLeft: () => 0 };
  const stones = world.query(Pushable);
  const heroes = world.query(Controlled);
  const blocked = lastingWalls(world, meter);
  const far = grid.width + grid.height;
  const pushesByKind = new Map<number, Int32Array>();

  function pushesOf(stone: number): number {
    const kind = stoneKind.data[stone];
    let pushes = pushesByKind.get(kind);
    if (!pushes) {
      const cells = goals.filter((goal) => goal.kind === kind).map(({ cell }) => cell);
      pushes = pushesTo(cells, blocked, grid.steps, meter);
      pushesByKind.set(kind, pushes);
    }
    const count = pushes[grid.cellOf[stone]];
    return count < 0 ? 2 * far : count;
  }

  function movesLeft(): number {
    const [x, y] = [grid.x.data, grid.y.data];
    let sum = 0;
    let walk = far;
    for (const stone of stones.ids) {
      const pushes = pushesOf(stone);
      if (pushes === 0) continue;
      sum += MOVES_A_PUSH * (pushes + 1);
      for (const hero of heroes.ids) walk = Math.min(walk, Math.abs(x[hero] - x[stone]) + Math.abs(y[hero] - y[stone]));
    }
    return sum === 0 ? 0 : sum + walk;
  }

  return { movesLeft };
}

/** 1 for the border, solid tiles, and each wall that is neither cracked, scripted nor named, as a door would be. */
function lastingWalls(world: World, meter: Meter): Uint8Array {
  const { grid, identity } = world;
  const blocked = meter.bytes(grid.first.length).map((_, cell) => (grid.isInside(cell) && !grid.solid[cell] ? 0 : 1));
  const { solid } = world.store(Wall).fields;
  const { script, name } = identity.fields;
  for (const id of world.query(Wall).ids)
    if (solid.data[id] && !world.store(Health).has(id) && !script.data[id] && !name.data[id])
      blocked[grid.cellOf[id]] = 1;
  return blocked;
}

/** For each cell, the pushes that take a lone stone to one of `goals`, or -1. */
function pushesTo(goals: number[], blocked: Uint8Array, steps: Int32Array, meter: Meter): Int32Array {
  const pushes = meter.ints(blocked.length).fill(-1);
  const reached = goals.filter((cell) => !blocked[cell]);
  for (const cell of reached) pushes[cell] = 0;
  for (const cell of reached)
    for (const step of steps) {
      if (pushes[cell + step] >= 0 || blocked[cell + step] || blocked[cell + 2 * step]) continue;
      pushes[cell + step] = pushes[cell] + 1;
      reached.push(cell + step);
    }
  meter.spend(blocked.length);
  return pushes;
}
