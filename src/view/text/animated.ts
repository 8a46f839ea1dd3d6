// A timeline's animations, as far as the cells of a terminal can show them.

import type { Point } from "../../base/direction.ts";
import type { Appearance } from "../../scene/schema.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { type Highlights, NO_HIGHLIGHTS } from "../highlights.ts";
import { type Colour, colourFor, hexOf, mix, WHITE } from "../pixel/art/colours.ts";
import { BOARD, type Pose, restingPose, type Spark } from "../timeline/animation.ts";
import type { Animator } from "../timeline/animator.ts";
import type { Show } from "../timeline/show.ts";
import { cellAt, drawBoard, drawCell, placeOf, type View } from "./board.ts";
import type { TextCanvas } from "./canvas.ts";
import { type Line, type Style, widthOf } from "./lines.ts";
import type { Picture, Piece } from "./picture.ts";
import { THEME } from "./theme.ts";

/** A colour that is less opaque than this does not show. */
const FAINT = 0.4;
/** In cells. */
const LEAST_SHAKE = 0.02;
/** About the colour that a terminal gives to text without one. */
const PLAIN_INK = "#c0c0c0";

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

/** A piece that is drawn away from its cell. Its place is in the picture's cells, and need not be whole. */
interface Traveller extends Point {
  readonly piece: Piece;
}

/** The columns that a shake moves something by. Most shakes would never reach a whole column. */
const joltOf = ({ shake = 0 }: Partial<Pose> = {}): number => (Math.abs(shake) > LEAST_SHAKE ? Math.sign(shake) : 0);

/** The picture of all that is in its cell, as it looks just now, and all that is not. */
function separated(picture: Picture, view: View, { world, board }: SceneTree, animator: Animator) {
  const { corner, cells, scale } = view;
  // A view scrolls by whole cells, so along that way a finer step would seem to go back first.
  const grain = { x: cells.width < board.width ? 1 : 2 * scale, y: cells.height < board.height ? 1 : scale };
  const changed = new Map<Piece, Piece[]>();
  const travellers: Traveller[] = [];
  const lift = (from: Piece, { x, y, piece }: Traveller): void => {
    changed.set(from, []);
    travellers.push({ piece, x: x - corner.x, y: y - corner.y });
  };
  for (let y = cells.y; y < cells.y + cells.height; y++)
    for (let x = cells.x; x < cells.x + cells.width; x++)
      for (const piece of picture.at(x, y)) {
        const { tileLayer = -1, appearance } = piece;
        const place = appearance.slide !== false && animator.tilePlaceOf(tileLayer, corner.x + x, corner.y + y, grain);
        if (place) lift(piece, { ...place, piece });
      }
  for (const serial of animator.serials) {
    const id = world.entityOf(serial);
    if (!(world.grid.cellOf[id] > 0)) continue;
    const home: Point = { x: world.grid.x.data[id], y: world.grid.y.data[id] };
    const still = picture.at(home.x - corner.x, home.y - corner.y).find((piece) => piece.id === id);
    if (!still) continue;
    const place = animator.placeOf(serial, grain) ?? home;
    const pose = animator.poseOf(serial) ?? restingPose();
    const piece = { ...still, appearance: posed(still.appearance, animator, serial) };
    const x = (Math.round((place.x + pose.x - pose.shake) * 2 * scale) + joltOf(pose)) / (2 * scale);
    const y = Math.round((place.y + pose.y) * scale) / scale;
    const isRaised = animator.isRaised(serial);
    if (pose.opacity * Math.min(1, Math.abs(pose.scaleX), Math.abs(pose.scaleY)) < FAINT) changed.set(still, []);
    else if (x === home.x && y === home.y && !isRaised) changed.set(still, [piece]);
    else lift(still, { x, y, piece: isRaised ? { ...piece, layer: Infinity } : piece });
  }
  const at = (x: number, y: number): Piece[] => picture.at(x, y).flatMap((piece) => changed.get(piece) ?? piece);
  return { resting: changed.size > 0 ? { ...picture, at } : picture, travellers };
}

/** Within a layer, nodes lie over tiles. */
const byHeight = (a: Piece, b: Piece): number =>
  a.layer - b.layer || (a.tileLayer ?? Infinity) - (b.tileLayer ?? Infinity) || 0;

function drawTravellers(canvas: TextCanvas, resting: Picture, view: View, travellers: readonly Traveller[]): void {
  for (const traveller of travellers.toSorted((a, b) => byHeight(a.piece, b.piece))) {
    const isAbove = (piece: Piece): boolean => byHeight(piece, traveller.piece) > 0;
    const nearest = { x: Math.round(traveller.x), y: Math.round(traveller.y) };
    const overlapped = [Math.floor, Math.ceil]
      .flatMap((across) => [Math.floor, Math.ceil].map((down) => ({ x: across(traveller.x), y: down(traveller.y) })))
      .filter((cell) => cellAt(view, placeOf(view, cell)));
    if (overlapped.length === 0) continue;
    const under = resting.at(nearest.x, nearest.y).filter((piece) => !isAbove(piece));
    drawCell(canvas, resting, traveller, view, [...under, traveller.piece]);
    for (const cell of overlapped) {
      const pieces = resting.at(cell.x, cell.y);
      if (pieces.some(isAbove)) drawCell(canvas, resting, cell, view, pieces);
    }
  }
}

function drawSparks(canvas: TextCanvas, view: View, sparks: readonly Spark[]): void {
  const { area, corner, scale } = view;
  for (const { x, y, text, color, opacity, size } of sparks) {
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
}

/** A flash or a fade of the whole board is mixed into its colours. */
function veiled(style: Style, veil: Colour): Style {
  const mixed = (color: string): string => hexOf(mix(colourFor(color), veil, (veil >>> 24) / 0xff));
  return { ...style, color: mixed(style.color ?? PLAIN_INK), background: style.background && mixed(style.background) };
}

/** Draws a board as it looks just now. Things move by columns and rows, of which a cell has several. */
export function drawAnimated(
  canvas: TextCanvas,
  picture: Picture,
  still: View,
  { animator, game }: Show,
  { cursor, preview }: Highlights = NO_HIGHLIGHTS,
): void {
  const pose = animator.poseOf(BOARD);
  const view = { ...still, area: { ...still.area, x: still.area.x + joltOf(pose) } };
  const { resting, travellers } = separated(picture, view, game.tree, animator);
  drawBoard(canvas, resting, view, cursor);
  drawTravellers(canvas, resting, view, travellers);
  const sparks = animator.allSparks(view.corner.y + view.cells.y, 1 / view.scale);
  drawSparks(canvas, view, [...(preview?.texts ?? []), ...sparks]);
  const veil = pose?.flash;
  if (veil && veil >>> 24 > 0) canvas.restyle(view.area, (style) => veiled(style, veil));
}

/** A node's name on a screen that only lists it: it flashes and shakes, and the texts that float up from it stand beside it. */
export function animatedName(name: string, serial: number, animator: Animator): Line {
  const pose = animator.poseOf(serial);
  const flash = pose?.flash;
  const texts = animator.allSparks().filter((spark) => spark.serial === serial && spark.text);
  return [
    joltOf(pose) > 0 ? " " : "",
    [name, isStrong(flash) ? { color: hexOf(flash), inverse: true } : THEME.strong],
    ...texts.map(({ text, color }) => [`  ${text}`, { color: hexOf(color) }] as const),
  ];
}
