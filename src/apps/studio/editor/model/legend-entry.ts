// Adding a glyph to the legend, and giving one a look.

import { GridotError } from "../../../../base/errors.ts";
import { quote } from "../../../../base/wording.ts";
import { isObject, type JsonObject, type Path } from "../../../../scene/json/document.ts";
import { valueAt } from "../../files/data.ts";
import { baseName, referenceTo } from "../../project/paths.ts";
import type { Editor } from "./editor.ts";
import { sharedHome } from "./homes.ts";
import type { Home } from "./outline.ts";

/** One of the scene's looks, or a sprite such as "town:12". */
export type LookChoice = { readonly name: string } | { readonly sprite: string };

export interface EntryPlan {
  readonly glyph: string;
  readonly title: string;
  readonly components?: readonly string[];
  /** A class of the game's scripts, or a file. */
  readonly script?: string;
  /** A kind that exists, or else a new one on `layer`. */
  readonly tile?: { readonly kind: string; readonly layer?: string; readonly solid?: boolean };
  readonly look?: LookChoice;
}

export interface SheetPlan {
  readonly file: string;
  readonly size: number;
  readonly margin: number;
  readonly spacing: number;
}

function homeOrThrow(editor: Editor): Home {
  const home = sharedHome(editor);
  if (home) return home;
  throw new GridotError("only a JSON scene that can be written takes a new glyph or look");
}

function setIn(editor: Editor, values: readonly [Path, unknown][], gesture?: unknown): void {
  const { file, path } = homeOrThrow(editor);
  editor.set(
    values.map(([inner, value]) => ({ file, path: [...path, ...inner], value })),
    gesture,
  );
}

const lookValue = (look?: LookChoice): unknown => (look && "name" in look ? look.name : look);

function freeName(wish: string, table: unknown): string {
  const word =
    wish
      .toLowerCase()
      .replace(/[^\p{L}\d]+/gu, "-")
      .replace(/^-|-$/g, "") || "tile";
  let name = word;
  for (let number = 2; valueAt(table, [name]) !== undefined; number++) name = `${word}-${number}`;
  return name;
}

export function addEntry(editor: Editor, { glyph, title, components = [], script, tile, look }: EntryPlan): void {
  const { file } = homeOrThrow(editor);
  const { scene } = editor.level?.glyphs ?? {};
  if (glyph.length !== 1) throw new GridotError("a glyph is one character, and no emoji");
  const rival = scene?.legend.tiles.get(glyph);
  if (rival) throw new GridotError(`${quote(glyph)} already stands for ${quote(rival.title)}; choose another glyph`);
  if (tile) {
    const isNew = tile.layer !== undefined;
    const kind = isNew ? freeName(tile.kind, scene?.data.tiles) : tile.kind;
    const declared: [Path, unknown] = [
      ["tiles", kind],
      { layer: tile.layer, solid: tile.solid || undefined, look: lookValue(look) },
    ];
    setIn(editor, [...(isNew ? [declared] : []), [["legend", glyph], { title: title || undefined, tile: kind }]]);
    return;
  }
  if (components.length === 0 && !script && !look) throw new GridotError("choose a component, a script or a look");
  const node = {
    title: title || undefined,
    script: script?.includes(".") ? referenceTo(file, script) : script,
    ...Object.fromEntries(components.map((name) => [name, {}])),
    look: lookValue(look),
  };
  setIn(editor, [[["legend", glyph], node]]);
}

/** The path in the scene of the node or the kind of tile that a glyph shows, unless it shows several. */
export function lookOwner({ level }: Editor, glyph: string): Path | undefined {
  const [part, ...others] = level?.glyphs.partsOf(glyph) ?? [];
  if (others.length > 0 || !level) return undefined;
  if (part === undefined) return ["looks", "floor"];
  if (typeof part !== "string") return ["tiles", part.name];
  const key = level.glyphs.swatchOf(part)?.key ?? "";
  return isObject(level.glyphs.scene.data.legend?.[key]) ? ["legend", key] : undefined;
}

/** A sprite goes into the look that the glyph has, which keeps its layer and its text for the terminal. */
export function setLook(editor: Editor, glyph: string, look: LookChoice): void {
  const owner = lookOwner(editor, glyph);
  const data = editor.level?.rules.draft.data;
  if (!owner) return;
  const [table, key] = owner;
  if ("name" in look && table !== "looks") {
    setIn(editor, [[[...owner, "look"], look.name]]);
    return;
  }
  const worn =
    table === "looks"
      ? key
      : (valueAt(data, [...owner, "look"]) ?? (table === "tiles" && valueAt(data, ["looks", key]) && key));
  const path = typeof worn === "string" ? ["looks", worn] : [...owner, "look"];
  const sprite = "sprite" in look ? look.sprite : valueAt(data, ["looks", look.name, "sprite"]);
  // These would be drawn in its place, or over it.
  const rivals = ["frames", "overlay", "tint"].filter(
    (name) => (valueAt(data, path) as JsonObject | undefined)?.[name],
  );
  setIn(editor, [[[...path, "sprite"], sprite], ...rivals.map((name): [Path, unknown] => [[...path, name], null])]);
}

/** Declares a picture as a sheet of sprites, or changes how the sheet `name` is cut. Returns its name. */
export function setSheet(
  editor: Editor,
  { file, size, margin, spacing }: SheetPlan,
  gesture?: unknown,
  name?: string,
): string {
  const sheets = valueAt(editor.level?.rules.draft.data, ["sheets"]);
  const key = name ?? freeName(baseName(file).replace(/\.\w+$/, ""), sheets);
  const sheet = {
    file: referenceTo(homeOrThrow(editor).file, file),
    size,
    margin: margin || undefined,
    spacing: spacing || undefined,
  };
  setIn(editor, [[["sheets", key], sheet]], gesture);
  return key;
}
