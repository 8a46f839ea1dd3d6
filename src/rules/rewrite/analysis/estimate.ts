// A guess at the moves left, from what a win needs. It only orders a search, so it may be wrong either way.

import type { Shape } from "../compile/shape.ts";
import type { Bitboard } from "../run/bitboard.ts";
import { findShape } from "../run/find.ts";
import { Stack } from "../run/stack.ts";
import { type Aim, aimsOf } from "./aims.ts";
import { TileDistances } from "./distances.ts";
import type { RuleSurvey } from "./survey.ts";

/** What it takes to bring a tile one cell, with the walking around it, and to deal with one more cell at all. */
const MOVES_A_CELL = 2;
const MOVES_A_TASK = 4;
/** With more pairs than this, cells are only counted. */
const MOST_PAIRS = 1024;

/** An aim, with the distances for the side that has to be brought to the other. */
interface Task extends Aim {
  readonly movesSubjects: boolean;
  readonly distances: TileDistances;
}

export class RuleEstimate {
  /** How many cells still need work, over all ways to win, as of the last `movesLeft`. */
  tasksLeft = 0;
  /** The ways to win. Each is a list of tasks that must all be done. */
  private readonly ways: Task[][];
  private readonly playerShapes: Shape[];
  private readonly playerDistances: TileDistances;
  private readonly from = new Stack();
  private readonly to = new Stack();
  private readonly players = new Stack();
  /** The player's steps to the nearest cell that still needs work. */
  private walk = 0;

  constructor(
    survey: RuleSurvey,
    private readonly bitboard: Bitboard,
  ) {
    const known = new Map<string, TileDistances>();
    const distancesOf = (shapes: readonly Shape[]): TileDistances => {
      const kinds = survey.kindsIn(shapes);
      const key = [...kinds].join();
      if (!known.has(key)) known.set(key, new TileDistances(survey, bitboard, kinds));
      return known.get(key) as TileDistances;
    };
    this.playerShapes = survey.program.players.map(({ shape }) => shape);
    this.playerDistances = distancesOf(this.playerShapes);
    this.ways = aimsOf(survey).map((aims) =>
      aims.map((aim) => {
        const movesSubjects = aim.spares.length === 0 || distancesOf(aim.subjects).canMove;
        return { ...aim, movesSubjects, distances: distancesOf(movesSubjects ? aim.subjects : aim.spares) };
      }),
    );
  }

  get hasTasks(): boolean {
    return this.ways.length > 0;
  }

  /** For the nearest way to win. */
  movesLeft(): number {
    this.gather(this.playerShapes, this.players);
    this.tasksLeft = 0;
    let least = Infinity;
    for (const tasks of this.ways) {
      this.walk = Infinity;
      let moves = 0;
      for (let i = 0; i < tasks.length; i++) moves += this.movesFor(tasks[i]);
      least = Math.min(least, this.walk === Infinity ? moves : moves + this.walk);
    }
    return least;
  }

  private movesFor(task: Task): number {
    const { from, to } = this;
    const { amount, witnesses, subjects, spares } = task;
    this.gather(witnesses, from);
    if (from.length > 0 === (amount === "some")) return 0;
    if (amount === "some") this.gather(subjects, from);
    this.gather(spares, to);
    const count = amount === "some" ? 1 : from.length;
    const moves = MOVES_A_TASK * count;
    this.tasksLeft += count;
    if (from.length * Math.max(to.length, this.players.length) > MOST_PAIRS) return moves;
    this.approach(task.movesSubjects || to.length === 0 ? from : to);
    if (spares.length === 0) return moves;
    if (from.length === 0) return moves + MOVES_A_CELL * this.far;
    let steps = amount === "some" ? Infinity : 0;
    for (let at = 0; at < from.length; at++) {
      const nearest = this.takeNearest(task, from.items[at]);
      steps = amount === "some" ? Math.min(steps, nearest) : steps + nearest;
    }
    return moves + MOVES_A_CELL * steps;
  }

  /** The steps for a tile that has yet to be made. */
  private get far(): number {
    return this.bitboard.width + this.bitboard.height;
  }

  /** The steps to the nearest of `to`, which for "all" may then serve no other cell. */
  private takeNearest({ amount, movesSubjects, distances }: Task, cell: number): number {
    const { to } = this;
    if (to.length === 0) return this.far;
    let best = 0;
    let least = Infinity;
    for (let at = 0; at < to.length; at++) {
      const steps = movesSubjects ? distances.between(cell, to.items[at]) : distances.between(to.items[at], cell);
      if (steps >= least) continue;
      least = steps;
      best = at;
    }
    if (amount === "all") to.items[best] = to.items[--to.length];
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
