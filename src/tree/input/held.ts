import { isDirection, opposite } from "../../base/direction.ts";
import { GridotError, Refusal } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import { defineComponent } from "../../ecs/component.ts";
import { int, text } from "../../ecs/fields.ts";
import type { InputEvent } from "../nodes/node.ts";
import { type TickInput, tickInput } from "../tick/tick-input.ts";
import type { SceneTree } from "../tree.ts";

/** When a held action repeats, in ticks. */
export interface Repeat {
  readonly delay: number;
  readonly every: number;
}

/** What the core knows of an action. */
export interface DeclaredAction {
  readonly name: string;
  /** False for an action that comes once, however long its key is down. */
  readonly repeat?: Repeat | false;
}

/** An entity for each action that is held. `wait` counts down to its next repeat, and is 0 if there is none. */
export const Held = defineComponent("input:held", { action: text(), wait: int() });

/** The actions that scripts have passed to `isHeld`. It is not state: it only tells front ends which keys to report. */
const asked = new WeakMap<object, Set<string>>();

/** The scenes of saves from Gridot 0.1, in which two opposite directions that were held both repeated. */
export const repeatsBothWays = new WeakSet<object>();

function holderOf({ world }: SceneTree, action: string): number | undefined {
  const { fields } = world.store(Held);
  return world.query(Held).ids.find((id) => fields.action.get(id) === action);
}

export function isHeld(tree: SceneTree, action: string): boolean {
  const { blueprint } = tree;
  const known = asked.get(blueprint) ?? new Set();
  if (!known.has(action)) {
    const names = blueprint.actions.map(({ name }) => name);
    if (!names.includes(action))
      throw new GridotError(`unknown action ${quote(String(action))}; ${suggest(String(action), names)}`);
    asked.set(blueprint, known.add(action));
  }
  return holderOf(tree, action) !== undefined;
}

/** Whether a script of the scene has called `isHeld`. */
export const asksForHeldKeys = (blueprint: object): boolean => asked.has(blueprint);

/** Whether the game can tell a held key from a tapped one, so that a front end should send `press` and `release`. */
export function isHoldable(tree: SceneTree, { name, repeat }: DeclaredAction): boolean {
  const { blueprint } = tree;
  return blueprint.isRealTime && (repeat !== undefined || asked.get(blueprint)?.has(name) === true);
}

/** In the order in which they were pressed. */
export function heldActions(tree: SceneTree): string[] {
  const { world } = tree;
  const { action } = world.store(Held).fields;
  return world.query(Held).ids.map((id) => action.get(id) as string);
}

/** Records presses and releases, and returns the tick's actions: the repeats of held keys, then the new ones. */
export function resolveHeldKeys(tree: SceneTree, input: TickInput): TickInput {
  const { world, board } = tree;
  for (const { cell } of input.events)
    if (cell && !board.contains(cell))
      throw new Refusal(`(${cell.x}, ${cell.y}) is not a cell of the ${board.width} × ${board.height} board`);
  const held = world.store(Held);
  const { action: actions, wait } = held.fields;
  const repeatOf = (action: string): Repeat | undefined =>
    tree.blueprint.actions.find(({ name }) => name === action)?.repeat || undefined;
  const before = [...world.query(Held).ids];
  const given: InputEvent[] = [];
  const touched = new Set<number | undefined>();

  for (const event of input.events) {
    const { action, args, isBuiltin } = event;
    if (!isBuiltin || action === "answer") given.push(event);
    else {
      const holder = holderOf(tree, args[0]);
      touched.add(holder);
      if (holder !== undefined) world.destroyEntity(holder);
      if (action === "release") continue;
      held.add(world.createEntity(), { action: args[0], wait: repeatOf(args[0])?.delay ?? 0 });
      given.push({ action: args[0], args: [] });
    }
  }

  const repeats: InputEvent[] = [];
  for (const id of before) {
    const left = touched.has(id) ? 0 : (wait.get(id) as number);
    if (left === 0) continue;
    const action = actions.get(id) as string;
    if (isOverruled(tree, action)) continue;
    wait.set(id, left > 1 ? left - 1 : (repeatOf(action)?.every ?? 0));
    if (left === 1) repeats.push({ action, args: [] });
  }
  return tickInput([...repeats, ...given]);
}

/** Whether the opposite direction was pressed later and is still held. That one repeats, and this one waits. */
function isOverruled(tree: SceneTree, action: string): boolean {
  if (!isDirection(action) || repeatsBothWays.has(tree.blueprint)) return false;
  const held = heldActions(tree);
  return held.indexOf(opposite(action)) > held.indexOf(action);
}
