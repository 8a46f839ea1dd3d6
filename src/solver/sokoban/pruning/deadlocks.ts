import type { Course } from "../course.ts";
import type { SokobanPosition } from "../position.ts";
import { CorralSearch } from "./corral-search.ts";
import { FrozenBoxes } from "./frozen.ts";
import { Matching } from "./matching.ts";

/** All the proofs that a position is lost, cheapest first. What they learn serves every search on the course. */
export class Deadlocks {
  private readonly frozen: FrozenBoxes;
  private readonly matching: Matching;
  private readonly corrals: CorralSearch;

  constructor(course: Course) {
    this.frozen = new FrozenBoxes(course);
    this.matching = new Matching(course);
    this.corrals = new CorralSearch(course);
  }

  isLost(position: SokobanPosition): boolean {
    return (
      this.frozen.findsStuckBox(position) ||
      this.corrals.provesLost(position) ||
      !this.matching.exists(position, this.frozen)
    );
  }
}
