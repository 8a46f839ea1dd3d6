// Compiles a scene's list of rules into the groups and loops in which they run.

import { grouped } from "../../../base/wording.ts";
import { checkRule } from "../language/check.ts";
import { expandRule, type PlainRule } from "../language/expand.ts";
import type { Names } from "../language/names.ts";
import { parseRule } from "../language/parse.ts";
import type { Complain } from "../language/words.ts";
import { RULE_LIMITS } from "../limits.ts";
import type { Facts } from "./facts.ts";
import { compileCommands, compileRule, type Rule, sizeOf, usefulRules } from "./rule.ts";

/** The rules from `start` up to `end`. */
export interface Range {
  start: number;
  end: number;
}

/** Rules that run together until none of them changes anything. */
export interface Group extends Range {
  /** Whether just one of its matches applies, drawn at random. */
  readonly isRandom: boolean;
}

export interface RuleList {
  /** Those that run before movement, then the late ones. */
  readonly rules: readonly Rule[];
  readonly groupOf: readonly Group[];
  readonly loops: readonly Range[];
  readonly firstLate: number;
  readonly hasRigid: boolean;
}

export interface Context {
  readonly names: Names;
  readonly facts: Facts;
  signalNumber(name: string): number;
  complainOf(index: number): Complain;
}

/** A written rule, compiled. `group` and `loop` are the indexes of the lines that open them. */
interface Entry {
  readonly rules: Rule[];
  readonly isLate: boolean;
  readonly isRigid: boolean;
  readonly isRandom: boolean;
  readonly group: number;
  readonly loop: number | undefined;
}

export function compileRuleList(texts: readonly string[], context: Context): RuleList {
  const entries = readEntries(texts, context);
  const rules: Rule[] = [];
  const groupOf: Group[] = [];
  const loops: Range[] = [];
  const append = (isLate: boolean): void => {
    let [group, loop]: [Group?, Range?] = [];
    let last: Entry | undefined;
    for (const entry of entries.filter((each) => each.isLate === isLate)) {
      const [start, end] = [rules.length, rules.length];
      if (!group || entry.group !== last?.group) {
        group = { start, end, isRandom: entry.isRandom };
        if (entry.loop !== last?.loop)
          loop = entry.loop === undefined ? undefined : loops[loops.push({ start, end }) - 1];
        last = entry;
      }
      for (const rule of entry.rules) {
        rules.push(rule);
        group.end = groupOf.push(group);
      }
      if (loop) loop.end = rules.length;
    }
  };
  append(false);
  const firstLate = rules.length;
  append(true);
  const hasRigid = entries.some(({ isRigid }) => isRigid);
  return { rules, groupOf, loops: loops.filter(({ start, end }) => end > start), firstLate, hasRigid };
}

function readEntries(texts: readonly string[], context: Context): Entry[] {
  const entries: Entry[] = [];
  const budget = { terms: RULE_LIMITS.terms };
  let group: number | undefined;
  let loop: number | undefined;
  for (const [index, text] of texts.entries()) {
    const complain = context.complainOf(index);
    const word = text.trim().toLowerCase();
    if (word === "startloop") {
      if (loop !== undefined) complain('loops do not nest; put "endloop" before this one, or join rules with "+"', 0);
      loop = index;
    } else if (word === "endloop") {
      if (loop === undefined) complain('this "endloop" closes nothing; put "startloop" above its rules', 0);
      loop = undefined;
    } else if (word !== "") {
      if (!word.startsWith("+")) group = index;
      else if (group === undefined) complain('"+" joins a rule to the one above, and there is none; drop it', 0);
      const last = entries.at(-1);
      const joinsRandom = last !== undefined && last.group === group && last.isRandom;
      const entry = budget.terms >= 0 && readEntry(text, index, joinsRandom, context, budget);
      if (entry) entries.push({ ...entry, group: group ?? index, loop });
    }
  }
  if (loop !== undefined) context.complainOf(loop)('this loop is never closed; put "endloop" below its rules', 0);
  return entries;
}

function readEntry(
  text: string,
  source: number,
  joinsRandom: boolean,
  context: Context,
  budget: { terms: number },
): Omit<Entry, "group" | "loop"> | undefined {
  let isValid = true;
  const complain: Complain = (...mistake) => {
    isValid = false;
    context.complainOf(source)(...mistake);
  };
  if (text.length > RULE_LIMITS.length)
    return void complain(`this rule is past the limit of ${grouped(RULE_LIMITS.length)} characters`, 0);
  const written = parseRule(text, context.names, complain);
  if (written) checkRule(written, complain);
  if (!written || !isValid) return undefined;
  const plain: PlainRule[] = [];
  for (const rule of expandRule(written, complain)) {
    budget.terms -= sizeOf(rule);
    if (budget.terms < 0) {
      const limit = `the limit of ${grouped(RULE_LIMITS.terms)} terms`;
      return void complain(
        `written out for every direction and member, the rules pass ${limit}; use fewer sets here`,
        0,
      );
    }
    plain.push(rule);
  }
  const { marks } = written;
  const isRandom = joinsRandom || marks.has("random");
  const shared = {
    source,
    written,
    commands: compileCommands(written, context.signalNumber),
    isInRandomGroup: isRandom,
  };
  const rules = usefulRules(plain, complain).map((rule) => compileRule(rule, context.facts, shared));
  return { rules, isLate: marks.has("late"), isRigid: marks.has("rigid"), isRandom };
}
