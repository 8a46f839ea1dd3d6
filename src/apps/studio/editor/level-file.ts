// Where in the user's files each part of a level stands, and the edits that save a drawing there.

import { findNodeAtOffset, getNodePath, parseTree } from "jsonc-parser";
import { GridotError, type Place } from "../../../base/errors.ts";
import { detectFormat, readLevels } from "../../../formats/read.ts";
import { type Document, depthOf, isObject, type JsonObject, type Path } from "../../../scene/json/document.ts";
import { parseJson } from "../../../scene/json/json.ts";
import type { Draft } from "../../../scene/resolve/draft.ts";
import { INHERITED } from "../../../scene/resolve/merge.ts";
import { sourceOf } from "../project/page-host.ts";
import type { FileEdit, Snapshot } from "../project/snapshot.ts";
import { changedKeys, type Drawing, type FieldEdit, isEqual } from "./drawing.ts";

export function valueAt(data: unknown, path: Path): unknown {
  if (depthOf(data, path) < path.length) return undefined;
  return path.reduce((value, step) => (value as JsonObject)[step], data);
}

/** The path of the JSON value that begins at a place. */
function pathAt(text: string, { line = 1, column = 1 }: Place): Path {
  const lineEnd = [...text.matchAll(/\r\n?|\n/g)][line - 2];
  const offset = (lineEnd ? lineEnd.index + lineEnd[0].length : 0) + column - 1;
  const root = parseTree(text, [], { allowTrailingComma: true });
  const node = root && findNodeAtOffset(root, offset);
  return node ? getNodePath(node) : [];
}

export class LevelFile {
  readonly file: string;
  readonly isJson: boolean;
  readonly writable: boolean;
  /** The level as it is on disk. */
  readonly saved: Drawing;
  private readonly document: Document;
  private readonly parsed = new Map<string, unknown>();

  /** `draft` was loaded from the snapshot's own text. */
  constructor(
    private readonly snapshot: Snapshot,
    private readonly draft: Draft,
  ) {
    [this.document] = draft.sources;
    this.file = this.document.file;
    this.isJson = this.isJsonFile(this.file);
    this.writable = sourceOf(snapshot, this.file).writable;
    const { map = [], target, solution } = draft.data as Partial<Drawing>;
    const { title = "" } = this.document.data as Partial<Drawing>;
    this.saved = { title, map, target, solution, fields: [] };
  }

  /**
   * Where the values of a node, or of the settings, are written. Objects merge, so those go to the nearest JSON
   * file of the level. Lists do not, so a node in a list is changed where it stands.
   */
  homeOf(path: Path): FieldEdit | undefined {
    const listEnd = path.findIndex(Number.isInteger);
    const [document, own = path] =
      listEnd < 0
        ? [this.draft.sources.find(({ file }) => this.isJsonFile(file))]
        : this.declarationOf(path.slice(0, listEnd), path.slice(listEnd));
    if (!document || !sourceOf(this.snapshot, document.file).writable) return undefined;
    return { file: document.file, path: [...this.pathOf(document), ...own] };
  }

  valueOnDisk({ file, path }: FieldEdit): unknown {
    if (!this.parsed.has(file)) this.parsed.set(file, parseJson(sourceOf(this.snapshot, file).text, file).data);
    return valueAt(this.parsed.get(file), path);
  }

  /** Tells whether a path still means the same thing: the name of the list item that it goes through. */
  ownerOf({ file, path }: FieldEdit): unknown {
    if (!Object.hasOwn(this.snapshot.files, file)) return undefined;
    const item = this.valueOnDisk({ file, path: path.slice(0, path.findLastIndex(Number.isInteger) + 1) });
    return isObject(item) ? (item.name ?? "") : undefined;
  }

  /** The fields whose values differ from the disk's. */
  unsavedFields({ fields }: Drawing): FieldEdit[] {
    return fields.filter((edit) => !isEqual(edit.value, this.valueOnDisk(edit)));
  }

  editsFor(drawing: Drawing): FileEdit[] {
    const changed = changedKeys(drawing, this.saved);
    const values = this.unsavedFields(drawing);
    // A level with a map of its own inherits no target, so the two go together.
    if (changed.some((key) => key !== "title") && valueAt(this.document.data, ["map"]) === undefined)
      changed.push("map", "target", "solution");
    if (this.isJson) {
      const root = this.pathOf(this.document);
      for (const key of new Set(changed))
        values.push({ file: this.file, path: [...root, key], value: drawing[key] || undefined });
    }
    const edits: FileEdit[] = [...new Set(values.map(({ file }) => file))].map((file) => ({
      file,
      revision: sourceOf(this.snapshot, file).revision,
      values: values.filter((edit) => edit.file === file).map(({ path, value }) => ({ path, value })),
    }));
    if (this.isJson || changed.length === 0) return edits;
    const { title, map, target } = drawing;
    const level = { index: this.indexInCollection(), title, map: [...map], target: target && [...target] };
    return [...edits, { file: this.file, revision: sourceOf(this.snapshot, this.file).revision, values: [], level }];
  }

  private isJsonFile(file: string): boolean {
    return detectFormat(sourceOf(this.snapshot, file).text) === "json";
  }

  /** A level in a list is only a part of its file. */
  private pathOf({ file, locate }: Document): Path {
    return pathAt(sourceOf(this.snapshot, file).text, locate([]));
  }

  /** The document that wrote a node of a list, and the node's path there: "..." brings in the inherited items. */
  private declarationOf(list: Path, [index, ...below]: Path): [Document?, Path?] {
    let items: [Document, Path][] = [];
    for (const source of this.draft.sources.toReversed()) {
      const own = valueAt(source.data, list);
      const inherited = items;
      if (Array.isArray(own))
        items = own.flatMap((item, at): typeof items =>
          item === INHERITED ? inherited : [[source, [...list, at, ...below]]],
        );
    }
    const [source, path] = items[index as number] ?? [];
    const [written, node] = [
      source && valueAt(source.data, path),
      valueAt(this.draft.data, [...list, index, ...below]),
    ];
    return isObject(written) && isObject(node) && written.name === node.name ? [source, path] : [];
  }

  private indexInCollection(): number {
    const place = this.document.locate(["map"]);
    return readLevels(sourceOf(this.snapshot, this.file).text, this.file).findIndex((read) => {
      try {
        return isEqual(read().locate(["map"]), place);
      } catch (error) {
        if (error instanceof GridotError) return false;
        throw error;
      }
    });
  }
}
