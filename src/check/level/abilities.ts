// A check that calls something impossible must stay silent where a script might make it possible.

import { RigidBody } from "../../rules/push/body.ts";
import { isShipped } from "../../scene/registry.ts";
import type { Scene } from "../../scene/scene.ts";

/** The code of scripts and of all that they import, without comments. */
export type CodeOf = (ids: readonly string[]) => string;

/** What a scene's scripts may do, judged by the words of the API that they use. */
export interface Abilities {
  /** Make, remove or repaint stones and goals, or win in another way. */
  readonly changeAim: boolean;
  /** Get a stone or the hero to where pushing alone would not. */
  readonly moveThings: boolean;
  /** Get the player past a wall. Shipped scripts do so only at walls that stand out, such as a door with a script. */
  readonly passWalls: boolean;
  readonly makeNodes: boolean;
  readonly addComponents: boolean;
  readonly nameNodes: boolean;
}

const MAKES = /\b(spawn|addChild|add)\b/;
const PASSES =
  /\b(Wall|Teleporter|Controlled|Position)\b|\.position(\s*=[^=]|\.[xy]\s*([-+*/%]?=[^=]|\+\+|--))|(\+\+|--)[\w.]+\.position\./;
const FREES = /\b(free|queueFree|remove|removeChild|reparent|callGroup)\b/;

/** Without `codeOf`, a user's script may do anything. */
export function abilitiesOf({ data, templates }: Scene, codeOf?: CodeOf): Abilities {
  const all = data.scripts ?? [];
  const own = all.filter((id) => !isShipped(id));
  const uses = (ids: readonly string[], words: RegExp): boolean =>
    ids.length > 0 && (!codeOf || words.test(codeOf(ids)));
  // A plain wall has neither name nor group, so a script finds it by its component or among a cell's nodes.
  const passes = (ids: readonly string[]): boolean =>
    uses(ids, PASSES) || (uses(ids, FREES) && uses(ids, /\bboard\.at\(|\b(getChild|getChildren|bumped)\b/));
  const hasBodies = templates.some(({ parts }) => parts.some(([component]) => component === RigidBody));
  return {
    changeAim: uses(all, MAKES) || uses(all, FREES) || uses(all, /\b(win|changeLevel|Pushable|Goal|Changer)\b/),
    moveThings: hasBodies || passes(all) || uses(all, /\b(move|Mover)\b/),
    passWalls: passes(own),
    makeNodes: uses(all, /\b(spawn|addChild)\b/) || uses(own, MAKES),
    addComponents: uses(all, /\badd\b/),
    nameNodes: uses(all, /\.name\s*=[^=]|\breparent\b/),
  };
}
