// A written rule stands for many plain ones: one for each direction, each movement that a word such as "moving"
// covers, and each member of a set where the member matters. They are tried in the order made here, which is
// PuzzleScript's: where matches overlap, a game's play depends on it.

import { quote } from "../../../base/wording.ts";
import { termsIn } from "./check.ts";
import { byLayer, nameOfKind } from "./names.ts";
import type { Pattern, Term, WrittenRule } from "./parse.ts";
import { type Complain, WAYS, WAYS_OF, type Way } from "./words.ts";

/** A rule for one direction, with absolute movements. Any set left in it lies on one layer. */
export interface PlainRule {
  readonly way: Way;
  readonly left: readonly Pattern[];
  readonly right: readonly Pattern[];
}

/** A term on the left that leaves something open, and the cell that it is in. */
interface Opening {
  readonly term: Term;
  readonly pattern: number;
  readonly cell: number;
}

/** One thing that a term may leave open: its movement or its tile. */
interface Aspect {
  /** The terms that it may be. A single one means that it is not open. */
  options(term: Term): Term[];
  /** Each test finds the terms on the left that one on the right may follow. Those in its own cell come first. */
  follows: ((right: Term, left: Term) => boolean)[];
  adopt(right: Term, chosen: Term): Term;
  mistake(term: Term): string;
}

const ARROWS = [">", "<", "^", "v"];
const RELATIVE = [...ARROWS, "parallel", "perpendicular"];
/** What the arrows mean in a rule of each direction. */
const TURNED: Record<Way, Way[]> = {
  up: ["up", "down", "left", "right"],
  down: ["down", "up", "right", "left"],
  left: ["left", "right", "down", "up"],
  right: ["right", "left", "up", "down"],
};

const isHorizontal = (way: Way): boolean => way === "left" || way === "right";
const isSet = ({ name, prefix }: Term): boolean => name.sort === "any" && prefix !== "no" && prefix !== "random";
const sameName = (one: Term, other: Term): boolean => one.name.text === other.name.text;

const mapTerms = (patterns: readonly Pattern[], map: (term: Term, pattern: number, cell: number) => Term): Pattern[] =>
  patterns.map((cells, pattern) => cells.map((terms, cell) => terms?.map((term) => map(term, pattern, cell)) ?? null));

/** Lazy, so that the caller can stop at a limit. */
export function* expandRule(rule: WrittenRule, complain: Complain): Generator<PlainRule> {
  const isTurned =
    rule.left.some((pattern) => pattern.length > 1) ||
    termsIn([...rule.left, ...rule.right]).some(({ prefix }) => RELATIVE.includes(prefix));
  const ways = (rule.ways.length > 0 ? rule.ways : WAYS).slice(0, isTurned ? undefined : 1);
  const members = memberAspect(rule);
  for (const way of ways) {
    const turned = turn(rule, way);
    const movements = movementAspect(way);
    const lastCellFirst = (a: Opening, b: Opening): number => b.pattern - a.pattern || b.cell - a.cell;
    for (const moved of settle(turned, movements, openingsOf(turned, movements).sort(lastCellFirst), complain))
      yield* settle(moved, members, openingsOf(moved, members), complain);
  }
}

/** Makes the arrows absolute. A rule without an ellipsis is then read downward or to the right. */
function turn(rule: WrittenRule, way: Way): PlainRule {
  const isFlipped = (way === "up" || way === "left") && !rule.left.some((pattern) => pattern.includes(null));
  const side = (patterns: readonly Pattern[]): Pattern[] =>
    mapTerms(patterns, (term) => ({ ...term, prefix: TURNED[way][ARROWS.indexOf(term.prefix)] ?? term.prefix })).map(
      (pattern) => (isFlipped ? pattern.toReversed() : pattern),
    );
  return { way: isFlipped ? TURNED[way][1] : way, left: side(rule.left), right: side(rule.right) };
}

function movementAspect(way: Way): Aspect {
  const movesOf = (prefix: string): readonly string[] => {
    if (prefix === "moving") return [...WAYS, "action"];
    if (prefix !== "parallel" && prefix !== "perpendicular") return WAYS_OF.get(prefix) ?? [prefix];
    return WAYS.filter((other) => (isHorizontal(other) === isHorizontal(way)) === (prefix === "parallel"));
  };
  return {
    options: (term) => movesOf(term.prefix).map((prefix) => ({ ...term, prefix })),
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
function memberAspect({ left, right }: WrittenRule): Aspect {
  const carried = new Set<string>();
  mapTerms(right, (term, pattern, cell) => {
    const stays = left[pattern][cell]?.some((other) => isSet(other) && sameName(term, other));
    if (isSet(term) && !stays) carried.add(term.name.text);
    return term;
  });
  const isOpen = (term: Term): boolean =>
    isSet(term) && (carried.has(term.name.text) || byLayer(term.name.kinds).size > 1);
  return {
    options: (term) => (isOpen(term) ? term.name.kinds.map((kind) => ({ ...term, name: nameOfKind(kind) })) : [term]),
    follows: [sameName],
    adopt: (term, { name }) => ({ ...term, name }),
    mistake: ({ name }) =>
      `it is not clear which ${quote(name.text)} to put here; use that set once on the left, or in the same cell`,
  };
}

function openingsOf({ left }: PlainRule, aspect: Aspect): Opening[] {
  return left.flatMap((cells, pattern) =>
    cells.flatMap((terms, cell) =>
      (terms ?? []).filter((term) => aspect.options(term).length > 1).map((term) => ({ term, pattern, cell })),
    ),
  );
}

/** Every way to fill the openings. The first opening changes slowest. */
function* settle(rule: PlainRule, aspect: Aspect, openings: Opening[], complain: Complain): Generator<PlainRule> {
  const leaders = new Map(openings.map(({ term }, index) => [term, index]));
  let isClear = true;
  mapTerms(rule.right, (term, pattern, cell) => {
    if (aspect.options(term).length === 1) return term;
    const candidates = aspect.follows.map((follows) => openings.filter((opening) => follows(term, opening.term)));
    const leader =
      candidates[0].find((opening) => opening.pattern === pattern && opening.cell === cell) ??
      candidates.find((found) => found.length === 1)?.[0];
    if (leader) leaders.set(term, openings.indexOf(leader));
    else complain(aspect.mistake(term), term.at);
    isClear &&= leader !== undefined;
    return term;
  });
  if (!isClear) return;
  if (openings.length === 0) return yield rule;
  const options = openings.map(({ term }) => aspect.options(term));
  const picks = openings.map(() => 0);
  const fill = (term: Term): Term => {
    const index = leaders.get(term);
    return index === undefined ? term : aspect.adopt(term, options[index][picks[index]]);
  };
  for (let index = 0; index >= 0; ) {
    yield { way: rule.way, left: mapTerms(rule.left, fill), right: mapTerms(rule.right, fill) };
    for (index = picks.length - 1; index >= 0 && ++picks[index] === options[index].length; index--) picks[index] = 0;
  }
}
