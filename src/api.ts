// What scripts get from "gridot". It runs anywhere, so the browser hands its scripts the same.

export { ahead, DIRECTIONS, type Direction, opposite, type Point } from "./base/direction.ts";
export { GridotError } from "./base/errors.ts";
export { Position, type Status, Timer } from "./ecs/builtin.ts";
export { dict } from "./ecs/collections/dict.ts";
export { type Grid, grid } from "./ecs/collections/grid.ts";
export { list } from "./ecs/collections/list.ts";
export { type Component, defineComponent } from "./ecs/component.ts";
export { cell, counter, type Field, flag, float, int, internal, oneOf, text, withHelp } from "./ecs/fields.ts";
export { Hazard } from "./rules/combat/hazard.ts";
export { Health, Hit, hurt } from "./rules/combat/health.ts";
export { Controlled } from "./rules/common/controlled.ts";
export { Mover } from "./rules/common/mover.ts";
export { Teleporter } from "./rules/common/teleporter.ts";
export { Wall } from "./rules/common/wall.ts";
export { eatGhost, frighten, Ghost, GhostDoor, isFrightened, Lure, resetGhost } from "./rules/maze/ghost.ts";
export { bodyOf, joinBody, RigidBody } from "./rules/push/body.ts";
export { Changer, Goal, Pushable, Tally } from "./rules/push/pushable.ts";
export { fieldOfView } from "./rules/sight/field-of-view.ts";
export { type Fog, fogOf } from "./rules/sight/fog.ts";
export { Stepper, type StepResult } from "./rules/step/stepper.ts";
export { directionTo, isBlocked, lineBetween, neighbors } from "./rules/toolkit/cells.ts";
export { digDungeon, shuffled } from "./rules/toolkit/chance.ts";
export { type DistanceMap, distancesTo, findPath, floodFill } from "./rules/toolkit/paths.ts";
export type { Board } from "./tree/board.ts";
export { cache } from "./tree/constants/constants.ts";
export { type Core, coreOf, entityOf } from "./tree/core.ts";
export type { Hover, Mark, MarkedCell, Marking } from "./tree/marks.ts";
/** @internal */
export { $count } from "./tree/nodes/counting.ts";
/** @internal */
export { $position } from "./tree/nodes/live-position.ts";
export { type InputEvent, Node } from "./tree/nodes/node.ts";
export { Script, subclassesOf } from "./tree/nodes/script.ts";
/** @internal */
export { $loop } from "./tree/nodes/work-budget.ts";
export { type Signal, signal } from "./tree/signals/signal.ts";
export { ref } from "./tree/state/ref.ts";
export { Not, Or, type Term } from "./tree/state/terms.ts";
export { isAtRest } from "./tree/tick/probe.ts";
export { defineSystem, type System } from "./tree/tick/system.ts";
export type { TileLayer } from "./tree/tiles/tile-layer.ts";
export type { Tiles } from "./tree/tiles/tiles.ts";
export type { Effect } from "./tree/timeline/effect.ts";
export type { Tween } from "./tree/timeline/tween.ts";
export type { SceneTree } from "./tree/tree.ts";
/** @internal */
export { $async } from "./tree/waiting/frame.ts";
