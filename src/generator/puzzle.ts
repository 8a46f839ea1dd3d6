import type { Dice } from "./dice.ts";
import { inPlace, type Judge, type Verdict } from "./judge.ts";
import { GRADES, type Order } from "./request.ts";
import { newSketch, varied } from "./sketch.ts";

/** Budgets, in positions. */
const SAMPLING = 6000;
const CLIMBING = 30_000;
const PER_EXTRA = 10_000;
const CLIMBING_TO_A_GRADE = 130_000;
const SHORTEST_SEARCH = 15_000;
/** The effort allowed to a sketch with nothing to compare it with. */
const FIRST_EFFORT = 300;
const MOVES_PER_STONE = 5;
const LEAST_MOVES = 15;

interface Candidate extends Verdict {
  idleExtras: number;
}

export interface Puzzle extends Verdict {
  /** Whether `moves` are proved the fewest. */
  shortest: boolean;
}

export const leastMoves = ({ stones }: Order): number => Math.min(LEAST_MOVES, MOVES_PER_STONE * stones);

/** One attempt: takes the best of some random sketches, improves it by small changes, and proves what is promised. */
export function attemptPuzzle(order: Order, dice: Dice, judge: Judge): Puzzle | undefined {
  const start = judge.spent;
  let best: Candidate | undefined;
  while (judge.spent - start < SAMPLING) {
    const sketch = newSketch(order, dice);
    judge.charge(2);
    best = better(best, sketch && judge.verdict(sketch, FIRST_EFFORT), judge);
  }
  const [leastEffort] = GRADES[order.grade ?? "easy"];
  const budget = ({ effort }: Candidate): number =>
    effort < leastEffort ? CLIMBING_TO_A_GRADE : CLIMBING + PER_EXTRA * order.extras.length;
  while (best && judge.spent - start < budget(best)) {
    const sketch = varied(best.sketch, dice);
    judge.charge(0.2);
    best = better(best, sketch && judge.verdict(sketch, FIRST_EFFORT + 2 * best.effort), judge);
  }
  if (!best || best.idleExtras > 0 || best.effort < leastEffort || 3 * inPlace(best.sketch) > order.stones)
    return undefined;

  const proof = judge.search(best.sketch, SHORTEST_SEARCH, true);
  if (proof.leastMoves < leastMoves(order)) return undefined;
  return { ...best, moves: proof.moves ?? best.moves, shortest: proof.moves !== undefined };
}

/** Needing the extras comes first. A tie goes to the rival, so that the climb can cross level ground. */
function better(best: Candidate | undefined, rival: Verdict | undefined, judge: Judge): Candidate | undefined {
  if (!rival || (best?.idleExtras === 0 && rival.score < best.score)) return best;
  const idleExtras = judge.idleExtras(rival);
  const wins = !best || (idleExtras === best.idleExtras ? rival.score >= best.score : idleExtras < best.idleExtras);
  return wins ? { ...rival, idleExtras } : best;
}
