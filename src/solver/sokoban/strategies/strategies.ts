import { Assignment } from "../../shared/assignment.ts";
import type { SokobanBoard } from "../board.ts";
import { FAR } from "../box-paths.ts";
import { Course } from "../course.ts";
import { findHotspots } from "../obstruction.ts";
import { Deadlocks } from "../pruning/deadlocks.ts";
import { Random } from "../random.ts";
import { AdvisedGuide, type TieBreak } from "./advised-guide.ts";
import { FeatureSearch } from "./feature-search.ts";
import { MoveRater } from "./features.ts";
import { GreedyGuide } from "./greedy-guide.ts";
import { PackingPlan } from "./packing-plan.ts";
import type { PlanStyle } from "./plan-search.ts";

export interface Strategy {
  pulls: boolean;
  /** Its share of the work. */
  share: number;
  /** For its ties. */
  seed?: number;
  /** Without advice, the search is greedy, by single pushes and with no plan. */
  advice?: PlanStyle & { tieBreak: TieBreak; foresees: boolean };
}

/** Each is quick on levels where the others are stuck. Small levels use only the first. */
const STRATEGIES: Strategy[] = [
  { pulls: false, share: 2 },
  { pulls: false, share: 9, advice: { exitShare: 0, parksFar: false, tieBreak: "random", foresees: false } },
  { pulls: true, share: 2, advice: { exitShare: 0, parksFar: false, tieBreak: "random", foresees: false } },
  { pulls: false, share: 2, advice: { exitShare: 0, parksFar: true, tieBreak: "near", foresees: false } },
  { pulls: true, share: 2 },
  { pulls: false, share: 2, advice: { exitShare: 0.5, parksFar: false, tieBreak: "far", foresees: false } },
  { pulls: false, share: 1, advice: { exitShare: 1, parksFar: true, tieBreak: "random", foresees: true } },
];

/** Cells times boxes, above which one position has too many long moves to list. */
const MAX_LONG_MOVES = 200_000;

/** With goals to spare there is no one final position, so nothing can work back from it. */
export const canWorkBack = ({ goals, boxes }: SokobanBoard): boolean => goals.length === boxes.length;

/** Each variant breaks ties in its own way, and gives the largest share to another strategy. */
export function strategiesFor(board: SokobanBoard, variant = 0): Strategy[] {
  const huge = board.size * board.boxes.length > MAX_LONG_MOVES;
  const shareOf = (index: number): number => STRATEGIES[(index + 5 * variant) % STRATEGIES.length].share;
  return STRATEGIES.map((strategy, index) => ({ ...strategy, share: shareOf(index), seed: variant + 1 })).filter(
    ({ pulls, advice }) => (!pulls || canWorkBack(board)) && !(advice && huge),
  );
}

/** Builds the searches in one direction, which share what they know of the board. */
export class SearchMaker {
  readonly course: Course;
  private readonly deadlocks: Deadlocks;
  private readonly assignment: Assignment;
  private blockers: number[][] | undefined;

  constructor(board: SokobanBoard, pulls: boolean) {
    this.course = new Course(board, pulls);
    this.deadlocks = new Deadlocks(this.course);
    this.assignment = new Assignment(this.course.distancesByTarget(), board.meter);
  }

  /** Without the `stages` of a plan, the targets are filled in any order. */
  make({ advice, seed }: Strategy, stages = [this.course.targets]): FeatureSearch {
    const { course, deadlocks, assignment } = this;
    const plan = new PackingPlan(course, stages, advice?.foresees ?? false);
    if (!advice) {
      const rater = new MoveRater(course, { plan, assignment, longestMove: 1 });
      return new FeatureSearch(course, new GreedyGuide(rater, deadlocks));
    }
    this.blockers ??= findHotspots(course);
    const rater = new MoveRater(course, {
      plan,
      blockers: this.blockers,
      assignment: advice.tieBreak === "near" ? assignment : undefined,
      longestMove: FAR,
    });
    return new FeatureSearch(course, new AdvisedGuide(rater, deadlocks, advice.tieBreak, new Random(seed)));
  }
}
