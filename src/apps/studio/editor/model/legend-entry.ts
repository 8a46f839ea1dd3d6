// Adding a glyph to the legend, and giving one a look.

import { GridotError } from "../../../../base/errors.ts";
import { quote } from "../../../../base/wording.ts";
import { isObject, type JsonObject, type Path } from "../../../../scene/json/document.ts";
import { valueAt } from "../../files/data.ts";
import { baseName, referenceTo } from "../../project/paths.ts";
import type { Editor } from "./editor.ts";
import { changeIn, sharedHome } from "./homes.ts";
import type { Home } from "./outline.ts";

/** One of the scene's looks, or a sprite such as "town:12". */
export type LookChoice = { readonly name: string } | { readonly sprite: string };

export interface EntryPlan {
  readonly glyph: string;
  readonly title: string;
  readonly components?: readonly string[];
  /** A file, maybe with "#" and a class, or the name of a shipped class. */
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

function homeFor(editor: Editor, needs: readonly Path[] = []): Home {
  const home = sharedHome(editor, needs);
  if (home) return home;
  throw new GridotError("only a JSON scene that can be written takes a new glyph or look");
}

function needsOf(look?: LookChoice): Path[] {
  return look ? ["name" in look ? ["looks", look.name] : ["sheets", look.sprite.split(":")[0]]] : [];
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
  const isNew = tile?.layer !== undefined;
  const home = homeFor(editor, tile && !isNew ? [["tiles", tile.kind]] : needsOf(look));
  const { scene } = editor.level?.glyphs ?? {};
  if (glyph.length !== 1) throw new GridotError("a glyph is one character, and no emoji");
  const rival = scene?.legend.tiles.get(glyph);
  if (rival) throw new GridotError(`${quote(glyph)} already stands for ${quote(rival.title)}; choose another glyph`);
  if (tile) {
    const kind = isNew ? freeName(tile.kind, scene?.data.tiles) : tile.kind;
    const declared = changeIn(home, ["tiles", kind], {
      layer: tile.layer,
      solid: tile.solid || undefined,
      look: lookValue(look),
    });
    editor.set([
      ...(isNew ? [declared] : []),
      changeIn(home, ["legend", glyph], { title: title || undefined, tile: kind }),
    ]);
    return;
  }
  if (components.length === 0 && !script && !look) throw new GridotError("choose a component, a script or a look");
  const node = {
    title: title || undefined,
    script: script?.includes(".") ? referenceTo(home.file, script) : script,
    ...Object.fromEntries(components.map((name) => [name, {}])),
    look: lookValue(look),
  };
  editor.set([changeIn(home, ["legend", glyph], node)]);
}

/** The path in the scene of the node or the kind of tile that a glyph shows, unless it shows several. */
export function lookOwner({ level }: Editor, glyph: string): Path | undefined {
  const [part, ...others] = level?.glyphs.partsOf(glyph) ?? [];
  if (others.length > 0 || !level) return undefined;
  if (part === undefined) return ["looks", "floor"];
  const path = level.glyphs.pathOf(part);
  return isObject(valueAt(level.glyphs.scene.data, path)) ? path : undefined;
}

/** A sprite goes into the look that the glyph has, which keeps its layer and its text for the terminal. */
export function setLook(editor: Editor, glyph: string, look: LookChoice): void {
  const owner = lookOwner(editor, glyph);
  const data = editor.level?.rules.draft.data;
  if (!owner) return;
  const [table, key] = owner;
  const home = homeFor(editor, [...(table === "looks" ? [] : [owner]), ...needsOf(look)]);
  if ("name" in look && table !== "looks") {
    editor.set([changeIn(home, [...owner, "look"], look.name)]);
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
  editor.set([
    changeIn(home, [...path, "sprite"], sprite),
    ...rivals.map((name) => changeIn(home, [...path, name], null)),
  ]);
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
  const home = homeFor(editor);
  const sheet = {
    file: referenceTo(home.file, file),
    size,
    margin: margin || undefined,
    spacing: spacing || undefined,
  };
  editor.set([changeIn(home, ["sheets", key], sheet)], gesture);
  return key;
}
