import { termsIn } from "../language/check.ts";
import type { PlainRule } from "../language/expand.ts";
import type { Cell, Pattern, Term, WrittenRule } from "../language/parse.ts";
import { type Complain, moveOf } from "../language/words.ts";
import { compileEffects, crowding, type Effect, layersOf, RANDOM_WAY } from "./effects.ts";
import { type Facts, INSIDE } from "./facts.ts";
import { compileShape, type Shape } from "./shape.ts";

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
  readonly isRigid: boolean;
  /** The layers that it may write. */
  readonly writes: readonly number[];
  /** Whether a match that once changed nothing never will, while the board stays the same. */
  readonly canIdle: boolean;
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

export function compileRule(plain: PlainRule, facts: Facts, shared: Pick<Rule, "source" | "orders" | "isRigid">): Rule {
  const { source, orders, isRigid } = shared;
  const unsure = new Set<number>();
  const patterns = plain.left.map((pattern, index) => {
    const replacements = plain.right[index] && split(plain.right[index]);
    const parts = split(pattern).map((cells, part): Part => {
      const effects = replacements?.[part].flatMap((cell, at) =>
        compileEffects(cells[at], cell, at, { isRigid, unsure }),
      );
      return { shape: compileShape(cells, facts), effects: effects ?? [] };
    });
    for (const { effects } of parts) for (const layer of layersOf(effects)) unsure.add(layer);
    return parts;
  });
  const parts = patterns.flat();
  const required = parts.flatMap(({ shape }) => shape.tests.filter((_, at) => at < shape.required && at % 3 === 0));
  const needs = [...new Set(required)].filter((fact) => fact !== INSIDE);
  const isRandom = parts.some(({ effects }) => effects.some(({ choices, move }) => choices || move === RANDOM_WAY));
  const canIdle = !orders && !isRigid && !isRandom;
  return { source, way: moveOf(plain.way), patterns, needs, orders, isRigid, writes: [...unsure], canIdle };
}

function split(pattern: Pattern): (readonly Term[])[][] {
  const parts: (readonly Term[])[][] = [[]];
  for (const cell of pattern) {
    if (cell) parts[parts.length - 1].push(cell);
    else parts.push([]);
  }
  return parts.filter((cells) => cells.length > 0);
}
