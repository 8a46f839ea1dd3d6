import { MOVE_MASK } from "../compile/facts.ts";
import type { Goal, Program } from "../compile/program.ts";
import { CANCEL } from "../compile/rule.ts";
import type { Bitboard } from "./bitboard.ts";
import { CommandQueue } from "./command-queue.ts";
import { findShape } from "./find.ts";
import { Movement } from "./movement.ts";
import { Rewriter, type TurnContext } from "./rewriter.ts";
import { Scheduler } from "./scheduler.ts";
import { Stack } from "./stack.ts";

function isMet(bitboard: Bitboard, { witnesses, amount }: Goal): boolean {
  for (let i = 0; i < witnesses.length; i++) if (findShape(bitboard, witnesses[i], 1, null)) return amount === "some";
  return amount !== "some";
}

/** One run through the rules: the player is marked, the rules apply, tiles move, and the late rules apply. */
export class Pass {
  readonly queue = new CommandQueue();
  readonly scheduler: Scheduler;
  private readonly rewriter: Rewriter;
  readonly movement: Movement;
  /** The cells in which the player began. */
  private readonly players = new Stack();

  constructor(
    private readonly program: Program,
    private readonly bitboard: Bitboard,
    context: TurnContext,
  ) {
    this.rewriter = new Rewriter(program, bitboard, this.queue, context);
    this.scheduler = new Scheduler(program, bitboard, this.rewriter, this.queue, context);
    this.movement = new Movement(program, bitboard, this.queue);
  }

  /** Leaves its writes on the bitboard's trail, and its commands in `queue`. `move` is 0 if no key was pressed. */
  run(move: number): void {
    const { program, scheduler, movement, queue } = this;
    const { rigid } = this.rewriter;
    queue.beginPass();
    if (program.hasRigid && scheduler.banned.size > 0) scheduler.banned.clear();
    for (;;) {
      if (program.hasRigid && rigid.size > 0) rigid.clear();
      this.markPlayers(move);
      scheduler.runPhase(0, program.firstLate);
      if (queue.flags & CANCEL && !program.hasRigid) return;
      movement.resolve();
      if (!program.hasRigid || !movement.ban(rigid, scheduler.banned)) break;
      this.bitboard.rewind();
      queue.drop();
    }
    movement.finish();
    scheduler.runPhase(program.firstLate, program.rules.length);
  }

  /** Whether a key was pressed, and the player is still in every cell where it began. */
  playerStayed(): boolean {
    const { items, length } = this.players;
    const { playerFacts } = this.program;
    for (let at = 0; at < length; at++)
      if (!playerFacts.some((fact) => this.bitboard.holds(fact, items[at]))) return false;
    return length > 0;
  }

  /** Whether there are win conditions, and all of them hold. */
  isWon(): boolean {
    const { goals } = this.program;
    for (let i = 0; i < goals.length; i++) if (!isMet(this.bitboard, goals[i])) return false;
    return goals.length > 0;
  }

  private markPlayers(move: number): void {
    const { bitboard, players } = this;
    players.length = 0;
    if (move === 0) return;
    for (const { shape, layers } of this.program.players) {
      const start = players.length;
      findShape(bitboard, shape, 1, players);
      for (let at = start; at < players.length; at++)
        for (let i = 0; i < layers.length; i++) {
          const slot = (players.items[at] << bitboard.layerBits) | layers[i];
          bitboard.write(slot, (bitboard.states[slot] & ~MOVE_MASK) | move);
        }
    }
  }
}
