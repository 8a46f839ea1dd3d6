// A written rule stands for many plain ones: one for each direction, each movement that a word such as "moving"
// covers, and each member of a set where the member matters. They are tried in the order made here, which is
// PuzzleScript's: where matches overlap, a game's play depends on it.

import type { Direction } from "../../../base/direction.ts";
import { quote } from "../../../base/wording.ts";
import { termsIn } from "./check.ts";
import { byLayer, nameOfKind } from "./names.ts";
import type { Pattern, Term, WrittenRule } from "./parse.ts";
import { type Complain, DIRECTION_WORDS, RULE_DIRECTIONS } from "./words.ts";

/** A rule for one direction, with absolute movements. Any set left in it lies on one layer. */
export interface PlainRule {
  readonly direction: Direction;
  readonly left: readonly Pattern[];
  readonly right: readonly Pattern[];
}

/** A term on the left that can take several values, and the cell that it is in. */
interface Variable {
  readonly term: Term;
  readonly pattern: number;
  readonly cell: number;
}

/** What varies in a term: its movement ("moving") or its tile (a set). */
interface VariableType {
  /** The concrete terms that it stands for. A term with only one is no variable. */
  options(term: Term): Term[];
  /** Tests, by priority, for the variables that a term on the right may be bound to. One in its own cell wins. */
  follows: ((right: Term, left: Term) => boolean)[];
  adopt(right: Term, chosen: Term): Term;
  mistake(term: Term): string;
}

const ARROWS = [">", "<", "^", "v"];
const RELATIVE = [...ARROWS, "parallel", "perpendicular"];
/** What the arrows mean in a rule of each direction. */
const TURNED: Record<Direction, Direction[]> = {
  up: ["up", "down", "left", "right"],
  down: ["down", "up", "right", "left"],
  left: ["left", "right", "down", "up"],
  right: ["right", "left", "up", "down"],
};

const isHorizontal = (direction: Direction): boolean => direction === "left" || direction === "right";
const isSet = ({ name, prefix }: Term): boolean => name.sort === "any" && prefix !== "no" && prefix !== "random";
const sameName = (one: Term, other: Term): boolean => one.name.text === other.name.text;

const mapTerms = (patterns: readonly Pattern[], map: (term: Term, pattern: number, cell: number) => Term): Pattern[] =>
  patterns.map((cells, pattern) => cells.map((terms, cell) => terms?.map((term) => map(term, pattern, cell)) ?? null));

/** The directions in which a rule is tried: just one, if the direction makes no difference. */
export function directionsOf({ left, right, directions }: WrittenRule): readonly Direction[] {
  const isDirected =
    left.some((pattern) => pattern.length > 1) ||
    termsIn([...left, ...right]).some(({ prefix }) => RELATIVE.includes(prefix));
  return (directions.length > 0 ? directions : RULE_DIRECTIONS).slice(0, isDirected ? undefined : 1);
}

/** The absolute movements that a term's prefix stands for in a rule of this direction. Other prefixes stay as they are. */
export function movesOf(prefix: string, direction: Direction): readonly string[] {
  if (ARROWS.includes(prefix)) return [TURNED[direction][ARROWS.indexOf(prefix)]];
  if (prefix === "moving") return [...RULE_DIRECTIONS, "action"];
  if (prefix !== "parallel" && prefix !== "perpendicular") return DIRECTION_WORDS.get(prefix) ?? [prefix];
  return RULE_DIRECTIONS.filter(
    (other) => (isHorizontal(other) === isHorizontal(direction)) === (prefix === "parallel"),
  );
}

/** Lazy, so that the caller can stop at a limit. */
export function* expandRule(rule: WrittenRule, complain: Complain): Generator<PlainRule> {
  const members = memberVariables(rule);
  for (const direction of directionsOf(rule)) {
    const turned = turn(rule, direction);
    const movements = movementVariables(direction);
    const lastCellFirst = (a: Variable, b: Variable): number => b.pattern - a.pattern || b.cell - a.cell;
    for (const moved of instantiate(turned, movements, variablesOf(turned, movements).sort(lastCellFirst), complain))
      yield* instantiate(moved, members, variablesOf(moved, members), complain);
  }
}

