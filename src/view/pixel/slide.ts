import { DIRECTIONS, type Direction, type Point } from "../../base/direction.ts";
import { Mover } from "../../rules/common/mover.ts";
import type { Scene } from "../../scene/scene.ts";
import { propertyColumn } from "../../tree/nodes/property.ts";
import type { SceneTree } from "../../tree/tree.ts";
import type { Sprite } from "../sprites.ts";

/** In milliseconds, as all times here. */
const STEP_TIME = 110;
const LONGEST_SLIDE = 600;

/** One step between cells. After a teleport, a step begins elsewhere than the one before it ended. */
type Step = readonly [from: Point, to: Point];

/** A node's picture on its way to the cell where the node already is. */
interface Slide {
  readonly steps: readonly Step[];
  readonly start: number;
  readonly duration: number;
}

/** Where a sliding picture is, or nothing once it has arrived. */
export function placeOn(slide: Slide | undefined, time: number): Point | undefined {
  if (!slide || time >= slide.start + slide.duration) return undefined;
  const progress = Math.max(0, (time - slide.start) / slide.duration) * slide.steps.length;
  const [from, to] = slide.steps[Math.floor(progress)];
  const share = progress % 1;
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export const distance = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** The single steps along a trail of cells. Jumps are left out. */
function stepsAlong(trail: readonly Point[]): Step[] {
  return trail.slice(1).flatMap((to, index): Step[] => (distance(trail[index], to) === 1 ? [[trail[index], to]] : []));
}

function directionOf([from, to]: Step): Direction {
  return to.x < from.x ? "left" : to.x > from.x ? "right" : to.y < from.y ? "up" : "down";
}

/** What is remembered of a node's moves. `tick` is that of its last step, `interval` the ticks before that one. */
export interface Gait {
  readonly slide?: Slide;
  readonly facing?: Direction;
  readonly tick?: number;
  readonly interval?: number;
}

function headingOf(tree: SceneTree, id: number): Direction | undefined {
  const told = (propertyColumn(tree, id, "mover.direction") ?? propertyColumn(tree, id, "direction"))?.plain(id);
  return DIRECTIONS.find((direction) => direction === told);
}

/** The gait after a change to the tree; the same object if the node has neither moved nor turned. */
export function nextGait(
  scene: Scene,
  tree: SceneTree,
  sprite: Sprite,
  before: { sprite: Sprite; gait: Gait } | undefined,
  trail: readonly Point[] | undefined,
  time: number,
): Gait {
  const { id, appearance } = sprite;
  if (!before) return { facing: headingOf(tree, id) };
  const { gait } = before;
  if (!trail && distance(before.sprite, sprite) === 0) {
    // Most nodes are walls and dots, which have never faced any way.
    const facing = gait.facing && (headingOf(tree, id) ?? gait.facing);
    return facing === gait.facing ? gait : { ...gait, facing };
  }
  const steps = stepsAlong([before.sprite, ...(trail ?? []), sprite]);
  const facing = headingOf(tree, id) ?? (steps.length > 0 ? directionOf(steps[steps.length - 1]) : gait.facing);
  if (steps.length === 0 || appearance.slide === false) return { facing };
  // A picture that is still on its way goes on from where it is.
  const shown = placeOn(gait.slide, time);
  if (shown && distance(shown, steps[0][0]) < 1) steps[0] = [shown, steps[0][1]];
  const { tick } = tree.world;
  const interval = tick - (gait.tick ?? Number.NaN);
  // In real time a slide lasts until the next step is due, so that the picture never stops between cells.
  const movers = tree.world.store(Mover);
  const ticks = interval === gait.interval ? interval : movers.has(id) ? movers.fields.period.data[id] : 0;
  const duration = scene.isRealTime && ticks > 0 ? ticks * scene.delta * 1000 : STEP_TIME * Math.sqrt(steps.length);
  return { slide: { steps, start: time, duration: Math.min(duration, LONGEST_SLIDE) }, facing, tick, interval };
}
