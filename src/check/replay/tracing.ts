import { DIRECTIONS } from "../../base/direction.ts";
import type { Scene } from "../../scene/scene.ts";
import { SCRIPT_PREFIX } from "../../tree/nodes/script.ts";
import { DIRECTION_BITS } from "../../tree/tick/motion.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import type { SceneTree } from "../../tree/tree.ts";

/** Something that a tick did, with the stack of the code that did it. */
export interface TracedEffect {
  readonly id: number;
  /** As in `sets health.current to`, which `value` follows. */
  readonly verb: string;
  readonly value: unknown;
  readonly origin: Error;
}

/** Stacks are slow to take, and the first difference is the one that matters. */
const EFFECTS_OF_A_TICK = 200;

export const isAlike = (effect: TracedEffect | undefined, id: number, verb: string, value: unknown): boolean =>
  effect?.id === id && effect.verb === verb && effect.value === value;

/** A scene whose games note each effect, so that a difference between two plays leads to a line of a script. */
export class Tracer {
  readonly scene: Scene;
  private effects: TracedEffect[] | undefined;
  private expected: readonly TracedEffect[] = [];

  constructor(scene: Scene, isListening: boolean) {
    const system = defineSystem("trace", (tree) => {
      if (isListening) this.listen(scene, tree);
      return () => {};
    });
    this.scene = Object.create(scene, { systems: { value: [system, ...scene.systems] } });
  }

  /** The effects that `action` has on any game of the scene. Those that are as `expected` need no new stack. */
  during(action: () => void, expected: readonly TracedEffect[] = []): TracedEffect[] {
    this.effects = [];
    this.expected = expected;
    try {
      action();
      return this.effects;
    } finally {
      this.effects = undefined;
    }
  }

  private note(id: number, verb: string, value: unknown): void {
    const { effects } = this;
    if (!effects || effects.length >= EFFECTS_OF_A_TICK) return;
    const expected = this.expected[effects.length];
    effects.push(isAlike(expected, id, verb, value) ? expected : { id, verb, value, origin: new Error() });
  }

  private listen({ registry }: Scene, { world, log, motion }: SceneTree): void {
    for (const component of registry.components.values()) world.store(component);
    for (const { component } of registry.classes.values()) world.store(component);
    for (const { component, columns, present } of world.stores) {
      const name = component.name.replace(SCRIPT_PREFIX, "");
      present.listen((id, has) => this.note(id, has ? "adds" : "removes", name));
      for (const column of columns) {
        const verb = `sets ${name}.${column.name} to`;
        column.listen((id) => this.note(id, verb, column.plain(id)));
      }
    }
    // These two change no field themselves.
    const [add, request] = [log.add.bind(log), motion.request.bind(motion)];
    log.add = (line, tick) => {
      this.note(0, "prints", line);
      add(line, tick);
    };
    motion.request = (id, directionAndFlags) => {
      this.note(id, "moves", DIRECTIONS[directionAndFlags & DIRECTION_BITS]);
      request(id, directionAndFlags);
    };
  }
}
