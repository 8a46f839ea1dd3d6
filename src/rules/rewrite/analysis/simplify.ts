// Takes the decoration out of a game of rules: shadows, sprites that face a way, sounds, and the rules that make them.

import { dependentsOf } from "../compile/dependents.ts";
import { type CellEffect, KEEP, layersOf, RANDOM_DIRECTION } from "../compile/effects.ts";
import { END_OF_FACTS, type FactTable } from "../compile/facts.ts";
import type { Group, Range, RuleList } from "../compile/groups.ts";
import type { Program } from "../compile/program.ts";
import { AGAIN, CHECKPOINT, type Rule } from "../compile/rule.ts";
import { givesMovement, kindAfter, type RuleSurvey, testsOf, type Write } from "./survey.ts";

export interface SimplifiedRules {
  readonly program: Program;
  /** By kind, the kind that stands for it on the board, or 0 if it is only decoration. */
  readonly standIns: readonly number[];
  /**
   * Whether the same inputs are certain to win both games. Decoration counts as a change for `again` and for the limit
   * on a loop's rounds, so with either of those it is only very likely.
   */
  readonly isExact: boolean;
}

/** Gives nothing if chance matters, since the random numbers depend on every rule that draws one. */
export function simplifyRules(survey: RuleSurvey): SimplifiedRules | undefined {
  const { program } = survey;
  const relevance = new Relevance(survey);
  const { rules, classes } = relevance;
  const isRandom = (rule: Rule, index: number): boolean =>
    rules.has(rule) &&
    (program.groupOf[index].isRandom || rule.patterns.flat().some(({ effects }) => effects.some(draws)));
  if (program.rules.some(isRandom)) return undefined;

  const standIns = classes.map((number) => (number === 0 ? 0 : classes.indexOf(number)));
  const list = mapRules(program, (rule) =>
    rules.has(rule) ? simplifyRule(rule, survey, relevance, standIns) : undefined,
  );
  const repeats = list.rules.some(({ commands }) => commands !== null && (commands.flags & AGAIN) !== 0);
  const writesDecoration = survey.writes.some(
    ({ rule, effect, before }) =>
      !rules.has(rule) || [...before, effect.kind].some((kind) => kind > 0 && standIns[kind] !== kind),
  );
  const { goals, players, playerFacts, facts, events } = program;
  const shapes = [
    ...list.rules.flatMap(({ patterns }) => patterns.flat().map(({ shape }) => shape)),
    ...goals.flatMap(({ witnesses, subjects, places, spares }) => [...witnesses, ...subjects, ...places, ...spares]),
    ...players.map(({ shape }) => shape),
  ];
  const usedFacts = new Set(playerFacts);
  for (const { tests, done } of shapes)
    for (const { fact } of testsOf({ tests: [...tests, ...done] })) usedFacts.add(fact);
  return {
    program: {
      ...program,
      ...list,
      facts: keepFacts(facts, usedFacts),
      events: events.map((table) => table.map(() => undefined)),
      dependents: dependentsOf(list.rules, facts.count, survey.kindsByLayer.keys()),
    },
    standIns,
    isExact: program.loops.length === 0 && !(repeats && writesDecoration),
  };
}

const draws = ({ choices, move }: CellEffect): boolean => choices !== null || move === RANDOM_DIRECTION;

/**
 * Finds the rules that can affect the outcome, and sorts the kinds into classes that those rules and the win conditions
 * cannot tell apart. It starts from the win conditions and the player, and refines until nothing changes.
 */
class Relevance {
  readonly rules = new Set<Rule>();
  /** By kind. Class 0 cannot be told from an empty slot. */
  readonly classes: number[];
  /** The layers that have a class other than 0, and those of them on which tiles move, and so block each other. */
  readonly layers = new Set<number>();
  private readonly movingLayers = new Set<number>();
  private readonly testedFacts = new Set<number>();
  private classCount = 1;

  constructor(private readonly survey: RuleSurvey) {
    const { goals, players, playerFacts } = survey.program;
    this.classes = survey.layers.map(() => 0);
    for (const shape of [...goals.flatMap(({ witnesses }) => witnesses), ...players.map(({ shape }) => shape)])
      for (const { fact } of testsOf(shape)) this.splitBy(fact);
    for (const fact of playerFacts) this.splitBy(fact);
    for (const layer of players.flatMap(({ layers }) => layers)) this.setMoving(layer);
    for (let before = -1; before < this.progress; ) {
      before = this.progress;
      for (const [rule, writes] of survey.rules) this.examine(rule, writes);
    }
  }

  private get progress(): number {
    return this.classCount + this.rules.size + this.movingLayers.size;
  }

