// Marked cells and a preview, as far as the cells of a terminal can show them.

import type { Scene } from "../../scene/scene.ts";
import type { MarkedCell, MarkShape } from "../../tree/marks.ts";
import { type Highlights, MARK_COLOR } from "../highlights.ts";
import { BLACK, colourFor, hexOf, lighter, mix } from "../pixel/art/colours.ts";
import { type Picture, type Piece, pictureOf } from "./picture.ts";

/** What an empty cell shows, so that a mark can be seen without colours too. */
const GLYPHS: Record<MarkShape, string> = { fill: "::", frame: "[]", dot: "• ", cross: "><" };
const GHOST_GROUND = "#4e4e4e";
/** How much of a mark's colour the ground under it gets. */
const GROUND_SHARE = 0.45;

/** The pieces of a cell with a mark among them: its text or a cross on top, and any other shape behind what is there. */
function marked(pieces: readonly Piece[], { shape, color = MARK_COLOR, text }: MarkedCell): readonly Piece[] {
  const colour = colourFor(String(color));
  const background = shape === "dot" ? undefined : hexOf(mix(BLACK, colour, GROUND_SHARE));
  const top = pieces.at(-1);
  const isTaken = top && (top.id !== 0 || top.isWall || String(top.appearance.text ?? top.glyph).trim() !== "");
  if (isTaken && text === undefined && shape !== "cross") return background ? onGround(pieces, background) : pieces;
  const appearance = { text: String(text ?? GLYPHS[shape]), color: hexOf(lighter(colour, 0.3)), background };
  return [...pieces, { id: 0, lookName: "", glyph: " ", layer: -Infinity, appearance, isWall: false, isActor: false }];
}

function onGround(pieces: readonly Piece[], background: string): readonly Piece[] {
  const top = pieces.at(-1);
  return top ? pieces.with(-1, { ...top, appearance: { ...top.appearance, background } }) : pieces;
}

/** `picture` with its marks, and with the cells of a preview's ghosts as they would be. */
export function highlighted(picture: Picture, scene: Scene, { marks, preview }: Highlights): Picture {
  if (marks.length === 0 && !preview) return picture;
  const { corner } = picture;
  const cells = new Map<string, readonly Piece[]>();
  const at = (x: number, y: number): readonly Piece[] => cells.get(`${x} ${y}`) ?? picture.at(x, y);
  for (const mark of [...marks, ...(preview?.marks ?? [])]) {
    const [x, y] = [mark.x - corner.x, mark.y - corner.y];
    cells.set(`${x} ${y}`, marked(picture.at(x, y), mark));
  }
  const after = preview && pictureOf(scene, preview.tree);
  for (const { x, y } of preview?.faintCopies ?? []) {
    const pieces = after?.at(x - after.corner.x, y - after.corner.y) ?? [];
    cells.set(`${x - corner.x} ${y - corner.y}`, onGround(pieces, GHOST_GROUND));
  }
  return { ...picture, at };
}
