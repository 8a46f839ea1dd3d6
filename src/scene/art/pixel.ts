import { quote, suggest } from "../../base/wording.ts";
import { isObject, type JsonObject, type Path } from "../json/document.ts";
import type { Report } from "../json/shapes.ts";
import { mapNodes } from "../nodes.ts";
import type { Scene } from "../scene.ts";
import type { Appearance, LookData } from "../schema.ts";
import type { SpriteData } from "./pixel-schema.ts";

/** In a sprite's rows: the clear pixels, and the shades of the look's tint. */
const BUILT_IN_PIXELS = ". #+-=";
/** What has a sound besides signals and actions. */
const MOMENTS = ["start", "won", "lost"];

/** Reports what a scene's sprites and sounds name but do not have. */
export function checkPixelArt({ data, looks, registry, signals, actions }: Scene, report: Report): void {
  const { palette = {}, sprites = {}, sounds = {} } = data;
  const known = (path: Path, kind: string, name: string, names: readonly string[]): void => {
    if (!names.includes(name)) report(path, `unknown ${kind} ${quote(name)}; ${suggest(name, names)}`);
  };

  function checkRows(path: Path, rows: readonly string[]): void {
    for (const [y, row] of rows.entries()) {
      if (row.length !== rows[0].length)
        report([...path, y], `this row is ${row.length} long and the first ${rows[0].length}; fill up with "."`);
      const odd = row.split("").find((pixel) => !BUILT_IN_PIXELS.includes(pixel) && !Object.hasOwn(palette, pixel));
      if (odd !== undefined) report([...path, y], `${quote(odd)} has no colour; add it to "palette"`);
    }
  }

  function checkFields(path: Path, text = ""): void {
    for (const [, property] of text.matchAll(/\{([\w.]+)\}/g)) {
      const mistake = property !== "facing" && registry.propertyMistake(property);
      if (mistake) report(path, mistake);
    }
  }

  function checkSprite(path: Path, sprite: SpriteData | undefined): void {
    if (Array.isArray(sprite)) checkRows(path, sprite);
    else if (sprite?.includes("{")) checkFields(path, sprite);
    else if (sprite !== undefined) known(path, "sprite", sprite, Object.keys(sprites));
  }

  function checkAppearance(
    path: Path,
    { sprite, overlay, frames = [], tint, label, colorBy, on = {} }: Appearance,
  ): void {
    checkSprite([...path, "sprite"], sprite);
    checkSprite([...path, "overlay"], overlay);
    for (const [index, frame] of frames.entries()) checkSprite([...path, "frames", index], frame);
    checkFields([...path, "tint"], tint);
    checkFields([...path, "label"], label);
    const mistake = colorBy !== undefined && registry.propertyMistake(colorBy);
    if (mistake) report([...path, "colorBy"], mistake);
    for (const [signal, act] of Object.entries(on)) {
      known([...path, "on", signal], "signal", signal, [...signals]);
      checkAppearance([...path, "on", signal], act);
    }
  }

  function checkLook(path: Path, look: LookData): void {
    checkAppearance(path, look);
    for (const [test, variant] of Object.entries(look.when ?? {})) checkAppearance([...path, "when", test], variant);
  }

  for (const key of Object.keys(palette))
    if (key.length !== 1) report(["palette", key], `${quote(key)} cannot stand for a pixel; use one character`);
  for (const [name, rows] of Object.entries(sprites)) checkRows(["sprites", name], rows);
  for (const [name, look] of Object.entries(data.looks ?? {})) checkLook(["looks", name], look);
  mapNodes(data as JsonObject, (node, path) => {
    if (isObject(node.look)) checkLook([...path, "look"], node.look as LookData);
    return node;
  });
  const causes = [...signals, ...actions.map(({ name }) => name), ...MOMENTS];
  for (const [name, { look }] of Object.entries(sounds)) {
    known(["sounds", name], "signal or action", name, causes);
    if (look !== undefined) known(["sounds", name, "look"], "look", look, looks.names);
  }
}
