// Adding, copying, moving and deleting a game's levels and messages.

import { isRowsKey, valueAt } from "../../../../scene/edit/data.ts";
import { assignIds } from "../../../../scene/edit/ids.ts";
import { LEVEL_KEYS, withLevelList } from "../../../../scene/edit/levels.ts";
import { isObject, type JsonObject } from "../../../../scene/json/document.ts";
import { referenceTo, resolvePath } from "../../project/paths.ts";
import { ABSENT } from "../../project/snapshot.ts";
import { emptyRoom } from "../painting/resize.ts";
import type { Editor } from "./editor.ts";
import type { Entry, Slot } from "./outline.ts";

type Addition = "levels" | "message" | "file";

const itemsOf = ({ workspace }: Editor, file: string): unknown[] => workspace.value(file, ["levels"]) as unknown[];

/** The innermost list around the open entry that takes such an addition. */
function slotFor({ entry, workspace }: Editor, what: Addition): Slot | undefined {
  const takes = ({ file }: Slot): boolean =>
    workspace.isWritable(file) &&
    (workspace.content(file).original.isJson || entry.holds?.some((kind) => kind === what) === true);
  return entry.slots.findLast(takes);
}

/** Why the game cannot gain such an entry, if so. */
export function whyNotAdd(editor: Editor, what: Addition): string | undefined {
  const { workspace, entry, level, file } = editor;
  if (slotFor(editor, what)) return undefined;
  if (!workspace.isWritable(file)) return "This game's file cannot be written";
  if (entry.location.file === file && (!entry.data || entry.holds))
    return "This file's format cannot hold that; list the file in a JSON game";
  const lister = level?.rules.draft.sources.find(
    ({ file: other, data }) => workspace.isWritable(other) && valueAt(data, ["levels"]),
  );
  return lister && `This is a level of ${lister.file}; edit that file to arrange its levels`;
}

/** Makes the changes as one step, and opens the entry in a slot. */
function commit(editor: Editor, changes: JsonObject, { file, index }: Slot): void {
  editor.set(Object.entries(changes).map(([key, value]) => ({ file, path: [key], value })));
  const isThere = ({ slots }: Entry): boolean => slots.some((slot) => slot.file === file && slot.index === index);
  editor.open(editor.outline.find(isThere)?.key);
}

/** Puts an item after the open entry. A scene without a list of its own gets one. */
function add(editor: Editor, what: Addition, item: (file: string) => JsonObject | string): void {
  if (whyNotAdd(editor, what)) return;
  const slot = slotFor(editor, what);
  const file = slot?.file ?? editor.file;
  const made = item(file);
  const fresh = assignIds(made);
  if (slot) {
    commit(
      editor,
      { levels: itemsOf(editor, file).toSpliced(slot.index + 1, 0, fresh) },
      { file, index: slot.index + 1 },
    );
    return;
  }
  // An inherited list is replaced, as it is by any scene with levels of its own.
  const { entry, drawing, workspace } = editor;
  const isOwn = entry.location.file === file;
  const savedTitle = valueAt(workspace.saved(file).data, ["title"]);
  // A new file is titled after its name, which suits the game but not its first level.
  const isUntitled = workspace.snapshot.files[file].revision === ABSENT && drawing?.title === savedTitle;
  const title = (!isUntitled && drawing?.title) || "Level 1";
  const [first] = withLevelList({ ...drawing, ...(entry.data as JsonObject), title }).levels;
  const levels = isOwn || what === "message" ? [first, fresh] : [fresh];
  const dropped = Object.fromEntries(LEVEL_KEYS.map((key) => [key, undefined]));
  // A title that was typed for the level goes with the level, and the game gets back the one that it had.
  commit(editor, { ...dropped, ...(isOwn && { title: savedTitle }), levels }, { file, index: levels.length - 1 });
}

export function addLevel(editor: Editor): void {
  const { level, outline, entry } = editor;
  if (!level) return;
  const titles = outline.map(({ data }) => valueAt(data, ["title"]));
  let number = entry.number + 1;
  while (titles.includes(`Level ${number}`)) number++;
  const title =
    slotFor(editor, "levels")?.file === entry.location.file && entry.holds?.includes("title") === false
      ? {}
      : { title: `Level ${number}` };
  add(editor, "levels", () => ({ ...title, ...emptyRoom(level.glyphs) }));
}

export const addMessage = (editor: Editor): void => add(editor, "message", () => ({ message: "Well done!" }));

export const addFile = (editor: Editor, added: string): void => add(editor, "file", (file) => referenceTo(file, added));

/** A value with its paths as they would be written in another file. */
function movedTo(value: unknown, from: string, to: string): unknown {
  if (typeof value === "string") return /^\.\.?\//.test(value) ? referenceTo(to, resolvePath(from, value)) : value;
  if (Array.isArray(value)) return value.map((item) => movedTo(item, from, to));
  if (!isObject(value)) return value;
  const pairs = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return Object.fromEntries(pairs.map(([key, inner]) => [key, isRowsKey(key) ? inner : movedTo(inner, from, to)]));
}

export function copyEntry(editor: Editor): void {
  const { data, location, message, slots } = editor.entry;
  if (!isObject(data)) return;
  // A scene of one level keeps its rules for both.
  const own = slots.length > 0 ? data : Object.fromEntries(["title", ...LEVEL_KEYS].map((key) => [key, data[key]]));
  add(editor, message === undefined ? "levels" : "message", (file) => {
    const { $schema: _schema, version: _version, ...copy } = movedTo(own, location.file, file) as JsonObject;
    if (typeof copy.extends === "string" && resolvePath(file, copy.extends) === file) delete copy.extends;
    return copy.title ? { ...copy, title: `${copy.title} (copy)` } : copy;
  });
}

/** The slots of two entries in the innermost list that holds both, if that can be written. */
function sharedSlots({ workspace }: Editor, a: Entry, b?: Entry): [Slot, Slot] | undefined {
  const depth = a.slots.findIndex(({ index }, at) => index !== b?.slots[at]?.index);
  const [from, to] = [a.slots[depth], b?.slots[depth]];
  return from && to && workspace.isWritable(from.file) ? [from, to] : undefined;
}

export const canMove = (editor: Editor, onto?: Entry): boolean => sharedSlots(editor, editor.entry, onto) !== undefined;

/** Moves the open entry to the place of another. To pass beyond its collection, the whole collection moves. */
export function moveEntry(editor: Editor, onto?: Entry): void {
  const [from, to] = sharedSlots(editor, editor.entry, onto) ?? [];
  if (!from || !to) return;
  const items = itemsOf(editor, from.file);
  const value = items.toSpliced(from.index, 1).toSpliced(to.index, 0, items[from.index]);
  editor.set([{ file: from.file, path: ["levels"], value }]);
}

export function canDelete({ entry, outline, workspace }: Editor): boolean {
  const slot = entry.slots.at(-1);
  const leavesALevel = outline.some((other) => other !== entry && other.message === undefined);
  return slot !== undefined && workspace.isWritable(slot.file) && leavesALevel;
}

/** A listed file is only taken off the list, and stays on disk. */
export function deleteEntry(editor: Editor): void {
  const slot = editor.entry.slots.at(-1);
  if (!slot || !canDelete(editor)) return;
  editor.set([{ file: slot.file, path: ["levels"], value: itemsOf(editor, slot.file).toSpliced(slot.index, 1) }]);
}
