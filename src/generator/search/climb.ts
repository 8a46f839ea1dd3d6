// Hill climbing from one layout. Grading a layout costs far more than finding a win in it, so each step solves many
// variations, and grades only the most promising.

import type { Point } from "../../base/direction.ts";
import type { Game } from "../../game/game.ts";
import type { Layout } from "../layout.ts";
import { SeededRandom } from "../seeded-random.ts";
import { Evaluator, type Grade } from "./evaluator.ts";
import type { Plan } from "./plan.ts";
import { Sketch } from "./sketch.ts";

export interface Candidate extends Grade {
  readonly layout: Layout;
  /** How far it is from needing what it should, and from the least number of moves. 0 if it meets both. */
  readonly shortfall: number;
  /** Whether it holds something that it could do without, and that could not be removed. */
  readonly isCluttered: boolean;
  /** What it took to grade. */
  readonly work: number;
}

export interface Climb {
  /** Without one, it starts from the plan's own level. */
  readonly from?: Candidate;
  /** Takes no estimates. From a level that is too large for that, it first looks for a smaller one. */
  readonly isExact?: boolean;
  readonly seed: number;
  readonly work: number;
}

export interface ClimbResult {
  /** Nothing if no step led upwards. */
  readonly found?: Candidate;
  readonly work: number;
  /** How many different layouts were searched for a win, and how many of those were graded. */
  readonly judged: number;
  readonly graded: number;
}

interface Solved {
  readonly layout: Layout;
  readonly actions: readonly string[];
  /** A cheap guess at its difficulty, to compare with other variations. */
  readonly promise: number;
}

/** For a variation that turns out to have been seen. */
const SKETCH_WORK = 40;
/** The work of solving variations before one is graded. */
const SAMPLING = { perGrade: 2, least: 4000 };
/** A level that is costly to grade should rather get tighter, since each piece multiplies its positions. */
const GROWTH = { small: 0.55, large: 0.15 };
const SHRINKING_STEPS = 12;
/** Taking one thing away may leave another without a use. */
const TIDY_ROUNDS = 3;

/** Negative if `first` is the better. Meeting the needs comes first, and then the difficulty. */
export function compare({ difficulty: { least, most } }: Plan, first: Candidate, second: Candidate): number {
  const miss = ({ difficulty }: Candidate): number =>
    most < Infinity ? Math.abs(difficulty - (least + most) / 2) : -difficulty;
  return first.shortfall - second.shortfall || miss(first) - miss(second);
}

/** Whether a candidate is all that was asked for. */
export const isAcceptable = (
  { difficulty: { least, most } }: Plan,
  { shortfall, isCluttered, difficulty }: Candidate,
): boolean => shortfall === 0 && !isCluttered && difficulty >= least && difficulty <= most;

/** The result depends only on the arguments. `game` is the one that the plan was made for, and is not changed. */
export const climb = (game: Game, plan: Plan, task: Climb): ClimbResult => new Climber(game, plan, task).run();

class Climber {
  private readonly evaluator: Evaluator;
  private readonly random: SeededRandom;
  private readonly seen = new Set<string>();
  private graded = 0;

  constructor(
    private readonly game: Game,
    private readonly plan: Plan,
    private readonly task: Climb,
  ) {
    this.evaluator = new Evaluator(game, plan);
    this.random = new SeededRandom(task.seed);
  }

  run(): ClimbResult {
    const { evaluator, plan, task } = this;
    const grade = task.isExact && plan.grade?.isEstimate ? undefined : plan.grade;
    const start = task.from ?? (grade && this.candidateOf(plan.original, grade, plan.originalWork));
    let best = start;
    while (evaluator.work < task.work) {
      const chosen = this.choose(!best && plan.grade ? this.shrink() : this.sample(best), best);
      const rival = chosen && this.grade(chosen.layout, chosen.actions, chosen.shortfall);
      if (rival && (!best || compare(plan, rival, best) < 0)) best = rival;
    }
    const found = best && best !== start ? this.tidy(best) : undefined;
    return { found, work: evaluator.work, judged: this.seen.size, graded: this.graded };
  }

  /** Variations that can be won, best first. */
  private sample(parent: Candidate | undefined): Solved[] {
    const { evaluator, plan, random } = this;
    const { least, most } = plan.difficulty;
    const wantsHarder = !parent || parent.difficulty < (least + most) / 2;
    const base = parent?.layout ?? plan.original;
    const end = evaluator.work + Math.max(SAMPLING.perGrade * (parent?.work ?? 0), SAMPLING.least);
    const growth = (parent?.work ?? 0) > plan.gradeWork / 8 ? GROWTH.large : GROWTH.small;
    const solved: Solved[] = [];
    while (evaluator.work < end) {
      const found = this.vary(wantsHarder && solved.length > 0 && random.chance(0.5) ? solved[0].layout : base, growth);
      if (found) solved.push(found);
      if (found && wantsHarder) solved.sort((a, b) => b.promise - a.promise);
    }
    return solved;
  }

