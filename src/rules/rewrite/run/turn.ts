import { seedState } from "../../../ecs/random.ts";
import { CANCELLED, type Program } from "../compile/program.ts";
import { AGAIN, CANCEL, CHECKPOINT, RESTART, WIN } from "../compile/rule.ts";
import { RULE_LIMITS } from "../limits.ts";
import type { Bitboard } from "./bitboard.ts";
import { Pass } from "./pass.ts";
import type { TurnContext } from "./rewriter.ts";
import { Stack } from "./stack.ts";

export type Outcome = "played" | "cancelled" | "won" | "restarted" | "endless";

/** Cycle detection starts after this many passes, since most turns end sooner. */
const UNCHECKED_PASSES = 16;

/** The response to one input: a pass, and one more for as long as a rule says `again` and something changes. */
export class Turn {
  /** The changes of each pass, as triples of a slot, its state before and its state after. */
  readonly changes = new Stack();
  /** For each pass that changed something, where its changes end. */
  readonly passEnds = new Stack();
  /** While a view follows the game: the `moves` of each of those passes. */
  readonly passMoves: number[][] = [];
  /** In an endless turn, the first pass of the cycle. */
  loopStart = 0;
  readonly messages: string[] = [];
  hasCheckpoint = false;
  readonly pass: Pass;
  private readonly cancelled: readonly number[];
  /** The boards that this turn has reached since it last drew a random number, by hash, each with its pass. */
  private readonly seen = new Map<number, number>();
  private draws = 0;
  private readonly hash = new Int32Array(2);

  constructor(
    program: Program,
    private readonly bitboard: Bitboard,
    private readonly context: TurnContext,
  ) {
    this.pass = new Pass(program, bitboard, context);
    this.cancelled = [program.signals.indexOf(CANCELLED)];
  }

  /** The pass that opens a level can neither win nor restart it. */
  play(move: number, opensLevel: boolean): Outcome {
    const { pass, bitboard } = this;
    const { queue } = pass;
    this.begin();
    for (let count = 0; ; count++) {
      pass.run(count === 0 ? move : 0);
      const isOpening = opensLevel && count === 0;
      const flags = isOpening ? queue.flags & ~(WIN | RESTART) : queue.flags;
      if (flags & CANCEL || (this.context.settings.requirePlayerMovement && pass.playerStayed())) {
        if (!(flags & CANCEL)) queue.drop();
        else if (count === 0) queue.signal(this.cancelled, 0);
        this.keepMessage();
        bitboard.rewind();
        return count === 0 ? "cancelled" : "played";
      }
      if (flags & RESTART) {
        this.keepMessage();
        bitboard.rewind();
        return "restarted";
      }
      const isChanged = this.record();
      // A repeat that would change nothing does not take place.
      if (count > 0 && !isChanged && !(flags & WIN)) {
        queue.drop();
        return "played";
      }
      this.keepMessage();
      if (flags & WIN || (!isOpening && pass.isWon())) return "won";
      if (flags & CHECKPOINT) this.hasCheckpoint = true;
      if (!(flags & AGAIN) || !isChanged) return "played";
      if (count >= UNCHECKED_PASSES && this.isEndless(count)) return "endless";
    }
  }

  private begin(): void {
    this.changes.length = 0;
    this.passEnds.length = 0;
    this.pass.queue.signals.length = 0;
    this.pass.scheduler.work = 0;
    this.hasCheckpoint = false;
    if (this.messages.length > 0) this.messages.length = 0;
  }

  private keepMessage(): void {
    const { message } = this.pass.queue;
    if (message !== undefined && !this.messages.includes(message)) this.messages.push(message);
  }

  /** Moves the pass's net changes from the bitboard's trail to `changes`. Returns whether there are any. */
  private record(): boolean {
    const { changes, bitboard } = this;
    const { items, length } = bitboard.trail;
    const start = changes.length;
    for (let at = 0; at < length; at += 2) {
      const state = bitboard.states[items[at]];
      if (state === items[at + 1]) continue;
      changes.push(items[at]);
      changes.push(items[at + 1]);
      changes.push(state);
    }
    bitboard.forgetTrail();
    if (changes.length === start) return false;
    const { moves } = this.pass.movement;
    if (moves !== null) this.passMoves[this.passEnds.length] = moves;
    this.passEnds.push(changes.length);
    return true;
  }

  private isEndless(count: number): boolean {
    const { hash, seen } = this;
    const { items, length } = this.changes;
    // After a random number, the same board may go on in another way.
    if (count === UNCHECKED_PASSES || this.draws !== this.context.draws) seen.clear();
    this.draws = this.context.draws;
    for (let at = this.passEnds.items[count - 1]; at < length; at += 3)
      for (let half = 0; half < 2; half++) {
        const place = seedState(2 * items[at] + half);
        hash[half] ^= seedState(place + items[at + 1]) ^ seedState(place + items[at + 2]);
      }
    const key = hash[0] * 2 ** 21 + (hash[1] >>> 11);
    const earlier = seen.get(key);
    seen.set(key, count);
    this.loopStart = earlier === undefined ? 0 : earlier + 1;
    return earlier !== undefined || count >= RULE_LIMITS.repeats || this.pass.scheduler.work > RULE_LIMITS.matches / 2;
  }
}
