// What the inspector lists about one node or one kind of tile.

import { Connection, Look, Position, Timer } from "../../../ecs/builtin.ts";
import type { Grid } from "../../../ecs/collections/grid.ts";
import { GROUP_PREFIX } from "../../../ecs/component.ts";
import type { Game } from "../../../game/game.ts";
import { Ghost } from "../../../rules/maze/ghost.ts";
import { ghostGoal } from "../../../rules/maze/ghost-goal.ts";
import type { Node } from "../../../tree/nodes/node.ts";
import { SCRIPT_PREFIX } from "../../../tree/nodes/script.ts";
import { stackOf, Waiting } from "../../../tree/waiting/waiting.ts";
import { describeValue, SHOWN_ITEMS } from "./nodes.ts";

export interface Part {
  readonly name: string;
  readonly fields: readonly (readonly [name: string, value: string])[];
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

/** A method's name, from the key that the compiler has given it. */
const methodName = (key: string): string => `${key.replace(/#\w*$/, "")}()`;

/** Each method of a node that stands at an `await`: what it waits for, and its variables. */
function waitingParts(game: Game, id: number): Part[] {
  const { world } = game.tree;
  if (!world.stores.some(({ component }) => component === Waiting)) return [];
  const { from, signal } = world.store(Connection).fields;
  const timers = world.store(Timer);
  const awaitedBy = (entity: number): string => {
    if (timers.has(entity)) return `tick ${timers.fields.due.get(entity)}`;
    return signal.get(entity) ? `${describeValue(game, from.get(entity))}.${signal.get(entity)}` : "an answer";
  };
  return world.query(Waiting).ids.flatMap((entity) =>
    stackOf(game.tree, entity).flatMap(({ node, method, variables }, depth, stack): Part[] => {
      if (node.isFreed || node.$entity !== id) return [];
      const awaits = depth === 0 ? awaitedBy(entity) : methodName(stack[depth - 1].method);
      // The compiler keeps values of its own there too.
      const own = Object.entries(variables).filter(([name]) => !name.startsWith("$"));
      const values = own.map(([name, value]) => [name, describeValue(game, value)] as const);
      return [{ name: methodName(method), fields: [["awaits", awaits], ...values] }];
    }),
  );
}

const rankOf = (part: string): number =>
  part === Position.name ? 0 : part.startsWith(SCRIPT_PREFIX) ? 1 : part === Look.name ? 3 : 2;

/** A node's script and components with their values, its waiting methods, then its groups and connections. */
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
  const connections = from
    .find(id)
    .filter((connection) => method.get(connection))
    .map(
      (connection) =>
        [
          String(signal.get(connection)),
          `${describeValue(game, to.get(connection))}.${method.get(connection)}`,
        ] as const,
    );
  return [
    ...components,
    ...waitingParts(game, id),
    ...(tiles.length > 0 ? [{ name: "tiles here", fields: tiles }] : []),
    ...(groups.length > 0 ? [{ name: "groups", fields: groups.map((group) => [group, ""] as const) }] : []),
    ...(connections.length > 0 ? [{ name: "connections", fields: connections }] : []),
  ];
}

export function partsOfTile(game: Game, name: string): Part[] {
  const { tileSet } = game.scene;
  const { layer, solid, data } = tileSet.kindNamed(name);
  const values = Object.entries({ layer: tileSet.layers[layer].name, solid, ...data });
  return [{ name: "tile", fields: values.map(([key, value]) => [key, describeValue(game, value)]) }];
}
