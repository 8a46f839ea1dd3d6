import { DIRECTIONS, type Direction, type Point } from "../../base/direction.ts";
import { GridotError } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import { Look, Timer } from "../../ecs/builtin.ts";
import type { Column } from "../../ecs/column.ts";
import { type Component, groupTag } from "../../ecs/component.ts";
import type { Fields, Values } from "../../ecs/fields.ts";
import type { Board } from "../board.ts";
import type { Hover, Mark } from "../marks.ts";
import { type BuiltinSignals, Signal } from "../signals/signal.ts";
import { PUSHES } from "../tick/motion.ts";
import { runningTree } from "../tick/running.ts";
import { createTween, type Tween } from "../timeline/tween.ts";
import type { SceneTree } from "../tree.ts";
import { assertCanWait } from "../waiting/awaitable.ts";
import { assertMethod, callMethod, hasMethod } from "./methods.ts";
import { addChild, free, moveChild, pathOf, removeChild, reparent } from "./parenting.ts";
import { isRemoved, Removed } from "./removal.ts";

/** One of the actions that a scene declares under `input`. */
export interface InputEvent {
  readonly action: string;
  readonly args: readonly string[];
  /** The cell of a pointer action. */
  readonly cell?: Point;
}

/** A handle on an entity. It has no state of its own: every property is read from the world. */
export class Node {
  readonly tree: SceneTree;
  /** @internal */
  readonly $serial: number;
  /** @internal The columns of a script's declared fields. */
  readonly $columns: readonly Column[];

  /** Makes a node outside the tree; `addChild` brings it in. It works only inside a tick. */
  constructor() {
    this.tree = runningTree(new.target.name);
    this.$serial = this.tree.world.serialOf(this.tree.world.createEntity());
    this.$columns = this.tree.handles.adopt(this, new.target);
    // An undeclared field would escape undo, so writing one must fail at once.
    Object.freeze(this);
  }

  /** Called each time the node joins the tree, parents first. */
  _enterTree?(): void;
  /** Called once on joining the tree, children first. */
  _ready?(): void;
  /** Called just before the node is removed, reparented or freed, children first. */
  _exitTree?(): void;
  /** Called for each action of a tick, last node first. */
  _input?(event: InputEvent): void;
  /** Called once a tick, parents first. `delta` is a tick's length in seconds, or 1 in a game of turns. */
  _process?(delta: number): void;
  /** Called at the start, and after each round of moves. A `move` made here keeps the turn running. */
  _settle?(): void;
  /** For the solver: about how many moves are left to win. A wrong guess costs time, never a wrong answer. */
  _estimate?(): number;
  /** The actions worth trying now, as `game.step` takes them. Searches and `legalActions` then try no others. */
  _legalActions?(): string[];
  /** For the computer opponent: about how likely `player` is to win from here, from 0 to 1. */
  _winChance?(player: string): number;
  /** Cells to mark in this position, such as those that a selected unit can reach. It must not change the game. */
  _marks?(): readonly Mark[] | null | undefined;
  /** A tooltip, and perhaps marks, for the cell under the pointer or the cursor. It must not change the game. */
  _hover?(cell: Point): Hover | string | null | undefined;

  /** A number that no other node of the game has had. Older nodes have lower ones. */
  get id(): number {
    return this.tree.world.exposeSerial(this.$serial);
  }

  /** @internal Its index in the world's columns, which may change between ticks. */
  get $entity(): number {
    return this.tree.world.entityOf(this.$serial);
  }

  get name(): string {
    return this.tree.world.identity.fields.name.get(this.$entity) as string;
  }

  set name(name: string) {
    this.tree.world.identity.fields.name.set(this.$entity, name);
  }

  get board(): Board {
    return this.tree.board;
  }

  /** Whether the node has been freed. */
  get isFreed(): boolean {
    return !this.tree.world.isAlive(this.$entity);
  }

  get position(): { x: number; y: number } {
    const { world } = this.tree;
    const { grid } = world;
    const id = world.entityOf(this.$serial);
    return grid.cellOf[id] > 0 ? { x: grid.x.data[id] | 0, y: grid.y.data[id] | 0 } : keptPosition(this);
  }

