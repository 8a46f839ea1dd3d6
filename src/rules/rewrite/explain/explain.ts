// Answers "why did this rule not fire?" by playing a turn and looking at the board each time that the rule is tried.

import type { Direction, Point } from "../../../base/direction.ts";
import type { SceneTree } from "../../../tree/tree.ts";
import type { Group } from "../compile/groups.ts";
import { CANCEL, type Rule } from "../compile/rule.ts";
import type { RuleEngine } from "../engine.ts";
import { parseRule, type WrittenRule } from "../language/parse.ts";
import { Worklist } from "../run/worklist.ts";
import { cellText, describeMismatch, termText } from "./describe.ts";
import { type NearestMatch, nearestMatch } from "./nearest-match.ts";

export interface RuleExplanation {
  readonly outcome:
    | "fired"
    /** A part of the left side did not match. */
    | "mismatch"
    /** It matched, but its right side would change nothing. */
    | "unchanged"
    /** It matched, but another match of its group was applied instead. */
    | "preempted"
    /** It fired, but the turn was cancelled, or played again without it. */
    | "undone"
    | "untried";
  /** The explanation in plain words. Rules are numbered from 1 here. */
  readonly message: string;
  /** The cells of the match, or of the placement that came closest to one. */
  readonly cells: readonly Point[];
  /** The direction in which that placement is read. */
  readonly direction?: Direction;
  /** For a mismatch: the cell, and the term with the offset of its name in the rule's text. */
  readonly mismatch?: { readonly cell: Point; readonly term?: string; readonly offset?: number };
}

/** Tries every rule, and announces each. It replaces the worklist, so that ordinary turns need no hook for this. */
class ExhaustiveWorklist extends Worklist {
  constructor(
    { program, sync: { bitboard } }: RuleEngine,
    private readonly beforeTry: (rule: number) => void,
  ) {
    super(program, 2 ** bitboard.layerBits, bitboard.counts);
  }

  override next(start: number, end: number): number {
    if (start < end) this.beforeTry(start);
    return start;
  }

  override note(): void {}
  override sleep(): void {}
  override block(): void {}
  override markIdle(): void {}
}

/**
 * @internal Explains what rule number `source` does at `point`, or anywhere, in the tick that `play` plays. `direction` is the
 * one that was pressed, if any. The engine stays slow afterwards, so use a copy of the game.
 */
export function explainTick(
  tree: SceneTree,
  engine: RuleEngine,
  question: { source: number; point?: Point; direction?: string },
  play: () => void,
): RuleExplanation {
  const { program, sync } = engine;
  const { source, point, direction } = question;
  const rule = parseRule(program.texts[source], program.names, () => {});
  if (!rule) return { outcome: "untried", message: "This line is not a rule.", cells: [] };
  const cell = point && sync.bitboard.cellAt(point.x, point.y);
  const kinds = tree.blueprint.tileSet.kinds.map(({ name }) => name);
  const observer = new RuleObserver(engine, kinds, { rule, source, cell, direction });
  engine.watcher = (fired, cells) => observer.afterFiring(fired, cells);
  sync.bitboard.worklist = new ExhaustiveWorklist(engine, (index) => observer.beforeTry(index));
  play();
  return observer.explanation();
}

interface Subject {
  readonly rule: WrittenRule;
  readonly source: number;
  readonly cell: number | undefined;
  readonly direction: string | undefined;
}

class RuleObserver {
  /** The index of the subject's first compiled rule, and its group. */
  private readonly first: number;
  private readonly group: Group | undefined;
  /** The explanation of the try that came closest, and that try's cost. */
  private best: RuleExplanation | undefined;
  private bestCost = Infinity;
  /** Where the subject fired, and in which repeat of the turn. */
  private firing: { cells: readonly number[]; repeat: number; isBanned?: boolean } | undefined;
  /** The scene's rule that last fired in each cell, and the first that cancelled. */
  private readonly lastFired = new Map<number, number>();
  private canceller: { source: number; repeat: number } | undefined;
  /** Whether the board may have changed since the subject was last matched against it. */
  private isStale = true;
  private isInGroup = false;

  constructor(
    private readonly engine: RuleEngine,
    private readonly kinds: readonly string[],
    private readonly subject: Subject,
  ) {
    this.first = engine.program.rules.findIndex(({ source }) => source === subject.source);
    this.group = engine.program.groupOf[this.first];
  }