/** Makes the arrows absolute. A rule without an ellipsis is then read downward or to the right. */
function turn(rule: WrittenRule, direction: Direction): PlainRule {
  const isFlipped =
    (direction === "up" || direction === "left") && !rule.left.some((pattern) => pattern.includes(null));
  const side = (patterns: readonly Pattern[]): Pattern[] =>
    mapTerms(patterns, (term) => ({
      ...term,
      prefix: TURNED[direction][ARROWS.indexOf(term.prefix)] ?? term.prefix,
    })).map((pattern) => (isFlipped ? pattern.toReversed() : pattern));
  return { direction: isFlipped ? TURNED[direction][1] : direction, left: side(rule.left), right: side(rule.right) };
}

function movementVariables(direction: Direction): VariableType {
  return {
    options: (term) => movesOf(term.prefix, direction).map((prefix) => ({ ...term, prefix })),
    follows: [
      (right, left) => right.prefix === left.prefix && sameName(right, left),
      (right, left) => right.prefix === left.prefix,
    ],
    adopt: (right, { prefix }) => ({ ...right, prefix }),
    mistake: ({ prefix }) =>
      `it is not clear which way ${quote(prefix)} is here; use that word once on the left, or in the same cell`,
  };
}

/** A set stays whole if it lies on one layer and the rule does not carry it to another cell. */
function memberVariables({ left, right }: WrittenRule): VariableType {
  const carried = new Set<string>();
  mapTerms(right, (term, pattern, cell) => {
    const stays = left[pattern][cell]?.some((other) => isSet(other) && sameName(term, other));
    if (isSet(term) && !stays) carried.add(term.name.text);
    return term;
  });
  const isVariable = (term: Term): boolean =>
    isSet(term) && (carried.has(term.name.text) || byLayer(term.name.kinds).size > 1);
  return {
    options: (term) =>
      isVariable(term) ? term.name.kinds.map((kind) => ({ ...term, name: nameOfKind(kind) })) : [term],
    follows: [sameName],
    adopt: (term, { name }) => ({ ...term, name }),
    mistake: ({ name }) =>
      `it is not clear which ${quote(name.text)} to put here; use that set once on the left, or in the same cell`,
  };
}

function variablesOf({ left }: PlainRule, type: VariableType): Variable[] {
  return left.flatMap((cells, pattern) =>
    cells.flatMap((terms, cell) =>
      (terms ?? []).filter((term) => type.options(term).length > 1).map((term) => ({ term, pattern, cell })),
    ),
  );
}

/** The rule with every combination of its variables' values. The first variable changes slowest. */
function* instantiate(
  rule: PlainRule,
  type: VariableType,
  variables: Variable[],
  complain: Complain,
): Generator<PlainRule> {
  const bindings = new Map(variables.map(({ term }, index) => [term, index]));
  let isClear = true;
  mapTerms(rule.right, (term, pattern, cell) => {
    if (type.options(term).length === 1) return term;
    const candidates = type.follows.map((follows) => variables.filter((variable) => follows(term, variable.term)));
    const bound =
      candidates[0].find((variable) => variable.pattern === pattern && variable.cell === cell) ??
      candidates.find((found) => found.length === 1)?.[0];
    if (bound) bindings.set(term, variables.indexOf(bound));
    else complain(type.mistake(term), term.at);
    isClear &&= bound !== undefined;
    return term;
  });
  if (!isClear) return;
  if (variables.length === 0) return yield rule;
  const options = variables.map(({ term }) => type.options(term));
  const picks = variables.map(() => 0);
  const fill = (term: Term): Term => {
    const index = bindings.get(term);
    return index === undefined ? term : type.adopt(term, options[index][picks[index]]);
  };
  for (let index = 0; index >= 0; ) {
    yield { direction: rule.direction, left: mapTerms(rule.left, fill), right: mapTerms(rule.right, fill) };
    for (index = picks.length - 1; index >= 0 && ++picks[index] === options[index].length; index--) picks[index] = 0;
  }
}