  private examine(rule: Rule, writes: readonly Write[]): void {
    if (!this.rules.has(rule)) {
      const hasCommand = ((rule.commands?.flags ?? 0) & ~CHECKPOINT) !== 0;
      if (!hasCommand && !writes.some((write) => this.matters(write))) return;
      this.rules.add(rule);
      for (const { shape } of rule.patterns.flat()) for (const { fact } of testsOf(shape)) this.splitBy(fact);
    }
    for (const { effect } of writes) {
      if (effect.isRigid || (givesMovement(effect) && this.layers.has(effect.layer))) this.setMoving(effect.layer);
      if (effect.removes) this.split(effect.removes.filter((kind) => this.classes[kind] !== 0));
    }
  }

  private matters({ effect, before }: Write): boolean {
    const { classes } = this;
    if (effect.isRigid) return true;
    if (!this.layers.has(effect.layer)) return false;
    if (givesMovement(effect) || (effect.move === 0 && this.movingLayers.has(effect.layer))) return true;
    return before.some((kind) => classes[kindAfter(effect, kind)] !== classes[kind]);
  }

  private setMoving(layer: number): void {
    if (this.movingLayers.has(layer)) return;
    this.movingLayers.add(layer);
    this.split(this.survey.kindsByLayer[layer] ?? []);
  }

  /** Classes are never joined again, so once for each fact is enough. */
  private splitBy(fact: number): void {
    if (this.testedFacts.has(fact)) return;
    this.testedFacts.add(fact);
    this.split(this.survey.kindsOf(fact));
  }

  /** Separates `kinds`, which lie on one layer, from the other members of their classes. */
  private split(kinds: readonly number[]): void {
    if (kinds.length === 0) return;
    const { classes, survey } = this;
    const layer = survey.layers[kinds[0]];
    const outside = survey.kindsByLayer[layer].filter((kind) => !kinds.includes(kind));
    const mixed = new Set([0, ...outside.map((kind) => classes[kind])]);
    const renamed = new Map<number, number>();
    this.layers.add(layer);
    for (const kind of kinds) {
      if (!mixed.has(classes[kind])) continue;
      if (!renamed.has(classes[kind])) renamed.set(classes[kind], this.classCount++);
      classes[kind] = renamed.get(classes[kind]) as number;
    }
  }
}

function simplifyRule(rule: Rule, survey: RuleSurvey, { layers }: Relevance, standIns: readonly number[]): Rule {
  const patterns = rule.patterns.map((parts) =>
    parts.map(({ shape, effects }) => {
      const done = testsOf({ tests: shape.done }).filter(({ fact }) => layers.has(survey.facts[fact].layer));
      return {
        shape: { ...shape, done: done.flatMap(({ fact, index, isNegated }) => [fact, index, isNegated ? -1 : 0]) },
        effects: effects
          .filter(({ layer }) => layers.has(layer))
          .map((effect) => ({ ...effect, kind: effect.kind === KEEP ? KEEP : standIns[effect.kind] })),
      };
    }),
  );
  const flags = (rule.commands?.flags ?? 0) & ~CHECKPOINT;
  return {
    ...rule,
    patterns,
    commands: flags === 0 ? null : { flags, message: undefined, signals: [] },
    writes: [...new Set(layersOf(patterns.flat().flatMap(({ effects }) => effects)))],
  };
}

/** The same groups and loops, with each rule replaced, or dropped where `replace` gives nothing. */
function mapRules(list: RuleList, replace: (rule: Rule) => Rule | undefined): RuleList {
  const rules: Rule[] = [];
  const sources: number[] = [];
  const newIndexes = list.rules.map((rule, index) => {
    const replacement = replace(rule);
    if (replacement === undefined) return rules.length;
    sources.push(index);
    return rules.push(replacement) - 1;
  });
  newIndexes.push(rules.length);
  const move = <T extends Range>(range: T): T => ({
    ...range,
    start: newIndexes[range.start],
    end: newIndexes[range.end],
  });
  const groups = new Map([...new Set(list.groupOf)].map((group) => [group, move(group)]));
  return {
    rules,
    groupOf: sources.map((index) => groups.get(list.groupOf[index]) as Group),
    loops: list.loops.map(move).filter(({ start, end }) => end > start),
    firstLate: newIndexes[list.firstLate],
    hasRigid: list.hasRigid,
  };
}

/** A board need not keep track of the facts that nothing asks about. */
function keepFacts({ count, starts, list }: FactTable, used: ReadonlySet<number>): FactTable {
  const kept: number[] = [];
  const newStarts = starts.map((start) => {
    const newStart = kept.length;
    for (let at = start; list[at] !== END_OF_FACTS; at++) if (used.has(list[at])) kept.push(list[at]);
    kept.push(END_OF_FACTS);
    return newStart;
  });
  return { count, starts: newStarts, list: Int32Array.from(kept) };
}
