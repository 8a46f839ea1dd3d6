import { grouped } from "../../../base/wording.ts";
import type { Grid } from "../../../ecs/boxes/grid.ts";
import { Connection, Identity, Look, Position, ROOT } from "../../../ecs/builtin.ts";
import { GROUP_PREFIX } from "../../../ecs/component.ts";
import { isCell } from "../../../ecs/fields.ts";
import type { Game } from "../../../game/game.ts";
import { Ghost } from "../../../rules/maze/ghost.ts";
import { ghostGoal } from "../../../rules/maze/ghost-goal.ts";
import { Node } from "../../../tree/nodes/node.ts";
import { SCRIPT_PREFIX } from "../../../tree/nodes/script.ts";

/** Siblings without a name, script or children, such as a maze's dots, share one line. */
interface Branch {
  readonly label: string;
  readonly ids: readonly number[];
}

export interface Part {
  readonly name: string;
  readonly fields: readonly (readonly [name: string, value: string])[];
}

const DECIMALS = 4;
const DEEPEST = 2;
const SHOWN_ITEMS = 40;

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

/** A grid's corner as rows that line up. */
function describeGrid(game: Game, grid: Grid<unknown>): string {
  const { width, height } = game.board;
  const describe = (value: unknown): string =>
    typeof value === "boolean" ? (value ? "■" : "·") : describeValue(game, value);
  const rows = Array.from({ length: Math.min(height, SHOWN_ITEMS) }, (_, y) =>
    Array.from({ length: Math.min(width, SHOWN_ITEMS) }, (_, x) => describe(grid.get({ x, y }))),
  );
  const widest = Math.max(...rows.flat().map(({ length }) => length));
  const lines = rows.map((row) => row.map((text) => text.padStart(widest)).join(" "));
  const isCut = Math.max(width, height) > SHOWN_ITEMS;
  return ["", ...lines, ...(isCut ? [`the corner of ${width} × ${height}`] : [])].join("\n");
}

/** A ghost's own target is the one that it would chase, which is not where it goes in every mode. */
function ghostFields(game: Game, id: number): Part["fields"] {
  const goal = ghostGoal(game.tree.world.nodeOf(id) as Node);
  return [["heads for", goal ? describeValue(game, goal) : "nowhere"]];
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
      fields: [
        ...(component === Ghost ? ghostFields(game, id) : []),
        ...columns.map((column) => {
          const value = column.get(id);
          return [
            column.name,
            column.type === "grid" ? describeGrid(game, value as Grid<unknown>) : describeValue(game, value),
          ] as const;
        }),
      ],
    }));
  const groups = names.filter((name) => name.startsWith(GROUP_PREFIX)).map((name) => name.slice(GROUP_PREFIX.length));
  const kinds = world.position.has(id) ? game.tree.tiles.kindsAt(world.grid.cellOf[id]) : [];
  const tiles = kinds.map(({ layer, name }) => [game.scene.tileSet.layers[layer].name, name] as const);
  const { from, signal, to, method } = world.store(Connection).fields;
  const wires = from
    .find(id)
    .map((wire) => [String(signal.get(wire)), `${describeValue(game, to.get(wire))}.${method.get(wire)}`] as const);
  return [
    ...components,
    ...(tiles.length > 0 ? [{ name: "tiles here", fields: tiles }] : []),
    ...(groups.length > 0 ? [{ name: "groups", fields: groups.map((group) => [group, ""] as const) }] : []),
    ...(wires.length > 0 ? [{ name: "connections", fields: wires }] : []),
  ];
}

export function partsOfTile(game: Game, name: string): Part[] {
  const { tileSet } = game.scene;
  const { layer, solid, data } = tileSet.kindNamed(name);
  const values = Object.entries({ layer: tileSet.layers[layer].name, solid, ...data });
  return [{ name: "tile", fields: values.map(([key, value]) => [key, describeValue(game, value)]) }];
}
