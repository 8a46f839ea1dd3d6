import type { Point } from "../../base/direction.ts";
import { Look } from "../../ecs/builtin.ts";
import { Controlled } from "../../rules/common/controlled.ts";
import { Mover } from "../../rules/common/mover.ts";
import { Wall } from "../../rules/common/wall.ts";
import { Goal } from "../../rules/push/pushable.ts";
import { fillIn } from "../../scene/art/looks.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Appearance } from "../../scene/schema.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { FLOOR_LOOK, spritesAt } from "../sprites.ts";

/** A node as text, with all that it needs from the world read already. */
export interface Piece {
  readonly id: number;
  readonly lookName: string;
  readonly glyph: string;
  readonly appearance: Appearance;
  readonly isWall: boolean;
  /** It moves by itself or by the player's keys. */
  readonly isActor: boolean;
}

/** A board that can be drawn as text. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  /** The cell that a scrolling view follows. */
  readonly focus: Point;
  readonly floor: Appearance;
  /** From the bottom up. */
  at(x: number, y: number): readonly Piece[];
}

/** The look of a cell where the target wants a stone, if the scene has it. */
const TARGET_MARK = "target-mark";
const KIND_COLORS = ["#ffaf00", "#5fd7ff", "#ff87af", "#87d75f", "#af87ff", "#ffff87", "#5fd7af", "#ff875f"];
/** More cells around the focus than any screen shows. */
const KEPT_REACH = 100;

/** Neighbouring letters and digits get different colours, and "A" gets the first. */
function colorOf(value: string): string {
  const sum = [...value].reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
  return KIND_COLORS[(sum + KIND_COLORS.length - 1) % KIND_COLORS.length];
}

/** An appearance with the node's values put into its texts and its colour. */
function resolved(appearance: Appearance, tree: SceneTree, id: number): Appearance {
  const { text, largeText, colorBy, color } = appearance;
  if (largeText === undefined && colorBy === undefined && !String(text).includes("{")) return appearance;
  const fill = (part: string): string => (part.includes("{") ? fillIn(part, tree, id) : part);
  return {
    ...appearance,
    text: typeof text === "string" ? fill(text) : text?.map(fill),
    largeText: largeText?.map(fill),
    color: colorBy === undefined ? color : colorOf(fill(`{${colorBy}}`)),
  };
}

function focusOf({ world, board }: SceneTree): Point {
  const { active } = world.store(Controlled).fields;
  const players = world.query(Controlled).ids.filter((id) => active.data[id] === 1);
  // A script may read the keys itself, and then what moves is the best guess.
  const id = [...players, ...world.query(Mover).ids].find((id) => world.position.has(id));
  return id ? world.nodeOf(id).position : { x: board.width >> 1, y: board.height >> 1 };
}

/** The tree as it is now. Each cell is read once, when first asked for, so take a new picture after a change. */
export function pictureOf(scene: Scene, tree: SceneTree): Picture {
  const { world } = tree;
  const [walls, movers, controlled, goals, looks] = [Wall, Mover, Controlled, Goal, Look].map((component) =>
    world.store<Record<never, never>>(component),
  );
  const read = (x: number, y: number): Piece[] => {
    const pieces = spritesAt(scene, tree, x, y).map(({ id, lookName, glyph, appearance }): Piece => {
      const isActor = movers.has(id) || controlled.has(id);
      return { id, lookName, glyph, appearance: resolved(appearance, tree, id), isWall: walls.has(id), isActor };
    });
    const id = pieces.length === 0 && scene.looks.has(TARGET_MARK) && world.grid.find(world.grid.cellAt(x, y), goals);
    if (!id || looks.has(id)) return pieces;
    const appearance = resolved(scene.looks.named(TARGET_MARK), tree, id);
    return [{ id, lookName: TARGET_MARK, glyph: " ", appearance, isWall: false, isActor: false }];
  };
  const cells = new Map<number, Piece[]>();
  const at = (x: number, y: number): Piece[] => {
    const cell = world.grid.cellAt(x, y);
    const pieces = cells.get(cell) ?? read(x, y);
    cells.set(cell, pieces);
    return pieces;
  };
  return { width: scene.width, height: scene.height, focus: focusOf(tree), floor: scene.looks.named(FLOOR_LOOK), at };
}

/** A picture that stays as it is when the game goes on. */
export function keptPicture(scene: Scene, tree: SceneTree): Picture {
  const picture = pictureOf(scene, tree);
  const { focus, width, height } = picture;
  for (let y = Math.max(0, focus.y - KEPT_REACH); y < Math.min(height, focus.y + KEPT_REACH); y++)
    for (let x = Math.max(0, focus.x - KEPT_REACH); x < Math.min(width, focus.x + KEPT_REACH); x++) picture.at(x, y);
  return picture;
}

/** `picture` with one node on top of its cell, in the frame of `look` that is due at `progress`, from 0 up to 1. */
export function withFrame(picture: Picture, id: number, look: Appearance, progress: number): Picture {
  const frames = [look.text ?? []].flat();
  const appearance = { ...look, text: frames[Math.floor(progress * frames.length)] };
  const at = (x: number, y: number): readonly Piece[] => {
    const pieces = picture.at(x, y);
    const piece = pieces.find((piece) => piece.id === id);
    return piece ? [...pieces, { ...piece, appearance }] : pieces;
  };
  return { ...picture, at };
}
