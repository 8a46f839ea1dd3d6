/**
 * One position of a world, as 32-bit words. The first word is the length, and the array may be longer. Then come blocks:
 * a mask that says which of 32 words are not 0, and those words. Equal positions have equal snapshots.
 */
export type Snapshot = Int32Array;

/** The most words that `count` words take as a snapshot. */
export const packedLength = (count: number): number => count + (count >> 5) + 2;

/** Writes the first `count` of `words` as a snapshot, and returns its length. */
export function pack(words: Int32Array, count: number, into: Snapshot): number {
  let length = 1;
  let at = 1;
  for (let block = 0; block < count; block += 32) {
    const header = at++;
    const end = Math.min(block + 32, count);
    let mask = 0;
    for (let word = block; word < end; word++) {
      const value = words[word];
      if (value === 0) continue;
      mask |= 1 << word;
      into[at++] = value;
    }
    into[header] = mask;
    // Empty blocks at the end are dropped, so that a snapshot does not depend on how many words there were.
    if (mask !== 0) length = at;
  }
  into[0] = length;
  return length;
}
