// Serializes a world as plain data, by component and field name, so that saves survive changes to the engine.

import { ascending } from "../base/arrays.ts";
import { GridotError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { quote } from "../base/wording.ts";
import { BoardSize, Checkpoint, ROOT, UndoLimit } from "../ecs/builtin.ts";
import { type Component, GROUP_PREFIX, groupTag } from "../ecs/component.ts";
import { checkedSerial } from "../ecs/encoding.ts";
import { pack, type Runs, unpack } from "../ecs/runs.ts";
import type { Store } from "../ecs/store.ts";
import type { World } from "../ecs/world.ts";
import { ENGINE_COMPONENTS, type Registry } from "../scene/registry.ts";
import { SCRIPT_PREFIX } from "../tree/nodes/script.ts";

/** By component. `gaps` are the differences between the serials of its entities, starting from 0. */
export type State = Record<string, { gaps: Runs; fields: Record<string, Runs> }>;

/** A reserved key that is not a component. Its `fields` are the columns that have a value for each cell. */
const CELLS = "world:cells";
/** With fewer ids of freed entities than this, compacting is not worth it. */
const MIN_GAPS_TO_COMPACT = 4096;

/** Whether freed entities take enough room for the ids to be compacted. */
export const isSparse = (ids: number, needed: number): boolean => ids - needed > Math.max(MIN_GAPS_TO_COMPACT, needed);

export function captureState(world: World): State {
  const state: State = {};
  const { lastId } = world;
  const stores = world.stores.filter(({ count }) => count > 0);
  for (const store of stores.sort((a, b) => (a.component.name < b.component.name ? -1 : 1))) {
    const ids: number[] = [];
    for (let id = 1; id <= lastId; id++) if (store.has(id)) ids.push(id);
    state[store.component.name] = {
      gaps: pack(ids.map((id, index) => world.serialOf(id) - world.serialOf(ids[index - 1] ?? 0))),
      fields: Object.fromEntries(
        store.columns.map((column) => [column.name, pack(ids.map((id) => column.stored(id)))]),
      ),
    };
  }
  const cells = [...world.cellColumns].sort(([a], [b]) => (a < b ? -1 : 1));
  if (cells.length > 0)
    state[CELLS] = { gaps: [], fields: Object.fromEntries(cells.map(([name, column]) => [name, column.stored()])) };
  return state;
}

export function findComponent(name: string, registry: Registry): Component {
  if (name.startsWith(GROUP_PREFIX)) return groupTag(name.slice(GROUP_PREFIX.length));
  const component = name.startsWith(SCRIPT_PREFIX)
    ? registry.classes.get(name.slice(SCRIPT_PREFIX.length))?.component
    : (registry.components.get(name) ??
      [...ENGINE_COMPONENTS, BoardSize, Checkpoint, UndoLimit].find((known) => known.name === name));
  if (!component) throw new GridotError(`the scene and its scripts have no ${quote(name)}`);
  return component;
}

/** One component's part of a state. A field that the state lacks has no values. */
interface Part {
  readonly store: Store;
  readonly serials: readonly number[];
  readonly values: readonly (readonly unknown[] | undefined)[];
}

function readPart(store: Store, { gaps, fields }: State[string], lastSerial: number): Part {
  let last = 0;
  const serials = unpack(gaps, LIMITS.entities).map((gap) => {
    if (typeof gap !== "number" || gap <= 0) throw new GridotError("a list is malformed");
    last = checkedSerial(last + gap, lastSerial);
    return last;
  });
  const values = store.columns.map((column) => {
    if (!Object.hasOwn(fields, column.name)) return undefined;
    const given = unpack(fields[column.name], LIMITS.entities);
    if (given.length !== serials.length)
      throw new GridotError(`${column.path} has ${given.length} values for ${serials.length} nodes`);
    return given;
  });
  return { store, serials, values };
}

/** The serials that need an id: those of living entities, and of freed ones that a field still refers to. */
function serialsIn(parts: readonly Part[], lastSerial: number): number[] {
  const needed = new Set([0]);
  for (const { store, serials, values } of parts) {
    for (const serial of serials) needed.add(serial);
    for (const [index, { type }] of store.columns.entries())
      if (type === "ref") for (const serial of values[index] ?? []) needed.add(checkedSerial(serial, lastSerial));
  }
  return [...needed].sort(ascending).slice(1);
}

/**
 * Loads `state` into the world. This cannot be undone. A missing field gets its default, and one that no longer exists
 * is dropped. If most entities have been freed, the ids are compacted.
 */
export function applyState(world: World, state: State, registry: Registry): void {
  const lastSerial = checkedSerial(state.globals?.fields.lastId?.[0]);
  const { [CELLS]: cells, ...components } = state;
  const storeOf = (name: string): Store =>
    world.stores.find(({ component }) => component.name === name) ?? world.store(findComponent(name, registry));
  const parts = Object.entries(components).map(([name, part]) => readPart(storeOf(name), part, lastSerial));
  const needed = serialsIn(parts, lastSerial);
  for (let id = world.lastId; id >= ROOT; id--) world.destroyEntity(id);
  const compacts = isSparse(lastSerial, needed.length);
  world.renumber(compacts ? needed : [], compacts ? lastSerial : 0);
  world.reserve(lastSerial - world.serialMap.skipped);
  const { width, height } = state[BoardSize.name]?.fields ?? {};
  if (width && height && (width[0] !== world.grid.width || height[0] !== world.grid.height))
    world.resize(checkedSide(width[0]), checkedSide(height[0]));
  for (const [name, column] of world.cellColumns) column.restore(cells?.fields[name] ?? []);
  for (const part of parts) writePart(world, part);
  assertTree(world, lastSerial, registry);
  world.clearJournal();
}

const checkedSide = (side: unknown): number => (typeof side === "number" ? side : 0);

function writePart(world: World, { store, serials, values }: Part): void {
  const ids = serials.map((serial) => world.entityOf(serial));
  for (const [place, column] of store.columns.entries()) {
    const given = values[place];
    for (const [index, id] of ids.entries())
      if (given) column.restore(id, given[index]);
      else column.assign(id, column.field.initial);
    world.clearJournal();
  }
  for (const id of ids) store.present.write(id, 1);
}

/** A damaged file must not leave a loop of parents, which would hang the game, or a script without its fields. */
function assertTree(world: World, lastSerial: number, registry: Registry): void {
  const { parent, script } = world.identity.fields;
  const { lastId } = world;
  if (!world.isAlive(ROOT) || world.serialOf(ROOT) !== ROOT || world.globals.fields.lastId.data[ROOT] !== lastSerial)
    throw new GridotError("the root node is missing");
  const reachedFrom = new Int32Array(lastId + 1);
  for (let id = ROOT; id <= lastId; id++) {
    let above = id;
    for (; above !== 0 && reachedFrom[above] === 0; above = parent.data[above]) reachedFrom[above] = id;
    if (above !== 0 && reachedFrom[above] === id) throw new GridotError("a node is its own ancestor");
    if (script.data[id] !== 0 && !world.store(findComponent(SCRIPT_PREFIX + script.get(id), registry)).has(id))
      throw new GridotError("a script's fields are missing");
  }
}
