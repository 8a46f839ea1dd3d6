import type { SceneTree } from "../../../tree/tree.ts";
import { type CellEffect, KEEP } from "../compile/effects.ts";
import { ANY_MOVE, END_OF_FACTS, INSIDE, MOVE_BITS, MOVE_MASK } from "../compile/facts.ts";
import type { Program } from "../compile/program.ts";
import type { Part, Rule } from "../compile/rule.ts";
import type { Shape } from "../compile/shape.ts";
import type { RuleEngine } from "../engine.ts";

/** What a fact says about a cell: that it holds one of `kinds`, which lie on `layer`, with this movement. */
export interface FactMeaning {
  readonly kinds: number[];
  layer: number;
  move: number;
}

/** One test of a shape. */
export interface Test {
  readonly fact: number;
  readonly index: number;
  readonly isNegated: boolean;
}

/** One effect of a rule, with the kinds that its slot may hold when it applies. 0 is an empty slot. */
export interface Write {
  readonly rule: Rule;
  readonly part: Part;
  readonly effect: CellEffect;
  readonly before: readonly number[];
}

export function testsOf({ tests }: Pick<Shape, "tests">): Test[] {
  const all: Test[] = [];
  for (let at = 0; at < tests.length; at += 3)
    all.push({ fact: tests[at], index: tests[at + 1], isNegated: tests[at + 2] !== 0 });
  return all;
}

/** The kind that an effect leaves in a slot that held `kind`. */
export const kindAfter = (effect: CellEffect, kind: number): number =>
  effect.kind !== KEEP ? effect.kind : effect.removes?.includes(kind) ? 0 : kind;

export const givesMovement = ({ move }: CellEffect): boolean => move !== KEEP && move !== 0;

const plainEffects = (effects: readonly CellEffect[]): CellEffect[] =>
  effects.flatMap((effect) => (effect.choices ? effect.choices.flat() : effect));

/** Whether the rules alone decide what happens: no node, no other system, and no tile on a layer that is not its own. */
export function isRulesOnly({ world, blueprint, tiles }: SceneTree): boolean {
  const { kinds } = blueprint.tileSet;
  const systems = blueprint.systems.filter(({ name }) => name !== "input" && name !== "scripts");
  return (
    world.identity.count === 1 &&
    systems.length === 1 &&
    blueprint.classes.size === 0 &&
    tiles.columns.every(({ data }, layer) => data.every((kind) => kind === 0 || kinds[kind - 1].layer === layer))
  );
}

const surveys = new WeakMap<Program, Map<string, RuleSurvey>>();

/** What a game's rules can do to the kinds of tile that are on its board now. Scripts may do more. */
export function surveyOf({ blueprint }: SceneTree, { program, sync }: RuleEngine): RuleSurvey {
  const layers = [-1, ...blueprint.tileSet.kinds.map(({ layer }) => layer)];
  const isPresent = new Uint8Array(layers.length);
  const { states } = sync.bitboard;
  for (let slot = 0; slot < states.length; slot++) isPresent[states[slot] >> MOVE_BITS] = 1;
  // The candidates of a level generator mostly have the same kinds.
  const known = surveys.get(program) ?? new Map<string, RuleSurvey>();
  const key = isPresent.join("");
  const survey = known.get(key) ?? new RuleSurvey(program, layers, isPresent);
  surveys.set(program, known.set(key, survey));
  return survey;
}

/** Which rules can ever match, and what they can write. It may overstate both, and never understates. */
export class RuleSurvey {
  readonly facts: readonly FactMeaning[];
  /** By layer, the kinds that can ever be on the board. */
  readonly kindsByLayer: number[][] = [];
  /** The rules that can ever match, in order, each with its writes. */
  readonly rules = new Map<Rule, readonly Write[]>();
  readonly writes: readonly Write[];
  readonly playerKinds: ReadonlySet<number>;
  /** The kinds that some rule may put into a slot, take out of one, and set moving. */
  readonly created = new Set<number>();
  readonly removed = new Set<number>();
  readonly moved: Set<number>;
  /** Of the removed kinds, those that a rule names as it removes them. The rest may only happen to be overwritten. */
  private readonly targeted = new Set<number>();

