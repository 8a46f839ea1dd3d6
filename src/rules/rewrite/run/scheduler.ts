import { ascending } from "../../../base/arrays.ts";
import type { Group, Range } from "../compile/groups.ts";
import type { Program } from "../compile/program.ts";
import { CANCEL } from "../compile/rule.ts";
import { RULE_LIMITS } from "../limits.ts";
import type { Bitboard } from "./bitboard.ts";
import type { CommandQueue } from "./command-queue.ts";
import type { Rewriter, TurnContext } from "./rewriter.ts";

/** Once in this many rounds, a group or a loop is checked for going in circles. */
const COMPARED_ROUNDS = 20;
/** Rules that keep drawing anew, as for a flickering fire, may never settle. They stop after this many rounds. */
const RANDOM_ROUNDS = 200;

/** Rules that go in circles, or past a limit. `sources` are their indexes in the scene's `rules`. */
export class Runaway extends Error {
  constructor(
    readonly trouble: "circle" | "rounds" | "matches",
    readonly sources: readonly number[],
  ) {
    super(trouble);
  }
}

/** Runs rules in their order: each group until it changes nothing more, and each loop likewise. */
export class Scheduler {
  /** Matches that this turn has looked at. */
  work = 0;
  /** Groups that sit out this pass, because a rigid movement of theirs was blocked. */
  readonly banned = new Set<Group>();
  /** For each rule, the `work` at which it last changed something: to name those that never stop. */
  private readonly lastActive: Int32Array;

  constructor(
    private readonly program: Program,
    private readonly bitboard: Bitboard,
    private readonly rewriter: Rewriter,
    private readonly queue: CommandQueue,
    private readonly context: TurnContext,
  ) {
    this.lastActive = new Int32Array(program.rules.length);
  }

  /** Runs the rules from `start` up to `end`, which are within `loop`. Returns whether any changed something. */
  run(start: number, end: number, loop: Range | null): boolean {
    const { worklist } = this.bitboard;
    const { groupOf, hasRigid } = this.program;
    let isChanged = false;
    for (let rule = worklist.next(start, end); rule < end; ) {
      const group = groupOf[rule];
      const inner = group.loop === loop ? null : group.loop;
      if (inner !== null) this.runLoop(inner);
      else if (!hasRigid || !this.banned.has(group))
        isChanged = (group.isRandom ? this.runRandom(group) : this.runGroup(group, rule)) || isChanged;
      // Only a blocked rigid movement can take a cancellation back.
      if (this.queue.flags & CANCEL && !hasRigid) return false;
      rule = worklist.next(inner === null ? group.end : inner.end, end);
    }
    return isChanged;
  }

  /** A loop also ends when a round only undoes its own changes, since any number of further rounds would too. */
  private runLoop(loop: Range): void {
    const { draws } = this.context;
    let before = "";
    for (let round = 1, work = this.work; this.run(loop.start, loop.end, loop); round++, work = this.work) {
      if (round === RANDOM_ROUNDS && draws !== this.context.draws) return;
      if (round % COMPARED_ROUNDS === 0) before = this.assertProgress(loop, round, work, before);
      else if (round % COMPARED_ROUNDS === 1 && round > 1 && this.describeState() === before) return;
    }
  }

  private runGroup(group: Group, first: number): boolean {
    const { worklist } = this.bitboard;
    const { start, end } = group;
    const { draws } = this.context;
    let before = "";
    for (let round = 1, rule = first; ; round++, rule = worklist.next(start, end)) {
      const { work } = this;
      let isChanged = false;
      for (; rule < end; rule = worklist.next(rule + 1, end)) isChanged = this.attempt(rule, group) || isChanged;
      if (!isChanged) return round > 1;
      if (round === RANDOM_ROUNDS && draws !== this.context.draws) return true;
      if (round % COMPARED_ROUNDS === 0) before = this.assertProgress(group, round, work, before);
    }
  }

  private attempt(index: number, group: Group): boolean {
    if (this.countMatches(index) === 0) return false;
    const rule = this.program.rules[index];
    const isChanged = this.rewriter.applyAll(rule, group);
    if (isChanged) this.lastActive[index] = this.work;
    else if (rule.canIdle) this.bitboard.worklist.markIdle(index, rule.writes);
    return isChanged;
  }

  /** Draws one match from those of all the group's rules. */
  private runRandom(group: Group): boolean {
    const { worklist } = this.bitboard;
    const candidates: [rule: number, upTo: number][] = [];
    let total = 0;
    for (
      let rule = worklist.next(group.start, group.end);
      rule < group.end;
      rule = worklist.next(rule + 1, group.end)
    ) {
      total += this.countMatches(rule);
      candidates.push([rule, total]);
    }
    if (total === 0) return false;
    const drawn = this.context.randomInt(total);
    const [index, upTo] = candidates.find(([, end]) => drawn < end) as [number, number];
    const rule = this.program.rules[index];
    this.lastActive[index] = this.work;
    return this.rewriter.applyOne(rule, group, this.rewriter.find(rule) - (upTo - drawn));
  }

  /** Leaves the matches with the rewriter, or the rule asleep. */
  private countMatches(index: number): number {
    const { counts, worklist } = this.bitboard;
    const rule = this.program.rules[index];
    const { needs } = rule;
    for (let i = 0; i < needs.length; i++) {
      if (counts[needs[i]] !== 0) continue;
      worklist.block(index, needs[i]);
      return 0;
    }
    const count = this.rewriter.find(rule);
    if (count === 0) worklist.sleep(index);
    else if (this.work + count > RULE_LIMITS.matches) throw new Runaway("matches", [rule.source]);
    else this.work += count;
    return count;
  }

  private describeState(): string {
    return `${this.context.draws} ${this.rewriter.rigid.size} ${this.bitboard.written()}`;
  }

  /** Returns the state, to be `before` next time. `since` is the work done before the round that has just ended. */
  private assertProgress({ start, end }: Range, round: number, since: number, before: string): string {
    const state = this.describeState();
    if (state !== before && round < RULE_LIMITS.rounds) return state;
    const isRestless = (_: unknown, at: number): boolean =>
      this.lastActive[start + at] > since && this.lastActive[start + at] <= this.work;
    const restless = this.program.rules.slice(start, end).filter(isRestless);
    throw new Runaway(
      state === before ? "circle" : "rounds",
      [...new Set(restless.map(({ source }) => source))].sort(ascending),
    );
  }
}
