import { type Effect, KEEP, RANDOM_WAY } from "../compile/effects.ts";
import { MOVE_BITS, MOVE_MASK } from "../compile/facts.ts";
import type { Group } from "../compile/groups.ts";
import type { Program } from "../compile/program.ts";
import { ALL, type Rule } from "../compile/rule.ts";
import { HAPPENINGS } from "../language/sentences.ts";
import { WAYS } from "../language/words.ts";
import { findPattern, liesAt } from "./find.ts";
import type { Requests } from "./requests.ts";
import type { Sheet } from "./sheet.ts";
import { Stack } from "./stack.ts";

/** What a turn needs from the game around it. */
export interface Surroundings {
  /** A seeded whole number below `limit`. */
  randomInt(limit: number): number;
  /** How many it has given. */
  readonly draws: number;
  /** Hears of each match that did something, with its cells. */
  watcher: ((rule: Rule, cells: number[]) => void) | null;
}

/** Applies one rule at a time: finds all of its matches, then replaces each that still stands. */
export class Rewriter {
  /** Slots whose movement a rigid rule answers for, with that rule's group. */
  readonly rigid = new Map<number, Group>();
  private readonly found = new Stack();
  /** For each pattern of the rule in hand, where its matches end in `found`, and where the chosen one is. */
  private readonly ends: number[] = [];
  private readonly chosen: number[] = [];
  private readonly created: Program["events"][number];
  private readonly destroyed: Program["events"][number];

  constructor(
    { events }: Program,
    private readonly sheet: Sheet,
    private readonly requests: Requests,
    private readonly surroundings: Surroundings,
  ) {
    this.created = events[HAPPENINGS.indexOf("create")];
    this.destroyed = events[HAPPENINGS.indexOf("destroy")];
  }

  /** Finds the rule's matches, and returns their number: each way to choose one for every pattern. */
  find({ patterns, way, wants }: Rule): number {
    const { sheet, found } = this;
    let count = 1;
    found.length = 0;
    for (let pattern = 0; pattern < patterns.length; pattern++) {
      const start = found.length;
      if (!findPattern(sheet, patterns[pattern], sheet.steps[way], found, wants)) return 0;
      this.ends[pattern] = found.length;
      this.chosen[pattern] = start;
      const parts = patterns[pattern].length;
      count *= parts === 1 ? found.length - start : (found.length - start) / parts;
    }
    return count;
  }

  /** Replaces every match that `find` has just found. Returns whether that changed anything. */
  applyAll(rule: Rule, group: Group): boolean {
    if (rule.wants === ALL && this.surroundings.watcher === null) return this.applyApart(rule, group);
    const signals = this.takeOrders(rule);
    let isChanged = false;
    do {
      if (!isChanged || this.stands(rule)) isChanged = this.replace(rule, group, signals) || isChanged;
    } while (this.advance(rule));
    return isChanged;
  }

  /** Replaces just the match of that number. */
  applyOne(rule: Rule, group: Group, match: number): boolean {
    for (let skipped = 0; skipped < match; skipped++) this.advance(rule);
    return this.replace(rule, group, this.takeOrders(rule));
  }

  /** For the matches of one shape that cannot disturb each other. */
  private applyApart({ patterns, way }: Rule, group: Group): boolean {
    const { items, length } = this.found;
    const { effects } = patterns[0][0];
    const step = this.sheet.steps[way];
    let isChanged = false;
    for (let at = 0; at < length; at++) isChanged = this.affect(effects, items[at], step, group) || isChanged;
    return isChanged;
  }

  private takeOrders({ orders }: Rule): readonly number[] | undefined {
    return orders !== null && this.requests.take(orders) ? orders.signals : undefined;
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

  private stands({ patterns, way }: Rule): boolean {
    const { sheet, chosen } = this;
    const { items } = this.found;
    for (let pattern = 0; pattern < patterns.length; pattern++) {
      const parts = patterns[pattern];
      for (let part = 0; part < parts.length; part++)
        if (!liesAt(sheet, parts[part].shape, sheet.steps[way], items[chosen[pattern] + part])) return false;
    }
    return true;
  }

  private replace(rule: Rule, group: Group, signals: readonly number[] | undefined): boolean {
    const { patterns } = rule;
    const { chosen, surroundings } = this;
    const { items } = this.found;
    const step = this.sheet.steps[rule.way];
    let isChanged = false;
    for (let pattern = 0; pattern < patterns.length; pattern++) {
      const parts = patterns[pattern];
      for (let part = 0; part < parts.length; part++)
        isChanged = this.affect(parts[part].effects, items[chosen[pattern] + part], step, group) || isChanged;
    }
    this.requests.signal(signals, items[chosen[0]]);
    if (surroundings.watcher !== null && (isChanged || signals)) surroundings.watcher(rule, this.cellsOf(rule));
    return isChanged;
  }

  private affect(effects: readonly Effect[], first: number, step: number, group: Group): boolean {
    const { sheet, surroundings } = this;
    let isChanged = false;
    for (let i = 0; i < effects.length; i++) {
      const effect = effects[i];
      if (effect.choices !== null) {
        const choice = effect.choices[surroundings.randomInt(effect.choices.length)];
        isChanged = this.affect(choice, first, step, group) || isChanged;
        continue;
      }
      const cell = first + effect.index * step;
      const slot = (cell << sheet.layerBits) | effect.layer;
      const old = sheet.states[slot];
      const oldKind = old >> MOVE_BITS;
      let { kind, move } = effect;
      if (kind === KEEP) kind = effect.removes?.includes(oldKind) ? 0 : oldKind;
      if (move === KEEP) move = old & MOVE_MASK;
      else if (move === RANDOM_WAY) move = 1 + surroundings.randomInt(WAYS.length);
      if (effect.isRigid && !this.rigid.has(slot)) {
        this.rigid.set(slot, group);
        isChanged = true;
      }
      const state = (kind << MOVE_BITS) | move;
      if (state === old) continue;
      sheet.write(slot, state);
      isChanged = true;
      if (kind === oldKind) continue;
      this.requests.signal(this.destroyed[oldKind << MOVE_BITS], cell);
      this.requests.signal(this.created[kind << MOVE_BITS], cell);
    }
    return isChanged;
  }

  private cellsOf({ patterns, way }: Rule): number[] {
    return patterns.flatMap((parts, pattern) =>
      parts.flatMap(({ shape }, part) => {
        const first = this.found.items[this.chosen[pattern] + part];
        return Array.from({ length: shape.length }, (_, index) => first + index * this.sheet.steps[way]);
      }),
    );
  }
}
