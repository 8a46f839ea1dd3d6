import type { Snapshots } from "../../ecs/snapshot/snapshots.ts";
import type { Meter } from "../shared/meter.ts";

const TABLE_BITS = 23;
/** With more changed nodes than this, pairs would cost more than they tell. */
const MOST_PAIRED = 24;

export const NOTHING_NEW = 2;

function mix(a: number, b: number): number {
  const mixed = Math.imul(a ^ b, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) + b;
}

/**
 * Tells which positions show something that none before did: a key taken, a door open, a hero beyond it. It needs no
 * knowledge of the game. It remembers by hash alone, since a mistake only changes the order of the search.
 */
export class Novelty {
  private readonly seen: Int32Array;
  /** The changed nodes of a position, and a hash of each one's state. */
  private readonly ids: number[] = [];
  private readonly states: number[] = [];

  constructor(meter: Meter) {
    this.seen = meter.ints(1 << (TABLE_BITS - 5));
  }

  /** 0 if a node is in a new state, 1 if two are in a new combination, or NOTHING_NEW; among positions of one `tier`. */
  rank({ words, slotAtPlace }: Snapshots, tier: number): number {
    const { ids, states } = this;
    let count = 0;
    for (let number = 4; number < slotAtPlace.length; number++) {
      const value = (words[number >> 2] >>> (8 * number)) & 0xff;
      if (value === 0) continue;
      const id = slotAtPlace[number]?.id ?? 0;
      let at = count - 1;
      while (at >= 0 && ids[at] !== id) at = count > MOST_PAIRED ? -1 : at - 1;
      if (at < 0) {
        at = count++;
        ids[at] = id;
        states[at] = tier | 0;
      }
      states[at] = mix(mix(states[at], number), value | 0) | 0;
    }
    let rank = NOTHING_NEW;
    for (let i = 0; i < count; i++) {
      if (this.isNew(states[i])) rank = 0;
      if (count > MOST_PAIRED) continue;
      for (let j = 0; j < i; j++) if (this.isNew(states[i] + states[j])) rank = Math.min(rank, 1);
    }
    return rank;
  }

  private isNew(hash: number): boolean {
    const bit = Math.imul(hash, 0x9e3779b1) >>> (32 - TABLE_BITS);
    const word = this.seen[bit >>> 5];
    this.seen[bit >>> 5] = word | (1 << bit);
    return (word & (1 << bit)) === 0;
  }
}
