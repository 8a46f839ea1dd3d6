// A level's rules come from several files. These functions choose the one to write a change to.

import { GridotError } from "../../../../base/errors.ts";
import { isEqual, valueAt } from "../../../../scene/edit/data.ts";
import { type Document, isObject, type JsonObject, type Path } from "../../../../scene/json/document.ts";
import { INHERITED, merge } from "../../../../scene/resolve/merge.ts";
import { attempt } from "../../project/page-host.ts";
import type { Editor } from "./editor.ts";
import type { FileLocation } from "./outline.ts";
import type { ValueChange } from "./workspace.ts";

/** The open level and what it extends, the nearest first, as far as they are JSON files. */
export function scenesOf({ entry, level, workspace }: Editor): (FileLocation & Pick<Document, "data">)[] {
  const sources = level?.rules.draft.sources ?? [];
  // The sources also hold fragments for prefab instances, which have no `version`.
  const isWhole = ({ data }: Document, at: number): boolean => at === 0 || valueAt(data, ["version"]) !== undefined;
  return sources.filter(isWhole).flatMap(({ file, data }, at) => {
    const isJson = attempt(() => workspace.content(file)).value?.original.isJson;
    return isJson ? { file, data, path: at === 0 && entry.message === undefined ? entry.location.path : [] } : [];
  });
}

export const changeIn = ({ file, path }: FileLocation, inner: Path, value: unknown): ValueChange => ({
  file,
  path: [...path, ...inner],
  value,
});

const writable = ({ workspace }: Editor, location?: FileLocation): FileLocation | undefined =>
  location && workspace.isWritable(location.file) ? { file: location.file, path: location.path } : undefined;

/**
 * The scene to write a change for all levels to, such as a new glyph: the game that lists them, or else the nearest.
 * If the change `needs` something that only this level declares, it would break the others, and goes to this level.
 */
export function sharedScene(editor: Editor, needs: readonly Path[] = []): FileLocation | undefined {
  const scenes = scenesOf(editor);
  const game = scenes.findIndex((scene) => writable(editor, scene) && valueAt(scene.data, ["levels"]));
  const isShared = (path: Path): boolean => scenes.slice(game).some(({ data }) => valueAt(data, path));
  return writable(
    editor,
    game >= 0 && needs.every(isShared) ? scenes[game] : scenes.find((scene) => writable(editor, scene)),
  );
}

/** As `sharedScene`, but throws if there is none. */
export function requireSharedScene(editor: Editor, needs: readonly Path[] = []): FileLocation {
  const location = sharedScene(editor, needs);
  if (location) return location;
  throw new GridotError("only a JSON scene that can be written takes a new glyph, look or sound");
}

/** A key made from `wish` that `table` does not have yet. */
export function freeName(wish: string, table: unknown): string {
  const word =
    wish
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join("-") ?? "tile";
  let name = word;
  for (let number = 2; valueAt(table, [name]) !== undefined; number++) name = `${word}-${number}`;
  return name;
}

/**
 * Where the values of a node, or of the settings, are written. Objects merge, so those go to the nearest JSON file of
 * the level, or to the whole game's if `isShared`. Lists do not, so a node in a list is changed where it stands.
 */
export function locationOf(editor: Editor, path: Path, isShared = false): FileLocation | undefined {
  const listEnd = path.findIndex(Number.isInteger);
  if (listEnd >= 0) return writable(editor, declarationOf(editor, path.slice(0, listEnd), path.slice(listEnd)));
  const scene = isShared ? sharedScene(editor, path[0] === "legend" ? [path.slice(0, 2)] : []) : scenesOf(editor)[0];
  return writable(editor, scene && { file: scene.file, path: [...scene.path, ...path] });
}

/** The value at `path` for the levels that do not set it themselves. */
export function sharedValue(editor: Editor, path: Path): unknown {
  const [scenes, shared] = [scenesOf(editor), sharedScene(editor)];
  const from = scenes.findIndex(({ file, path }) => isEqual({ file, path }, shared));
  const values = scenes
    .slice(from)
    .flatMap(({ data }) => (valueAt(data, path) === undefined ? [] : { value: valueAt(data, path) }));
  return values.reduceRight<JsonObject>((base, own) => merge(base, own), {}).value;
}

/** Where a node of a list was written: "..." brings in the inherited items. */
function declarationOf(editor: Editor, list: Path, [index, ...below]: Path): FileLocation | undefined {
  let items: (FileLocation & { node: unknown })[] = [];
  for (const { file, path, data } of scenesOf(editor).toReversed()) {
    const own = valueAt(data, list);
    const inherited = items;
    if (Array.isArray(own))
      items = own.flatMap((item, at) =>
        item === INHERITED ? inherited : { file, path: [...path, ...list, at, ...below], node: valueAt(item, below) },
      );
  }
  const found = items[index as number];
  const node = valueAt(editor.level?.rules.draft.data, [...list, index, ...below]);
  const isSame = isObject(found?.node) && isObject(node) && (found.node.name ?? node.name) === node.name;
  return isSame ? found : undefined;
}

/** Sets a field of the node at `location`. `given` is the value that the scene gives it now. */
export function setField(editor: Editor, location: FileLocation, inner: Path, value: unknown, given?: unknown): void {
  const own = editor.workspace.value(location.file, [...location.path, ...inner]);
  // A dictionary merges with the one that it inherits, where only null removes a key.
  const nulls = [given, own]
    .flatMap((old) => (isObject(old) ? Object.keys(old) : []))
    .filter((key) => (valueAt(own, [key]) ?? null) === null);
  const dropped = isObject(value) && Object.fromEntries(nulls.map((key) => [key, null]));
  editor.set([changeIn(location, inner, dropped ? { ...dropped, ...(value as JsonObject) } : value)]);
}
