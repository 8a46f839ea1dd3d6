// A game's levels and messages in order, and where in its files each one stands.

import { idOf, keysOf, valueAt } from "../../../../scene/edit/data.ts";
import type { ListFormat } from "../../../../scene/edit/list-formats.ts";
import { isObject, type Path } from "../../../../scene/json/document.ts";
import { attempt } from "../../project/page-host.ts";
import { resolvePath } from "../../project/paths.ts";
import type { Workspace } from "./workspace.ts";

/** Where a value stands: a file, and the path within its data. */
export interface FileLocation {
  readonly file: string;
  readonly path: Path;
}

/** A place in a file's `levels`. */
export interface Slot {
  readonly file: string;
  readonly index: number;
}

export interface Entry {
  /** Stays the same however the entry is moved or changed. */
  readonly key: string;
  /** Among the levels, from 1. A message has that of a level beside it. */
  readonly number: number;
  /** The level of the workspace's `preview` that has its rules. */
  readonly rulesOf: number;
  /** A level's file is named even where the editor cannot read it; then there is no `data`. */
  readonly location: FileLocation;
  readonly data: unknown;
  readonly message?: string;
  /** What its file can hold, if that is not JSON. */
  readonly holds?: ListFormat["holds"];
  /** The lists that it stands in, from the outside in: the game's, and a collection's. */
  readonly slots: readonly Slot[];
}

function messageOf(item: unknown): string | undefined {
  return isObject(item) && Object.keys(item).length === 1 && typeof item.message === "string"
    ? item.message
    : undefined;
}

/** `game` is the game's file, and `listing` the JSON file that lists its levels, if one does. */
export function outlineOf(workspace: Workspace, game: string, listing: string | undefined): Entry[] {
  const entries: Omit<Entry, "number">[] = [];
  let loaded = 0;

  function addFile(file: string, outer: readonly Slot[]): void {
    const content = attempt(() => workspace.content(file)).value;
    const holds = content?.original.holds;
    // A file with messages is a whole game, which counts as one level where another game lists it.
    if (!content || !holds || (outer.length > 0 && holds.includes("message"))) {
      const data = holds ? undefined : content?.data;
      const key = isObject(data) ? `#${idOf(data)}` : file;
      entries.push({ key, rulesOf: ++loaded, location: { file, path: [] }, data, slots: outer });
      return;
    }
    const [items, originals] = [content, content.original].map(({ data }) => valueAt(data, ["levels"]) as object[]);
    const boards = originals.filter((item) => messageOf(item) === undefined);
    const places = new Map(boards.map((item, at) => [idOf(item), at]));
    const firstReadable = Math.max(
      0,
      boards.findIndex((item) => valueAt(item, ["map"])),
    );
    // A listed file of one level is moved and deleted as a whole.
    const isList = holds.includes("levels") && (outer.length === 0 || items.length > 1);
    for (const [index, item] of items.entries())
      entries.push({
        key: `#${idOf(item)}`,
        rulesOf: loaded + 1 + (places.get(idOf(item)) ?? firstReadable),
        location: { file, path: ["levels", index] },
        data: item,
        message: messageOf(item),
        holds,
        slots: isList ? [...outer, { file, index }] : outer,
      });
    loaded += boards.length;
  }

  function addListed(file: string, item: unknown, index: number): void {
    const slots = [{ file, index }];
    const { shipped } = workspace.snapshot;
    if (typeof item === "string") {
      addFile(Object.hasOwn(shipped, item) ? shipped[item] : resolvePath(file, item), slots);
      return;
    }
    const message = messageOf(item);
    const rulesOf = message === undefined ? ++loaded : Math.max(loaded, 1);
    const data = isObject(item) ? item : undefined;
    entries.push({
      key: `#${data && idOf(data)}`,
      rulesOf,
      location: { file, path: ["levels", index] },
      data,
      message,
      slots,
    });
  }

  const items = listing === undefined ? undefined : workspace.value(listing, ["levels"]);
  if (listing !== undefined && Array.isArray(items) && items.length > 0)
    for (const [index, item] of items.entries()) addListed(listing, item, index);
  else addFile(game, []);
  // One file may be listed twice.
  const keys = keysOf(entries.map(({ key }) => key));
  let levels = 0;
  return entries.map((entry, at) => ({
    ...entry,
    key: keys[at],
    number: entry.message === undefined ? ++levels : Math.max(levels, 1),
  }));
}
