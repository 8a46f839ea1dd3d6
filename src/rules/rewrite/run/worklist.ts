import type { Dependents } from "../compile/dependents.ts";
import type { Program } from "../compile/program.ts";
import { lowestBit } from "./stack.ts";

const NONE = -1;

/**
 * Tracks which rules are worth trying. A rule that would do nothing sleeps until a change that could enable it, so the
 * cost of a turn depends on what it changes, not on the number of rules. Trying every rule gives the same result.
 */
export class Worklist {
  /** Bit sets of rules. See `sleep`, `block` and `markIdle`. */
  private readonly awake: Int32Array;
  private readonly blocked: Int32Array;
  private readonly idle: Int32Array;
  /** The blocked rules, in a linked list for each fact that they lack. */
  private readonly firstWaiting: Int32Array;
  private readonly nextWaiting: Int32Array;
  /** For each change: 1 if it is already in `changes`, or if no rule depends on it. */
  private readonly isNoted: Uint8Array;
  private readonly changes: Int32Array;
  private changeCount = 0;
  private readonly dependents: Dependents;
  /** The number of the change "a write to layer 0". The other layers follow. */
  readonly firstLayer: number;

  constructor(
    { rules, dependents, facts }: Program,
    layers: number,
    private readonly counts: Int32Array,
  ) {
    const words = (rules.length >> 5) + 1;
    this.awake = new Int32Array(words).fill(-1);
    this.blocked = new Int32Array(words);
    this.idle = new Int32Array(words);
    this.firstWaiting = new Int32Array(facts.count).fill(NONE);
    this.nextWaiting = new Int32Array(rules.length);
    this.dependents = dependents;
    this.firstLayer = 2 * facts.count;
    this.changes = new Int32Array(dependents.length);
    this.isNoted = new Uint8Array(this.firstLayer + layers).fill(1);
    for (let change = 0; change < this.firstLayer; change++)
      if (dependents[change].length > 0) this.isNoted[change] = 0;
  }

  note(change: number): void {
    if (this.isNoted[change] !== 0) return;
    this.isNoted[change] = 1;
    this.changes[this.changeCount++] = change;
  }

  /** The first rule worth trying from `start` on, or `end` and above if there is none before that. */
  next(start: number, end: number): number {
    if (start >= end) return end;
    if (this.changeCount !== 0) this.wake();
    const { awake } = this;
    const last = (end - 1) >> 5;
    let word = start >> 5;
    let bits = awake[word] & (-1 << start);
    while (bits === 0) {
      if (word === last) return end;
      bits = awake[++word];
    }
    return (word << 5) | lowestBit(bits);
  }

  /** The rule has no match. */
  sleep(rule: number): void {
    this.awake[rule >> 5] &= ~(1 << rule);
  }

  /** The rule needs a fact that holds nowhere, so no other change concerns it. */
  block(rule: number, fact: number): void {
    this.sleep(rule);
    this.blocked[rule >> 5] |= 1 << rule;
    this.nextWaiting[rule] = this.firstWaiting[fact];
    this.firstWaiting[fact] = rule;
  }

  /** The rule has matches, but applying it changes nothing until one of these layers is written. */
  markIdle(rule: number, layers: readonly number[]): void {
    this.sleep(rule);
    this.idle[rule >> 5] |= 1 << rule;
    for (let i = 0; i < layers.length; i++) this.isNoted[this.firstLayer + layers[i]] = 0;
  }

  private wake(): void {
    const { awake, blocked, changes } = this;
    for (let i = 0; i < this.changeCount; i++) {
      const change = changes[i];
      const pairs = this.dependents[change];
      if (change >= this.firstLayer) {
        this.wakeIdle(pairs);
        continue;
      }
      this.isNoted[change] = 0;
      if ((change & 1) === 0) {
        if (this.counts[change >> 1] === 0) continue;
        this.unblock(change >> 1);
      }
      for (let at = 0; at < pairs.length; at += 2) awake[pairs[at]] |= pairs[at + 1] & ~blocked[pairs[at]];
    }
    this.changeCount = 0;
  }

  private wakeIdle(pairs: readonly number[]): void {
    const { awake, blocked, idle } = this;
    for (let at = 0; at < pairs.length; at += 2) {
      const word = pairs[at];
      awake[word] |= pairs[at + 1] & idle[word] & ~blocked[word];
      idle[word] &= ~pairs[at + 1];
    }
  }

  private unblock(fact: number): void {
    for (let rule = this.firstWaiting[fact]; rule !== NONE; rule = this.nextWaiting[rule])
      this.blocked[rule >> 5] &= ~(1 << rule);
    this.firstWaiting[fact] = NONE;
  }
}
