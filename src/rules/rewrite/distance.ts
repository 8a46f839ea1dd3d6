// A guess at the moves left, from the win conditions. It only orders a search, so it may be wrong either way.

import type { SceneTree } from "../../tree/tree.ts";
import type { Goal } from "./compile/program.ts";
import type { Shape } from "./compile/shape.ts";
import { ruleEngineOf } from "./engine.ts";
import type { Bitboard } from "./run/bitboard.ts";
import { findShape } from "./run/find.ts";
import { isMet } from "./run/pass.ts";
import { Stack } from "./run/stack.ts";
import { Walks } from "./walks.ts";

/** What it takes to bring a tile one cell, with the walking around it, and to deal with one more cell at all. */
const MOVES_A_CELL = 2;
const MOVES_A_TASK = 4;
/** With more pairs than this, cells are only counted. */
const MOST_PAIRS = 1024;

/** Gives 0 when the conditions hold. A game that has none, or no rules, has no such guess. */
export function winDistance(tree: SceneTree): (() => number) | undefined {
  const engine = ruleEngineOf(tree);
  if (!engine || engine.program.goals.length === 0) return undefined;
  const { goals, players, fixed } = engine.program;
  const { bitboard } = engine.mirror;
  const playerShapes = players.map(({ shape }) => shape);
  const guess = new Guess(bitboard, new Walks(bitboard, players[0]?.layers[0] ?? 0, fixed));
  return () => guess.of(goals, playerShapes);
}

class Guess {
  private readonly from = new Stack();
  private readonly to = new Stack();
  private readonly players = new Stack();
  /** The player's steps to the nearest cell that still needs work. */
  private walk = 0;

  constructor(
    private readonly bitboard: Bitboard,
    private readonly walks: Walks,
  ) {}

  of(goals: readonly Goal[], players: readonly Shape[]): number {
    this.gather(players, this.players);
    this.walk = Infinity;
    let sum = 0;
    for (const goal of goals) if (!isMet(this.bitboard, goal)) sum += this.workOf(goal);
    return this.walk === Infinity ? sum : sum + this.walk;
  }

  private workOf({ amount, witnesses, subjects, spares, movesSubjects }: Goal): number {
    const { from, to } = this;
    this.gather(amount === "some" ? subjects : witnesses, from);
    this.gather(spares, to);
    const tasks = amount === "some" ? 1 : from.length;
    if (from.length * Math.max(to.length, this.players.length) > MOST_PAIRS) return MOVES_A_TASK * tasks;
    this.approach(movesSubjects || to.length === 0 ? from : to);
    if (amount === "no" || from.length === 0) return MOVES_A_TASK * tasks;
    let steps = amount === "some" ? Infinity : 0;
    for (let at = 0; at < from.length; at++) {
      const nearest = this.takeNearest(from.items[at], amount === "all");
      steps = amount === "some" ? Math.min(steps, nearest) : steps + nearest;
    }
    return MOVES_A_TASK * tasks + MOVES_A_CELL * steps;
  }

  /** The steps to the nearest of `to`, which may then serve no other cell. With none left, it has yet to be made. */
  private takeNearest(cell: number, isUsedUp: boolean): number {
    const { to, walks } = this;
    if (to.length === 0) return walks.far;
    let best = 0;
    for (let at = 1; at < to.length; at++)
      if (walks.between(cell, to.items[at]) < walks.between(cell, to.items[best])) best = at;
    const steps = walks.between(cell, to.items[best]);
    if (isUsedUp) to.items[best] = to.items[--to.length];
    return steps;
  }

  private approach({ items, length }: Stack): void {
    const { players, walks } = this;
    for (let player = 0; player < players.length; player++)
      for (let at = 0; at < length; at++)
        this.walk = Math.min(this.walk, walks.between(players.items[player], items[at]));
  }

  private gather(shapes: readonly Shape[], cells: Stack): void {
    cells.length = 0;
    for (const shape of shapes) findShape(this.bitboard, shape, 1, cells);
  }
}
