import { Connection, Globals, Identity, Look, type Status } from "../ecs/builtin.ts";
import { GROUP_PREFIX } from "../ecs/component.ts";
import { findProperty } from "../tree/nodes/property.ts";
import { SCRIPT_PREFIX } from "../tree/nodes/script.ts";
import type { SceneTree } from "../tree/tree.ts";
import { Turn } from "../tree/turns.ts";
import type { Game } from "./game.ts";

/** A field's value outside the engine. Null stands for a node that is gone. */
export type Value = number | string | boolean | null | Value[] | { [key: string]: Value };

/** A named node: each component under its name, and its script's own fields under `fields`. */
export interface EntityReport {
  name: string;
  [component: string]: unknown;
}

/** What `gridot run --json` prints. */
export interface GameReport {
  status: Status;
  /** Only in a scene with players: whose turn it is, and who has won. */
  player?: string;
  winner?: string | null;
  tick: number;
  board: string[];
  state: Record<string, Value>;
  log: string[];
  entities: EntityReport[];
  hash: string;
  /** With `--cells`: rows of cells, each the sorted names of its tiles. */
  cells?: string[][][];
}

const UNREPORTED = new Set([Identity, Look, Globals, Connection, Turn].map(({ name }) => name));

export function readValue(tree: SceneTree, path: string): Value {
  const found = findProperty(tree, path);
  return found ? (found.column.plain(found.id) as Value) : null;
}

function reportEntity({ world }: SceneTree, id: number): EntityReport {
  const entity: EntityReport = { name: world.identity.fields.name.get(id) as string };
  // By name, since the order of stores depends on what was undone.
  const stores = world.stores.filter((store) => store.has(id) && !UNREPORTED.has(store.component.name));
  for (const store of stores.sort((a, b) => (a.component.name < b.component.name ? -1 : 1))) {
    const { name } = store.component;
    if (name.startsWith(GROUP_PREFIX))
      entity.groups = [...((entity.groups ?? []) as string[]), name.slice(GROUP_PREFIX.length)];
    else entity[name.startsWith(SCRIPT_PREFIX) ? "fields" : name] = store.values(id);
  }
  return entity;
}

function reportEntities(tree: SceneTree): EntityReport[] {
  const entities: EntityReport[] = [];
  const { lastId, identity } = tree.world;
  for (let id = 1; id <= lastId; id++) if (identity.fields.name.data[id] !== 0) entities.push(reportEntity(tree, id));
  return entities;
}

/** Rows of cells, each the sorted names of its tiles. */
export function cellNames({ board, tiles }: SceneTree): string[][][] {
  return Array.from({ length: board.height }, (_, y) =>
    Array.from({ length: board.width }, (_, x) => tiles.at({ x, y }).sort()),
  );
}

export function reportGame({ status, tick, board, state, tree, hash }: Game, log: string[]): GameReport {
  const { player, winner } = tree;
  return {
    status,
    ...(player && { player, winner }),
    tick,
    board: board.rows(),
    state,
    log,
    entities: reportEntities(tree),
    hash,
  };
}

/** `playing`, `won` or `lost`; with players, `o to move`, `won by x` or `draw`. */
export function describeStatus({ status, player, winner }: Game): string {
  return winner ? `won by ${winner}` : player && status === "playing" ? `${player} to move` : status;
}

/** `playing, tick 3, moves 3`. */
export function summarize(game: Game): string {
  const values = Object.entries({ tick: game.tick, ...game.state }).map(([name, value]) => `${name} ${value}`);
  return [describeStatus(game), ...values].join(", ");
}
