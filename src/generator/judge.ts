import { type StonesResult, solveStones } from "../solver/stones/index.ts";
import { type Extra, GRADES, type Order } from "./request.ts";
import { CHANGER, CRACKED, FLOOR, TELEPORTER, WALL, wantedFloor } from "./room.ts";
import { puzzleOf, type Sketch } from "./sketch.ts";

/** A sketch that has been won. */
export interface Verdict {
  sketch: Sketch;
  moves: string;
  /** The positions that the search expanded. */
  effort: number;
  score: number;
}

/** Each extra's tile, and what stands there in the same level without it. */
const WITHOUT: Partial<Record<Extra, [string, string]>> = {
  teleporters: [TELEPORTER, FLOOR],
  changers: [CHANGER, FLOOR],
  cracked: [CRACKED, WALL],
};

const FAIR_TRY = 250_000;

/** Judges sketches by searching them, and counts the work in positions, never in time. */
export class Judge {
  spent = 0;
  /** The greatest effort of any sketch won so far. */
  hardest = 0;

  constructor(private readonly order: Order) {}

  /** Counts work that expands no position, such as digging a room, as so many for each cell. */
  charge(perCell: number): void {
    this.spent += perCell * this.order.width * this.order.height;
  }

  /** Whether a long try has brought nothing within a third of the effort that the grade asks for. */
  get isHopeless(): boolean {
    return this.spent > FAIR_TRY && 3 * this.hardest < GRADES[this.order.grade ?? "easy"][0];
  }

  search(sketch: Sketch, mostExpanded: number, optimal = false): StonesResult {
    const options = { optimal, mostExpanded, memoryBytes: Infinity, shouldStop: () => false };
    const result = solveStones(puzzleOf(sketch), options);
    this.charge(0.5);
    // A position with more stones has more pushes, and each costs more to estimate.
    this.spent += result.expanded * Math.max(1, (this.order.stones / 4) ** 2);
    return result;
  }

  /** Gives nothing for a sketch that is not won within `mostEffort`, or is too hard for the grade. */
  verdict(sketch: Sketch, mostEffort: number): Verdict | undefined {
    const [, tooHard] = GRADES[this.order.grade ?? "hard"];
    const { moves, expanded: effort } = this.search(sketch, Math.min(mostEffort, tooHard));
    if (!moves || effort >= tooHard) return undefined;
    this.hardest = Math.max(this.hardest, effort);
    return { sketch, moves, effort, score: interest(sketch, moves, effort) };
  }

  /** How many of the extras asked for are not proved to be needed. */
  idleExtras({ sketch, effort }: Verdict): number {
    return this.order.extras.filter((extra) => {
      const swap = WITHOUT[extra];
      if (!swap) return new Set(sketch.target.map(({ kind }) => kind)).size < 2;
      const room = sketch.room.copy();
      for (const cell of room.cellsOf(swap[0])) room.tiles[cell] = swap[1];
      return this.search({ ...sketch, room }, 200 + 2 * effort).status !== "unsolvable";
    }).length;
  }
}

/** The stones that start where the target has them. */
export function inPlace({ stones, target }: Sketch): number {
  return stones.filter((stone) => target.some(({ cell, kind }) => cell === stone.cell && kind === stone.kind)).length;
}

/** Thought counts for a level: search effort, and pushes that turn or change stone. Walking and clutter count against. */
function interest(sketch: Sketch, moves: string, effort: number): number {
  const { room, target } = sketch;
  const lines = moves.match(/L+|R+|U+|D+/g)?.length ?? 0;
  const isNook = (cell: number): boolean => room.exits(cell).length < 2 && !target.some((goal) => goal.cell === cell);
  const floor = room.cellsOf(FLOOR);
  const unfilled = Math.max(0, 0.8 - floor.length / wantedFloor(room.order));
  const blemishes = 0.4 * floor.filter(isNook).length + 2 * inPlace(sketch) + 20 * unfilled;
  // Square roots round alike on every machine, and logarithms need not.
  const thought = 4 * Math.sqrt(Math.sqrt(effort)) + 3 * Math.sqrt(lines);
  return thought - (1.3 * moves.length) / lines - blemishes;
}
