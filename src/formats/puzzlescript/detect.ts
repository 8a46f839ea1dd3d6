const SAMPLED_LENGTH = 1 << 20;
const HEADING = /^[^\S\r\n]*(objects|legend|collisionlayers|rules|winconditions|levels)[^\S\r\n]*(?:\(|$)/gim;

/** A PuzzleScript game is known by its headings. A broken one may lack some, and other files have "Levels" or "Rules". */
export function isPuzzleScript(text: string): boolean {
  const sample = text.slice(0, SAMPLED_LENGTH);
  const found = new Set(Array.from(sample.matchAll(HEADING), ([, name]) => name.toLowerCase()));
  return found.has("collisionlayers") || (found.has("objects") && (found.size > 1 || /^===+\s*objects/im.test(sample)));
}
