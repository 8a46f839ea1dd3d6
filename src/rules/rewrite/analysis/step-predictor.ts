import { ANY_MOVE, INSIDE } from "../compile/facts.ts";
import type { Rule } from "../compile/rule.ts";
import type { Shape } from "../compile/shape.ts";
import { ACTION, MOVES } from "../language/words.ts";
import type { Bitboard } from "../run/bitboard.ts";
import { findShape, matchesAt } from "../run/find.ts";
import { Stack } from "../run/stack.ts";
import { type RuleSurvey, testsOf } from "./survey.ts";

/** A step that has to be played, since a rule may take part or the level may be won. */
export const UNPREDICTABLE = -1;

/** In a set of moves, a bit for each: the bit for a player who has arrived, as late rules see one. */
const ARRIVED = 1 << MOVES.length;
const EVERY_MOVE = ARRIVED - 1;

/** A part of a rule with the player in one of its cells: the tests of the other cells, and the player's moves. */
interface Placement {
  readonly shape: Shape;
  readonly index: number;
  readonly moves: number;
}

interface Trigger {
  readonly direction: number;
  /** The facts that the rule needs and the player cannot supply. */
  readonly needs: readonly number[];
  readonly parts: readonly { readonly alone: Shape; readonly placements: readonly Placement[] }[];
}

const [NOWHERE, SEVERAL] = [-1, -2];

/** A win condition. A witness is a cell that proves it for "some", and that breaks it for "all" and "no". */
interface Condition {
  readonly isWanted: boolean;
  readonly witnesses: readonly Shape[];
  /** The cells that the player would make witnesses. */
  readonly withPlayer: readonly Shape[];
  readonly involvesPlayer: boolean;
  /** The witness on the board without the player, NOWHERE or SEVERAL. */
  elsewhere: number;
}

/**
 * Knows, without playing a turn, where a lone player of one kind ends up when no rule takes part. It matches the rules
 * once against the board without the player, for all of the player's cells at a time. Its answers are certain.
 */
export class StepPredictor {
  private readonly triggers: Trigger[];
  private readonly layer: number;
  private readonly conditions: readonly Condition[];
  /** By cell, the moves with which a player there makes a rule match. */
  private readonly triggering: Uint8Array;
  private readonly found = new Stack();
  private mayWin = false;

  constructor(
    private readonly survey: RuleSurvey,
    private readonly bitboard: Bitboard,
    private readonly kind: number,
  ) {
    const { rules, firstLate, goals } = survey.program;
    this.layer = survey.layers[kind];
    this.triggers = rules.flatMap((rule, index) =>
      survey.rules.has(rule) ? this.triggerOf(rule, index >= firstLate) : [],
    );
    this.conditions = goals.map(({ amount, witnesses }) => ({
      isWanted: amount === "some",
      witnesses,
      withPlayer: witnesses.flatMap((shape) => this.placementsIn(shape, true)).map(({ shape }) => shape),
      involvesPlayer: witnesses.flatMap(testsOf).some(({ fact }) => this.isAbout(fact)),
      elsewhere: NOWHERE,
    }));
    this.triggering = new Uint8Array(32 * bitboard.words);
  }

  /** Call with the player off the board. False if some rule matches wherever the player is. */
  prepare(): boolean {
    const { triggers } = this;
    this.triggering.fill(0);
    for (let i = 0; i < triggers.length; i++) if (!this.mark(triggers[i])) return false;
    this.mayWin = this.conditions.length > 0 && this.conditions.every((condition) => this.prepareCondition(condition));
    return true;
  }

  /** The cell in which a player who begins in `cell` ends the turn, or UNPREDICTABLE. Call with the player off the board. */
  target(cell: number, move: number): number {
    const { bitboard, triggering } = this;
    if ((triggering[cell] >> move) & 1) return UNPREDICTABLE;
    const next = cell + bitboard.steps[move];
    const isFree = move !== ACTION && bitboard.states[this.slotOf(next)] === 0 && bitboard.holds(INSIDE, next);
    const target = isFree ? next : cell;
    return triggering[target] & ARRIVED || (this.mayWin && this.mayWinAt(target)) ? UNPREDICTABLE : target;
  }

