// The search for levels like one: many short climbs, each from one of the best levels so far.

import type { Game } from "../../game/game.ts";
import { distance } from "../layout.ts";
import { SeededRandom } from "../seeded-random.ts";
import { type Candidate, type Climb, type ClimbResult, climb, compare, isAcceptable } from "./climb.ts";
import type { Plan } from "./plan.ts";

export interface Wish {
  readonly seed: number;
  readonly count: number;
  /** Multiplies the work. The default is 1, which is a few seconds on one core. */
  readonly effort?: number;
}

/** A climb starts from what was known this many climbs earlier, so that so many can run at once with the same result. */
export const MOST_CLIMBS_AT_ONCE = 8;
const CLIMB_WORK = 40_000;
const WORK = 2_000_000;
/** While levels are missing, the search goes on for up to this many times its work. */
const PATIENCE = 8;
const SPARE_MEMBERS = 3;
const FRESH_START = 0.1;
/** Two levels are unlike if they differ in this share of the editable cells, within these bounds. */
const UNLIKE = { share: 0.2, least: 3, most: 8 };

export class Population {
  work = 0;
  judged = 0;
  graded = 0;
  /** Unlike each other, best first. Exact figures and estimates each have their own places and climbs. */
  private members: Candidate[] = [];
  private readonly random: SeededRandom;
  private readonly budget: number;
  private readonly leastDistance: number;
  /** By number. Those from `merged` on have not been merged yet, and those from `started` on not handed out. */
  private readonly climbs = new Map<number, { climb: Climb; result?: ClimbResult }>();
  private merged = 0;
  private started = 0;

  constructor(
    readonly plan: Plan,
    private readonly wish: Wish,
  ) {
    this.random = new SeededRandom(wish.seed);
    this.budget = WORK * (wish.effort ?? 1) * Math.sqrt(wish.count);
    this.leastDistance = Math.min(UNLIKE.most, Math.max(UNLIKE.least, UNLIKE.share * plan.editable.size));
    for (let number = 0; number < MOST_CLIMBS_AT_ONCE; number++) this.addClimb(number);
  }

  /** The best levels so far that are all that was asked for, best first. */
  get levels(): Candidate[] {
    return this.members.filter((member) => isAcceptable(this.plan, member)).slice(0, this.wish.count);
  }

  /** The best that was found, acceptable or not. */
  get best(): Candidate | undefined {
    return this.members[0];
  }

  /** From 0 to 1. It falls when the search has to go on because levels are missing. */
  get progress(): number {
    const isShort = this.work >= this.budget && this.levels.length < this.wish.count;
    return Math.min(1, this.work / (isShort ? PATIENCE * this.budget : this.budget));
  }

  get isFinished(): boolean {
    return this.progress === 1;
  }

  /** The next climb to run, with its number; nothing while it depends on results that are still out. */
  next(): [number, Climb] | undefined {
    const entry = this.isFinished ? undefined : this.climbs.get(this.started);
    return entry && [this.started++, entry.climb];
  }

  /** Results may come in any order. They are merged in the order of their numbers. */
  report(number: number, result: ClimbResult): void {
    const { climbs } = this;
    Object.assign(climbs.get(number) ?? {}, { result });
    for (let due = climbs.get(this.merged)?.result; due && !this.isFinished; due = climbs.get(this.merged)?.result) {
      this.work += due.work;
      this.judged += due.judged;
      this.graded += due.graded;
      if (due.found) this.admit(due.found);
      climbs.delete(this.merged);
      this.addClimb(this.merged++ + MOST_CLIMBS_AT_ONCE);
    }
  }

  private addClimb(number: number): void {
    const { random } = this;
    const isExact = this.plan.estimateScale === undefined || number % 2 === 0;
    const members = this.members.filter(({ isEstimate }) => isEstimate !== isExact);
    // The lesser of two draws favours the best.
    const rank = Math.min(random.below(members.length), random.below(members.length));
    const from = random.chance(FRESH_START) ? undefined : members[rank];
    this.climbs.set(number, { climb: { from, isExact, seed: random.below(2 ** 32), work: CLIMB_WORK } });
  }

  /** A candidate replaces the members that are like it, if it is better than all of those. */
  private admit(candidate: Candidate): void {
    const { plan } = this;
    const order = (first: Candidate, second: Candidate): number =>
      Number(isAcceptable(plan, second)) - Number(isAcceptable(plan, first)) ||
      Number(first.isEstimate) - Number(second.isEstimate) ||
      compare(plan, first, second);
    const alike = this.members.filter(({ layout }) => distance(layout, candidate.layout) < this.leastDistance);
    if (alike.some((member) => order(member, candidate) <= 0)) return;
    const others = this.members.filter((member) => !alike.includes(member));
    const sorted = [...others, candidate].sort(order);
    const surplus = sorted.filter(({ isEstimate }) => isEstimate === candidate.isEstimate)[
      this.wish.count + SPARE_MEMBERS
    ];
    this.members = sorted.filter((member) => member !== surplus);
  }
}

/** Runs a whole search on the calling thread, and pauses after each climb. */
export function* searchLevels(game: Game, plan: Plan, wish: Wish): Generator<Population, Population> {
  const population = new Population(plan, wish);
  for (let next = population.next(); next; next = population.next()) {
    population.report(next[0], climb(game, plan, next[1]));
    yield population;
  }
  return population;
}
