import { type CellEffect, KEEP, RANDOM_DIRECTION } from "../compile/effects.ts";
import { MOVE_BITS, MOVE_MASK } from "../compile/facts.ts";
import type { Group } from "../compile/groups.ts";
import type { Program } from "../compile/program.ts";
import { ALL, type Rule } from "../compile/rule.ts";
import { EVENT_TYPES } from "../language/conditions.ts";
import { RULE_DIRECTIONS } from "../language/words.ts";
import type { Bitboard } from "./bitboard.ts";
import type { CommandQueue } from "./command-queue.ts";
import { findPattern, matchesAt } from "./find.ts";
import { Stack } from "./stack.ts";

/** The scene's settings for the rewrite system. rewrite.ts describes them. */
export interface Settings {
  readonly requirePlayerMovement: boolean;
  readonly againInterval: number;
  readonly maxRounds: number;
}

/** What a turn needs from the game around it. */
export interface TurnContext {
  readonly settings: Settings;
  /** A seeded whole number below `limit`. */
  randomInt(limit: number): number;
  /** How many random numbers have been drawn. */
  readonly draws: number;
  /** Called for each match that changed something or gave a command, with its cells. */
  watcher: ((rule: Rule, cells: number[]) => void) | null;
}

/** Applies one rule at a time: finds all of its matches, then replaces each that still matches. */
export class Rewriter {
  /** Slots whose movement was set by a rigid rule, with that rule's group. */
  readonly rigid = new Map<number, Group>();
  private readonly found = new Stack();
  /** For each pattern of the current rule, where its matches end in `found`, and where the chosen one is. */
  private readonly ends: number[] = [];
  private readonly chosen: number[] = [];
  private readonly created: Program["events"][number];
  private readonly destroyed: Program["events"][number];

  constructor(
    { events }: Program,
    private readonly bitboard: Bitboard,
    private readonly queue: CommandQueue,
    private readonly context: TurnContext,
  ) {
    this.created = events[EVENT_TYPES.indexOf("create")];
    this.destroyed = events[EVENT_TYPES.indexOf("destroy")];
  }

  /** Finds the rule's matches, and returns their number: each way to choose one for every pattern. */
  find({ patterns, direction, matchMode }: Rule): number {
    const { bitboard, found } = this;
    let count = 1;
    found.length = 0;
    for (let pattern = 0; pattern < patterns.length; pattern++) {
      const start = found.length;
      if (!findPattern(bitboard, patterns[pattern], bitboard.steps[direction], found, matchMode)) return 0;
      this.ends[pattern] = found.length;
      this.chosen[pattern] = start;
      const parts = patterns[pattern].length;
      count *= parts === 1 ? found.length - start : (found.length - start) / parts;
    }
    return count;
  }

  /** Replaces every match that `find` has just found. Returns whether that changed anything. */
  applyAll(rule: Rule, group: Group): boolean {
    if (rule.matchMode === ALL && this.context.watcher === null) return this.applyIndependent(rule, group);
    const signals = this.queueCommands(rule);
    let isChanged = false;
    do {
      if (!isChanged || this.stillMatches(rule)) isChanged = this.replace(rule, group, signals) || isChanged;
    } while (this.advance(rule));
    return isChanged;
  }

  /** Replaces just the match of that number. */
  applyOne(rule: Rule, group: Group, match: number): boolean {
    for (let skipped = 0; skipped < match; skipped++) this.advance(rule);
    return this.replace(rule, group, this.queueCommands(rule));
  }

  /** The fast path, for matches of one shape that cannot affect each other. */
  private applyIndependent({ patterns, direction }: Rule, group: Group): boolean {
    const { items, length } = this.found;
    const { effects } = patterns[0][0];
    const step = this.bitboard.steps[direction];
    let isChanged = false;
    for (let at = 0; at < length; at++) isChanged = this.applyEffects(effects, items[at], step, group) || isChanged;
    return isChanged;
  }

  private queueCommands({ commands }: Rule): readonly number[] | undefined {
    return commands !== null && this.queue.take(commands) ? commands.signals : undefined;
  }

  /** Chooses the next match. The first pattern changes fastest. */
  private advance({ patterns }: Rule): boolean {
    const { chosen, ends } = this;
    for (let pattern = 0; pattern < patterns.length; pattern++) {
      chosen[pattern] += patterns[pattern].length;
      if (chosen[pattern] < ends[pattern]) return true;
      chosen[pattern] = pattern === 0 ? 0 : ends[pattern - 1];
    }
    return false;
  }

  private stillMatches({ patterns, direction }: Rule): boolean {
    const { bitboard, chosen } = this;
    const { items } = this.found;
    for (let pattern = 0; pattern < patterns.length; pattern++) {
      const parts = patterns[pattern];
      for (let part = 0; part < parts.length; part++)
        if (!matchesAt(bitboard, parts[part].shape, bitboard.steps[direction], items[chosen[pattern] + part]))
          return false;
    }
    return true;
  }

  private replace(rule: Rule, group: Group, signals: readonly number[] | undefined): boolean {
    const { patterns } = rule;
    const { chosen, context } = this;
    const { items } = this.found;
    const step = this.bitboard.steps[rule.direction];
    let isChanged = false;
    for (let pattern = 0; pattern < patterns.length; pattern++) {
      const parts = patterns[pattern];
      for (let part = 0; part < parts.length; part++)
        isChanged = this.applyEffects(parts[part].effects, items[chosen[pattern] + part], step, group) || isChanged;
    }
    this.queue.signal(signals, items[chosen[0]]);
    if (context.watcher !== null && (isChanged || signals)) context.watcher(rule, this.cellsOf(rule));
    return isChanged;
  }

  private applyEffects(effects: readonly CellEffect[], first: number, step: number, group: Group): boolean {
    const { bitboard, context } = this;
    let isChanged = false;
    for (let i = 0; i < effects.length; i++) {
      const effect = effects[i];
      if (effect.choices !== null) {
        const choice = effect.choices[context.randomInt(effect.choices.length)];
        isChanged = this.applyEffects(choice, first, step, group) || isChanged;
        continue;
      }
      const cell = first + effect.index * step;
      const slot = (cell << bitboard.layerBits) | effect.layer;
      const old = bitboard.states[slot];
      const oldKind = old >> MOVE_BITS;
      let { kind, move } = effect;
      if (kind === KEEP) kind = effect.removes?.includes(oldKind) ? 0 : oldKind;
      if (move === KEEP) move = old & MOVE_MASK;
      else if (move === RANDOM_DIRECTION) move = 1 + context.randomInt(RULE_DIRECTIONS.length);
      if (effect.isRigid && !this.rigid.has(slot)) {
        this.rigid.set(slot, group);
        isChanged = true;
      }
      const state = (kind << MOVE_BITS) | move;
      if (state === old) continue;
      bitboard.write(slot, state);
      isChanged = true;
      if (kind === oldKind) continue;
      this.queue.signal(this.destroyed[oldKind << MOVE_BITS], cell);
      this.queue.signal(this.created[kind << MOVE_BITS], cell);
    }
    return isChanged;
  }

  private cellsOf({ patterns, direction }: Rule): number[] {
    return patterns.flatMap((parts, pattern) =>
      parts.flatMap(({ shape }, part) => {
        const first = this.found.items[this.chosen[pattern] + part];
        return Array.from({ length: shape.length }, (_, index) => first + index * this.bitboard.steps[direction]);
      }),
    );
  }
}
