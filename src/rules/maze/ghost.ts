import { DIRECTIONS, opposite } from "../../base/direction.ts";
import { defineComponent } from "../../ecs/component.ts";
import { flag, int, internal, oneOf, withHelp } from "../../ecs/fields.ts";
import type { Node } from "../../tree/nodes/node.ts";
import { Mover } from "../common/mover.ts";

export const GHOST_MODES = ["chase", "waiting", "leaving", "frightened", "eaten"] as const;

/** A mover steered by the `ghost-ai` system. Its script's `target()` says which cell it chases. */
export const Ghost = defineComponent(
  "ghost",
  {
    mode: internal(oneOf(GHOST_MODES)),
    targetX: internal(int()),
    targetY: internal(int()),
    /** The tick at which waiting or fright ends. */
    until: internal(int()),
    blinking: internal(flag()),
    order: withHelp(int(), "Ghosts leave the house in this order."),
    /** Where it started; -1 until the system has seen it. */
    homeX: internal(int(-1)),
    homeY: internal(int(-1)),
    homeDirection: internal(oneOf(DIRECTIONS)),
    housed: internal(flag()),
    /** How long it waits in the house at the start. */
    delay: internal(int()),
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