  /** Puts the node in a cell at once, whatever is there. */
  set position(cell: Point) {
    const { $entity: id } = this;
    const { world, board, motion } = this.tree;
    world.assertWritable(id);
    if (typeof cell?.x !== "number" || typeof cell.y !== "number")
      throw new GridotError(
        "a position is a cell, such as { x: 0, y: 2 }; remove(Position) takes a node off the board",
      );
    board.assertInside(cell);
    if (isRemoved(world, id)) world.store(Removed).add(id, { isPlaced: true, x: cell.x, y: cell.y });
    else motion.place(id, cell.x + 0, cell.y + 0);
  }

  /** The name of its look: one of the scene's `looks`. */
  get look(): string {
    return this.tree.world.store(Look).fields.name.get(this.$entity) as string;
  }

  set look(name: string) {
    this.tree.world.assertWritable(this.$entity);
    this.tree.blueprint.setLook(this, name);
  }

  /** Asks for one step by the rules of the `push` system. The turn runs on until all such steps are made. */
  move(direction: Direction, { push = true }: { push?: boolean } = {}): void {
    this.tree.world.assertWritable(this.$entity);
    const index = DIRECTIONS.indexOf(direction);
    if (index < 0) throw new GridotError(`cannot move ${quote(String(direction))}; ${suggest("", DIRECTIONS)}`);
    this.tree.motion.request(this.$entity, index | (push ? PUSHES : 0));
  }

  has(component: Component): boolean {
    return this.tree.world.store(component).has(this.$entity);
  }

  /** The component's fields, to read and write. */
  get<F extends Fields>(component: Component<F>): Values<F> {
    const { world } = this.tree;
    const store = world.store(component);
    const id = world.entityOf(this.$serial);
    if (!store.has(id)) throw new GridotError(`${this.describe()} has no component ${quote(component.name)}`);
    return store.view(id);
  }

  add<F extends Fields>(component: Component<F>, values?: Partial<Values<F>>): void {
    this.tree.world.assertWritable(this.$entity);
    this.tree.world.store(component).add(this.$entity, values);
  }

  remove(component: Component): void {
    this.tree.world.assertWritable(this.$entity);
    this.tree.world.store(component).remove(this.$entity);
  }

  addToGroup(group: string): void {
    this.add(groupTag(group));
  }

  removeFromGroup(group: string): void {
    this.remove(groupTag(group));
  }

  isInGroup(group: string): boolean {
    return this.has(groupTag(group));
  }

  getParent(): Node | null {
    return this.tree.world.identity.fields.parent.get(this.$entity) as Node | null;
  }

  /** Oldest first, unless `moveChild` has ordered them. */
  getChildren(): Node[] {
    return this.tree.hierarchy.children(this.$entity).map(this.tree.world.nodeOf);
  }

  /** An index of -1 is the last child. */
  getChild<T extends Node = Node>(index: number): T | null {
    const children = this.tree.hierarchy.children(this.$entity);
    return this.tree.nodeOrNull(children[index < 0 ? index + children.length : index]);
  }

  getChildCount(): number {
    return this.tree.world.identity.fields.parent.count(this.$entity);
  }

  /** Its place among its siblings, from 0; without a parent, -1. */
  getIndex(): number {
    const { world, hierarchy } = this.tree;
    return hierarchy.children(world.identity.fields.parent.data[this.$entity]).indexOf(this.$entity);
  }

  /** The nearest node below this one with exactly this name, which is not read as a path. */
  findChild<T extends Node = Node>(name: string, recursive = true): T | null {
    const { hierarchy } = this.tree;
    const id = this.$entity;
    return this.tree.nodeOrNull(hierarchy.child(id, name) || (recursive ? hierarchy.descendant(id, name) : 0));
  }

