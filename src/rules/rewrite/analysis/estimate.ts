// A guess at the moves left, from the win conditions. It only orders a search, so it may be wrong either way.

import type { Goal } from "../compile/program.ts";
import type { Shape } from "../compile/shape.ts";
import type { Bitboard } from "../run/bitboard.ts";
import { findShape } from "../run/find.ts";
import { Stack } from "../run/stack.ts";
import { Distances } from "./distances.ts";
import type { RuleSurvey } from "./survey.ts";

/** What it takes to bring a tile one cell, with the walking around it, and to deal with one more cell at all. */
const MOVES_A_CELL = 2;
const MOVES_A_TASK = 4;
/** With more pairs than this, cells are only counted. */
const MOST_PAIRS = 1024;

/** A win condition, with the distances for the side that has to be brought to the other. */
interface Task {
  readonly goal: Goal;
  readonly movesSubjects: boolean;
  readonly distances: Distances;
}

export class RuleEstimate {
  /** The part of the last estimate that counts unmet conditions and cells, without any distance. */
  tasksLeft = 0;
  private readonly tasks: Task[];
  private readonly playerShapes: Shape[];
  private readonly playerDistances: Distances;
  private readonly from = new Stack();
  private readonly to = new Stack();
  private readonly players = new Stack();
  /** The player's steps to the nearest cell that still needs work. */
  private walk = 0;

  constructor(
    survey: RuleSurvey,
    private readonly bitboard: Bitboard,
  ) {
    const { goals, players } = survey.program;
    this.playerShapes = players.map(({ shape }) => shape);
    this.playerDistances = new Distances(survey, bitboard, survey.playerKinds);
    this.tasks = goals.map((goal) => {
      const ofSubjects = new Distances(survey, bitboard, survey.kindsIn(goal.subjects));
      const movesSubjects = ofSubjects.canMove || goal.places.length === 0;
      const distances = movesSubjects ? ofSubjects : new Distances(survey, bitboard, survey.kindsIn(goal.places));
      return { goal, movesSubjects, distances };
    });
  }

  /** 0 when the conditions hold, or there are none. */
  movesLeft(): number {
    const { tasks } = this;
    this.gather(this.playerShapes, this.players);
    this.walk = Infinity;
    this.tasksLeft = 0;
    let steps = 0;
    for (let i = 0; i < tasks.length; i++) steps += this.stepsFor(tasks[i]);
    return MOVES_A_TASK * this.tasksLeft + MOVES_A_CELL * steps + (this.walk === Infinity ? 0 : this.walk);
  }

  private stepsFor(task: Task): number {
    const { from, to } = this;
    const { amount, witnesses, subjects, spares } = task.goal;
    this.gather(witnesses, from);
    if (from.length > 0 === (amount === "some")) return 0;
    if (amount === "some") this.gather(subjects, from);
    this.gather(amount === "no" ? [] : spares, to);
    this.tasksLeft += amount === "some" ? 1 : from.length;
    if (from.length * Math.max(to.length, this.players.length) > MOST_PAIRS) return 0;
    this.approach(task.movesSubjects || to.length === 0 ? from : to);
    if (amount === "no" || from.length === 0) return 0;
    let steps = amount === "some" ? Infinity : 0;
    for (let at = 0; at < from.length; at++) {
      const nearest = this.takeNearest(task, from.items[at]);
      steps = amount === "some" ? Math.min(steps, nearest) : steps + nearest;
    }
    return steps;
  }

  /** The steps to the nearest of `to`, which may then serve no other cell. With none left, it has yet to be made. */
  private takeNearest({ goal, movesSubjects, distances }: Task, cell: number): number {
    const { to, bitboard } = this;
    if (to.length === 0) return bitboard.width + bitboard.height;
    let best = 0;
    let least = Infinity;
    for (let at = 0; at < to.length; at++) {
      const steps = movesSubjects ? distances.between(cell, to.items[at]) : distances.between(to.items[at], cell);
      if (steps >= least) continue;
      least = steps;
      best = at;
    }
    if (goal.amount === "all") to.items[best] = to.items[--to.length];
    return least;
  }

  private approach({ items, length }: Stack): void {
    const { players, playerDistances } = this;
    for (let player = 0; player < players.length; player++)
      for (let at = 0; at < length; at++)
        this.walk = Math.min(this.walk, playerDistances.between(players.items[player], items[at]));
  }

  private gather(shapes: readonly Shape[], cells: Stack): void {
    cells.length = 0;
    for (let i = 0; i < shapes.length; i++) findShape(this.bitboard, shapes[i], 1, cells);
  }
}
