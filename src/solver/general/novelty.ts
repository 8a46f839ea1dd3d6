import type { Snapshot } from "../../ecs/snapshot/packing.ts";
import type { Snapshots } from "../../ecs/snapshot/snapshots.ts";
import type { Meter } from "../shared/meter.ts";

/** The most atoms of a position that are looked at: of those that have just changed, and of all. */
const [MOST_CHANGED, MOST_ATOMS] = [16, 32];
/** The tables start small, so that a short search is cheap, and grow with the positions. */
const [FIRST_BYTES, MOST_BYTES, BYTES_A_POSITION] = [2 ** 11, 2 ** 21, 32];
const GROWTH = 4;
const MOST_COUNTED = 0xffff;
/** A spot counts as one more byte of the snapshot. */
const SPOT_PLACE = 0;

export const NOTHING_NEW = 2;

function mix(a: number, b: number): number {
  const mixed = Math.imul(a ^ b, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) + b) | 0;
}

/**
 * Tells how unusual a position is: a key taken, a door open, the player beyond it. It needs no knowledge of the game. An
 * atom is one byte of the snapshot with its value. It remembers by hash alone, since a mistake only changes an order.
 */
export class Novelty {
  /** A bit for each atom and pair of atoms that has been seen, and for each atom how often. */
  private seen: Uint8Array;
  private counts: Int32Array;
  private positions = 0;
  private readonly changed = new Int32Array(MOST_CHANGED + 4);
  private readonly atoms = new Int32Array(MOST_ATOMS + 4);
  private changedCount = 0;
  private atomCount = 0;

  constructor(
    private readonly snapshots: Snapshots,
    private readonly meter: Meter,
  ) {
    this.seen = meter.bytes(FIRST_BYTES);
    this.counts = meter.ints(FIRST_BYTES / 8);
  }

  /** Takes the layout that was just stored, and the walker's spot in it. */
  look(spot: number): void {
    if (++this.positions * BYTES_A_POSITION > this.seen.length && this.seen.length < MOST_BYTES) this.grow();
    const { changed, atoms } = this;
    const { words, wordCount, trail, trailLength } = this.snapshots;
    let count = 0;
    if (spot !== 0) changed[count++] = atoms[0] = mix(SPOT_PLACE, spot);
    let atomCount = count;
    for (let at = 0; at < trailLength && count < MOST_CHANGED; at += 2)
      if (trail[at] !== 0) count = addAtoms(changed, count, trail[at], words[trail[at]], trail[at + 1]);
    for (let word = 1; word < wordCount && atomCount < MOST_ATOMS; word++)
      atomCount = addAtoms(atoms, atomCount, word, words[word], 0);
    this.changedCount = count;
    this.atomCount = atomCount;
  }

  /** 0 if a changed atom is new, 1 if it is in a new pair, or else NOTHING_NEW; among the positions of one `tier`. */
  width(tier: number): number {
    const { changed, atoms, atomCount, seen } = this;
    const mask = seen.length - 1;
    let width = NOTHING_NEW;
    for (let i = 0; i < this.changedCount; i++) {
      const atom = mix(changed[i], tier | 0);
      for (let j = -1; j < atomCount; j++) {
        const hash = j < 0 ? atom : Math.imul(atom ^ atoms[j], 0x9e3779b1);
        const at = (hash >>> 11) & mask;
        const bit = 1 << ((hash >>> 8) & 7);
        if ((seen[at] & bit) !== 0) continue;
        seen[at] |= bit;
        width = Math.min(width, j < 0 ? 0 : 1);
      }
    }
    return width;
  }

  /** How often the rarest changed atom has been seen before. */
  familiarity(): number {
    const { changed, counts } = this;
    let least = MOST_COUNTED;
    for (let i = 0; i < this.changedCount; i++) {
      const at = (changed[i] >>> 11) & (counts.length - 1);
      least = Math.min(least, counts[at]);
      if (counts[at] < MOST_COUNTED) counts[at]++;
    }
    return least;
  }

  /** Each entry is repeated wherever its hash may now lead. */
  private grow(): void {
    const { seen, counts, meter } = this;
    this.seen = meter.bytes(GROWTH * seen.length);
    this.counts = meter.ints(GROWTH * counts.length);
    for (let copy = 0; copy < GROWTH; copy++) {
      this.seen.set(seen, copy * seen.length);
      this.counts.set(counts, copy * counts.length);
    }
  }
}

const SEEN_WORDS = 2 ** 10;

/** The same test as width 0, from a snapshot alone. */
export class SeenBytes {
  private readonly seen: Int32Array;
  private readonly atoms = new Int32Array(4);

  constructor(meter: Meter) {
    this.seen = meter.ints(SEEN_WORDS);
  }

  /** Returns whether the snapshot has a new atom. */
  add(snapshot: Snapshot): boolean {
    const { seen, atoms } = this;
    let isNew = false;
    for (let at = 1, block = 0; at < snapshot[0]; block += 32)
      for (let mask = snapshot[at++]; mask !== 0; mask &= mask - 1) {
        const word = block + 31 - Math.clz32(mask & -mask);
        for (let i = addAtoms(atoms, 0, word, snapshot[at++], 0) - 1; i >= 0; i--) {
          const index = (atoms[i] >>> 16) & (SEEN_WORDS - 1);
          isNew ||= ((seen[index] >>> atoms[i]) & 1) === 0;
          seen[index] |= 1 << atoms[i];
        }
      }
    return isNew;
  }
}

/** Adds an atom for each byte in which a word differs from `other`, and returns the new count. */
function addAtoms(atoms: Int32Array, from: number, word: number, value: number, other: number): number {
  let count = from;
  for (let place = 4 * word, difference = value ^ other; difference !== 0; place++, difference >>>= 8)
    if ((difference & 0xff) !== 0) atoms[count++] = mix(place << 8, (value >>> (8 * place)) & 0xff);
  return count;
}
