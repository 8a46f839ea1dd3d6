import { ROOT } from "../../ecs/builtin.ts";
import type { SceneTree } from "../tree.ts";
import type { Node } from "./node.ts";
import type { ScriptClass } from "./script.ts";

type HookName = "_ready" | "_input" | "_process" | "_settle";

function compareLineages(a: readonly number[], b: readonly number[]): number {
  for (let i = 0; i < a.length && i < b.length; i++) if (a[i] !== b[i]) return a[i] - b[i];
  return a.length - b.length;
}

/** The nodes in the tree whose script has one life-cycle method, parents first. */
class Hook {
  /** Whether any class of the scene has the method. Most have not, and then a tick pays nothing. */
  readonly used: boolean;
  private readonly classes: ScriptClass[];
  private ordered: readonly Node[] | null = null;

  constructor(
    private readonly tree: SceneTree,
    private readonly name: HookName,
  ) {
    this.classes = [...tree.blueprint.classes.values()].filter(({ Class }) => Class.prototype[name]);
    this.used = this.classes.length > 0;
    if (!this.used) return;
    const forget = (): void => {
      this.ordered = null;
    };
    tree.world.identity.fields.parent.listen(forget);
    tree.world.identity.fields.script.listen(forget);
  }

  /** Calls the method on each node that is still alive when its turn comes. */
  callAll(argument?: unknown, lastFirst = false): void {
    const nodes = this.nodes();
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[lastFirst ? nodes.length - 1 - i : i];
      if (!node.isFreed) node.call(this.name, argument);
    }
  }

  private nodes(): readonly Node[] {
    const { world, hierarchy } = this.tree;
    this.ordered ??= this.classes
      .flatMap(({ name }) => world.identity.fields.script.find(world.texts.find(name)))
      .map((id) => hierarchy.lineage(id))
      .filter((lineage) => lineage[0] === ROOT)
      .sort(compareLineages)
      .map((lineage) => world.nodeOf(lineage[lineage.length - 1]));
    return this.ordered;
  }
}

/** Scripts' life cycle. */
export class Hooks {
  readonly input: Hook;
  readonly process: Hook;
  readonly settle: Hook;
  /** While a scene is being built, `_ready` waits for the whole of it. */
  building = false;
  private readonly hasReady: boolean;

  constructor(private readonly tree: SceneTree) {
    this.input = new Hook(tree, "_input");
    this.process = new Hook(tree, "_process");
    this.settle = new Hook(tree, "_settle");
    this.hasReady = [...tree.blueprint.classes.values()].some(({ Class }) => Class.prototype._ready);
  }

  /** Calls `_ready` on `id` and all below it, children first. */
  ready(id: number): void {
    if (!this.hasReady || this.building) return;
    const { world, hierarchy } = this.tree;
    for (const each of hierarchy.subtree(id)) {
      if (world.identity.fields.script.data[each] === 0) continue;
      const node = world.nodeOf(each);
      if (node._ready) node.call("_ready");
    }
  }
}
