import { ROOT } from "./builtin.ts";
import type { World } from "./world.ts";

const GOLDEN_STEP = 0x9e3779b9;

function scramble(word: number): number {
  const mixed = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return (again ^ (again >>> 15)) >>> 0;
}

/** The generator's first state. Scrambled, so that neighbouring seeds give unrelated numbers. */
export const seedState = (seed: number): number => scramble(seed ^ scramble(Math.floor(seed / 2 ** 32)));

/** The world's next number from 0 up to 1. Its state is a field, so undo and saves keep the sequence. */
export function nextRandom(world: World): number {
  const { random } = world.globals.fields;
  const state = (random.data[ROOT] + GOLDEN_STEP) >>> 0;
  random.write(ROOT, state);
  return scramble(state) / 2 ** 32;
}

/** A sequence of numbers from 0 up to 1 for code outside any world. */
export function seededRandom(seed: number): () => number {
  let state = seedState(seed);
  return () => {
    state = (state + GOLDEN_STEP) >>> 0;
    return scramble(state) / 2 ** 32;
  };
}
