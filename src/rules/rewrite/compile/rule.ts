import { termsIn } from "../language/check.ts";
import type { PlainRule } from "../language/expand.ts";
import type { Cell, Pattern, Term, WrittenRule } from "../language/parse.ts";
import { type Complain, moveOf } from "../language/words.ts";
import { compileEffects, crowding, type Effect, layersOf, RANDOM_WAY } from "./effects.ts";
import { type Facts, INSIDE } from "./facts.ts";
import { compileShape, type Shape } from "./shape.ts";
import { areIndependent, doneTests } from "./shortcuts.ts";

export const AGAIN = 1;
export const CANCEL = 2;
export const CHECKPOINT = 4;
export const RESTART = 8;
export const WIN = 16;
const FLAG_OF: Record<string, number> = {
  again: AGAIN,
  cancel: CANCEL,
  checkpoint: CHECKPOINT,
  restart: RESTART,
  win: WIN,
};

/** Which matches a rule needs: the first, all of its one shape in any order, or all in their order. */
export const ONE = 0;
export const ALL = 1;
export const ALL_IN_ORDER = 2;
export type Wanted = typeof ONE | typeof ALL | typeof ALL_IN_ORDER;

/** What a rule asks for besides its replacement. */
export interface Orders {
  readonly flags: number;
  readonly message: string | undefined;
  /** Signals, by number, to emit for each match. */
  readonly signals: readonly number[];
}

/** The cells of a pattern between its ellipses. */
export interface Part {
  readonly shape: Shape;
  readonly effects: readonly Effect[];
}

export interface Rule {
  /** Its index in the scene's `rules`. */
  readonly source: number;
  /** The direction in which its patterns are read, as a movement. */
  readonly way: number;
  /** For each pattern, its parts. */
  readonly patterns: readonly (readonly Part[])[];
  /** The facts that must hold somewhere for it to match. */
  readonly needs: readonly number[];
  readonly orders: Orders | null;
  /** The layers that it may write. */
  readonly writes: readonly number[];
  /** Whether a match that once changed nothing never will, while the board stays the same. */
  readonly canIdle: boolean;
  readonly wants: Wanted;
}

export function compileOrders({ commands }: WrittenRule, signalNumber: (name: string) => number): Orders | null {
  const words = [...commands.words];
  const flags = words.reduce((all, word) => all | (FLAG_OF[word] ?? 0), 0);
  const signals = [...words.filter((word) => !FLAG_OF[word]), ...commands.signals].map(signalNumber);
  const { message } = commands;
  return flags !== 0 || signals.length > 0 || message !== undefined ? { flags, message, signals } : null;
}

/** Plain rules that can match, each once. Of twins the last stays, as in PuzzleScript. */
export function usefulRules(rules: readonly PlainRule[], complain: Complain): PlainRule[] {
  const distinct = new Map<string, PlainRule>();
  const crowded = (patterns: readonly Pattern[], isMade = false) =>
    patterns.flat().flatMap((cell) => crowding(cell ?? [], isMade) ?? []);
  for (const rule of rules) {
    if (crowded(rule.left).length > 0) continue;
    for (const { message, at } of crowded(rule.right, true)) complain(message, at);
    const key = keyOf(rule);
    distinct.delete(key);
    distinct.set(key, rule);
  }
  if (distinct.size === 0 && rules.length > 0)
    for (const { message, at } of crowded(rules[0].left)) complain(message, at);
  return [...distinct.values()];
}

function keyOf({ way, left, right }: PlainRule): string {
  const cellKey = (cell: Cell): string => cell?.map(({ prefix, name }) => `${prefix} ${name.text}`).join(" ") ?? "...";
  const patterns = [...left, ...right].map((pattern) => pattern.map(cellKey).join(" | "));
  return `${left.some((pattern) => pattern.length > 1) ? way : ""} ${patterns.join(" ][ ")}`;
}

export const sizeOf = ({ left, right }: PlainRule): number => left.flat().length + termsIn([...left, ...right]).length;

/** What all the plain rules of a written one share. */
export interface Shared {
  readonly source: number;
  readonly written: WrittenRule;
  readonly orders: Orders | null;
  /** Whether its group draws one match, so that every match counts. */
  readonly isDrawn: boolean;
}

export function compileRule(plain: PlainRule, facts: Facts, { source, written, orders, isDrawn }: Shared): Rule {
  const setting = { isLate: written.marks.has("late"), isRigid: written.marks.has("rigid"), unsure: new Set<number>() };
  const drafts = plain.left.map((pattern, index) => {
    const replacements = plain.right[index] && split(plain.right[index]);
    const parts = split(pattern).map((cells, part) => {
      const effects = replacements?.[part].flatMap((cell, at) => compileEffects(cells[at], cell, at, setting));
      return { cells, effects: effects ?? [] };
    });
    for (const { effects } of parts) for (const layer of layersOf(effects)) setting.unsure.add(layer);
    return parts;
  });
  const all = drafts.flat();
  const isRandom = all.some(({ effects }) => effects.some(({ choices, move }) => choices || move === RANDOM_WAY));
  const canIdle = !orders && !setting.isRigid && !isRandom && !isDrawn;
  const isSimple = canIdle && all.length === 1;
  const patterns = drafts.map((parts) =>
    parts.map(({ cells, effects }) => ({
      shape: compileShape(cells, facts, isSimple ? doneTests(effects, facts) : []),
      effects,
    })),
  );
  const required = patterns
    .flat()
    .flatMap(({ shape }) => shape.tests.filter((_, at) => at < shape.required && at % 3 === 0));
  const isOnce = setting.unsure.size === 0 && written.commands.signals.length === 0 && !isDrawn;
  return {
    source,
    way: moveOf(plain.way),
    patterns,
    needs: [...new Set(required)].filter((fact) => fact !== INSIDE),
    orders,
    writes: [...setting.unsure],
    canIdle,
    wants: isOnce ? ONE : isSimple && areIndependent(all[0].cells, all[0].effects) ? ALL : ALL_IN_ORDER,
  };
}

function split(pattern: Pattern): (readonly Term[])[][] {
  const parts: (readonly Term[])[][] = [[]];
  for (const cell of pattern) {
    if (cell) parts[parts.length - 1].push(cell);
    else parts.push([]);
  }
  return parts.filter((cells) => cells.length > 0);
}
