// Games on one site may have the same file name, title and author, and a game keeps those through its new exports. So
// the storage notes where each was last opened and what its maps were, and a page finds its own game by those.

import { digest } from "../../game/identity.ts";
import type { GameSource } from "../source.ts";
import { ENGLISH } from "../words/english.ts";
import { Documents, isText } from "./documents.ts";
import type { RecordStore } from "./store.ts";

const EDITION_VERSION = 1;
const FOLDER = "editions";
/** How many of a game's different rows are noted. */
const SAMPLE = 200;

/** A game as it was last opened. */
interface Edition {
  readonly id: string;
  readonly place: string;
  readonly rows: readonly string[];
}

/** The id under which this game stores its records. `namesakes` is shared by the games of its name, title and author. */
export function identify(namesakes: RecordStore, source: GameSource, place: string): string {
  const rows = new Set(source.levels.flatMap(({ data }) => data.map ?? "").map((row) => digest(row).slice(0, 8)));
  const hasSameMaps = (edition: Edition): boolean =>
    2 * edition.rows.filter((row) => rows.has(row)).length > Math.min(edition.rows.length, rows.size);
  // The player is not warned here: if the storage fails, the game's own records say so.
  const context = { store: namesakes, words: ENGLISH, warn: () => {} };
  const editions = new Documents<Edition>(
    context,
    EDITION_VERSION,
    ({ id, rows }) => isText(id) && Array.isArray(rows),
  );
  const known = editions.list(FOLDER).flatMap(({ key }) => editions.read(key) ?? []);
  // Untitled games often have the same maps and other rules, as copies of one example do.
  const alike = source.isUntitled ? [] : known.filter(hasSameMaps);
  const isHere = (edition: Edition): boolean => edition.place === place;
  const sample = [...rows].slice(0, SAMPLE);
  const id = (alike.find(isHere) ?? alike[0] ?? known.find(isHere))?.id ?? digest([place, sample]);
  editions.put(`${FOLDER}/${id}`, { id, place, rows: sample });
  return id;
}
