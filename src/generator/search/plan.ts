// The study of the level that a search starts from.

import { isRuleNeed, needOf } from "../../analysis/intent.ts";
import { winningPart } from "../../analysis/variants.ts";
import type { Point } from "../../base/direction.ts";
import { GridotError, unlessBroken } from "../../base/errors.ts";
import { grouped, quote, suggest } from "../../base/wording.ts";
import type { Game } from "../../game/game.ts";
import type { Levels } from "../../game/levels.ts";
import { Simulator } from "../../game/simulator.ts";
import type { Layout } from "../layout.ts";
import { editableCells, observe } from "./activity.ts";
import { type Costs, Evaluator, type Grade, type Need } from "./evaluator.ts";
import { learnPalette } from "./palette.ts";
import { type Canvas, Sketch } from "./sketch.ts";

/** From `least` to `most`, both included. */
export interface Range {
  readonly least: number;
  readonly most: number;
}

/** What is asked of new levels. */
export interface Brief {
  /** By default, anything harder than the level, and the harder the better. */
  readonly difficulty?: Range;
  readonly needs?: readonly Need[];
  readonly minMoves?: number;
  /** Cells that stay as they are. */
  readonly keep?: readonly Point[];
  /** Only walls are added or removed. */
  readonly keepsCounts?: boolean;
  /** The game's other levels, which show what belongs together. */
  readonly others?: readonly Layout[];
  /** A known win, as `game.step` takes its moves. It is ignored if it does not win. */
  readonly solution?: readonly string[];
  /** The most work for one search of a level. */
  readonly mostWork?: number;
  /** For one search of a level. */
  readonly memoryBytes?: number;
}

/** All that a climb has to know besides the game, as data that can be sent to a worker. */
export interface Plan extends Canvas, Costs {
  readonly original: Layout;
  /** Nothing if the level cannot be won. */
  readonly grade: Grade | undefined;
  readonly originalWork: number;
  readonly difficulty: Range;
  readonly needs: readonly Need[];
  readonly minMoves: number;
  /** The most work for finding a candidate's win, and for grading it. */
  readonly solveWork: number;
  readonly gradeWork: number;
  /**
   * Set if the level itself is too large to grade exactly. A candidate's difficulty may then be an estimate too. Having
   * had less work, that is too high by more than the level's own, and is multiplied by this.
   */
  readonly estimateScale: number | undefined;
}

export const SEARCH_BYTES = 64 * 2 ** 20;
const MOST_CELLS = 2500;
const MOST_OTHERS = 50;
export const MOST_WORK = 1_000_000;
/** A candidate may take this many times the work of the level itself, and no less than a share of the most work. */
const GROWTH = 4;
const SHARES = { solve: 0.005, grade: 0.06, estimate: 0.1 };
/** By how much a level must be harder to count as harder. */
const MARGIN = 0.2;
/** The best of many estimates is also the one that errs most. */
const ESTIMATE_TRUST = 0.75;

