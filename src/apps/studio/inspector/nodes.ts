import { grouped } from "../../../base/wording.ts";
import { Identity, Look, Position, ROOT } from "../../../ecs/builtin.ts";
import { isCell } from "../../../ecs/fields.ts";
import type { Game } from "../../../game/game.ts";
import { Node } from "../../../tree/nodes/node.ts";

/** Siblings without a name, script or children, such as a maze's dots, share one line. */
interface Branch {
  readonly label: string;
  readonly ids: readonly number[];
}

const DECIMALS = 4;
const DEEPEST = 2;
export const SHOWN_ITEMS = 40;

const COMMON_PARTS = [Identity, Look, Position].map(({ name }) => name);

/** A node's name, or else the best word for what it is. */
export function labelOf({ tree: { world } }: Game, id: number): string {
  if (id === ROOT) return "root";
  if (!world.isAlive(id)) return "a freed node";
  const { name, script } = world.identity.fields;
  const looks = world.store(Look);
  const look = looks.has(id) ? (looks.fields.name.get(id) as string) : "";
  // A look that is written in place has a path for its name.
  const label = String(name.get(id) || script.get(id)) || (look.includes("/") ? "" : look);
  if (label) return label;
  const own = world.stores.find((store) => store.has(id) && !COMMON_PARTS.includes(store.component.name));
  return own?.component.name ?? "node";
}

export function branchesOf(game: Game, parent: number): Branch[] {
  const { hierarchy, world } = game.tree;
  const singles: Branch[] = [];
  const groups = new Map<string, number[]>();
  for (const id of hierarchy.children(parent)) {
    const label = labelOf(game, id);
    if (world.identity.fields.name.get(id) || hierarchy.children(id).length > 0) singles.push({ label, ids: [id] });
    else if (groups.has(label)) groups.get(label)?.push(id);
    else groups.set(label, [id]);
  }
  return [...singles, ...[...groups].map(([label, ids]) => ({ label, ids }))];
}

/** A value in a few words. A signal's argument may be any object, even one that holds itself, so depth is limited. */
export function describeValue(game: Game, value: unknown, depth = DEEPEST): string {
  if (value instanceof Node) return value.isFreed ? "a freed node" : labelOf(game, value.$entity);
  if (typeof value === "number") return String(Number(value.toFixed(DECIMALS)));
  if (typeof value !== "object" || value === null) return value === "" ? '""' : String(value);
  if (isCell(value) && Object.keys(value).length === 2) return `(${value.x}, ${value.y})`;
  if (depth === 0) return "…";
  const isList = Array.isArray(value);
  const count = isList ? value.length : value instanceof Map ? value.size : Object.keys(value).length;
  const shown: string[] = [];
  for (const [key, item] of isList || value instanceof Map ? value.entries() : Object.entries(value)) {
    if (shown.length === SHOWN_ITEMS) break;
    shown.push((isList ? "" : `${key}: `) + describeValue(game, item, depth - 1));
  }
  const items = [...shown, ...(count > shown.length ? [`${grouped(count - shown.length)} more`] : [])].join(", ");
  return isList ? `[${items}]` : `{${items}}`;
}
