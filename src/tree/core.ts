// The low-level API, in entity ids and typed arrays. Built-in systems use it for speed, and users' systems may too.

import type { Component } from "../ecs/component.ts";
import type { Fields, Values } from "../ecs/fields.ts";
import type { Node } from "./nodes/node.ts";
import type { Arrival, StepRequest } from "./tick/motion.ts";
import type { SceneTree } from "./tree.ts";

/** A number for each entity, or for each cell. */
export interface NumberColumn {
  /**
   * A flag is 0 or 1, a `oneOf` its index, and equal texts are equal numbers. Do not keep it: it is replaced as it
   * grows.
   */
  readonly data: ArrayLike<number>;
  /** Unchecked, but undone and saved. Call it only inside a tick. */
  write(at: number, value: number): void;
}

export interface FieldColumn extends NumberColumn {
  /** The entities that hold `value`, which is not 0, oldest first. Copy the list before you write. */
  find(value: number): readonly number[];
}

/** One component of all entities. */
export interface CoreStore<F extends Fields = Fields> {
  readonly count: number;
  readonly fields: { readonly [K in keyof F]: FieldColumn };
  has(entity: number): boolean;
  add(entity: number, values?: Partial<Values<F>>): void;
}

/** The entities in each cell. Cells are numbered on a board with a one-cell border, and 0 means "not on the board". */
export interface CellGrid {
  /** What a step left, right, up and down adds to a cell. */
  readonly steps: ArrayLike<number> & Iterable<number>;
  /** By cell: its first entity, 0 if it has none, and below 0 on the border. */
  readonly first: ArrayLike<number>;
  /** By entity: the next one in its cell, or 0. */
  readonly next: ArrayLike<number>;
  /** By entity. */
  readonly cellOf: ArrayLike<number>;
  /** By cell: not 0 where a solid tile lies. */
  readonly solid: ArrayLike<number>;
  /** 0 off the board. */
  cellAt(x: number, y: number): number;
  xOf(cell: number): number;
  yOf(cell: number): number;
  /** The first entity in `cell` that is in `table`, or 0. */
  find(cell: number, store: CoreStore): number;
  /** For caches: `listener` is called when a solid tile is placed or removed, undo included. */
  onSolidChange(listener: () => void): void;
}

/** A game's state. An entity is a node's number within one tick; across ticks, keep the node. */
export interface CoreWorld {
  readonly grid: CellGrid;
  store<F extends Fields>(component: Component<F>): CoreStore<F>;
  /** `ids` are the entities that have all the components, oldest first. It is always up to date. */
  query(component: Component, ...more: Component[]): { readonly ids: readonly number[] };
  /** A column of your own, with a number from 0 to `largest` for each cell. */
  cells(name: string, largest: number): NumberColumn & { cellsOf(value: number): number[] };
  isAlive(entity: number): boolean;
  nodeOf(entity: number): Node;
  /**
   * For caches: `listener` is called when an entity with the component is added, removed, moved or changed, undo
   * included.
   */
  watch(component: Component, listener: () => void): void;
}

/** The steps of this tick. A direction is an index into `DIRECTIONS`. */
export interface CoreMotion {
  /** Asks for a step, as `node.move` does. */
  ask(entity: number, direction: number, pushes: boolean, byPlayer: boolean): void;
  /** How many steps have been asked for, and not yet taken by a system. */
  readonly waiting: number;
  /** Takes the oldest request. The next call reuses the returned object. */
  take(): Readonly<StepRequest>;
  /** Moves one cell, whatever is there. The cell must be on the board. */
  step(entity: number, direction: number): void;
  place(entity: number, x: number, y: number): void;
  /** A reader that returns each change of cell once, and then null. Callers with the same `name` share one reader. */
  readArrivals(name?: string): { readonly hasNext: boolean; next(): Readonly<Arrival> | null };
}

export interface SignalChannel {
  /** False while nothing listens, so that the caller can skip making the arguments. */
  readonly heard: boolean;
}

export interface CoreSignals {
  channel(signal: string): SignalChannel;
  emit(channel: SignalChannel, entity: number, args: readonly unknown[]): void;
}

export interface Core {
  readonly world: CoreWorld;
  readonly motion: CoreMotion;
  readonly signals: CoreSignals;
}

/** For a system that must be fast. Call it as the system is bound, and keep what you need. */
export function coreOf(tree: SceneTree): Core {
  return tree;
}

export function entityOf(node: Node): number {
  return node.$entity;
}
