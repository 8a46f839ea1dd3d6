import { GridotError } from "../../base/errors.ts";
import type { Column } from "../../ecs/column.ts";
import type { SceneTree } from "../tree.ts";
import { Node } from "./node.ts";
import type { NodeClass, ScriptClass } from "./script.ts";

declare module "../../ecs/handle.ts" {
  interface Handle extends Node {}
}

const NO_COLUMNS: readonly Column[] = [];

/** The Node object of each entity. After undo or loading they are made again, without running any of their code. */
export class Handles {
  private readonly nodes: (Node | undefined)[] = [];
  /** The script that each of those was made for. */
  private readonly scripts: number[] = [];
  private script: Column | undefined;

  constructor(private readonly tree: SceneTree) {}

  get(id: number): Node {
    const known = this.nodes[id];
    this.script ??= this.tree.world.identity.fields.script;
    const script = this.script.data[id];
    // After an undo, an id may be given to a node of another class.
    if (known !== undefined && (this.scripts[id] === script || !this.tree.world.isAlive(id))) return known;
    return this.rebuild(id, script);
  }

  owns(value: unknown): value is Node {
    return (value as Node | undefined)?.tree === this.tree;
  }

  private rebuild(id: number, script: number): Node {
    const { world } = this.tree;
    const scriptClass = this.tree.blueprint.classes.get(world.texts.all[script]);
    const node = Object.create((scriptClass?.Class ?? Node).prototype);
    node.tree = this.tree;
    node.$serial = world.serialOf(id);
    if (!("id" in node)) node.id = id;
    node.$columns = scriptClass ? world.store(scriptClass.component).columns : NO_COLUMNS;
    this.nodes[id] = Object.freeze(node);
    this.scripts[id] = script;
    return node;
  }

  /** Records a node that is being constructed, and returns the columns of its fields. */
  adopt(node: Node, Class: NodeClass): readonly Column[] {
    const { world } = this.tree;
    const { script } = world.identity.fields;
    let columns = NO_COLUMNS;
    if (Class !== Node) {
      const { name, component } = this.describe(Class);
      script.write(node.id, world.texts.intern(name));
      world.store(component).add(node.id);
      columns = world.store(component).columns;
    }
    this.nodes[node.id] = node;
    this.scripts[node.id] = script.data[node.id];
    return columns;
  }

  private describe(Class: NodeClass): ScriptClass {
    for (const known of this.tree.blueprint.classes.values()) if (known.Class === Class) return known;
    throw new GridotError(
      `the scene does not know the class ${Class.name}; export it, and list its file under "scripts" in the scene`,
    );
  }
}
