import { Assignment } from "../shared/assignment.ts";
import type { StonesBoard } from "./board.ts";
import { distancesTo, FAR } from "./distances.ts";

/** About what it takes to put another stone on a teleporter's twin. */
const BLOCKING_COST = 4;

/** The pushes that a layout still needs: 0 when it is won, and FAR when it is proved lost. */
export class Estimate {
  private readonly distances: Int32Array[];
  private readonly assignment: Assignment;

  /** A `lowerBound` is never too high, and falls by at most 1 a push. Otherwise it is a closer guess. */
  constructor(
    private readonly board: StonesBoard,
    private readonly lowerBound: boolean,
  ) {
    this.distances = Array.from(board.target, (goal) => distancesTo(board, goal, lowerBound ? 0 : BLOCKING_COST));
    this.assignment = new Assignment(this.distances, board.meter);
  }

  of(layout: Int32Array): number {
    const { stoneCount, chain } = this.board;
    const longest = this.longestWay(layout);
    if (longest === 0 || longest === FAR) return longest;
    const total = this.assignment.cost(layout, stoneCount);
    if (total >= FAR) return FAR;
    // One push of a chain may bring every stone nearer.
    return chain && this.lowerBound ? Math.max(longest, Math.ceil(total / stoneCount)) : total;
  }

  /** The farthest that a stone is from any goal, or a goal from any stone. */
  private longestWay(layout: Int32Array): number {
    const { distances } = this;
    let longest = 0;
    for (let i = 0; i < distances.length; i++) {
      let toGoal = FAR;
      let toStone = FAR;
      for (let j = 0; j < distances.length; j++) {
        toGoal = Math.min(toGoal, distances[j][layout[i]]);
        toStone = Math.min(toStone, distances[i][layout[j]]);
      }
      longest = Math.max(longest, toGoal, toStone);
      this.board.meter.spend(distances.length);
    }
    return longest;
  }
}