  /** `"sword"` is a child, `"../door"` a sibling, `"/hero"` a child of the root. */
  getNode<T extends Node = Node>(path: string): T {
    const node = this.getNodeOrNull<T>(path);
    if (!node) throw new GridotError(this.tree.hierarchy.explainMissing(this.$entity, path));
    return node;
  }

  getNodeOrNull<T extends Node = Node>(path: string): T | null {
    return this.tree.nodeOrNull(this.tree.hierarchy.resolve(this.$entity, path));
  }

  hasNode(path: string): boolean {
    return this.tree.hierarchy.resolve(this.$entity, path) !== 0;
  }

  /** Its path from the root, such as `"/hero/sword"`. */
  getPath(): string {
    return pathOf(this);
  }

  isInsideTree(): boolean {
    return this.tree.hierarchy.isInTree(this.$entity);
  }

  isAncestorOf(node: Node): boolean {
    return node !== this && !this.isFreed && this.tree.hierarchy.contains(this.$entity, node.$entity);
  }

  /** A name that a sibling has gets a number. */
  addChild(child: Node): void {
    addChild(this, child);
  }

  /** Takes a child out of the tree and off the board, without freeing it. `addChild` brings it back. */
  removeChild(child: Node): void {
    removeChild(this, child);
  }

  /** Puts a child at `index` among its siblings; -1 is the last place. */
  moveChild(child: Node, index: number): void {
    moveChild(this, child, index);
  }

  reparent(parent: Node): void {
    reparent(this, parent);
  }

  /** Frees the node and its children at once. */
  free(): void {
    free(this);
  }

  /** Frees the node at the end of the tick, after deferred calls. */
  queueFree(): void {
    this.tree.world.assertWritable(this.$entity);
    this.tree.runner.deferred.free(this.$entity);
  }

  isQueuedForDeletion(): boolean {
    return this.tree.runner.deferred.willFree(this.$entity);
  }

  signal<K extends keyof BuiltinSignals>(name: K): Signal<BuiltinSignals[K]>;
  signal(name: string): Signal;
  signal(name: string): Signal {
    const known = this.tree.blueprint.signals;
    if (!known.has(name)) throw new GridotError(`unknown signal ${quote(name)}; ${suggest(name, known)}`);
    return new Signal(this, name);
  }

  /** Calls `method` in `ticks` ticks, or every `ticks` ticks. Free the returned timer to stop it. */
  startTimer(ticks: number, method: string, { repeat = false }: { repeat?: boolean } = {}): Node {
    assertCanWait(this.tree, ticks);
    const timer = new Node();
    timer.add(Timer, { wait: ticks, repeat, autoFree: true, due: this.tree.tick + ticks });
    timer.signal("timeout").connect(this, method);
    this.addChild(timer);
    return timer;
  }

  /** Starts a tween, which changes only how nodes are drawn. */
  createTween(): Tween {
    return createTween(this);
  }

  hasMethod(method: string): boolean {
    return hasMethod(this, method);
  }

  call(method: string, ...args: unknown[]): unknown {
    return callMethod(this, method, args);
  }

  /** Calls `method` at the end of the tick. */
  callDeferred(method: string, ...args: unknown[]): void {
    this.tree.world.assertWritable(this.$entity);
    assertMethod(this, method);
    this.tree.runner.deferred.call(this.$entity, method, args);
  }

  /** In JSON a node is its id, as in the output of `gridot run --json`. */
  toJSON(): number {
    return this.id;
  }

  /** @internal For messages. */
  describe(): string {
    if (this.isFreed) return "a freed node";
    if (this.name) return `the node ${quote(this.name)}`;
    const script = this.tree.world.identity.fields.script.get(this.$entity);
    return script ? `a ${script} node` : "a node without a name";
  }
}

/** Where a node stood when it was taken out of the tree. */
function keptPosition(node: Node): { x: number; y: number } {
  const { world } = node.tree;
  const kept = isRemoved(world, node.$entity) ? world.store(Removed).view(node.$entity) : undefined;
  if (!kept?.isPlaced) throw new GridotError(`${node.describe()} has no position`);
  return { x: kept.x, y: kept.y };
}
