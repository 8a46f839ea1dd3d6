import type { Component } from "../../ecs/component.ts";
import type { Fields, Values } from "../../ecs/fields.ts";
import type { SceneTree } from "../tree.ts";

/**
 * When a system runs, in the scene's order:
 * - `tick`: once a tick;
 * - `move`: once a tick, and again whenever scripts have asked for more steps;
 * - `end`: once nothing moves any more, and at the start of the game.
 */
export type Phase = "tick" | "move" | "end";

export interface SystemHooks {
  /** Runs once in a new game, before any `_ready`. */
  start?(): void;
  tick(): void;
  /** Skips `tick` while no node has this component. */
  needs?: Component;
  /** Whether later systems have left it something to do. If so, it runs again before the tick ends. */
  hasWork?(): boolean;
}

export interface SystemOptions<S extends Fields> {
  readonly phase?: Phase;
  /** What a scene may set under `settings`. */
  readonly settings?: S;
}

/** Runs once for each game, and returns what runs each tick. It keeps no state: undo would miss that. */
export type Bind<S extends Fields> = (tree: SceneTree, settings: Readonly<Values<S>>) => (() => void) | SystemHooks;

/** A rule of a game, which a scene lists by name. */
export class System {
  /** @internal */
  constructor(
    readonly name: string,
    readonly phase: Phase,
    readonly settings: Fields,
    readonly bind: Bind<Fields>,
  ) {}
}

export function defineSystem<S extends Fields>(name: string, bind: Bind<S>, options: SystemOptions<S> = {}): System {
  return new System(name, options.phase ?? "tick", options.settings ?? {}, bind as Bind<Fields>);
}
