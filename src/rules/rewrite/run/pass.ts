import { MOVE_MASK } from "../compile/facts.ts";
import type { Goal, Program } from "../compile/program.ts";
import { CANCEL } from "../compile/rule.ts";
import { findShape } from "./find.ts";
import { Movement } from "./movement.ts";
import { Requests } from "./requests.ts";
import { Rewriter, type Surroundings } from "./rewriter.ts";
import { Sequence } from "./sequence.ts";
import type { Sheet } from "./sheet.ts";
import { Stack } from "./stack.ts";

export function isMet(sheet: Sheet, { witnesses, amount }: Goal): boolean {
  for (let i = 0; i < witnesses.length; i++) if (findShape(sheet, witnesses[i], 1, null)) return amount === "some";
  return amount !== "some";
}

/** One run through the rules: the player is marked, the rules apply, tiles move, and the late rules apply. */
export class Pass {
  readonly requests = new Requests();
  readonly sequence: Sequence;
  private readonly rewriter: Rewriter;
  private readonly movement: Movement;
  /** The cells in which the player began. */
  private readonly players = new Stack();

  constructor(
    private readonly program: Program,
    private readonly sheet: Sheet,
    surroundings: Surroundings,
  ) {
    this.rewriter = new Rewriter(program, sheet, this.requests, surroundings);
    this.sequence = new Sequence(program, sheet, this.rewriter, this.requests, surroundings);
    this.movement = new Movement(program, sheet, this.requests);
  }

  /** Leaves its writes on the sheet's trail, and its commands in `requests`. `move` is 0 if no key was pressed. */
  run(move: number): void {
    const { program, sequence, movement, requests } = this;
    const { rigid } = this.rewriter;
    requests.beginPass();
    if (program.hasRigid && sequence.banned.size > 0) sequence.banned.clear();
    for (;;) {
      if (program.hasRigid && rigid.size > 0) rigid.clear();
      this.markPlayers(move);
      sequence.run(0, program.firstLate, null);
      if (requests.flags & CANCEL && !program.hasRigid) return;
      movement.resolve();
      if (!program.hasRigid || !movement.ban(rigid, sequence.banned)) break;
      this.sheet.rewind();
      requests.drop();
    }
    movement.finish();
    sequence.run(program.firstLate, program.rules.length, null);
  }

  /** Whether a key was pressed, and the player is still in every cell where it began. */
  playerStayed(): boolean {
    const { items, length } = this.players;
    const { playerFacts } = this.program;
    for (let at = 0; at < length; at++)
      if (!playerFacts.some((fact) => this.sheet.holds(fact, items[at]))) return false;
    return length > 0;
  }

  /** Whether there are win conditions, and all of them hold. */
  isWon(): boolean {
    const { goals } = this.program;
    for (let i = 0; i < goals.length; i++) if (!isMet(this.sheet, goals[i])) return false;
    return goals.length > 0;
  }

  private markPlayers(move: number): void {
    const { sheet, players } = this;
    players.length = 0;
    if (move === 0) return;
    for (const { shape, layers } of this.program.players) {
      const start = players.length;
      findShape(sheet, shape, 1, players);
      for (let at = start; at < players.length; at++)
        for (let i = 0; i < layers.length; i++) {
          const slot = (players.items[at] << sheet.layerBits) | layers[i];
          sheet.write(slot, (sheet.states[slot] & ~MOVE_MASK) | move);
        }
    }
  }
}