  /** `layers` are by kind. `isPossible` marks the kinds on the board, and is extended by those that rules can make. */
  constructor(
    readonly program: Program,
    readonly layers: readonly number[],
    private readonly isPossible: Uint8Array,
  ) {
    this.facts = this.readFacts();
    const live = this.findLiveRules();
    for (let kind = 1; kind < layers.length; kind++) {
      this.kindsByLayer[layers[kind]] ??= [];
      if (isPossible[kind]) this.kindsByLayer[layers[kind]].push(kind);
    }
    for (const rule of program.rules) if (live.has(rule)) this.rules.set(rule, this.writesOf(rule));
    this.writes = [...this.rules.values()].flat();
    this.playerKinds = new Set(program.playerFacts.flatMap((fact) => this.kindsOf(fact)));
    this.moved = new Set(this.playerKinds);
    for (const { effect, before } of this.writes)
      for (const kind of before) {
        const after = kindAfter(effect, kind);
        if (givesMovement(effect)) this.moved.add(after);
        if (after === kind) continue;
        this.removed.add(kind);
        this.created.add(after);
        if (effect.removes || !before.includes(0)) this.targeted.add(kind);
      }
    // A movement stays in its slot when the tile there is replaced.
    const replacing = this.writes.filter(({ effect }) => effect.move === KEEP);
    for (let size = 0; size < this.moved.size; ) {
      size = this.moved.size;
      for (const { effect, before } of replacing)
        for (const kind of before) if (this.moved.has(kind)) this.moved.add(kindAfter(effect, kind));
    }
  }

  /** The kinds for which a fact can hold. */
  kindsOf(fact: number): number[] {
    return this.facts[fact].kinds.filter((kind) => this.isPossible[kind] === 1);
  }

  /** Whether a rule that can match gives the command with this flag. */
  mayCommand(flag: number): boolean {
    return [...this.rules.keys()].some(({ commands }) => commands !== null && (commands.flags & flag) !== 0);
  }

  /** Whether a tile of this kind stays in its cell for good. */
  isPermanent(kind: number): boolean {
    return kind !== 0 && !this.removed.has(kind) && !this.moved.has(kind);
  }

  /** Whether it is likely to: no rule is meant to move or remove it. */
  isLikelyPermanent(kind: number): boolean {
    return kind !== 0 && !this.targeted.has(kind) && !this.moved.has(kind);
  }

  /** The kinds that a cell with one of these one-cell shapes must have some of. */
  kindsIn(shapes: readonly Shape[]): Set<number> {
    return new Set(shapes.flatMap(({ tests }) => this.kindsOf(tests[0])));
  }

  private readFacts(): FactMeaning[] {
    const { count, starts, list } = this.program.facts;
    const facts = Array.from({ length: count }, (): FactMeaning => ({ kinds: [], layer: -1, move: ANY_MOVE }));
    for (let state = 1 << MOVE_BITS; state < this.layers.length << MOVE_BITS; state++) {
      const kind = state >> MOVE_BITS;
      for (let at = starts[state]; list[at] !== END_OF_FACTS; at++) {
        const fact = facts[list[at]];
        const isRepeat = fact.kinds.at(-1) === kind;
        if (!isRepeat) fact.kinds.push(kind);
        fact.layer = this.layers[kind];
        fact.move = isRepeat ? ANY_MOVE : state & MOVE_MASK;
      }
    }
    return facts;
  }

  private findLiveRules(): Set<Rule> {
    const { isPossible, facts } = this;
    const live = new Set<Rule>();
    const canHold = (fact: number): boolean => facts[fact].kinds.some((kind) => isPossible[kind] === 1);
    for (let before = -1; before < live.size; ) {
      before = live.size;
      for (const rule of this.program.rules) {
        if (live.has(rule) || !rule.needs.every(canHold)) continue;
        live.add(rule);
        for (const { effects } of rule.patterns.flat())
          for (const { kind } of plainEffects(effects)) if (kind > 0) isPossible[kind] = 1;
      }
    }
    return live;
  }

  private writesOf(rule: Rule): Write[] {
    const writes: Write[] = [];
    for (const parts of rule.patterns) {
      // Patterns may overlap, so a slot may hold what an earlier one has just put there.
      const earlier = [...writes];
      for (const part of parts)
        for (const effect of plainEffects(part.effects)) {
          const overlapping = earlier.filter((write) => write.effect.layer === effect.layer);
          const written = overlapping.flatMap((write) => (write.effect.removes ? 0 : write.effect.kind));
          const before = this.kindsBefore(part.shape, effect);
          for (const kind of written) if (kind !== KEEP && !before.includes(kind)) before.push(kind);
          writes.push({ rule, part, effect, before });
        }
    }
    return writes;
  }

  private kindsBefore({ tests }: Shape, { index, layer }: CellEffect): number[] {
    let kinds = [0, ...(this.kindsByLayer[layer] ?? [])];
    for (let at = 0; at < tests.length; at += 3) {
      const fact = this.facts[tests[at]];
      if (tests[at] === INSIDE || tests[at + 1] !== index || fact.layer !== layer) continue;
      kinds = kinds.filter((kind) => fact.kinds.includes(kind) === (tests[at + 2] === 0));
    }
    return kinds;
  }
}
