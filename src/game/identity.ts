// Keys that identify a level or a game even after its file has been edited.

/** The keys that identify a level. A scene's data fits, checked or not. */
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

/** A game's key in a browser's storage, which games from different folders share. */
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
 * The index in `keys` of the level with `key`, or else of one with the same layout and another title, or else -1. `was`
 * is its earlier index, and only breaks ties.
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