  private slotOf(cell: number): number {
    return (cell << this.bitboard.layerBits) | this.layer;
  }

  /** False only if some condition is certain to fail with the player in `cell`. */
  private mayWinAt(cell: number): boolean {
    const { bitboard } = this;
    for (const { isWanted, withPlayer, elsewhere } of this.conditions) {
      let isWitness = false;
      for (let i = 0; i < withPlayer.length; i++) isWitness ||= matchesAt(bitboard, withPlayer[i], 1, cell);
      if (isWanted ? !isWitness && elsewhere === NOWHERE : isWitness || (elsewhere !== NOWHERE && elsewhere !== cell))
        return false;
    }
    return true;
  }

  /** Finds the witnesses of a condition on the board without the player. Returns whether it may hold with the player. */
  private prepareCondition(condition: Condition): boolean {
    const { bitboard, found } = this;
    found.length = 0;
    for (const shape of condition.witnesses) findShape(bitboard, shape, 1, found, !condition.involvesPlayer);
    condition.elsewhere = found.length === 0 ? NOWHERE : found.items[0];
    for (let at = 1; at < found.length; at++) if (found.items[at] !== found.items[0]) condition.elsewhere = SEVERAL;
    if (!condition.involvesPlayer) return condition.isWanted === found.length > 0;
    return condition.isWanted || condition.elsewhere !== SEVERAL;
  }

  /** A part that matches nowhere by itself needs the player, so the rule can match only where that part does. */
  private mark({ direction, needs, parts }: Trigger): boolean {
    const { bitboard, found, triggering } = this;
    for (let i = 0; i < needs.length; i++) if (bitboard.counts[needs[i]] === 0) return true;
    const step = bitboard.steps[direction];
    for (const { alone, placements } of parts) {
      if (findShape(bitboard, alone, step, null)) continue;
      for (const { shape, index, moves } of placements) {
        found.length = 0;
        findShape(bitboard, shape, step, found);
        for (let at = 0; at < found.length; at++) triggering[found.items[at] + index * step] |= moves;
      }
      return true;
    }
    return false;
  }

  private isAbout(fact: number): boolean {
    return this.survey.facts[fact].kinds.includes(this.kind);
  }

  private triggerOf({ direction, needs, patterns }: Rule, isLate: boolean): Trigger {
    const parts = patterns.flat().map(({ shape }) => {
      // A match that would change nothing may do so no longer with the player in it.
      const isSettled = !testsOf({ tests: shape.done }).some(({ fact }) => this.isAbout(fact));
      return { alone: isSettled ? shape : { ...shape, done: [] }, placements: this.placementsIn(shape, isLate) };
    });
    // The parts that say most about the player's cell come first.
    const detail = ({ placements }: (typeof parts)[number]): number =>
      placements.length === 0 ? Infinity : placements[0].shape.tests.length;
    parts.sort((a, b) => Math.sign(detail(b) - detail(a)) || 0);
    return { direction, needs: needs.filter((fact) => !this.isAbout(fact)), parts };
  }

  private placementsIn(shape: Shape, isLate: boolean): Placement[] {
    return testsOf(shape).flatMap(({ fact, index, isNegated }, at) => {
      const { move } = this.survey.facts[fact];
      if (isNegated || !this.isAbout(fact) || (isLate && move > 0)) return [];
      const moves = isLate ? ARRIVED : move === ANY_MOVE ? EVERY_MOVE : 1 << move;
      return { shape: { ...shape, tests: shape.tests.with(3 * at, INSIDE), done: [] }, index, moves };
    });
  }
}
