import { ascending } from "../../../base/arrays.ts";
import type { Group, Range } from "../compile/groups.ts";
import type { Program } from "../compile/program.ts";
import { CANCEL } from "../compile/rule.ts";
import { RULE_LIMITS } from "../limits.ts";
import type { Bitboard } from "./bitboard.ts";
import type { CommandQueue } from "./command-queue.ts";
import type { Rewriter, TurnContext } from "./rewriter.ts";

/** Once in this many rounds, a group or a loop is checked for a cycle. */
const COMPARED_ROUNDS = 20;
/** Rules that keep drawing at random, as for a flickering fire, may never settle. They stop after this many rounds. */
const RANDOM_ROUNDS = 200;

/** Rules that are in a cycle, or past a limit. `sources` are their indexes in the scene's `rules`. */
export class EndlessRules extends Error {
  constructor(
    readonly reason: "cycle" | "rounds" | "matches",
    readonly sources: readonly number[],
  ) {
    super(reason);
  }
}

/** Runs rules in their order: each group until it changes nothing more, and each loop likewise. */
export class Scheduler {
  /** Matches that this turn has looked at. */
  work = 0;
  /** Groups that are skipped in this pass, because a rigid movement of theirs was blocked. */
  readonly banned = new Set<Group>();
  /** The rules that `maxRounds` has stopped so far, by index in the scene's `rules`: one for each group or loop. */
  readonly stopped = new Map<number, "group" | "loop">();
  /** For each rule, the `work` at which it last changed something, to name those that never settle. */
  private readonly lastActive: Int32Array;
  /** How often the loops of the current phase have gone back to their start. */
  private loopRepeats = 0;

  constructor(
    private readonly program: Program,
    private readonly bitboard: Bitboard,
    private readonly rewriter: Rewriter,
    private readonly queue: CommandQueue,
    private readonly context: TurnContext,
  ) {
    this.lastActive = new Int32Array(program.rules.length);
  }

  /** Runs the rules before movement, or the late ones. */
  runPhase(start: number, end: number): void {
    const { loops } = this.program;
    let next = start;
    this.loopRepeats = 0;
    for (let i = 0; i < loops.length; i++) {
      const loop = loops[i];
      if (loop.start < start || loop.end > end) continue;
      const isChanged = this.runGroups(next, loop.start);
      if (this.context.settings.maxRounds === 0) this.runLoop(loop);
      else if (!this.runBoundedLoop(loop, isChanged)) return;
      next = loop.end;
    }
    this.runGroups(next, end);
  }

  /** Runs the groups from rule `start` up to `end`. Returns whether any changed something. */
  private runGroups(start: number, end: number): boolean {
    const { worklist } = this.bitboard;
    const { groupOf, hasRigid } = this.program;
    let isChanged = false;
    // Only a blocked rigid movement can take a cancellation back.
    for (let next = start; hasRigid || !(this.queue.flags & CANCEL); ) {
      const rule = worklist.next(next, end);
      if (rule >= end) return isChanged;
      const group = groupOf[rule];
      if (!hasRigid || !this.banned.has(group))
        isChanged = (group.isRandom ? this.runRandom(group) : this.runGroup(group, rule)) || isChanged;
      next = group.end;
    }
    return false;
  }

  /** A loop also ends when a round only undoes its own changes, since any number of further rounds would too. */
  private runLoop(loop: Range): void {
    const { draws } = this.context;
    let before = "";
    for (let round = 1, work = this.work; this.runGroups(loop.start, loop.end); round++, work = this.work) {
      if (round === RANDOM_ROUNDS && draws !== this.context.draws) return;
      if (round % COMPARED_ROUNDS === 0) before = this.assertProgress(loop, round, work, before);
      else if (round % COMPARED_ROUNDS === 1 && round > 1 && this.stateKey() === before) return;
    }
  }

  /**
   * Counts repeats as PuzzleScript does, since the count decides the board on which an endless loop stops: all loops of
   * a phase share `maxRounds`, and a change above a loop repeats it once. Returns false if the phase must end here.
   */
  private runBoundedLoop(loop: Range, isChangedAbove: boolean): boolean {
    const first = this.loopRepeats;
    for (let work = this.work; this.runGroups(loop.start, loop.end); work = this.work) {
      if (++this.loopRepeats <= this.context.settings.maxRounds) continue;
      this.stopped.set(this.activeSince(loop, work)[0], "loop");
      return false;
    }
    if (isChangedAbove && this.loopRepeats === first) this.loopRepeats++;
    return true;
  }

  private runGroup(group: Group, first: number): boolean {
    const { worklist } = this.bitboard;
    const { start, end } = group;
    const { draws, settings } = this.context;
    let before = "";
    for (let round = 1, rule = first; ; round++, rule = worklist.next(start, end)) {
      const { work } = this;
      let isChanged = false;
      for (; rule < end; rule = worklist.next(rule + 1, end)) isChanged = this.attempt(rule, group) || isChanged;
      if (!isChanged) return round > 1;
      if (round === settings.maxRounds) {
        this.stopped.set(this.activeSince(group, work)[0], "group");
        return true;
      }
      if (settings.maxRounds > 0) continue;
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
    else if (this.work + count > RULE_LIMITS.matches) throw new EndlessRules("matches", [rule.source]);
    else this.work += count;
    return count;
  }

  private stateKey(): string {
    return `${this.context.draws} ${this.rewriter.rigid.size} ${this.bitboard.written()}`;
  }

  /** Returns the state, to be `before` next time. `since` is the work done before the round that has just ended. */
  private assertProgress(range: Range, round: number, since: number, before: string): string {
    const state = this.stateKey();
    if (state !== before && round < RULE_LIMITS.rounds) return state;
    throw new EndlessRules(state === before ? "cycle" : "rounds", this.activeSince(range, since));
  }

  /** The scene's rules in `range` that have changed something since the work was `since`. */
  private activeSince({ start, end }: Range, since: number): number[] {
    const isActive = (_: unknown, at: number): boolean =>
      this.lastActive[start + at] > since && this.lastActive[start + at] <= this.work;
    const active = this.program.rules.slice(start, end).filter(isActive);
    return [...new Set(active.map(({ source }) => source))].sort(ascending);
  }
}