/** Throws a GridotError if no levels can be made from this one. `game` must be at its start, and is not changed. */
export function planFor(game: Game, brief: Brief = {}): Plan {
  const { needs = [], minMoves = 0, others = [], mostWork = MOST_WORK, memoryBytes = SEARCH_BYTES } = brief;
  const original = layoutOf(game);
  const known = brief.solution && winningPart(game.clone(), brief.solution);
  const firstEvaluator = new Evaluator(game, { tickWork: observe(new Simulator(game), []).tickWork, memoryBytes });
  const found = firstEvaluator.solve(original, known ? mostWork * SHARES.estimate : mostWork * GROWTH);
  if (!known && found?.status === "unknown")
    refuse(
      game,
      "this level is too large for the generator, which found no win; start from a smaller one, or store a solution",
    );
  const solution = found?.status === "solved" ? found.actions : known;

  const simulator = new Simulator(game);
  const { visited, tickWork } = observe(simulator, solution ?? []);
  const palette = learnPalette(simulator, { visited, others, extra: glyphsFor(game, needs, others) });
  const kept = new Set(brief.keep?.map(({ x, y }) => y * game.scene.width + x));
  const editable = new Set(editableCells(original.map, palette.floor, visited).filter((cell) => !kept.has(cell)));
  if (editable.size === 0)
    refuse(
      game,
      kept.size > 0
        ? "every cell that could change is kept"
        : "nothing on this level's board moves, so there is nothing to vary",
    );
  const canvas = { palette, editable, keepsCounts: brief.keepsCounts ?? false, fillsPockets: false };

  const evaluator = new Evaluator(game, { tickWork, memoryBytes });
  const grade = solution && evaluator.grade(original, solution, mostWork);
  const limit = (share: number, work: number): number => Math.min(mostWork, Math.max(share * mostWork, GROWTH * work));
  const gradeWork = grade?.isEstimate ? SHARES.estimate * mostWork : limit(SHARES.grade, evaluator.work);
  const rough = grade?.isEstimate ? (evaluator.grade(original, grade.actions, gradeWork) ?? grade) : undefined;
  const baseline = grade?.difficulty ?? 0;
  return {
    ...canvas,
    fillsPockets: new Sketch(original, canvas).pockets().length === 0,
    tickWork,
    memoryBytes,
    original,
    grade,
    originalWork: Math.min(evaluator.work, gradeWork),
    difficulty: brief.difficulty ?? { least: Math.round(10 * (baseline + MARGIN)) / 10, most: Infinity },
    needs,
    minMoves,
    solveWork: limit(SHARES.solve, firstEvaluator.work),
    gradeWork,
    estimateScale: rough && (ESTIMATE_TRUST * baseline) / rough.difficulty,
  };
}

/** The layouts of a game's first levels, for a brief's `others`. Those that cannot be read are left out. */
export function layoutsOf({ all }: Levels): Layout[] {
  const isRows = (rows: unknown): rows is string[] =>
    Array.isArray(rows) && rows.length > 0 && rows.every((row) => typeof row === "string");
  return all.slice(0, MOST_OTHERS).flatMap(({ draft }) => {
    const { map, target } = unlessBroken(draft)?.data ?? {};
    return isRows(map) ? { map, target: isRows(target) ? target : undefined } : [];
  });
}

function layoutOf(game: Game): Layout {
  const { data, width, height, isRealTime, players } = game.scene;
  if (isRealTime) refuse(game, "this game runs in real time, and new levels can be judged only in a game of turns");
  if (players.length > 0) refuse(game, "this game has players, and new levels can be judged only in a puzzle");
  if (!data.map) refuse(game, 'this level has no "map" to vary');
  if (width * height > MOST_CELLS)
    refuse(game, `${width}x${height} is past the generator's limit of ${grouped(MOST_CELLS)} cells`);
  return data.target ? { map: data.map, target: data.target } : { map: data.map };
}

/** The glyphs that may have to be added to meet `needs`: those that are named, and for a rule all that levels use. */
function glyphsFor(game: Game, needs: readonly Need[], others: readonly Layout[]): string {
  const entries = [...game.scene.legend.entries];
  const glyphsOf = (need: Need): string[] => {
    if (typeof need === "object") return [need.glyph];
    const named = needOf(game, need);
    if (isRuleNeed(need)) {
      if (typeof named === "string") refuse(game, named);
      return others.length > 0 ? others.flatMap(({ map }) => map) : entries.map(([glyph]) => glyph);
    }
    if (typeof named !== "string") return [];
    const isName = (name: string): boolean => name.toLowerCase() === String(need).toLowerCase();
    const entry = entries.find(
      ([glyph, { title, kinds }]) => glyph === need || isName(title) || kinds.some(({ name }) => isName(name)),
    );
    return entry
      ? [entry[0]]
      : refuse(
          game,
          `no glyph places anything named ${quote(String(need))}; ${suggest(
            String(need),
            entries.map(([, { title }]) => title),
          )}`,
        );
  };
  return needs.flatMap(glyphsOf).join("");
}

function refuse({ scene }: Game, message: string): never {
  throw new GridotError(message, { file: scene.origin.game });
}
