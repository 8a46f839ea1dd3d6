// Proves from the rules that a win condition can never hold again.

import type { Goal } from "../compile/program.ts";
import { WIN } from "../compile/rule.ts";
import type { Shape } from "../compile/shape.ts";
import type { Bitboard } from "../run/bitboard.ts";
import { findShape } from "../run/find.ts";
import { Stack } from "../run/stack.ts";
import type { RuleSurvey } from "./survey.ts";
import { Travel, UNREACHABLE } from "./travel.ts";

type Test = () => boolean;

/** A test of the board that is true only where no win is possible. The rules alone must decide what happens. */
export function deadEndTest(survey: RuleSurvey, bitboard: Bitboard): Test {
  const { goals } = survey.program;
  if (survey.mayCommand(WIN)) return () => false;
  if (goals.length === 0) return () => true;
  const tests = goals.flatMap((goal) => new GoalAnalysis(survey, bitboard, goal).test() ?? []);
  return () => {
    for (let i = 0; i < tests.length; i++) if (tests[i]()) return true;
    return false;
  };
}

class GoalAnalysis {
  private readonly found = new Stack();

  constructor(
    private readonly survey: RuleSurvey,
    private readonly bitboard: Bitboard,
    private readonly goal: Goal,
  ) {}

  /** Only conditions whose sides each lie on one layer are understood. */
  test(): Test | undefined {
    const { amount, subjects, places } = this.goal;
    if ([subjects, places].some((shapes) => shapes.length > 1 || shapes.some(({ tests }) => tests.length > 3)))
      return undefined;
    const [subject, place] = [subjects[0], places.at(0)];
    const subjectTravel = this.travelOf(subject);
    if (!place) {
      if (amount === "some") return subjectTravel.isComplete ? () => this.cellsOf(subject).length === 0 : undefined;
      return amount === "no" && subjectTravel.isConserved ? () => this.cellsOf(subject).length > 0 : undefined;
    }
    const placeTravel = this.travelOf(place);
    if (amount === "no" || !subjectTravel.isComplete || !placeTravel.isComplete) return undefined;
    const [subjectsStay, placesStay] = [!subjectTravel.canMove, !placeTravel.canMove];
    const usefulSubjects = this.counter(subject, placesStay && subjectTravel.distancesTo(this.listOf(place)));
    const usefulPlaces = this.counter(place, subjectsStay && placeTravel.distancesTo(this.listOf(subject)));
    if (amount === "some") return () => usefulSubjects() === 0 || usefulPlaces() === 0;
    if (!subjectTravel.isConserved) return undefined;
    const needed = this.cellsOf(subject).length;
    return () => usefulSubjects() < needed || usefulPlaces() < needed;
  }

  private travelOf(shape: Shape): Travel {
    const { survey } = this;
    return new Travel(survey, this.bitboard, survey.kindsIn([shape]), (kind) => survey.isPermanent(kind));
  }

  /** Counts the cells with `shape`, less those from which the other side is out of reach. */
  private counter(shape: Shape, distances: Uint16Array | false): () => number {
    if (!distances) return () => this.bitboard.counts[shape.tests[0]];
    return () => {
      const { items, length } = this.cellsOf(shape);
      let count = 0;
      for (let at = 0; at < length; at++) if (distances[items[at]] !== UNREACHABLE) count++;
      return count;
    };
  }

  private cellsOf(shape: Shape): Stack {
    this.found.length = 0;
    findShape(this.bitboard, shape, 1, this.found);
    return this.found;
  }

  private listOf(shape: Shape): number[] {
    const { items, length } = this.cellsOf(shape);
    return [...items.subarray(0, length)];
  }
}
