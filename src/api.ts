// What scripts get from "gridot". It runs anywhere, so the browser hands its scripts the same.

export { ahead, DIRECTIONS, type Direction, opposite, type Point } from "./base/direction.ts";
export { GridotError } from "./base/errors.ts";
export { Position, type Status, Timer } from "./ecs/builtin.ts";
export { type Component, defineComponent } from "./ecs/component.ts";
export { type Field, flag, float, int, oneOf, text } from "./ecs/fields.ts";
export { Health, hurt } from "./rules/combat/health.ts";
export { Controlled } from "./rules/common/controlled.ts";
export { Mover } from "./rules/common/mover.ts";
export { Teleporter } from "./rules/common/teleporter.ts";
export { Wall } from "./rules/common/wall.ts";
export { frighten, Ghost, Lure, resetGhost } from "./rules/maze/ghost.ts";
export { Changer, Goal, Pushable } from "./rules/push/pushable.ts";
export type { Board } from "./tree/board.ts";
export { type InputEvent, Node } from "./tree/nodes/node.ts";
export { Script } from "./tree/nodes/script.ts";
export { type Signal, signal } from "./tree/signals/signal.ts";
export { ref } from "./tree/state/ref.ts";
export { defineSystem, type System } from "./tree/tick/system.ts";
export type { TileLayer } from "./tree/tiles/tile-layer.ts";
export type { Tiles } from "./tree/tiles/tiles.ts";
export type { SceneTree } from "./tree/tree.ts";

// For compiled scripts alone.

/** @internal */
export { $position } from "./tree/nodes/live-position.ts";
/** @internal */
export { $loop } from "./tree/nodes/loop-budget.ts";
