import { termsIn } from "../language/check.ts";
import type { PlainRule } from "../language/expand.ts";
import type { Cell, Pattern, Term, WrittenRule } from "../language/parse.ts";
import { type Complain, moveOf } from "../language/words.ts";
import { type CellEffect, compileEffects, layerConflict, layersOf, RANDOM_DIRECTION } from "./effects.ts";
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
export type MatchMode = typeof ONE | typeof ALL | typeof ALL_IN_ORDER;

/** The commands after a rule's right side. */
export interface CompiledCommands {
  readonly flags: number;
  readonly message: string | undefined;
  /** Signals, by number, to emit for each match. */
  readonly signals: readonly number[];
}

/** The cells of a pattern between its ellipses. */
export interface Part {
  readonly shape: Shape;
  readonly effects: readonly CellEffect[];
}

export interface Rule {
  /** Its index in the scene's `rules`. */
  readonly source: number;
  /** The direction in which its patterns are read, as a movement. */
  readonly direction: number;
  /** For each pattern, its parts. */
  readonly patterns: readonly (readonly Part[])[];
  /** The facts that must hold somewhere for it to match. */
  readonly needs: readonly number[];
  readonly commands: CompiledCommands | null;
  /** The layers that it may write. */
  readonly writes: readonly number[];
  /** Whether a match that once changed nothing never will, while the board stays the same. */
  readonly canIdle: boolean;
  readonly matchMode: MatchMode;
}

export function compileCommands(
  { commands }: WrittenRule,
  signalNumber: (name: string) => number,
): CompiledCommands | null {
  const words = [...commands.words];
  const flags = words.reduce((all, word) => all | (FLAG_OF[word] ?? 0), 0);
  const signals = [...words.filter((word) => !FLAG_OF[word]), ...commands.signals].map(signalNumber);
  const { message } = commands;
  return flags !== 0 || signals.length > 0 || message !== undefined ? { flags, message, signals } : null;
}

/** Drops the plain rules that can never match, and duplicates. The last duplicate stays, as in PuzzleScript. */
export function usefulRules(rules: readonly PlainRule[], complain: Complain): PlainRule[] {
  const distinct = new Map<string, PlainRule>();
  const conflicts = (patterns: readonly Pattern[], isMade = false) =>
    patterns.flat().flatMap((cell) => layerConflict(cell ?? [], isMade) ?? []);
  for (const rule of rules) {
    if (conflicts(rule.left).length > 0) continue;
    for (const { message, at } of conflicts(rule.right, true)) complain(message, at);
    const key = keyOf(rule);
    distinct.delete(key);
    distinct.set(key, rule);
  }
  if (distinct.size === 0 && rules.length > 0)
    for (const { message, at } of conflicts(rules[0].left)) complain(message, at);
  return [...distinct.values()];
}

function keyOf({ direction, left, right }: PlainRule): string {
  const cellKey = (cell: Cell): string => cell?.map(({ prefix, name }) => `${prefix} ${name.text}`).join(" ") ?? "...";
  const patterns = [...left, ...right].map((pattern) => pattern.map(cellKey).join(" | "));
  return `${left.some((pattern) => pattern.length > 1) ? direction : ""} ${patterns.join(" ][ ")}`;
}

export const sizeOf = ({ left, right }: PlainRule): number => left.flat().length + termsIn([...left, ...right]).length;

/** What all the plain rules of a written one share. */
export interface Shared {
  readonly source: number;
  readonly written: WrittenRule;
  readonly commands: CompiledCommands | null;
  /** A random group picks one of all matches, so none may be skipped. */
  readonly isInRandomGroup: boolean;
}

export function compileRule(
  plain: PlainRule,
  facts: Facts,
  { source, written, commands, isInRandomGroup }: Shared,
): Rule {
  const options = {
    isLate: written.marks.has("late"),
    isRigid: written.marks.has("rigid"),
    writtenLayers: new Set<number>(),
  };
  const drafts = plain.left.map((pattern, index) => {
    const replacements = plain.right[index] && split(plain.right[index]);
    const parts = split(pattern).map((cells, part) => {
      const effects = replacements?.[part].flatMap((cell, at) => compileEffects(cells[at], cell, at, options));
      return { cells, effects: effects ?? [] };
    });
    for (const { effects } of parts) for (const layer of layersOf(effects)) options.writtenLayers.add(layer);
    return parts;
  });
  const all = drafts.flat();
  const isRandom = all.some(({ effects }) => effects.some(({ choices, move }) => choices || move === RANDOM_DIRECTION));
  const canIdle = !commands && !options.isRigid && !isRandom && !isInRandomGroup;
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
  const isOnce = options.writtenLayers.size === 0 && written.commands.signals.length === 0 && !isInRandomGroup;
  return {
    source,
    direction: moveOf(plain.direction),
    patterns,
    needs: [...new Set(required)].filter((fact) => fact !== INSIDE),
    commands,
    writes: [...options.writtenLayers],
    canIdle,
    matchMode: isOnce ? ONE : isSimple && areIndependent(all[0].cells, all[0].effects) ? ALL : ALL_IN_ORDER,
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
