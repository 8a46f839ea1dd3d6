// A timeline's animations, as far as the cells of a terminal can show them.

import type { Point } from "../../base/direction.ts";
import type { Appearance } from "../../scene/schema.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { type Colour, hexOf, WHITE } from "../pixel/art/colours.ts";
import { BOARD, type Spark } from "../timeline/animation.ts";
import type { Animator } from "../timeline/animator.ts";
import { placeOf, type View } from "./board.ts";
import type { TextCanvas } from "./canvas.ts";
import { type Line, widthOf } from "./lines.ts";
import type { Picture, Piece } from "./picture.ts";
import { THEME } from "./theme.ts";

/** A colour that is less opaque than this does not show. */
const FAINT = 0.4;

const isStrong = (colour: Colour | undefined): colour is Colour => (colour ?? 0) >>> 24 > 0xff * FAINT;

/** A node's look with the frames that it plays, its tint and its flash. */
function posed(appearance: Appearance, animator: Animator, serial: number): Appearance {
  const [played, pose] = [animator.framesOf(serial), animator.poseOf(serial)];
  const texts = [played?.appearance.text ?? []].flat();
  let look =
    played && texts.length > 0
      ? { ...played.appearance, text: texts[Math.floor(played.share * texts.length)] }
      : appearance;
  if (pose?.tint && pose.tint !== WHITE) look = { ...look, color: hexOf(pose.tint) };
  return isStrong(pose?.flash) ? { ...look, color: hexOf(pose.flash), inverse: !look.inverse } : look;
}

/** `picture` with each animated node on top of the cell that it is passing, as it looks just now. */
export function animated(picture: Picture, { world }: SceneTree, animator: Animator): Picture {
  const { corner, width } = picture;
  const lifted = new Set<number>();
  const laid = new Map<number, Piece[]>();
  for (const serial of animator.serials) {
    const id = world.entityOf(serial);
    if (!(world.grid.cellOf[id] > 0)) continue;
    const home: Point = { x: world.grid.x.data[id], y: world.grid.y.data[id] };
    const piece = picture.at(home.x - corner.x, home.y - corner.y).find((piece) => piece.id === id);
    if (!piece) continue;
    const place = animator.placeOf(serial, true) ?? home;
    const pose = animator.poseOf(serial);
    const appearance = posed(piece.appearance, animator, serial);
    const isGone = pose && pose.opacity * Math.min(1, Math.abs(pose.scaleX), Math.abs(pose.scaleY)) < FAINT;
    const [x, y] = [Math.round(place.x + (pose?.x ?? 0)), Math.round(place.y + (pose?.y ?? 0))];
    if (!isGone && appearance === piece.appearance && x === home.x && y === home.y) continue;
    lifted.add(id);
    const cell = (y - corner.y) * width + x - corner.x;
    if (!isGone && x >= corner.x && x < corner.x + width)
      laid.set(cell, [...(laid.get(cell) ?? []), { ...piece, appearance }]);
  }
  if (lifted.size === 0) return picture;
  const at = (x: number, y: number): Piece[] => [
    ...picture.at(x, y).filter(({ id }) => !lifted.has(id)),
    ...((x >= 0 && x < width && laid.get(y * width + x)) || []),
  ];
  return { ...picture, at };
}

/** Writes floating texts, particles and a flash of the whole board over a board that has been drawn. */
export function drawSparks(canvas: TextCanvas, view: View, animator: Animator, still: readonly Spark[] = []): void {
  const { area, corner, scale } = view;
  for (const { x, y, text, color, opacity, size } of [...still, ...animator.allSparks()]) {
    const place = placeOf(view, { x: x - corner.x + 0.5, y: y - corner.y + 0.5 });
    const shown = text ?? (size >= 1 ? "░".repeat(2 * scale) : size > 0.15 ? "*" : "·");
    const row = Math.floor(text === undefined ? place.y : Math.max(area.y, place.y - 0.5 * scale));
    const column = Math.round(place.x - widthOf(shown) / 2);
    const isInside = place.x >= area.x && place.x < area.x + area.width && row >= area.y && row < area.y + area.height;
    const index = row * canvas.width + column;
    // Particles never cover text.
    if (!isInside || opacity < FAINT || (text === undefined && size < 1 && !" ·".includes(canvas.letters[index])))
      continue;
    const background = text === undefined ? canvas.styles[index]?.background : "#000000";
    canvas.write(Math.max(0, column), row, shown, { color: hexOf(color), background });
  }
  const flash = animator.poseOf(BOARD)?.flash;
  if (isStrong(flash)) canvas.restyle(area, (style) => ({ ...style, color: hexOf(flash) }));
}

/** A node's name on a screen that only lists it: it flashes, and the texts that float up from it stand beside it. */
export function animatedName(name: string, serial: number, animator: Animator): Line {
  const flash = animator.poseOf(serial)?.flash;
  const texts = animator.allSparks().filter((spark) => spark.serial === serial && spark.text);
  return [
    [name, isStrong(flash) ? { color: hexOf(flash), inverse: true } : THEME.strong],
    ...texts.map(({ text, color }) => [`  ${text}`, { color: hexOf(color) }] as const),
  ];
}
