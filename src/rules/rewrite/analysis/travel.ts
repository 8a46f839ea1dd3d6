import { KEEP, RANDOM_DIRECTION } from "../compile/effects.ts";
import { INSIDE, MOVE_BITS } from "../compile/facts.ts";
import type { Part } from "../compile/rule.ts";
import { ACTION } from "../language/words.ts";
import type { Bitboard } from "../run/bitboard.ts";
import { givesMovement, kindAfter, type RuleSurvey, type Test, testsOf, type Write } from "./survey.ts";

/** The distance of a tile that cannot get there. */
export const UNREACHABLE = 0xffff;

const DIRECTION_MOVES = [1, 2, 3, 4];

/** One way for a tile to change cell: where a part of a rule matches with the tile in its cell `index`. */
interface Route {
  readonly tests: readonly Test[];
  readonly step: number;
  readonly index: number;
  /** The layer on which the tile needs room, or -1. */
  readonly layer: number;
}

/** Where the rules could take a tile of some kinds at best. Only tiles that never change count as obstacles. */
export class Travel {
  /** Whether such a tile comes into a cell in no other way, so that UNREACHABLE is certain. */
  isComplete = true;
  /** Whether their number never falls. */
  isConserved = true;
  /** By what it adds to the tile's cell. */
  private readonly routes = new Map<number, Route[]>();
  /** For each of those offsets, by cell: 0 until it is known whether a route leaves there, then 1 or -1. */
  private readonly exits: { offset: number; routes: Route[]; known: Int8Array }[];
  private readonly states: Int32Array;

  constructor(
    private readonly survey: RuleSurvey,
    private readonly bitboard: Bitboard,
    private readonly kinds: ReadonlySet<number>,
    private readonly isPermanent: (kind: number) => boolean,
  ) {
    this.states = bitboard.states.slice();
    const layers = new Set([...kinds].map((kind) => survey.layers[kind]));
    for (const kind of kinds)
      if (survey.playerKinds.has(kind))
        for (const move of DIRECTION_MOVES)
          this.addRoute(bitboard.steps[move], { tests: [], step: 0, index: 0, layer: survey.layers[kind] });
    const byPart = new Map<Part, Write[]>();
    for (const write of survey.writes)
      if (layers.has(write.effect.layer) && !byPart.get(write.part)?.push(write)) byPart.set(write.part, [write]);
    for (const writes of byPart.values()) this.addRoutes(writes);
    this.exits = [...this.routes].map(([offset, routes]) => ({
      offset,
      routes,
      known: new Int8Array(32 * bitboard.words),
    }));
  }

  get canMove(): boolean {
    return this.exits.length > 0;
  }

  /** By cell, the fewest changes of cell that take a tile to one of `targets`. */
  distancesTo(targets: readonly number[]): Uint16Array {
    const distances = new Uint16Array(32 * this.bitboard.words).fill(UNREACHABLE);
    const reached = [...targets];
    for (const cell of targets) distances[cell] = 0;
    for (const cell of reached)
      for (const { offset, routes, known } of this.exits) {
        const from = cell - offset;
        if (distances[from] !== UNREACHABLE || !this.bitboard.holds(INSIDE, from)) continue;
        known[from] ||= routes.some((route) => this.isOpen(route, from, cell)) ? 1 : -1;
        if (known[from] < 0) continue;
        distances[from] = Math.min(distances[cell] + 1, UNREACHABLE - 1);
        reached.push(from);
      }
    return distances;
  }

  private addRoute(offset: number, route: Route): void {
    if (offset !== 0 && !this.routes.get(offset)?.push(route)) this.routes.set(offset, [route]);
  }

  /** Takes the writes of one part of a rule. A tile that goes from one cell as one comes to another has moved. */
  private addRoutes(writes: readonly Write[]): void {
    const { kinds, bitboard } = this;
    const [{ rule, part }] = writes;
    const step = bitboard.steps[rule.direction];
    const tests = testsOf(part.shape);
    const isOurs = (kind: number): boolean => kinds.has(kind);
    const brings = ({ effect, before }: Write): boolean => isOurs(effect.kind) && !before.every(isOurs);
    const mayTake = ({ effect, before }: Write): boolean =>
      before.some((kind) => isOurs(kind) && !isOurs(kindAfter(effect, kind)));
    const takes = ({ effect, before }: Write): boolean =>
      before.every((kind) => isOurs(kind) && !isOurs(kindAfter(effect, kind)));
    const [arrivals, departures] = [writes.filter(brings), writes.filter(takes)];
    const isRandom = part.effects.some(({ choices }) => choices !== null);
    if (arrivals.length > (isRandom ? 0 : departures.length)) this.isComplete = false;
    const isSafe = ({ before }: Write): boolean => !before.some(isOurs);
    if (writes.filter(mayTake).length > (isRandom ? 0 : arrivals.filter(isSafe).length)) this.isConserved = false;
    for (const { effect: from } of departures)
      for (const { effect: to } of arrivals)
        this.addRoute((to.index - from.index) * step, { tests, step, index: from.index, layer: -1 });

    for (const write of writes) {
      const { effect, before } = write;
      // A movement that stays in its slot passes to the next tile there.
      const keepsMovement = effect.move === KEEP && (effect.removes !== null || brings(write));
      if (keepsMovement && before.some((kind) => this.survey.moved.has(kind))) this.isComplete = false;
      if (!givesMovement(effect) || effect.move === ACTION) continue;
      if (!before.some((kind) => isOurs(kindAfter(effect, kind)))) continue;
      for (const move of effect.move === RANDOM_DIRECTION ? DIRECTION_MOVES : [effect.move])
        this.addRoute(bitboard.steps[move], { tests, step, index: effect.index, layer: effect.layer });
    }
  }

  private isOpen({ tests, step, index, layer }: Route, from: number, to: number): boolean {
    if (layer >= 0 && [from, to].some((cell) => this.isPermanent(this.kindAt(cell, layer)))) return false;
    return tests.every((test) => this.canPass(test, from + (test.index - index) * step));
  }

  private canPass({ fact, isNegated }: Test, cell: number): boolean {
    const { survey, bitboard } = this;
    if (cell < 0 || !bitboard.holds(INSIDE, cell)) return false;
    const { kinds, layer } = survey.facts[fact];
    if (layer < 0) return fact === INSIDE || isNegated;
    const kind = this.kindAt(cell, layer);
    if (this.isPermanent(kind)) return kinds.includes(kind) !== isNegated;
    return isNegated || survey.kindsOf(fact).some((each) => !this.isPermanent(each) || survey.created.has(each));
  }

  private kindAt(cell: number, layer: number): number {
    return this.states[(cell << this.bitboard.layerBits) | layer] >> MOVE_BITS;
  }
}
