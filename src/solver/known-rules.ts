// Whether a game is exactly the stone puzzle. Whatever this does not know for sure goes to the general search.

import { DIRECTIONS } from "../base/direction.ts";
import { Connection, Globals, Identity, Look, Position } from "../ecs/builtin.ts";
import { type Component, GROUP_PREFIX } from "../ecs/component.ts";
import type { World } from "../ecs/world.ts";
import type { Game } from "../game/game.ts";
import { combat } from "../rules/combat/combat.ts";
import { Health } from "../rules/combat/health.ts";
import { Controlled } from "../rules/common/controlled.ts";
import { input } from "../rules/common/input.ts";
import { scripts } from "../rules/common/scripts.ts";
import { teleport } from "../rules/common/teleport.ts";
import { Teleporter } from "../rules/common/teleporter.ts";
import { Wall } from "../rules/common/wall.ts";
import { changeKind } from "../rules/push/change-kind.ts";
import { matchTarget } from "../rules/push/match-target.ts";
import { push } from "../rules/push/push.ts";
import { Changer, Goal, Pushable, Tally } from "../rules/push/pushable.ts";
import { stuck } from "../rules/push/stuck.ts";
import type { System } from "../tree/tick/system.ts";

const SYSTEM_ORDER = [input, push, changeKind, teleport, combat, matchTarget, stuck];
/** A node is at most one of these. */
const ROLES = [Wall, Controlled, Pushable, Goal, Changer, Teleporter];
/** Of each list, a cell holds at most one node. */
const EXCLUSIVE = [[Wall, Controlled, Pushable], [Wall, Changer, Teleporter], [Goal]];
/** A scripted node has a component of its own, so no script runs in a world of these alone. */
const COMPONENTS: readonly Component[] = [Globals, Identity, Position, Look, Connection, Tally, Health, ...ROLES];

export function followsStoneRules({ scene, tree: { world } }: Game): boolean {
  return (
    DIRECTIONS.every((direction) => scene.actions.some(({ name, args }) => name === direction && args.length === 0)) &&
    hasKnownSystems(scene.systems, world) &&
    hasKnownComponents(world) &&
    hasOneHero(world) &&
    hasPlainCells(world) &&
    hasPairedTeleporters(world) &&
    onlyCrumbles(world)
  );
}

function hasKnownSystems(systems: readonly System[], world: World): boolean {
  const places = systems.filter((system) => system !== scripts).map((system) => SYSTEM_ORDER.indexOf(system));
  const needed = [input, push, matchTarget];
  if (world.store(Changer).count > 0) needed.push(changeKind);
  if (world.store(Teleporter).count > 0) needed.push(teleport);
  if (world.store(Health).count > 0) needed.push(combat);
  return (
    places.every((place, index) => place > (places[index - 1] ?? -1)) &&
    needed.every((system) => systems.includes(system))
  );
}

function hasKnownComponents({ stores }: World): boolean {
  return stores.every(
    ({ count, component }) => count === 0 || COMPONENTS.includes(component) || component.name.startsWith(GROUP_PREFIX),
  );
}

function hasOneHero(world: World): boolean {
  const { ids } = world.query(Controlled);
  return ids.length === 1 && world.store(Controlled).fields.active.data[ids[0]] === 1;
}

function hasPlainCells(world: World): boolean {
  const { cellOf } = world.grid;
  const holders = (components: Component[]): number[] => components.flatMap((each) => world.query(each).ids);
  const areDistinct = (values: number[]): boolean => new Set(values).size === values.length;
  const all = holders(ROLES);
  const { solid } = world.store(Wall).fields;
  return (
    areDistinct(all) &&
    all.every((id) => cellOf[id] !== 0 && world.grid.solid[cellOf[id]] === 0) &&
    EXCLUSIVE.every((components) => areDistinct(holders(components).map((id) => cellOf[id]))) &&
    world.query(Wall).ids.every((id) => solid.data[id] === 1)
  );
}

function hasPairedTeleporters(world: World): boolean {
  const { channel, waits } = world.store(Teleporter).fields;
  return world.query(Teleporter).ids.every((id) => waits.data[id] === 1 && channel.find(channel.data[id]).length === 2);
}

/** All that has health is a wall that frees itself, and nothing else, when defeated. No other signal is connected. */
function onlyCrumbles(world: World): boolean {
  const health = world.store(Health);
  const { count, fields } = world.store(Connection);
  const crumbles = (wall: number): boolean =>
    world.store(Wall).has(wall) &&
    health.fields.current.data[wall] > 0 &&
    world.identity.fields.parent.find(wall).length === 0 &&
    fields.from
      .find(wall)
      .some(
        (id) => fields.to.data[id] === wall && fields.signal.get(id) === "defeated" && fields.method.get(id) === "free",
      );
  return count === health.count && world.query(Health).ids.every(crumbles);
}
