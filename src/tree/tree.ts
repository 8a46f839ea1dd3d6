import type { Point } from "../base/direction.ts";
import { Refusal } from "../base/errors.ts";
import { Checkpoint, ROOT, STATUSES, type Status, UndoLimit } from "../ecs/builtin.ts";
import { Component, groupTag } from "../ecs/component.ts";
import { nextRandom } from "../ecs/random.ts";
import { World } from "../ecs/world.ts";
import type { Blueprint } from "./blueprint.ts";
import { Board } from "./board.ts";
import { changeLevel, type LevelName } from "./destination.ts";
import { isHeld } from "./input/held.ts";
import { Log } from "./log.ts";
import { Handles } from "./nodes/handles.ts";
import { Hierarchy } from "./nodes/hierarchy.ts";
import { Hooks } from "./nodes/hooks.ts";
import type { InputEvent, Node } from "./nodes/node.ts";
import { callEach } from "./nodes/parenting.ts";
import { anyRemoved, withoutRemoved } from "./nodes/removal.ts";
import { Signals } from "./signals/signals.ts";
import { Finder, type Kind, type Term } from "./state/terms.ts";
import { Motion } from "./tick/motion.ts";
import { Runner } from "./tick/runner.ts";
import { countWork } from "./tick/running.ts";
import { resizeBoard } from "./tiles/resize.ts";
import { Tiles } from "./tiles/tiles.ts";
import type { Cue, Recorder } from "./timeline/cue.ts";
import { beat, type Effect, showEffect } from "./timeline/effect.ts";
import { endTurn, readTurn, rivalOf, setWinner } from "./turns.ts";
import { assertCanWait } from "./waiting/awaitable.ts";
import { type Dialog, openDialog, say } from "./waiting/dialog.ts";
import { Delay } from "./waiting/waiting.ts";

/** A running scene, as its scripts and systems see it. */
export class SceneTree {
  readonly board: Board;
  readonly tiles: Tiles;
  /** @internal */
  readonly blueprint: Blueprint;
  /** @internal */
  readonly world: World;
  /** @internal */
  readonly handles: Handles;
  /** @internal */
  readonly hierarchy: Hierarchy;
  /** @internal */
  readonly hooks: Hooks;
  /** @internal */
  readonly signals: Signals;
  /** @internal */
  readonly motion: Motion;
  /** @internal */
  readonly log: Log;
  /** @internal */
  readonly runner: Runner;
  /** @internal */
  readonly finder = new Finder(this);
  /** @internal The tick that asked for a restart, or 0. */
  restartTick = 0;
  /** @internal Set while the game is on screen. */
  watcher: Recorder | null = null;
  /** @internal The beats, effects and tweens of the level's start. They are kept, since no view is attached by then. */
  readonly openingCues: Cue[];

  /** @internal An empty tree, or a copy of `original`. */
  constructor(blueprint: Blueprint, original?: SceneTree) {
    this.blueprint = blueprint;
    const { width, height } = original?.world.grid ?? blueprint;
    this.handles = new Handles(this);
    this.world = new World(width, height, this.handles);
    this.log = new Log();
    this.openingCues = original?.openingCues ?? [];
    if (original) {
      this.world.copyFrom(original.world);
      this.log.copyFrom(original.log);
    } else this.world.globals.add(this.world.createEntity(), { lastId: ROOT });
    this.board = new Board(this);
    this.tiles = new Tiles(this);
    this.hierarchy = new Hierarchy(this.world);
    this.hooks = new Hooks(this);
    this.signals = new Signals(this.world);
    this.motion = new Motion(this);
    this.runner = new Runner(this);
    this.world.onResize(() => this.runner.bind());
    // What a script stored on the tree would escape undo, so writing to it must fail at once.
    for (const key of ["board", "tiles"]) Object.defineProperty(this, key, { writable: false });
    Object.preventExtensions(this);
  }

  /** @internal The recorder of the running tick. It is null in probes and replays. */
  get recorder(): Recorder | null {
    return this.watcher === null || this.signals.muted ? null : this.watcher;
  }

  get root(): Node {
    return this.world.nodeOf(ROOT);
  }

  /** The number of the running tick; the first is 1. */
  get tick(): number {
    if (this.world.tracksReads) this.world.tickWasRead = true;
    return this.world.tick;
  }

  get status(): Status {
    return STATUSES[this.world.globals.fields.status.data[ROOT]];
  }

  /** The scene's players, in the order of their turns. */
  get players(): string[] {
    return [...this.blueprint.players];
  }

  /** Whose turn it is; "" in a scene without players. */
  get player(): string {
    return readTurn(this, "player");
  }

  /** The player who has won, if one has. */
  get winner(): string | null {
    return readTurn(this, "winner") || null;
  }

  /** The actions of the running tick. */
  get input(): InputEvent[] {
    // Spreading the events would cost a scripted game a twentieth of its time.
    return this.runner.input.events.map(({ action, args, cell }) =>
      cell ? { action, args: args.slice(), cell } : { action, args: args.slice() },
    );
  }

  /** The number of this level; the first is 1. */
  get level(): number {
    return this.blueprint.level;
  }

  /** The open dialog, which the player must answer before anything else. */
  get dialog(): Dialog | null {
    return openDialog(this);
  }

  /** Whether the key of an action is down: it has been pressed, and not yet released. */
  isHeld(action: string): boolean {
    return isHeld(this, action);
  }

  /** A node by its path from the root. */
  getNode<T extends Node = Node>(path: string): T {
    return this.root.getNode<T>(path);
  }

  getNodeOrNull<T extends Node = Node>(path: string): T | null {
    return this.nodeOrNull(this.hierarchy.resolve(ROOT, path));
  }

