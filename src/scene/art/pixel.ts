import { quote, suggest } from "../../base/wording.ts";
import { isObject, type JsonObject, type Path } from "../json/document.ts";
import type { Report } from "../json/shapes.ts";
import { mapNodes } from "../nodes.ts";
import type { Scene } from "../scene.ts";
import type { Appearance, LookData } from "../schema.ts";
import { pictureSize } from "./files.ts";
import type { EffectData, SpriteData } from "./pixel-schema.ts";
import { cellNamed, framesOf, gridOf, isPictureFile, placeIn } from "./sprite-names.ts";

/** In a sprite's rows: the clear pixels, and the shades of the look's tint. */
const BUILT_IN_PIXELS = ". #+-=";
/** What has an effect, or a sound, besides signals and actions. */
const EFFECT_MOMENTS = ["start", "won", "lost"];
const MOMENTS = [...EFFECT_MOMENTS, "undo", "restart", "title", "startGame", "endGame", "closeMessage"];

/** Every name that a scene can give a sound to. */
export function soundCauses({ signals, actions }: Scene): string[] {
  return [...MOMENTS, ...actions.map(({ name }) => name), ...signals];
}

/** Reports what a scene's sprites and sounds name but do not have. */
export function checkPixelArt(scene: Scene, report: Report): void {
  const { data, assets, looks, registry, signals, tileSet } = scene;
  const { palette = {}, sheets = {}, sprites = {}, scenery = [], sounds = {} } = data;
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

  function checkCell(path: Path, { sheet, index, row }: NonNullable<ReturnType<typeof cellNamed>>): void {
    known(path, "sheet", sheet, Object.keys(sheets));
    const size = Object.hasOwn(sheets, sheet) && pictureSize(assets.get(sheets[sheet].file));
    const grid = size && gridOf(sheets[sheet], size);
    if (!grid || grid.columns * grid.rows === 0 || placeIn(grid, index, row)) return;
    const cells = `${grid.columns} × ${grid.rows} cells, numbered 0 to ${grid.columns * grid.rows - 1}`;
    report(path, `the sheet ${quote(sheet)} has no such cell; it has ${cells}`);
  }

  function checkSprite(path: Path, sprite: SpriteData | undefined): void {
    if (Array.isArray(sprite)) checkRows(path, sprite);
    else if (typeof sprite === "object") checkSprite([...path, "sprite"], sprite.sprite);
    else if (sprite === undefined) return;
    else if (!Object.hasOwn(sprites, sprite)) checkReference(path, sprite);
    // This rules out cycles.
    else if (path[0] === "sprites")
      report(path, `one of "sprites" cannot name another; repeat what ${quote(sprite)} stands for`);
  }

  function checkReference(path: Path, text: string): void {
    const cell = cellNamed(text);
    if (text.includes("{") && isPictureFile(text))
      report(path, 'a file\'s name cannot hold a field; name each file in "sprites", and put the field in that name');
    else if (text.includes("{")) checkFields(path, text);
    else if (cell) checkCell(path, cell);
    else if (framesOf(text)[0] !== text) report(path, 'a range of cells can stand only in "frames"');
    else if (Object.hasOwn(sheets, text))
      report(path, `this is a sheet; name a cell of it, as in ${quote(`${text}:0`)}`);
    else if (!isPictureFile(text)) known(path, "sprite", text, Object.keys(sprites));
  }

  function checkAppearance(
    path: Path,
    { sprite, overlay, frames = [], tint, label, badge, bar, colorBy, on = {} }: Appearance,
  ): void {
    checkSprite([...path, "sprite"], sprite);
    checkSprite([...path, "overlay"], overlay);
    for (const [index, range] of frames.entries())
      for (const frame of framesOf(range)) checkSprite([...path, "frames", index], frame);
    checkFields([...path, "tint"], tint);
    for (const [key, text] of Object.entries({ label, badge }))
      checkFields([...path, key], typeof text === "object" ? text.text : text);
    for (const key of ["value", "max"] as const) if (bar) checkFields([...path, "bar", key], `{${bar[key]}}`);
    const mistake = colorBy !== undefined && registry.propertyMistake(colorBy);
    if (mistake) report([...path, "colorBy"], mistake);
    for (const [signal, effect] of Object.entries(on)) {
      known([...path, "on", signal], "signal", signal, [...signals]);
      checkEffect([...path, "on", signal], effect);
    }
  }

  function checkEffect(path: Path, { frames, text, look }: EffectData): void {
    checkAppearance(path, { frames });
    // A number stands for one of the signal's arguments.
    checkFields([...path, "text"], text?.replace(/\{\d+\}/g, ""));
    if (look !== undefined) known([...path, "look"], "look", look, looks.names);
  }

  function checkLook(path: Path, look: LookData): void {
    checkAppearance(path, look);
    for (const [test, variant] of Object.entries(look.when ?? {})) checkAppearance([...path, "when", test], variant);
  }

  function checkKind(path: Path, name: string | undefined): void {
    if (name !== undefined && !tileSet.find(name)) report(path, tileSet.explainMissing(name));
  }

  for (const [index, name] of (data.camera?.follows ?? []).entries()) checkKind(["camera", "follows", index], name);
  for (const [name, { look }] of Object.entries(data.tiles ?? {}))
    if (typeof look === "object") checkLook(["tiles", name, "look"], look);
  for (const key of Object.keys(palette))
    if (key.length !== 1) report(["palette", key], `${quote(key)} cannot stand for a pixel; use one character`);
  for (const [name, sheet] of Object.entries(sheets)) {
    const size = pictureSize(assets.get(sheet.file));
    if (size && Object.values(gridOf(sheet, size)).includes(0))
      report(["sheets", name, "size"], `no cell of this size fits the picture's ${size.width} × ${size.height} pixels`);
  }
  for (const [name, sprite] of Object.entries(sprites)) checkSprite(["sprites", name], sprite);
  for (const [index, { pictures, rows }] of scenery.entries()) {
    for (const [glyph, piece] of Object.entries(pictures)) {
      checkAppearance(["scenery", index, "pictures", glyph], piece);
      checkKind(["scenery", index, "pictures", glyph, "for"], piece.for);
    }
    for (const [y, row] of rows.entries()) {
      const x = row.split("").findIndex((glyph) => glyph !== " " && glyph !== "." && !Object.hasOwn(pictures, glyph));
      if (x >= 0) report(["scenery", index, "rows", y, x], `${quote(row[x])} has no picture; add it to "pictures"`);
    }
  }
  for (const [name, look] of Object.entries(data.looks ?? {})) checkLook(["looks", name], look);
  mapNodes(data as JsonObject, (node, path) => {
    if (isObject(node.look)) checkLook([...path, "look"], node.look as LookData);
    return node;
  });
  for (const [name, effect] of Object.entries(data.effects ?? {})) {
    known(["effects", name], "signal or action", name, [
      ...EFFECT_MOMENTS,
      ...scene.actions.map(({ name }) => name),
      ...signals,
    ]);
    checkEffect(["effects", name], effect);
  }
  const causes = soundCauses(scene);
  for (const [name, sound] of Object.entries(sounds)) {
    const look = typeof sound === "string" ? undefined : sound.look;
    known(["sounds", name], "signal or action", name, causes);
    if (look !== undefined) known(["sounds", name, "look"], "look", look, looks.names);
  }
}
