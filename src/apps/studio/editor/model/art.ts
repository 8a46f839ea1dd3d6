// Giving a game looks from a sheet, and sounds from files.

import type { SheetData } from "../../../../scene/art/pixel-schema.ts";
import { sizeOf } from "../../../../scene/art/sprite-names.ts";
import { isObject, type Path } from "../../../../scene/json/document.ts";
import { isEqual, valueAt } from "../../files/data.ts";
import { baseName, referenceTo } from "../../project/paths.ts";
import type { Editor } from "./editor.ts";
import { changeIn, freeName, homeFor } from "./homes.ts";

/** One of the scene's looks, or a sprite such as "town:12". */
export type LookChoice = { readonly name: string } | { readonly sprite: string };

/** Keys of a look that would draw in place of a chosen sprite, or over it. */
const RIVALS = ["frames", "overlay", "join"];
/** Keys of a sound that is made of pitches. */
const TONE_KEYS = ["wave", "pitches", "seconds", "glide"];

const sceneValue = ({ level }: Editor, path: Path): unknown => valueAt(level?.rules.draft.data, path);

/** What a scene must declare to have this look. */
export function needsOf(look?: LookChoice): Path[] {
  return look ? ["name" in look ? ["looks", look.name] : ["sheets", look.sprite.replace(/:\d+$/, "")]] : [];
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
  if (!owner) return;
  const [table, key] = owner;
  const home = homeFor(editor, [...(table === "looks" ? [] : [owner]), ...needsOf(look)]);
  if ("name" in look && table !== "looks") {
    editor.set([changeIn(home, [...owner, "look"], look.name)]);
    return;
  }
  const namesake = table !== "legend" && (table === "looks" || sceneValue(editor, ["looks", key])) && key;
  const worn = (table !== "looks" && sceneValue(editor, [...owner, "look"])) || namesake;
  const path = typeof worn === "string" ? ["looks", worn] : [...owner, "look"];
  const sprite = "sprite" in look ? look.sprite : sceneValue(editor, ["looks", look.name, "sprite"]);
  const variants = Object.keys(sceneValue(editor, [...path, "when"]) ?? {});
  const rivals = [
    ...RIVALS.map((name) => [...path, name]),
    ...variants.flatMap((test) => ["sprite", ...RIVALS].map((name) => [...path, "when", test, name])),
  ];
  editor.set([
    changeIn(home, [...path, "sprite"], sprite),
    ...rivals.filter((rival) => sceneValue(editor, rival)).map((rival) => changeIn(home, rival, null)),
  ]);
}

/** Declares a picture as a sheet of sprites, and returns its name. */
export function addSheet(editor: Editor, file: string, size: number): string {
  const name = freeName(baseName(file).replace(/\.\w+$/, ""), sceneValue(editor, ["sheets"]));
  const home = homeFor(editor);
  editor.set([changeIn(home, ["sheets", name], { file: referenceTo(home.file, file), size })], `sheet ${name}`);
  return name;
}

/** Changes how a sheet is cut. The first sheet widens an inherited cell that its sprites would overhang. */
export function cutSheet(editor: Editor, name: string, cut: Omit<SheetData, "file">): void {
  const home = homeFor(editor, [["sheets", name]]);
  const own = (...path: Path): unknown => editor.workspace.value(home.file, [...home.path, ...path]);
  const sheet = { ...(own("sheets", name) as object), ...cut };
  const inherited = editor.level?.rules.draft.sources
    .flatMap(({ file, data }) => (file === home.file ? [] : [valueAt(data, ["tileSize"]) as SheetData["size"]]))
    .find(Boolean);
  const isFirst = (Object.keys(sceneValue(editor, ["sheets"]) ?? {})[0] ?? name) === name;
  const follows = own("tileSize") === undefined || isEqual(own("tileSize"), own("sheets", name, "size"));
  const tileSize = sizeOf(cut.size).width > sizeOf(inherited ?? 0).width ? cut.size : undefined;
  const resized = inherited && isFirst && follows ? [changeIn(home, ["tileSize"], tileSize)] : [];
  editor.set([changeIn(home, ["sheets", name], sheet), ...resized], `sheet ${name}`);
}

/** Gives `["music"]` or `["sounds", name]` a file, or silence. A sound keeps its volume and the look that it is for. */
export function setSound(editor: Editor, path: Path, file: string | undefined): void {
  const home = homeFor(editor);
  const old = sceneValue(editor, path);
  const reference = file && referenceTo(home.file, file);
  if (!reference || !isObject(old) || (old.look ?? old.volume) === undefined) {
    editor.set([changeIn(home, path, reference ?? null)]);
    return;
  }
  const dropped = TONE_KEYS.filter((key) => key in old).map((key) => changeIn(home, [...path, key], null));
  editor.set([changeIn(home, [...path, "file"], reference), ...dropped]);
}
