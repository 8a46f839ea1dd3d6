// How a level or a game is known again after its file has changed.

/** What tells one level from another. A scene's data will do, checked or not. */
export interface LevelData {
  readonly map?: unknown;
  readonly target?: unknown;
  readonly title?: unknown;
}

/** Sixteen hex digits for any value that JSON can hold. They are stored, so this must never change. */
export function digest(value: unknown): string {
  const text = JSON.stringify(value);
  const half = (prime: number): string => {
    let hash = text.length;
    for (let at = 0; at < text.length; at++) {
      hash = Math.imul(hash ^ text.charCodeAt(at), prime);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(16).padStart(8, "0");
  };
  return half(0x85ebca6b) + half(0xc2b2ae35);
}

/** A game's name in a browser's storage, where files from any folder meet. */
export const gameKey = (name: string, title: string, author = ""): string => digest([name, title, author]);

/** "LAYOUT/TITLE", each as a digest. */
export const levelKey = ({ map, target, title }: LevelData): string =>
  `${digest([map, target])}/${digest([title]).slice(0, 8)}`;

/** The key of each level of a game. Levels that are alike in layout and title are told apart by "/2", "/3" and so on. */
export function levelKeys(levels: readonly LevelData[]): string[] {
  const counts = new Map<string, number>();
  return levels.map(levelKey).map((key) => {
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count > 1 ? `${key}/${count}` : key;
  });
}

const layoutOf = (key: string): string => key.split("/")[0];
const withoutCount = (key: string): string => key.split("/", 2).join("/");

/**
 * The index among `keys` of the level with `key`, or else of one with its layout under another title; -1 if there is
 * none. `was` is the index that it had, and only decides between levels that are equally like it.
 */
export function findLevel(key: string, keys: readonly string[], was = -1): number {
  if (was < 0 && keys.includes(key)) return keys.indexOf(key);
  for (const part of [withoutCount, layoutOf]) {
    const isAlike = (other = ""): boolean => part(other) === part(key);
    const index = isAlike(keys[was]) ? was : keys.findIndex(isAlike);
    if (index >= 0) return index;
  }
  return -1;
}

/** Below this share of equal cells, an untitled level is another one, and not the same after an edit. */
const LEAST_LIKENESS = 0.5;

/** The share of cells that two maps have in common. */
function likeness(a: LevelData, b: LevelData): number {
  const [ours, theirs] = [a, b].map(({ map }) => (Array.isArray(map) ? map.map(String) : []));
  const equal = ours.flatMap((row, y) => row.split("").filter((glyph, x) => glyph === theirs[y]?.[x])).length;
  return equal / Math.max(1, ours.join("").length, theirs.join("").length);
}

/**
 * Where level `index` of `before` stands in `after`, when it may have been moved, renamed or edited; -1 if it is gone.
 * Unchanged levels pair up first, so that an edit is never mistaken for one of them.
 */
export function followLevel(before: readonly LevelData[], index: number, after: readonly LevelData[]): number {
  const [oldKeys, newKeys] = [levelKeys(before), levelKeys(after)];
  const unchanged = newKeys.indexOf(oldKeys[index]);
  const level = before[index];
  if (unchanged >= 0 || !level) return unchanged;
  const [oldSet, newSet] = [new Set(oldKeys), new Set(newKeys)];
  const gone = before.filter((_, at) => !newSet.has(oldKeys[at]));
  const come = after.filter((_, at) => !oldSet.has(newKeys[at]));
  const hasTitle = (other: LevelData): boolean => Boolean(level.title) && other.title === level.title;
  const isOnlyOne = gone.length === 1 && come.length === 1 && after[index] === come[0];
  const score = (from: LevelData, to: LevelData): number => likeness(from, to) + Number(hasTitle(from) && hasTitle(to));
  const [best] = come.toSorted((a, b) => score(level, b) - score(level, a));
  if (!best || gone.some((other) => score(other, best) > score(level, best))) return -1;
  return isOnlyOne || score(level, best) >= LEAST_LIKENESS ? after.indexOf(best) : -1;
}
