// Describes the trial of a click as things to draw over the board.

import type { Point } from "../base/direction.ts";
import { Look } from "../ecs/builtin.ts";
import type { Game } from "../game/game.ts";
import { Health } from "../rules/combat/health.ts";
import { fogOf } from "../rules/sight/fog.ts";
import type { MarkedCell } from "../tree/marks.ts";
import type { SceneTree } from "../tree/tree.ts";
import { colourFor } from "./pixel/art/colours.ts";
import { shownValue } from "./pixel/figures.ts";
import { nodesAt, type Sprite, spritesAt } from "./sprites.ts";
import { type Leg, lengthOf, type Spark } from "./timeline/animation.ts";
import { type Segment, Segmenter } from "./timeline/segments.ts";
import type { Trial } from "./trial.ts";

/** What a click would do. */
export interface Preview {
  /** The game after the click. The faint copies are read from it. */
  readonly tree: SceneTree;
  /** The nodes and tiles that would appear, arrive or look different, as they would be then. */
  readonly faintCopies: readonly Sprite[];
  /** The paths that nodes would take, and the cells that things would vanish from. */
  readonly marks: readonly MarkedCell[];
  /** The floating texts. */
  readonly texts: readonly Spark[];
}

const COLORS = { path: "#ffffff", gone: "#ff5f5f", hurt: "#ff8f80", healed: "#87ff87" };
/** In cells. */
const TEXT = { size: 0.5, rise: 0.5 };

/** What a trial would show on the board of `game`, in the cells that the player sees now. */
export function previewOf(game: Game, { tree, cues }: Trial, localize: (text: string) => string): Preview {
  const segmenter = new Segmenter(game.scene, tree, localize);
  segmenter.read(cues);
  const { segments } = segmenter;
  const fog = fogOf(game.tree);
  const isInSight = ({ x, y }: Point): boolean => fog?.isVisible({ x: Math.round(x), y: Math.round(y) }) ?? true;
  const { faintCopies, vanished } = differences(game, tree, segments);
  const legs = segments.flatMap(({ paths }) => [...paths.values()].flatMap(({ legs }) => legs));
  const marks: MarkedCell[] = [
    ...legs.flatMap(cellsAlong).map((cell) => ({ ...cell, shape: "dot" as const, color: COLORS.path })),
    ...vanished.map(({ x, y }) => ({ x, y, shape: "cross" as const, color: COLORS.gone })),
  ];
  const texts = segments
    .flatMap(({ animations }) => animations)
    .flatMap((animation) => (animation.type === "sparks" ? animation.at(0, true) : []))
    .filter(({ text }) => text !== undefined);
  return {
    tree,
    faintCopies: faintCopies.filter(isInSight),
    marks: marks.filter(isInSight),
    texts: [...texts, ...healthChanges(game.tree, tree, texts)].filter((text) =>
      isInSight({ x: text.x, y: Math.round(text.y + TEXT.rise) }),
    ),
  };
}

/** The cells that a step or a glide passes, without the one that it leaves. */
function cellsAlong(leg: Leg): Point[] {
  const [from, to] = leg;
  const steps = from.x === to.x || from.y === to.y ? lengthOf(leg) : 1;
  return Array.from({ length: steps }, (_, index) => ({
    x: from.x + ((to.x - from.x) * (index + 1)) / steps,
    y: from.y + ((to.y - from.y) * (index + 1)) / steps,
  }));
}

/** Compares what is drawn before and after, for each node and cell that was written to. */
function differences({ scene, tree: before }: Game, after: SceneTree, segments: readonly Segment[]) {
  const [ids, cells] = [new Set<number>(), new Set<number>()];
  for (const { column, place } of segments.flatMap(({ changes }) => changes))
    if (column.type !== "cells") ids.add(place);
    else if (after.tiles.columns.includes(column)) cells.add(place);
  const [faintCopies, vanished]: [Sprite[], Point[]] = [[], []];
  const spriteOf = (tree: SceneTree, id: number): Sprite | undefined => {
    const { grid } = tree.world;
    if (!(grid.cellOf[id] > 0) || !tree.world.store(Look).has(id)) return undefined;
    return nodesAt(scene, tree, grid.x.data[id], grid.y.data[id]).find((sprite) => sprite.id === id);
  };
  const isSame = (a: Sprite | undefined, b: Sprite): boolean =>
    a?.x === b.x && a.y === b.y && a.glyph === b.glyph && a.appearance === b.appearance;
  for (const id of ids) {
    const [old, now] = [spriteOf(before, id), spriteOf(after, id)];
    if (now && !isSame(old, now)) faintCopies.push(now);
    else if (old && !now && !(after.world.grid.cellOf[id] > 0)) vanished.push(old);
  }
  for (const cell of cells) {
    const [x, y] = [after.world.grid.xOf(cell), after.world.grid.yOf(cell)];
    const [old, now] = [before, after].map((tree) => spritesAt(scene, tree, x, y).filter(({ id }) => id === 0));
    const added = now.filter(({ lookName }) => !old.some((tile) => tile.lookName === lookName));
    faintCopies.push(...added);
    if (added.length === 0 && now.length < old.length) vanished.push({ x, y });
  }
  return { faintCopies: faintCopies.sort((a, b) => a.layer - b.layer), vanished };
}

/** A number for each node whose health would change, unless a floating text of its own says so. */
function healthChanges({ world }: SceneTree, after: SceneTree, texts: readonly Spark[]): Spark[] {
  const { grid } = world;
  const [old, now] = [world, after.world].map((each) => each.store(Health));
  return world.query(Health).ids.flatMap((id): Spark[] => {
    const change = now.has(id) ? now.fields.current.data[id] - old.fields.current.data[id] : 0;
    if (change === 0 || !(grid.cellOf[id] > 0) || texts.some(({ serial }) => serial === world.serialOf(id))) return [];
    const [x, y] = [grid.x.data[id], grid.y.data[id] - TEXT.rise];
    const text = `${change > 0 ? "+" : ""}${shownValue(change)}`;
    return [{ x, y, text, color: colourFor(change > 0 ? COLORS.healed : COLORS.hurt), opacity: 1, size: TEXT.size }];
  });
}