  /** The level after a series of variations that add nothing but walls, and leave it winnable. */
  private shrink(): Solved[] {
    const { evaluator, plan } = this;
    const end = evaluator.work + plan.gradeWork;
    let smaller: Solved | undefined;
    for (let steps = 0; steps < SHRINKING_STEPS && evaluator.work < end; ) {
      const found = this.vary(smaller?.layout ?? plan.original, 0);
      if (found) steps++;
      smaller = found ?? smaller;
    }
    return smaller ? [smaller] : [];
  }

  /** One random variation, if it is new and can be won. */
  private vary(from: Layout, growth: number): Solved | undefined {
    const { evaluator, plan, seen } = this;
    const { layout } = new Sketch(from, plan).vary(this.random, growth).fillPockets();
    const key = JSON.stringify(layout);
    evaluator.work += SKETCH_WORK;
    if (seen.has(key) || key === JSON.stringify(from)) return undefined;
    seen.add(key);
    const { status, actions = [], expanded = 0 } = evaluator.solve(layout, plan.solveWork) ?? {};
    // Square roots round alike on every machine, and other powers need not.
    return status === "solved"
      ? { layout, actions, promise: actions.length * Math.sqrt(Math.sqrt(expanded)) }
      : undefined;
  }

  /** The first variation that meets the needs, or else the nearest to that, unless the parent is nearer. */
  private choose(
    solved: readonly Solved[],
    parent: Candidate | undefined,
  ): (Solved & { shortfall: number }) | undefined {
    const end = this.evaluator.work + Math.max(parent?.work ?? 0, this.task.work / 4);
    let best: (Solved & { shortfall: number }) | undefined;
    for (const each of solved) {
      const shortfall = this.shortfallOf(each.layout, each.actions);
      if (!best || shortfall < best.shortfall) best = { ...each, shortfall };
      if (shortfall === 0 || this.evaluator.work > end) break;
    }
    return best && best.shortfall <= (parent?.shortfall ?? Infinity) ? best : undefined;
  }

  private shortfallOf(layout: Layout, actions: readonly string[]): number {
    const { needs, gradeWork } = this.plan;
    return needs.reduce((sum: number, need) => sum + this.evaluator.shortfall(layout, actions, need, gradeWork), 0);
  }

  private grade(layout: Layout, actions: readonly string[], shortfall?: number): Candidate | undefined {
    const { evaluator, plan } = this;
    const before = evaluator.work;
    const grade = evaluator.grade(layout, actions, plan.gradeWork);
    this.graded++;
    const scale = grade?.isEstimate ? !this.task.isExact && plan.estimateScale : 1;
    if (!grade || !scale) return undefined;
    const difficulty = Math.round(10 * scale * grade.difficulty) / 10;
    return this.candidateOf(layout, { ...grade, difficulty }, evaluator.work - before, shortfall);
  }

  private candidateOf(
    layout: Layout,
    grade: Grade,
    work: number,
    needs = this.shortfallOf(layout, grade.actions),
  ): Candidate {
    const { minMoves } = this.plan;
    const shortfall = needs + Math.max(0, minMoves - grade.actions.length) / (minMoves + 1);
    return { ...grade, layout, shortfall, isCluttered: false, work };
  }

  /** Removes what a candidate could do without. What it is meant to need may have no use yet, so that waits. */
  private tidy(candidate: Candidate, rounds = TIDY_ROUNDS): Candidate | undefined {
    const { evaluator, plan } = this;
    if (candidate.shortfall > 0) return candidate;
    const { layout, actions } = candidate;
    const { entries } = this.game.scene.legend;
    const width = layout.map[0].length;
    const unneeded = evaluator.unneeded(layout, candidate, plan.gradeWork);
    const sketch = new Sketch(layout, plan);
    for (const { title, glyph, cells } of unneeded) {
      const isUnwanted = (piece: string): boolean =>
        piece === glyph || entries.get(piece)?.kinds.some((kind) => kind.title === title) === true;
      for (const cell of cells) if (layout.map[cell.y][cell.x] !== plan.palette.wall) sketch.erase(cell, isUnwanted);
    }
    const tidied = sketch.fillPockets().layout;
    if (JSON.stringify(tidied) === JSON.stringify(layout) || rounds === 0) {
      const isAdded = ({ x, y }: Point): boolean =>
        plan.editable.has(y * width + x) && layout.map[y][x] !== plan.palette.wall;
      return { ...candidate, isCluttered: unneeded.some(({ cells }) => cells.some(isAdded)) };
    }
    const found = evaluator.solve(tidied, plan.solveWork);
    const regraded = found && this.grade(tidied, found.status === "solved" ? found.actions : actions);
    return regraded && this.tidy(regraded, rounds - 1);
  }
}
