import { DIRECTIONS, opposite } from "../../base/direction.ts";
import { defineComponent } from "../../ecs/component.ts";
import { flag, int, internal, oneOf, withHelp } from "../../ecs/fields.ts";
import type { CoreWorld } from "../../tree/core.ts";
import type { Node } from "../../tree/nodes/node.ts";
import { Health, hurt } from "../combat/health.ts";
import { Mover } from "../common/mover.ts";

const GHOST_MODES = ["chase", "waiting", "leaving", "frightened", "eaten"] as const;

/** @internal Each mode as its column holds it: the index in `GHOST_MODES`. */
export const Mode = { chase: 0, waiting: 1, leaving: 2, frightened: 3, eaten: 4 } as const;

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
    /** Frightened while its mode is still `waiting` or `leaving`, and the tick at which that ends. */
    houseFright: internal(flag()),
    houseFrightUntil: internal(int()),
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

/**
 * Frightens a ghost for `ticks` ticks, this one included. One that is chasing or frightened turns round. With the
 * setting `frightenHouse`, one in the house is frightened too, and keeps to its way out.
 */
export function frighten(node: Node, ticks: number): void {
  const ghost = node.get(Ghost);
  const { tree } = node;
  const isInHouse = ghost.mode === "leaving" || (ghost.mode === "waiting" && ghost.housed);
  if (ghost.mode === "chase" || ghost.mode === "frightened") {
    node.add(Ghost, { mode: "frightened", until: tree.tick + ticks, blinking: false });
    const mover = node.get(Mover);
    mover.direction = opposite(mover.direction);
  } else if (isInHouse && tree.blueprint.settings.frightenHouse)
    node.add(Ghost, { houseFright: true, houseFrightUntil: tree.tick + ticks, blinking: false });
}

/** Whether a ghost can be eaten. */
export function isFrightened(node: Node): boolean {
  const { mode, houseFright } = node.get(Ghost);
  return mode === "frightened" || houseFright;
}

/** Sends a ghost home as an eaten one. That costs it 1 health, if it has any. */
export function eatGhost(node: Node): void {
  node.add(Ghost, { mode: "eaten", houseFright: false, blinking: false });
  if (node.has(Health)) hurt(node, 1);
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
  ghost.houseFright = false;
  ghost.blinking = false;
}

/** @internal A ghost that has come out of the house chases, or flees for the rest of its fright. */
export function leaveHouse(node: Node): void {
  const { houseFright, houseFrightUntil } = node.get(Ghost);
  node.add(
    Ghost,
    houseFright ? { mode: "frightened", until: houseFrightUntil, houseFright: false } : { mode: "chase" },
  );
}

/** @internal Whether an entity is a frightened, eaten or waiting ghost. */
export function isHarmless(world: CoreWorld, entity: number): boolean {
  const { mode, houseFright } = world.store(Ghost).fields;
  // Any other entity holds 0 in both columns.
  return houseFright.data[entity] === 1 || (mode.data[entity] !== Mode.chase && mode.data[entity] !== Mode.leaving);
}

/** @internal Whether an entity is a leaving or an eaten ghost. */
export function passesDoors(world: CoreWorld, entity: number): boolean {
  const mode = world.store(Ghost).fields.mode.data[entity];
  return mode === Mode.leaving || mode === Mode.eaten;
}
