import { gameKey } from "../../game/identity.ts";
import { type GameSource, keysOf } from "../source.ts";
import { identify } from "./editions.ts";
import { PROGRESS_VERSION, progressKey } from "./progress.ts";
import { namedKey, UNFINISHED } from "./saves.ts";
import { SCORE_VERSION } from "./scores.ts";
import { MUTED } from "./settings.ts";
import type { Calendar, RecordStore } from "./store.ts";
import { type TextStorage, TextStore } from "./text-store.ts";

/**
 * One game's part of a browser's storage. `place` is its place on the site. Earlier releases stored all games of one
 * name, title and author together, and that part is read too. What a page of storage version 1 left is moved.
 */
export function browserStore(
  storage: () => TextStorage,
  source: GameSource,
  calendar: Calendar,
  place = "",
): RecordStore {
  const { name: game, title } = source;
  const shared = `gridot/2/${gameKey(game, title, source.data.author)}`;
  const id = identify(new TextStore(calendar, storage, `${shared}/`), source, place);
  const store = new TextStore(calendar, storage, `${shared}-${id}/`, `${shared}/`);
  // An old list goes only once all of it is stored anew. A damaged one stays where it is.
  const move = <Item>(list: string, convert: (items: Item[]) => [key: string, data: string | object][]): void => {
    try {
      const old = `gridot/1/${game}/${title}/${list}`;
      const items = JSON.parse(storage().getItem(old) ?? "");
      const write = ([key, data]: [string, string | object]): boolean =>
        store.write(key, typeof data === "string" ? data : JSON.stringify(data));
      if (convert(items).map(write).every(Boolean)) storage().removeItem(old);
    } catch {}
  };
  /** An old page may still be in use, and write the same names again. */
  const free = (key: string, text?: string): string =>
    [undefined, text].includes(store.read(key)) ? key : free(`${key}+`, text);
  type Save = { name: string; text: string };
  move<number>("solved", (levels) => {
    const progress = JSON.parse(store.read(progressKey(game)) ?? '{"solved":[],"carried":{}}');
    const solved = [...progress.solved, ...levels.flatMap((level) => keysOf(source)[level - 1] ?? [])];
    return [[progressKey(game), { version: PROGRESS_VERSION, ...progress, game, solved }]];
  });
  move<{ name: string; score: number }>("scores", (scores) =>
    scores.map(({ name, score }, place) => {
      const text = JSON.stringify({ version: SCORE_VERSION, game, title, name, score, date: "" });
      return [free(`scores/old-${place}-`, text), text];
    }),
  );
  move<Save>("saves", (saves) => saves.map(({ name, text }) => [free(namedKey(name), text), text]));
  move<Save>("unfinished", (saves) => saves.map(({ text }) => [free(`${UNFINISHED}old`, text), text]));
  move("muted", (flags) => flags.map(() => [MUTED, "true"]));
  return store;
}
