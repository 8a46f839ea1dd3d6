import { GridotError, messageOf, placed } from "../../base/errors.ts";
import { running } from "../tick/running.ts";
import type { SceneTree } from "../tree.ts";
import { Rank } from "./hierarchy.ts";
import { callMethod } from "./methods.ts";
import type { Node } from "./node.ts";
import { anyRemoved, isRemoved, restoreRemoved } from "./removal.ts";
import type { ScriptClass } from "./script.ts";

type HookName = Exclude<Extract<keyof Node, `_${string}`>, "_estimate">;

const classesWith = ({ blueprint }: SceneTree, name: HookName): ScriptClass[] =>
  [...blueprint.classes.values()].filter(({ Class }) => Class.prototype[name]);

/** The nodes in the tree whose script has one life-cycle method, parents first. */
class Hook {
  /** Whether any class of the scene has the method. If none has, a tick skips the hook. */
  readonly used: boolean;
  private readonly classes: ScriptClass[];
  private ordered: readonly Node[] | null = null;

  constructor(
    private readonly tree: SceneTree,
    private readonly name: HookName,
  ) {
    this.classes = classesWith(tree, name);
    this.used = this.classes.length > 0;
    if (!this.used) return;
    const forget = (): void => {
      this.ordered = null;
    };
    const { parent, script } = tree.world.identity.fields;
    const names = new Set(this.classes.map(({ name }) => tree.world.texts.intern(name)));
    // Moving another node changes the order only if that node has children.
    parent.listen((id) => {
      if (this.ordered !== null && (names.has(script.data[id]) || parent.count(id) > 0)) forget();
    });
    script.listen((_id, name, old) => {
      if (names.has(name) || names.has(old)) forget();
    });
    tree.world.store(Rank).fields.rank.listen(forget);
  }

  /** Calls the method on each node that is still in the tree when its turn comes. */
  callAll(argument?: unknown, lastFirst = false): void {
    const { world } = this.tree;
    const nodes = this.nodes();
    const args = [argument];
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[lastFirst ? nodes.length - 1 - i : i];
      // While the cached order is valid, no node in it has been freed or removed.
      if (nodes === this.ordered || !(node.isFreed || isRemoved(world, node.$entity)))
        callMethod(node, this.name, args);
    }
  }

  /** Calls `read` on each node, with the world read-only. An error gets the script's line. */
  ask<T>(read: (node: Node) => T): T[] {
    const { world, blueprint } = this.tree;
    const { open } = world;
    world.open = false;
    if (!open) running.rounds = 0;
    const answerOf = (node: Node): T => {
      try {
        return read(node);
      } catch (error) {
        const place = blueprint.locateError(error) ?? blueprint.locateError(node[this.name]) ?? {};
        throw placed(
          error instanceof GridotError ? error : new GridotError(messageOf(error), {}, { cause: error }),
          place,
        );
      }
    };
    try {
      return this.nodes().map(answerOf);
    } finally {
      world.open = open;
    }
  }

  private nodes(): readonly Node[] {
    const { world, hierarchy } = this.tree;
    this.ordered ??= hierarchy
      .inTreeOrder(this.classes.flatMap(({ name }) => world.identity.fields.script.find(world.texts.find(name))))
      .map(world.nodeOf);
    return this.ordered;
  }
}

/** Scripts' life cycle. */
export class Hooks {
  readonly input: Hook;
  readonly process: Hook;
  readonly settle: Hook;
  readonly legalActions: Hook;
  readonly winChance: Hook;
  readonly marks: Hook;
  readonly hover: Hook;
  /** True while a scene is being built. Its nodes then enter the tree together at the end. */
  building = false;
  private readonly hasEnter: boolean;
  private readonly hasReady: boolean;
  private readonly hasExit: boolean;
  /** The nodes whose `_exitTree` is running, or has run for a move that is not yet over. */
  private readonly exiting = new Set<number>();

  constructor(private readonly tree: SceneTree) {
    this.input = new Hook(tree, "_input");
    this.process = new Hook(tree, "_process");
    this.settle = new Hook(tree, "_settle");
    this.legalActions = new Hook(tree, "_legalActions");
    this.winChance = new Hook(tree, "_winChance");
    this.marks = new Hook(tree, "_marks");
    this.hover = new Hook(tree, "_hover");
    this.hasEnter = classesWith(tree, "_enterTree").length > 0;
    this.hasReady = classesWith(tree, "_ready").length > 0;
    this.hasExit = classesWith(tree, "_exitTree").length > 0;
  }

  /** Tells `id` and all below it that they have joined the tree. Those that have been in it get no second `_ready`. */
  ready(id: number, wasInTree = false): void {
    const { world, hierarchy } = this.tree;
    const isReadying = this.hasReady && !wasInTree;
    if (!isReadying && !this.hasEnter && !anyRemoved(world)) return;
    const all = this.building && !anyRemoved(world) ? [] : hierarchy.subtree(id);
    const fresh = all.filter((each) => !isRemoved(world, each));
    for (const each of all) if (isRemoved(world, each)) restoreRemoved(world, each);
    if (this.building) return;
    if (this.hasEnter) for (const each of hierarchy.inTreeOrder(all)) this.call(each, "_enterTree");
    if (isReadying) for (const each of fresh) this.call(each, "_ready");
  }

  /** Tells `id` and all below it, if they are in the tree, that they are about to leave it. The last goes first. */
  exit(id: number): void {
    const { hierarchy, signals } = this.tree;
    const isHeard = signals.isWanted("treeExiting");
    if (!(this.hasExit || isHeard) || this.building || !hierarchy.isInTree(id)) return;
    // A node that frees itself as it leaves must not leave again.
    const leaving = hierarchy.inTreeOrder(hierarchy.subtree(id)).filter((each) => !this.exiting.has(each));
    try {
      for (const each of leaving.toReversed()) {
        this.exiting.add(each);
        this.call(each, "_exitTree");
        if (isHeard) signals.emit(signals.channel("treeExiting"), each, []);
      }
    } finally {
      for (const each of leaving) this.exiting.delete(each);
    }
  }

  private call(id: number, name: HookName): void {
    const { world } = this.tree;
    if (world.identity.fields.script.data[id] === 0) return;
    const node = world.nodeOf(id);
    if (node[name]) node.call(name);
  }
}
