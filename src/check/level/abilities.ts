// What scripts may do. A check must not call a level impossible if a script might make it possible.

import { Mover } from "../../rules/common/mover.ts";
import { RigidBody } from "../../rules/push/body.ts";
import { isShipped } from "../../scene/registry.ts";
import type { Scene } from "../../scene/scene.ts";

/** The code of scripts and of all that they import, without comments. */
export type CodeOf = (ids: readonly string[]) => string;

/** What a scene's scripts and connections may do. For scripts, it is guessed from the API names in their code. */
export interface Abilities {
  /** Make, remove or repaint stones and goals, or win in another way. */
  readonly changeAim: boolean;
  /** Get a stone or the hero to where pushing alone would not. */
  readonly moveThings: boolean;
  /** Get the player past a wall. Shipped scripts do so only at special walls, such as a door with a script. */
  readonly passWalls: boolean;
  readonly makeNodes: boolean;
  readonly addComponents: boolean;
  readonly nameNodes: boolean;
}

const MAKES = /\b(spawn|addChild|add)\b/;
const PASSES =
  /\b(Wall|Teleporter|Controlled|Position)\b|\.position(\s*=[^=]|\.[xy]\s*([-+*/%]?=[^=]|\+\+|--))|(\+\+|--)[\w.]+\.position\./;
const FREES = /\b(free|queueFree|remove|removeChild|reparent|callGroup)\b/;

/** Whether the code of the scripts has any of `words`. Without `codeOf`, a script may have any. */
export const mentions = (ids: readonly string[], words: RegExp, codeOf?: CodeOf): boolean =>
  ids.length > 0 && (!codeOf || words.test(codeOf(ids)));

export function abilitiesOf({ data, templates, connections: ofScene }: Scene, codeOf?: CodeOf): Abilities {
  const all = data.scripts ?? [];
  const own = all.filter((id) => !isShipped(id));
  const uses = (ids: readonly string[], words: RegExp): boolean => mentions(ids, words, codeOf);
  // A plain wall has neither name nor group, so a script finds it by its component or among a cell's nodes.
  const passes = (ids: readonly string[]): boolean =>
    uses(ids, PASSES) || (uses(ids, FREES) && uses(ids, /\bboard\.at\(|\b(getChild|getChildren|bumped)\b/));
  const parts = templates.flatMap((template) => template.parts);
  const hasBodies = parts.some(([component]) => component === RigidBody);
  // A mover may push a stone where the hero cannot get, or be a stone itself.
  const hasMovers = parts.some(([component]) => component === Mover);
  const connections = [...ofScene, ...templates.flatMap((template) => template.connections)];
  const sets = (fields: RegExp): boolean =>
    connections.some(({ method, args }) => method === "set" && fields.test(String(args?.[0])));
  const setsPlaces = sets(/^(position|teleporter|controlled)\b/);
  const wins = connections.some(({ method }) => method === "win");
  return {
    changeAim:
      wins ||
      sets(/^(pushable|goal|changer)\b/) ||
      uses(all, MAKES) ||
      uses(all, FREES) ||
      uses(all, /\b(win|changeLevel|Pushable|Goal|Changer)\b/),
    moveThings: hasBodies || hasMovers || setsPlaces || passes(all) || uses(all, /\b(move|Mover)\b/),
    passWalls: setsPlaces || passes(own),
    makeNodes: uses(all, /\b(spawn|addChild)\b/) || uses(own, MAKES),
    addComponents: uses(all, /\badd\b/),
    nameNodes: uses(all, /\.name\s*=[^=]|\breparent\b/),
  };
}
