// Giving a game looks from a sheet, and sounds from files.

import { Pushable } from "../../../../rules/push/pushable.ts";
import { valueAt } from "../../../../scene/edit/data.ts";
import { isObject, type Path } from "../../../../scene/json/document.ts";
import { referenceTo } from "../../project/paths.ts";
import type { Editor } from "./editor.ts";
import { changeIn, requireSharedScene } from "./locations.ts";

/** One of the scene's looks, or a sprite such as "town:12". */
export type LookChoice = { readonly name: string } | { readonly sprite: string };

/** Keys of a look that would draw in place of a chosen sprite, or over it. */
export const OVERRIDING_KEYS = ["frames", "overlay", "join"];
/** The variant of a box that lies on a goal. */
const IN_PLACE = "inPlace";
/** Keys of a sound that is made of pitches. */
const TONE_KEYS = ["wave", "pitches", "seconds", "glide"];

export const sceneValue = ({ level }: Editor, path: Path): unknown => valueAt(level?.rules.draft.data, path);

/** What a scene must declare to have this look. */
export function needsOf(look?: LookChoice): Path[] {
  return look ? ["name" in look ? ["looks", look.name] : ["sheets", look.sprite.replace(/:\d+$/, "")]] : [];
}

/** The node or kind of tile whose look a glyph shows, unless it shows several. A box on a goal shows the box's. */
export function lookLocation({ level }: Editor, glyph: string): { owner: Path; isInPlace: boolean } | undefined {
  if (!level) return undefined;
  const { glyphs } = level;
  const all = glyphs.partsOf(glyph);
  const isInPlace =
    all.length === 2 && all.includes(glyphs.goal ?? "") && all.some((part) => glyphs.has(part, Pushable));
  const [part, ...others] = isInPlace ? all.filter((part) => part !== glyphs.goal) : all;
  const owner = part === undefined ? ["looks", "floor"] : glyphs.pathOf(part);
  const isSingle = part === undefined || (others.length === 0 && isObject(valueAt(glyphs.scene.data, owner)));
  return isSingle ? { owner, isInPlace } : undefined;
}

/** A sprite goes into the look that the glyph has, which keeps its layer and its text for the terminal. */
export function setLook(editor: Editor, glyph: string, look: LookChoice): void {
  const { owner, isInPlace } = lookLocation(editor, glyph) ?? {};
  if (!owner) return;
  const [table, key] = owner;
  const scene = requireSharedScene(editor, [...(table === "looks" ? [] : [owner]), ...needsOf(look)]);
  if ("name" in look && table !== "looks" && !isInPlace) {
    editor.set([changeIn(scene, [...owner, "look"], look.name)]);
    return;
  }
  const implied = table !== "legend" && (table === "looks" || sceneValue(editor, ["looks", key])) && key;
  const name = (table !== "looks" && sceneValue(editor, [...owner, "look"])) || implied;
  const base = typeof name === "string" ? ["looks", name] : [...owner, "look"];
  const path = isInPlace ? [...base, "when", IN_PLACE] : base;
  const sprite = "sprite" in look ? look.sprite : sceneValue(editor, ["looks", look.name, "sprite"]);
  // A variant whose sprite was chosen for this game keeps it. The others would go on showing the inherited art.
  const hasOwnSprite = (variant: Path): unknown =>
    editor.workspace.value(scene.file, [...scene.path, ...variant, "sprite"]);
  const variants = Object.keys(sceneValue(editor, [...path, "when"]) ?? {})
    .map((test) => [...path, "when", test])
    .filter((variant) => !hasOwnSprite(variant));
  const overriding = [
    ...OVERRIDING_KEYS.map((key) => [...path, key]),
    ...variants.flatMap((variant) => ["sprite", ...OVERRIDING_KEYS].map((key) => [...variant, key])),
  ];
  editor.set([
    changeIn(scene, [...path, "sprite"], sprite),
    ...overriding.filter((key) => sceneValue(editor, key)).map((key) => changeIn(scene, key, null)),
  ]);
}

/** Gives `["music"]` or `["sounds", name]` a file, or silence. A sound keeps its volume and the look that it is for. */
export function setSound(editor: Editor, path: Path, file: string | undefined): void {
  const location = requireSharedScene(editor);
  const old = sceneValue(editor, path);
  const reference = file && referenceTo(location.file, file);
  if (!reference || !isObject(old) || (old.look ?? old.volume) === undefined) {
    editor.set([changeIn(location, path, reference ?? null)]);
    return;
  }
  const dropped = TONE_KEYS.filter((key) => key in old).map((key) => changeIn(location, [...path, key], null));
  editor.set([changeIn(location, [...path, "file"], reference), ...dropped]);
}
