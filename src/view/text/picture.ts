import type { Point } from "../../base/direction.ts";
import { Look } from "../../ecs/builtin.ts";
import { Controlled } from "../../rules/common/controlled.ts";
import { Mover } from "../../rules/common/mover.ts";
import { Wall } from "../../rules/common/wall.ts";
import { Goal } from "../../rules/push/pushable.ts";
import { fogOf, UNSEEN, VISIBLE } from "../../rules/sight/fog.ts";
import { fillIn } from "../../scene/art/looks.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Appearance } from "../../scene/schema.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { cameraOf, focusOf } from "../camera.ts";
import { withSpriteColours } from "../pixel/art/text-colours.ts";
import { FLOOR_LOOK, spritesAt } from "../sprites.ts";

/** A node or a tile as text, with all that it needs from the world read already. */
export interface Piece {
  readonly id: number;
  readonly lookName: string;
  readonly glyph: string;
  readonly appearance: Appearance;
  readonly layer: number;
  /** For a tile: its place among the layers of tiles. */
  readonly tileLayer?: number;
  readonly isWall: boolean;
  /** It moves by itself or by the player's keys. */
  readonly isActor: boolean;
  readonly isRemembered?: boolean;
}

/** A board that can be drawn as text, or the part of it that the scene's camera shows. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  /** The board's cell at its top left. All other places are counted from there. */
  readonly corner: Point;
  /** The cell that a scrolling view follows. */
  readonly focus: Point;
  /** Whether the focus is the player's cell. */
  readonly hasPlayer: boolean;
  readonly floor: Appearance;
  /** Whether a cell has come out of the fog, if there is one. */
  isExplored?(x: number, y: number): boolean;
  /** From the bottom up. */
  at(x: number, y: number): readonly Piece[];
}

/** The look of a cell where the target wants a stone, if the scene has it. */
const TARGET_MARK = "target-mark";
const KIND_COLORS = ["#ffaf00", "#5fd7ff", "#ff87af", "#87d75f", "#af87ff", "#ffff87", "#5fd7af", "#ff875f"];
const LARGE_COLUMNS = 4;
/** Stands in for the floor in the fog. */
const GROUND = { id: 0, lookName: FLOOR_LOOK, glyph: " ", layer: -Infinity, isWall: false, isActor: false };
const DARKNESS: Appearance = { text: "  ", background: "#000000" };
const DIM_TEXT = "#4e4e4e";

/** What is only remembered is grey. */
const dimmed = (look: Appearance): Appearance => ({
  ...look,
  color: DIM_TEXT,
  colorBy: undefined,
  blinkColor: undefined,
  background: look.background && "#080808",
});

/** Neighbouring letters and digits get different colours, and "A" gets the first. */
function colorOf(value: string): string {
  const sum = [...value].reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
  return KIND_COLORS[(sum + KIND_COLORS.length - 1) % KIND_COLORS.length];
}

/** A long value must not push the edge of its frame out of the cell. A large number is shortened: 16384 is "16k". */
function framed(row: string): string {
  const shortened = (digits: string): string => {
    const groups = Math.floor((digits.length - 1) / 3);
    return digits.slice(0, -3 * groups) + (" kMGT"[groups] ?? "+");
  };
  const letters = [...([...row].length > LARGE_COLUMNS ? row.replace(/\d{4,}/, shortened) : row)];
  return letters.toSpliced(LARGE_COLUMNS - 1, letters.length - LARGE_COLUMNS).join("");
}

/** A number that is cut off must not read as a smaller one. */
const inTwoColumns = (text: string): string => (/^.\d\d/u.test(text) ? `${[...text][0]}…` : text);

/** A `text` that is nothing but a value has a large form too, where more of the value fits. */
export const largeTextOf = ({ text, largeText }: Appearance): string[] | undefined =>
  largeText ?? (typeof text === "string" && /^\{[\w.]+\}$/.test(text) ? [text, ""] : undefined);

