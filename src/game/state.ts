// A world as plain data, by component and field name, so that it outlives changes to the engine.

import { GridotError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { quote } from "../base/wording.ts";
import { BoardSize, ROOT } from "../ecs/builtin.ts";
import type { Column } from "../ecs/column.ts";
import { type Component, GROUP_PREFIX, groupTag } from "../ecs/component.ts";
import { pack, type Runs, unpack } from "../ecs/runs.ts";
import type { World } from "../ecs/world.ts";
import { ENGINE_COMPONENTS, type Registry } from "../scene/registry.ts";
import { SCRIPT_PREFIX } from "../tree/nodes/script.ts";

/** `gaps` are the differences between the owners' ids, from 0. */
export type State = Record<string, { gaps: Runs; fields: Record<string, Runs> }>;

/** No component: its `fields` are the columns that have a value for each cell. */
const CELLS = "world:cells";

export function captureState(world: World): State {
  const state: State = {};
  const { lastId } = world;
  const stores = world.stores.filter(({ count }) => count > 0);
  for (const store of stores.sort((a, b) => (a.component.name < b.component.name ? -1 : 1))) {
    const ids: number[] = [];
    for (let id = 1; id <= lastId; id++) if (store.has(id)) ids.push(id);
    state[store.component.name] = {
      gaps: pack(ids.map((id, index) => id - (ids[index - 1] ?? 0))),
      fields: Object.fromEntries(store.columns.map((column) => [column.name, pack(ids.map((id) => column.plain(id)))])),
    };
  }
  const cells = [...world.cellColumns].sort(([a], [b]) => (a < b ? -1 : 1));
  if (cells.length > 0)
    state[CELLS] = { gaps: [], fields: Object.fromEntries(cells.map(([name, column]) => [name, column.stored()])) };
  return state;
}

function findComponent(name: string, registry: Registry): Component {
  if (name.startsWith(GROUP_PREFIX)) return groupTag(name.slice(GROUP_PREFIX.length));
  const component = name.startsWith(SCRIPT_PREFIX)
    ? registry.classes.get(name.slice(SCRIPT_PREFIX.length))?.component
    : (registry.components.get(name) ?? [...ENGINE_COMPONENTS, BoardSize].find((known) => known.name === name));
  if (!component) throw new GridotError(`the scene and its scripts have no ${quote(name)}`);
  return component;
}

function checkedId(id: unknown, least: number, lastId: number): number {
  if (typeof id === "number" && Number.isInteger(id) && id >= least && id <= lastId) return id;
  throw new GridotError(`${quote(JSON.stringify(id ?? null))} is not the id of a node`);
}

/** Writes `state` over the world. A field that it lacks gets its default, and one that no longer exists is dropped. */
export function applyState(world: World, state: State, registry: Registry): void {
  const lastId = checkedId(state.globals?.fields.lastId?.[0], ROOT, LIMITS.entities);
  for (let id = world.lastId; id >= ROOT; id--) world.destroyEntity(id);
  world.reserve(lastId);
  const { width, height } = state[BoardSize.name]?.fields ?? {};
  if (width && height && (width[0] !== world.grid.width || height[0] !== world.grid.height))
    world.resize(width[0] as number, height[0] as number);
  for (const [name, column] of world.cellColumns) column.restore(state[CELLS]?.fields[name] ?? []);
  const write = (column: Column, id: number, value: unknown): void =>
    column.write(id, column.type === "ref" ? checkedId(value, 0, lastId) : column.encode(value));
  for (const [name, { gaps, fields }] of Object.entries(state)) {
    if (name === CELLS) continue;
    const store = world.store(findComponent(name, registry));
    let last = 0;
    const ids = unpack(gaps, LIMITS.entities).map((gap) => {
      last = checkedId(typeof gap === "number" ? last + gap : null, last + 1, lastId);
      return last;
    });
    for (const column of store.columns) {
      const values = Object.hasOwn(fields, column.name) ? unpack(fields[column.name], LIMITS.entities) : undefined;
      if (values && values.length !== ids.length)
        throw new GridotError(`${column.path} has ${values.length} values for ${ids.length} nodes`);
      for (const [index, id] of ids.entries()) write(column, id, values ? values[index] : (column.field.initial ?? 0));
    }
    for (const id of ids) store.present.write(id, 1);
  }
  assertTree(world, lastId, registry);
}

/** A damaged file must not leave a loop of parents, which would hang the game, or a script without its fields. */
function assertTree(world: World, lastId: number, registry: Registry): void {
  const { parent, script } = world.identity.fields;
  if (!world.isAlive(ROOT) || world.lastId !== lastId) throw new GridotError("the root node is missing");
  const reachedFrom = new Int32Array(lastId + 1);
  for (let id = ROOT; id <= lastId; id++) {
    let above = id;
    for (; above !== 0 && reachedFrom[above] === 0; above = parent.data[above]) reachedFrom[above] = id;
    if (above !== 0 && reachedFrom[above] === id) throw new GridotError("a node is its own ancestor");
    if (script.data[id] !== 0 && !world.store(findComponent(SCRIPT_PREFIX + script.get(id), registry)).has(id))
      throw new GridotError("a script's fields are missing");
  }
}
