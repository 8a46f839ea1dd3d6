import { Position, Timer } from "../ecs/builtin.ts";
import type { Component } from "../ecs/component.ts";
import { Hazard } from "./combat/hazard.ts";
import { Health, Hit } from "./combat/health.ts";
import { Controlled } from "./common/controlled.ts";
import { Mover } from "./common/mover.ts";
import { Teleporter } from "./common/teleporter.ts";
import { Wall } from "./common/wall.ts";
import { Ghost, GhostDoor, Lure } from "./maze/ghost.ts";
import { RigidBody } from "./push/body.ts";
import { Changer, Goal, Pushable, Tally } from "./push/pushable.ts";

/** The components that every scene can name. */
export const BUILTIN_COMPONENTS: readonly Component[] = [
  Position,
  Timer,
  Wall,
  Controlled,
  Pushable,
  RigidBody,
  Changer,
  Goal,
  Tally,
  Teleporter,
  Health,
  Hit,
  Hazard,
  Mover,
  Ghost,
  GhostDoor,
  Lure,
];
