// Which file takes a change to a level's rules, which may come from several.

import { GridotError } from "../../../../base/errors.ts";
import { type Document, isObject, type JsonObject, type Path } from "../../../../scene/json/document.ts";
import { INHERITED } from "../../../../scene/resolve/merge.ts";
import { valueAt } from "../../files/data.ts";
import { attempt } from "../../project/page-host.ts";
import type { Editor } from "./editor.ts";
import type { Home } from "./outline.ts";
import type { ValueChange } from "./workspace.ts";

/** The open level and what it extends, the nearest first, as far as they are JSON files. */
function scenesOf({ entry, level, workspace }: Editor): (Home & Pick<Document, "data">)[] {
  const sources = level?.rules.draft.sources ?? [];
  // The drafts of instances repeat files that stand earlier.
  const isWhole = ({ data }: Document, at: number): boolean => at === 0 || valueAt(data, ["version"]) !== undefined;
  return sources.filter(isWhole).flatMap(({ file, data }, at) => {
    const isJson = attempt(() => workspace.content(file)).value?.original.isJson;
    return isJson ? { file, data, path: at === 0 && entry.message === undefined ? entry.home.path : [] } : [];
  });
}

export const changeIn = ({ file, path }: Home, inner: Path, value: unknown): ValueChange => ({
  file,
  path: [...path, ...inner],
  value,
});

const writable = ({ workspace }: Editor, home?: Home): Home | undefined =>
  home && workspace.isWritable(home.file) ? { file: home.file, path: home.path } : undefined;

/**
 * The scene that takes what all levels should have, such as a glyph: the game that lists them, or else the nearest.
 * What `needs` something that only this level declares would break the others, and so stays with this one.
 */
export function sharedHome(editor: Editor, needs: readonly Path[] = []): Home | undefined {
  const scenes = scenesOf(editor);
  const game = scenes.findIndex((scene) => writable(editor, scene) && valueAt(scene.data, ["levels"]));
  const isShared = (path: Path): boolean => scenes.slice(game).some(({ data }) => valueAt(data, path));
  return writable(
    editor,
    game >= 0 && needs.every(isShared) ? scenes[game] : scenes.find((scene) => writable(editor, scene)),
  );
}

/** As `sharedHome`, but there must be one. */
export function homeFor(editor: Editor, needs: readonly Path[] = []): Home {
  const home = sharedHome(editor, needs);
  if (home) return home;
  throw new GridotError("only a JSON scene that can be written takes a new glyph, look or sound");
}

/** A key like `wish` that a table of the scene does not have yet. */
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
export function homeOf(editor: Editor, path: Path, isShared = false): Home | undefined {
  const listEnd = path.findIndex(Number.isInteger);
  if (listEnd >= 0) return writable(editor, declarationOf(editor, path.slice(0, listEnd), path.slice(listEnd)));
  const scene = isShared ? sharedHome(editor, path[0] === "legend" ? [path.slice(0, 2)] : []) : scenesOf(editor)[0];
  return writable(editor, scene && { file: scene.file, path: [...scene.path, ...path] });
}

/** Where a node of a list was written: "..." brings in the inherited items. */
function declarationOf(editor: Editor, list: Path, [index, ...below]: Path): Home | undefined {
  let items: (Home & { node: unknown })[] = [];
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

/** Sets a field of the node at `home`. `given` is the value that the scene gives it now. */
export function setField(editor: Editor, home: Home, inner: Path, value: unknown, given?: unknown): void {
  const own = editor.workspace.value(home.file, [...home.path, ...inner]);
  // A dictionary merges with the one that it inherits, where only null removes a key.
  const nulls = [given, own]
    .flatMap((old) => (isObject(old) ? Object.keys(old) : []))
    .filter((key) => (valueAt(own, [key]) ?? null) === null);
  const dropped = isObject(value) && Object.fromEntries(nulls.map((key) => [key, null]));
  editor.set([changeIn(home, inner, dropped ? { ...dropped, ...(value as JsonObject) } : value)]);
}
