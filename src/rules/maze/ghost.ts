import { DIRECTIONS, opposite } from "../../base/direction.ts";
import { defineComponent } from "../../ecs/component.ts";
import { flag, int, oneOf } from "../../ecs/fields.ts";
import type { Node } from "../../tree/nodes/node.ts";
import { Mover } from "../common/mover.ts";

export const GHOST_MODES = ["chase", "waiting", "leaving", "frightened", "eaten"] as const;

/** A mover steered by the `ghost-ai` system. Its script's `target()` says which cell it chases. */
export const Ghost = defineComponent(
  "ghost",
  {
    mode: oneOf(GHOST_MODES),
    targetX: int(),
    targetY: int(),
    /** The tick at which waiting or fright ends. */
    until: int(),
    blinking: flag(),
    /** Ghosts leave the house in this order. */
    order: int(),
    /** Where it started; -1 until the system has seen it. */
    homeX: int(-1),
    homeY: int(-1),
    homeDirection: oneOf(DIRECTIONS),
    housed: flag(),
    /** How long it waits in the house at the start. */
    delay: int(),
  },
  { layer: 4 },
);

/** A chasing ghost that has this heads for its cell, whatever the ghost's `target()` says. */
export const Lure = defineComponent("lure", { x: int(), y: int() });

/** A wall that a leaving or an eaten ghost passes. */
export const GhostDoor = defineComponent("ghostDoor", {});

/** Turns a chasing or frightened ghost round, and frightens it for `ticks` ticks, this one included. */
export function frighten(node: Node, ticks: number): void {
  const ghost = node.get(Ghost);
  if (ghost.mode !== "chase" && ghost.mode !== "frightened") return;
  ghost.mode = "frightened";
  ghost.until = node.tree.tick + ticks;
  ghost.blinking = false;
  const mover = node.get(Mover);
  mover.direction = opposite(mover.direction);
}

/** Puts a ghost back as it started. */
export function resetGhost(node: Node): void {
  const ghost = node.get(Ghost);
  if (ghost.homeX < 0) return;
  const { tick } = node.tree;
  node.position = { x: ghost.homeX, y: ghost.homeY };
  node.add(Mover, { direction: ghost.homeDirection, steppedAt: tick });
  ghost.mode = ghost.housed ? "waiting" : "chase";
  ghost.until = tick + ghost.delay;
  ghost.blinking = false;
}