/** An appearance with the node's values put into its texts and its colour. */
function resolved(appearance: Appearance, tree: SceneTree, id: number): Appearance {
  const { text, colorBy, color } = appearance;
  const largeText = largeTextOf(appearance);
  if (largeText === undefined && colorBy === undefined && !String(text).includes("{")) return appearance;
  const fill = (part: string): string => (part.includes("{") ? fillIn(part, tree, id) : part);
  const small = (part: string): string => inTwoColumns(fill(part));
  return {
    ...appearance,
    text: typeof text === "string" ? small(text) : text?.map(small),
    largeText: largeText?.map((row) => framed(fill(row))),
    color: colorBy === undefined ? color : colorOf(fill(`{${colorBy}}`)),
  };
}

/** A sprite that does not fill its cell gives no background, so without a dot the board would not show. */
function floorOf(scene: Scene): Appearance {
  const look = scene.looks.named(FLOOR_LOOK);
  const floor = withSpriteColours(scene, look);
  return floor !== look && floor.color && !floor.background ? { text: "· ", ...floor } : floor;
}

/**
 * The tree as it is now. Each cell is read once, when first asked for, so take a new picture after a change.
 * `focus` is followed on a board without a player.
 */
export function pictureOf(scene: Scene, tree: SceneTree, focus?: Point): Picture {
  const { world, board } = tree;
  const [walls, movers, controlled, goals, looks] = [Wall, Mover, Controlled, Goal, Look].map((component) =>
    world.store<Record<never, never>>(component),
  );
  const floor = floorOf(scene);
  const fog = fogOf(tree);
  const read = (x: number, y: number): Piece[] => {
    const sight = fog?.at(x, y) ?? VISIBLE;
    if (sight === UNSEEN) return [{ ...GROUND, appearance: DARKNESS }];
    const pieces = readSeen(x, y);
    return sight === VISIBLE ? pieces : [{ ...GROUND, appearance: dimmed(floor) }, ...pieces];
  };
  const readSeen = (x: number, y: number): Piece[] => {
    const pieces = spritesAt(scene, tree, x, y).map(
      ({ id, lookName, glyph, layer, tileLayer, appearance, isSolid, remembered }): Piece => {
        const isActor = movers.has(id) || controlled.has(id);
        return {
          id,
          lookName,
          glyph,
          layer,
          tileLayer,
          appearance: resolved(remembered ? dimmed(appearance) : appearance, tree, id),
          isWall: isSolid ?? walls.has(id),
          isActor,
          isRemembered: remembered,
        };
      },
    );
    const isBare = pieces.every((piece) => piece.id === 0 && !piece.isWall);
    const id = isBare && scene.looks.has(TARGET_MARK) && world.grid.find(world.grid.cellAt(x, y), goals);
    if (!id || looks.has(id)) return pieces;
    const appearance = resolved(scene.looks.named(TARGET_MARK), tree, id);
    return [...pieces, { ...GROUND, id, lookName: TARGET_MARK, appearance }];
  };
  const { left = 0, top = 0, right = board.width, bottom = board.height } = cameraOf(scene, tree) ?? {};
  const [width, height] = [right - left, bottom - top];
  const cells = new Map<number, Piece[]>();
  const at = (x: number, y: number): Piece[] => {
    if (x < 0 || y < 0 || x >= width || y >= height) return [];
    const pieces = cells.get(y * width + x) ?? read(left + x, top + y);
    cells.set(y * width + x, pieces);
    return pieces;
  };
  const isExplored = fog && ((x: number, y: number): boolean => fog.isSeen({ x: left + x, y: top + y }));
  const player = focusOf(scene, tree);
  const { x, y } = player ?? focus ?? { x: left + (width >> 1), y: top + (height >> 1) };
  const corner = { x: left, y: top };
  return { width, height, corner, focus: { x: x - left, y: y - top }, hasPlayer: !!player, floor, at, isExplored };
}
