import { INSIDE, MOVE_BITS } from "../compile/facts.ts";
import type { Bitboard } from "../run/bitboard.ts";
import type { RuleSurvey } from "./survey.ts";
import { Travel, UNREACHABLE } from "./travel.ts";

/** Once the cache has this many entries, further distances are Manhattan distances. */
const MOST_ENTRIES = 2 ** 22;
/** What going through a wall counts for: rules often have some way past one. */
const THROUGH_WALL = 5;

/** Guesses how many steps take a tile of some kinds from one cell to another. */
export class TileDistances {
  readonly canMove: boolean;
  private readonly travel: Travel;
  private readonly byTarget: (Uint16Array | undefined)[];
  private readonly costs: Uint8Array;
  private entries = 0;

  constructor(
    survey: RuleSurvey,
    private readonly bitboard: Bitboard,
    kinds: ReadonlySet<number>,
  ) {
    const isWall = (kind: number): boolean => survey.isLikelyPermanent(kind);
    this.travel = new Travel(survey, bitboard, kinds, isWall);
    this.canMove = this.travel.canMove || [...kinds].some((kind) => survey.created.has(kind) && !isWall(kind));
    this.byTarget = new Array(32 * bitboard.words).fill(undefined);
    const layer = survey.layers[[...kinds][0]] ?? 0;
    this.costs = new Uint8Array(this.byTarget.length).map((_, cell) => {
      if (!bitboard.holds(INSIDE, cell)) return 0;
      return isWall(bitboard.states[(cell << bitboard.layerBits) | layer] >> MOVE_BITS) ? THROUGH_WALL : 1;
    });
  }

  between(from: number, to: number): number {
    const { bitboard } = this;
    const known = this.byTarget[to] ?? (this.entries < MOST_ENTRIES ? this.measure(to) : undefined);
    if (known) return known[from];
    return Math.abs(bitboard.xOf(from) - bitboard.xOf(to)) + Math.abs(bitboard.yOf(from) - bitboard.yOf(to));
  }

  /** By the rules' own routes where there is one. From other cells it is a walk, with a penalty. */
  private measure(target: number): Uint16Array {
    const { bitboard, travel } = this;
    const distances = travel.distancesTo([target]);
    const walks = this.walksTo(target);
    const penalty = travel.isComplete ? 2 * (bitboard.width + bitboard.height) : travel.canMove ? 4 : 0;
    for (let cell = 0; cell < distances.length; cell++)
      if (distances[cell] === UNREACHABLE) distances[cell] = Math.min(walks[cell] + penalty, UNREACHABLE);
    this.entries += distances.length;
    this.byTarget[target] = distances;
    return distances;
  }

  private walksTo(target: number): Uint16Array {
    const { costs } = this;
    const steps = new Uint16Array(costs.length).fill(UNREACHABLE);
    const reached = [target];
    steps[target] = 0;
    for (const cell of reached)
      for (let move = 1; move <= 4; move++) {
        const next = cell + this.bitboard.steps[move];
        if (!costs[next] || steps[next] <= steps[cell] + costs[next]) continue;
        steps[next] = steps[cell] + costs[next];
        reached.push(next);
      }
    return steps;
  }
}
