import { Connection, Identity, Look, Position, ROOT } from "../../../ecs/builtin.ts";
import { GROUP_PREFIX } from "../../../ecs/component.ts";
import type { Game } from "../../../game/game.ts";
import { Node } from "../../../tree/nodes/node.ts";
import { SCRIPT_PREFIX } from "../../../tree/nodes/script.ts";

/** Siblings without a name, script or children, such as a maze's dots, share one line. */
interface Branch {
  readonly label: string;
  readonly ids: readonly number[];
}

interface Part {
  readonly name: string;
  readonly fields: readonly (readonly [name: string, value: string])[];
}

const DECIMALS = 4;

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
  const crowds = new Map<string, number[]>();
  for (const id of hierarchy.children(parent)) {
    const label = labelOf(game, id);
    if (world.identity.fields.name.get(id) || hierarchy.children(id).length > 0) singles.push({ label, ids: [id] });
    else if (crowds.has(label)) crowds.get(label)?.push(id);
    else crowds.set(label, [id]);
  }
  return [...singles, ...[...crowds].map(([label, ids]) => ({ label, ids }))];
}

export function describeValue(game: Game, value: unknown): string {
  if (value instanceof Node) return labelOf(game, value.id);
  if (typeof value === "number") return String(Number(value.toFixed(DECIMALS)));
  if (typeof value !== "object" || value === null) return value === "" ? '""' : String(value);
  // One level only: a signal's argument may be any object, even one that holds itself.
  const shallow = (inner: unknown): string =>
    typeof inner === "object" && inner !== null && !(inner instanceof Node) ? "…" : describeValue(game, inner);
  return `(${Object.values(value).map(shallow).join(", ")})`;
}

const rankOf = (part: string): number =>
  part === Position.name ? 0 : part.startsWith(SCRIPT_PREFIX) ? 1 : part === Look.name ? 3 : 2;

/** A node's script and components with their values, then its groups and its outgoing connections. */
export function partsOf(game: Game, id: number): Part[] {
  const { world } = game.tree;
  const stores = world.stores.filter((store) => store.has(id) && store !== world.identity);
  const names = stores.map(({ component }) => component.name);
  const components = stores
    .filter(({ component }) => !component.name.startsWith(GROUP_PREFIX))
    .sort(
      (a, b) => rankOf(a.component.name) - rankOf(b.component.name) || a.component.name.localeCompare(b.component.name),
    )
    .map(({ component, columns }) => ({
      name: component.name.replace(SCRIPT_PREFIX, "script "),
      fields: columns.map((column) => [column.name, describeValue(game, column.get(id))] as const),
    }));
  const groups = names.filter((name) => name.startsWith(GROUP_PREFIX)).map((name) => name.slice(GROUP_PREFIX.length));
  const { from, signal, to, method } = world.store(Connection).fields;
  const wires = from
    .find(id)
    .map((wire) => [String(signal.get(wire)), `${describeValue(game, to.get(wire))}.${method.get(wire)}`] as const);
  return [
    ...components,
    ...(groups.length > 0 ? [{ name: "groups", fields: groups.map((group) => [group, ""] as const) }] : []),
    ...(wires.length > 0 ? [{ name: "connections", fields: wires }] : []),
  ];
}
