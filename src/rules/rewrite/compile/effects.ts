// What a cell on the right of a rule does to the cell that the left matched: only what the rule mentions changes.

import { type Kind, sameLayerMistake } from "../language/names.ts";
import type { Term } from "../language/parse.ts";
import { moveOf } from "../language/words.ts";
import { ANY_MOVE } from "./facts.ts";

export const KEEP = ANY_MOVE;
export const RANDOM_DIRECTION = -2;

/** A change to one layer of one cell. */
export interface CellEffect {
  /** The cell's index in its shape. */
  readonly index: number;
  readonly layer: number;
  /** The kind's number, 0 to empty the layer, or KEEP. */
  kind: number;
  /** With KEEP: the kinds to remove, as in "no crate". */
  removes: number[] | null;
  /** A movement, KEEP or RANDOM_DIRECTION. */
  move: number;
  /** Whether the movement comes from a rigid rule, whose group is banned if it is blocked. */
  isRigid: boolean;
  /** The kinds that it writes or removes, for skipping matches that it would not change. Null if none can be skipped. */
  result: readonly Kind[] | null;
  /** If set, one of these lists applies, at random, and the fields above mean nothing. */
  choices: CellEffect[][] | null;
}

export interface EffectOptions {
  readonly isLate: boolean;
  readonly isRigid: boolean;
  /** The layers that the rule's earlier patterns change. They may do so in this very cell, after it matched. */
  readonly writtenLayers: ReadonlySet<number>;
}

const isPresent = ({ prefix }: Term): boolean => prefix !== "no" && prefix !== "random";
const layerOf = ({ name }: Term): number => name.kinds[0].layer;
const kindsAfter = (prefix: string, terms: readonly Term[]): Kind[] =>
  terms.flatMap((term) => (term.prefix === prefix ? term.name.kinds : []));

const blank = (index: number, layer: number): CellEffect => ({
  index,
  layer,
  kind: KEEP,
  removes: null,
  move: KEEP,
  isRigid: false,
  result: null,
  choices: null,
});

/** The mistake, if a cell has two tiles of one layer. On the right (`isMade`), one tile may be named twice. */
export function layerConflict(terms: readonly Term[], isMade: boolean): { message: string; at: number } | undefined {
  const present = terms.filter(isPresent);
  for (const term of present) {
    const first = present.find((other) => layerOf(other) === layerOf(term)) as Term;
    if (first !== term && !(isMade && first.name.text === term.name.text))
      return { message: sameLayerMistake(first.name.text, term.name.text), at: term.at };
  }
  return undefined;
}

/** The layers that effects may write. */
export const layersOf = (effects: readonly CellEffect[]): number[] =>
  effects.flatMap(({ layer, choices }) => (choices ? layersOf(choices.flat()) : layer));

export function compileEffects(
  left: readonly Term[],
  right: readonly Term[],
  index: number,
  options: EffectOptions,
): CellEffect[] {
  const effects = certainEffects(left, right, index, options);
  const drawn = [...new Set(kindsAfter("random", right))];
  if (drawn.length === 0) return effects;
  const choices = drawn.map(({ layer, number }) => [
    ...effects.filter((effect) => effect.layer !== layer),
    { ...blank(index, layer), kind: number, move: 0 },
  ]);
  return [{ ...blank(index, 0), choices }];
}

function certainEffects(
  left: readonly Term[],
  right: readonly Term[],
  index: number,
  { isLate, isRigid, writtenLayers }: EffectOptions,
): CellEffect[] {
  const layers = new Set([...left, ...right].flatMap(({ name }) => name.kinds.map(({ layer }) => layer)));
  const removed = kindsAfter("no", right);
  return [...layers].flatMap((layer) => {
    const [before, after] = [left, right].map((terms) =>
      terms.find((term) => isPresent(term) && layerOf(term) === layer),
    );
    const effect = blank(index, layer);
    if (after) {
      const isNew = !left.some(({ name }) => name.kinds.some((kind) => kind.layer === layer));
      const prefix = after.prefix || (isNew && !isLate ? "stationary" : "");
      const known = writtenLayers.has(layer) ? undefined : before;
      if (after.name.sort === "one" && after.name.text !== known?.name.text) effect.kind = after.name.kinds[0].number;
      if (prefix ? prefix !== known?.prefix : before?.prefix && before.prefix !== "stationary")
        effect.move = prefix === "randomdir" ? RANDOM_DIRECTION : Math.max(0, moveOf(prefix));
      effect.isRigid = isRigid && prefix !== "";
      const isCertain = before?.name.sort === "one" && (effect.kind !== KEEP || before.prefix !== "");
      if (!isCertain) effect.result = after.name.kinds;
    } else if (before) Object.assign(effect, { kind: 0, move: 0, isRigid });
    const removes = removed.filter((kind) => kind.layer === layer);
    if (effect.kind === KEEP && removes.length > 0 && after?.name.sort !== "one") {
      effect.removes = removes.map(({ number }) => number);
      effect.result = effect.move === KEEP ? removes : null;
    }
    return effect.kind !== KEEP || effect.move !== KEEP || effect.removes || effect.isRigid ? [effect] : [];
  });
}
