// Adding, cutting and removing a game's sprite sheets.

import { GridotError } from "../../../../base/errors.ts";
import type { SheetData } from "../../../../scene/art/pixel-schema.ts";
import { sizeOf } from "../../../../scene/art/sprite-names.ts";
import { isEqual, valueAt } from "../../../../scene/edit/data.ts";
import { isObject, type JsonObject, type Path } from "../../../../scene/json/document.ts";
import { attempt } from "../../project/page-host.ts";
import { baseName, referenceTo } from "../../project/paths.ts";
import { OVERRIDING_KEYS, sceneValue } from "./art.ts";
import type { Editor } from "./editor.ts";
import { changeIn, freeName, requireSharedScene, scenesOf } from "./locations.ts";
import type { FileLocation } from "./outline.ts";
import type { ValueChange } from "./workspace.ts";

type CellSize = SheetData["size"];
type Sheets = Record<string, SheetData | undefined>;

const sheetsOf = (editor: Editor): Sheets => (sceneValue(editor, ["sheets"]) ?? {}) as Sheets;

/** Declares a picture as a sheet of sprites, and returns its name. */
export function addSheet(editor: Editor, file: string, size: number): string {
  const name = freeName(baseName(file).replace(/\.\w+$/, ""), sheetsOf(editor));
  const scene = requireSharedScene(editor);
  editor.set([changeIn(scene, ["sheets", name], { file: referenceTo(scene.file, file), size })], `sheet ${name}`);
  return name;
}

/** Changes how a sheet is cut into cells, or its transparent colour. */
export function cutSheet(editor: Editor, name: string, cut: Omit<SheetData, "file">): void {
  const scene = requireSharedScene(editor, [["sheets", name]]);
  const sheet = { ...(ownValue(editor, scene, "sheets", name) as SheetData), ...cut };
  editor.set([changeIn(scene, ["sheets", name], sheet), ...refitCells(editor, scene, name, sheet)], `sheet ${name}`);
}

export function setTileSize(editor: Editor, size: CellSize): void {
  editor.set([changeIn(requireSharedScene(editor), ["tileSize"], size)]);
}

const ownValue = ({ workspace }: Editor, { file, path }: FileLocation, ...inner: Path): unknown =>
  workspace.value(file, [...path, ...inner]);

/** Keeps the game's cells as wide as the widest sheet's, so that no sprite overhangs. A size that the author wrote stays. */
function refitCells(editor: Editor, scene: FileLocation, name: string, sheet?: SheetData): ValueChange[] {
  const inherited = scenesOf(editor)
    .map(({ file, data }) => file !== scene.file && (valueAt(data, ["tileSize"]) as CellSize))
    .find(Boolean);
  /** Undefined where the default is wide enough. */
  const fitting = (sheets: Sheets): CellSize | undefined => {
    const sizes = [inherited, ...Object.values(sheets).map((each) => each?.size)].flatMap((size) =>
      size ? [size] : [],
    );
    const [widest] = sizes.toSorted((a, b) => sizeOf(b).width - sizeOf(a).width);
    return widest === sizes[0] ? undefined : widest;
  };
  // The scene's own sheets, since the loaded ones lag behind while a size is half typed and does not load.
  const sheets = { ...sheetsOf(editor), ...(ownValue(editor, scene, "sheets") as Sheets) };
  const own = ownValue(editor, scene, "tileSize");
  const isAutomatic = own === undefined || isEqual(own, fitting(sheets));
  return isAutomatic ? [changeIn(scene, ["tileSize"], fitting({ ...sheets, [name]: sheet }))] : [];
}

/** The paths of all references to a sheet's cells. */
function usesOf(name: string, value: unknown, path: Path = []): Path[] {
  if (typeof value === "string")
    return value.startsWith(`${name}:`) && /^[\d{]/.test(value.slice(name.length + 1)) ? [path] : [];
  const pairs = Array.isArray(value) ? [...value.entries()] : Object.entries(isObject(value) ? value : {});
  return pairs.flatMap(([key, inner]) => usesOf(name, inner, [...path, key]));
}

/** A look without its sprite from a sheet, nor what `setLook` wrote to hide the inherited art. Undefined if that is all. */
function withoutSheetSprite(look: JsonObject, name: string): JsonObject | undefined {
  const kept = Object.entries(look).flatMap(([key, value]) => {
    if (key === "when" && isObject(value)) {
      const variants = Object.entries(value).map(([test, variant]) => [
        test,
        isObject(variant) ? withoutSheetSprite(variant, name) : variant,
      ]);
      const left = variants.filter(([, variant]) => variant !== undefined);
      return left.length > 0 ? [[key, Object.fromEntries(left)]] : [];
    }
    const isAdded = value === null || usesOf(name, value).length > 0;
    return isAdded && ["sprite", ...OVERRIDING_KEYS].includes(key) ? [] : [[key, value]];
  });
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** The looks that showed its cells go back to what they inherit. Throws if anything else uses it. */
export function removeSheet(editor: Editor, name: string): void {
  const { workspace, outline } = editor;
  const scene = requireSharedScene(editor, [["sheets", name]]);
  const files = new Set([...outline.map(({ location }) => location), ...scenesOf(editor)].map(({ file }) => file));
  const looks = [...files].flatMap((file) => {
    const uses = usesOf(name, attempt(() => workspace.content(file).data).value);
    return uses.map((use): ValueChange => {
      const end = use.findLastIndex((key, at) => key === "look" || use[at - 1] === "looks") + 1;
      if (end === 0 || !workspace.isWritable(file))
        throw new GridotError(`${baseName(file)} uses this sheet at ${use.join(".")}; change that in the file first`);
      const path = use.slice(0, end);
      return { file, path, value: withoutSheetSprite(workspace.value(file, path) as JsonObject, name) };
    });
  });
  const isInherited = scenesOf(editor).some(({ file, data }) => file !== scene.file && valueAt(data, ["sheets", name]));
  editor.set([
    ...looks,
    changeIn(scene, ["sheets", name], isInherited ? null : undefined),
    ...refitCells(editor, scene, name),
  ]);
}