  beforeTry(index: number): void {
    const { program, turn } = this.engine;
    this.isInGroup = program.groupOf[index] === this.group;
    if (this.isInGroup && turn.pass.scheduler.banned.has(program.groupOf[index])) {
      if (this.firing?.repeat === this.repeat) this.firing.isBanned = true;
      return;
    }
    if (program.rules[index].source !== this.subject.source || this.hasFired) return;
    if (!this.isStale && index !== this.first) return;
    this.isStale = false;
    const match = this.match();
    if (match.cost >= this.bestCost) return;
    this.bestCost = match.cost;
    this.best = this.describe(match);
  }

  afterFiring({ source, commands }: Rule, cells: readonly number[]): void {
    const { subject, best, repeat } = this;
    this.isStale = true;
    for (const cell of cells) this.lastFired.set(cell, source);
    if (commands && commands.flags & CANCEL) this.canceller ??= { source, repeat };
    if (this.hasFired) return;
    if (source === subject.source && (subject.cell === undefined || cells.includes(subject.cell)))
      this.firing = { cells, repeat };
    else if (this.isInGroup && best?.outcome === "unchanged" && (this.group?.isRandom || this.match().cost > 0)) {
      const how = this.group?.isRandom ? "was drawn, as its group is random" : "changed these cells first";
      const message = `The rule matched, but another match of rule ${source} ${how}.`;
      this.best = { ...best, outcome: "preempted", message };
    }
  }

  explanation(): RuleExplanation {
    const { firing, canceller, engine } = this;
    const isCancelled = engine.outcome === "cancelled";
    const cancelling = canceller && `rule ${canceller.source} cancelled the turn`;
    if (!firing) {
      const reason = cancelling ? `${cancelling} first` : "the turn ended before it";
      return this.best ?? { outcome: "untried", message: `The rule was not tried: ${reason}.`, cells: [] };
    }
    const cells = firing.cells.map((cell) => engine.sync.pointOf(cell));
    const fired = `The rule fired at ${cellText(engine.sync.bitboard, firing.cells[0])}${inRepeat(firing.repeat)}`;
    const undone = (reason: string): RuleExplanation => ({
      outcome: "undone",
      message: `${fired}, but ${reason}.`,
      cells,
    });
    if (firing.isBanned) return undone("a rigid movement of its group was blocked, so the group was left out");
    if (canceller?.repeat === firing.repeat && canceller.source !== this.subject.source) return undone(`${cancelling}`);
    if (isCancelled && !canceller) return undone("the turn was taken back, as no player moved");
    return { outcome: "fired", message: `${fired}.`, cells };
  }

  private get repeat(): number {
    return this.engine.turn.passEnds.length;
  }

  private get hasFired(): boolean {
    return this.firing !== undefined && !this.firing.isBanned;
  }

  private match(): NearestMatch {
    const { rule, cell, direction } = this.subject;
    return nearestMatch(this.engine.sync.bitboard, rule, cell, direction);
  }

  private describe(match: NearestMatch): RuleExplanation {
    const { sync } = this.engine;
    const { mismatch, direction } = match;
    const cells = match.cells.map((cell) => sync.pointOf(cell));
    if (!mismatch) {
      const message = `The rule matched${inRepeat(this.repeat)}, but its right side would change nothing here.`;
      return { outcome: "unchanged", message, cells, direction };
    }
    const { cell, term } = mismatch;
    const earlier = mismatch.kind === "outside" ? undefined : this.lastFired.get(cell);
    const sentences = [
      describeMismatch(sync.bitboard, this.kinds, match),
      this.subject.rule.marks.has("late") && "A late rule sees the board after movement.",
      this.repeat > 0 && `This was${inRepeat(this.repeat)}.`,
      earlier !== undefined && `Rule ${earlier} had fired in that cell earlier in the turn.`,
    ];
    return {
      outcome: "mismatch",
      message: sentences.filter(Boolean).join(" "),
      cells,
      direction,
      mismatch: { cell: sync.pointOf(cell), term: term && termText(term), offset: term?.at },
    };
  }
}

const inRepeat = (repeat: number): string => (repeat > 0 ? ` in repeat ${repeat} of the turn` : "");