  getNodesInGroup<T extends Node = Node>(group: string): T[] {
    return this.query<T>(groupTag(group));
  }

  getFirstNodeInGroup<T extends Node = Node>(group: string): T | null {
    return this.matching<T>(groupTag(group), [])[0] ?? null;
  }

  /** Calls `method` on each node of the group that has it, in the tree's order. */
  callGroup(group: string, method: string, ...args: unknown[]): void {
    callEach(this, this.getNodesInGroup(group), method, args);
  }

  /** The nodes that match all the terms, oldest first. The array is the caller's own. */
  query<T extends Node = Node>(term: Term<T>, ...more: Term[]): T[] {
    const nodes = this.matching(term, more);
    countWork(nodes.length >> 4);
    return nodes.slice();
  }

  /** How many nodes have the component, or are of the script class. */
  count(kind: Kind): number {
    return anyRemoved(this.world) ? this.query(kind).length : this.finder.count(kind);
  }

  /** Makes a node from one of the scene's prefabs, or from a glyph of its legend. */
  spawn<T extends Node = Node>(what: string, at?: Point, parent: Node = this.root): T {
    this.world.assertWritable(parent.$entity);
    if (at) this.board.assertInside(at);
    return this.blueprint.spawn(what, parent, at) as T;
  }

  /** Gives the board another size. It works only as a level begins. */
  resizeBoard(width: number, height: number): void {
    resizeBoard(this, width, height);
  }

  /** A seeded number from 0 up to 1. */
  random(): number {
    this.world.assertWritable(ROOT);
    return nextRandom(this.world);
  }

  /** A seeded whole number below `limit`. */
  randomInt(limit: number): number {
    return Math.floor(this.random() * limit);
  }

  /** To be awaited in a script's async method, which then goes on after `ticks` ticks. */
  wait(ticks: number): Promise<void> {
    assertCanWait(this, ticks);
    return new Delay(ticks) as never;
  }

  /** Opens a dialog. Awaited, it gives the player's choice. */
  say<const Choice extends string = "">(
    text: string,
    { choices = [] }: { choices?: readonly Choice[] } = {},
  ): Promise<Choice> {
    return say(this, text, choices) as never;
  }

  print(line: string): void {
    this.world.assertWritable(ROOT);
    countWork(10);
    this.log.add(String(line), this.world.tick);
  }

  /** Shows all that has changed so far for this long, or else until it has stopped moving, before what follows. */
  beat(seconds?: number): void {
    beat(this, seconds);
  }

  /** Shows something for a moment: at a node, in a cell, or with null on the whole board. It is not state. */
  effect(target: Node | Point | null, effect: Effect): void {
    showEffect(this, target, effect);
  }

  /** Passes the turn at once to the next of the scene's players, or to `next`. */
  endTurn(next?: string): void {
    endTurn(this, next);
  }

  /**
   * Ends the game; the tick's later systems do not run. The first of `win`, `lose` and `draw` counts. In a scene with
   * players, the winner is `player`, or by default the one whose turn it was as the tick began.
   */
  win(player?: string): void {
    if (this.blueprint.players.length > 0 || typeof player === "string")
      setWinner(this, player === undefined ? this.actor : player);
    this.finish("won");
  }

  /** Between two players, this makes the other one the winner. */
  lose(): void {
    if (this.blueprint.players.length > 0) this.win(rivalOf(this, this.actor));
    else this.finish("lost");
  }

  draw(): void {
    this.finish("draw");
  }

  /** Wins this level, and makes the one with this title or number the next. */
  changeLevel(level: LevelName): void {
    changeLevel(this, level);
  }

  /** Takes back all that this tick changed. Its printed lines stay. */
  cancel(): void {
    this.world.assertWritable(ROOT);
    this.runner.cancel();
  }

  /** Makes the end of this tick the place that a restart returns to. */
  checkpoint(): void {
    this.world.assertWritable(ROOT);
    this.world.store(Checkpoint).add(ROOT, { tick: this.world.tick });
  }

  /** The player can undo neither this tick nor any before it. The tools `undo` and `redo` still can. */
  clearUndo(): void {
    this.world.assertWritable(ROOT);
    this.world.store(UndoLimit).add(ROOT, { tick: this.world.tick });
  }

  /** A preview of this tick shows nothing of what follows. In play, it does nothing. */
  endPreview(): void {
    this.world.assertWritable(ROOT);
    this.recorder?.endPreview?.();
  }

  /** Drops this tick, and restarts the game in its place. */
  restart(): void {
    this.cancel();
    this.restartAfterTick();
  }

  /** @internal Lets this tick stand, and restarts the game after it. */
  restartAfterTick(): void {
    this.restartTick = this.world.tick;
  }

  /** Rejects this tick's input as a mistake of the player's: no tick passes, and they see `reason`. */
  refuse(reason: string): never {
    throw new Refusal(reason);
  }

  /** @internal */
  nodeOrNull<T extends Node>(id: number | undefined): T | null {
    return id ? (this.world.nodeOf(id) as T) : null;
  }

  /** The result may be a query's cached array, so copy it before giving it to a script. */
  private matching<T extends Node>(term: Term<T>, more: readonly Term[]): readonly T[] {
    const isPlain = more.length === 0 && term instanceof Component;
    const nodes = isPlain ? this.world.queryOne(term).nodes : this.finder.nodes([term, ...more]);
    return withoutRemoved(this.world, nodes as readonly T[]);
  }

  /** The player whose turn it was as the tick began. Before the first tick, that is the first player. */
  private get actor(): string {
    return this.runner.player || this.player;
  }

  private finish(status: Status): void {
    if (this.status === "playing") this.world.globals.fields.status.set(ROOT, status);
    this.runner.stop();
  }
}
