import { GridotError } from "../../base/errors.ts";
import type { Column } from "../../ecs/column.ts";
import type { SceneTree } from "../tree.ts";
import { Node } from "./node.ts";
import type { NodeClass, ScriptClass } from "./script.ts";

declare module "../../ecs/handle.ts" {
  interface Handle extends Node {}
}

const NO_COLUMNS: readonly Column[] = [];

/** The Node object of each entity. After undo or loading they are recreated without running their constructors. */
export class Handles {
  private nodes: (Node | undefined)[] = [];
  /** The script that each of those was made for. */
  private scripts: number[] = [];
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
    return value instanceof Node && value.tree === this.tree;
  }

  withSerial(serial: number): Node {
    const id = this.tree.world.entityOf(serial);
    return id === 0 ? this.make(serial, undefined) : this.get(id);
  }

  renumber(): void {
    const { nodes, scripts } = this;
    const { world } = this.tree;
    this.nodes = [];
    this.scripts = [];
    for (const [old, node] of nodes.entries()) {
      const id = node?.$entity ?? 0;
      if (id === 0 || id >= world.capacity) continue;
      this.nodes[id] = node;
      this.scripts[id] = scripts[old];
    }
  }

  private rebuild(id: number, script: number): Node {
    const { world, blueprint } = this.tree;
    const node = this.make(world.serialOf(id), blueprint.classes.get(world.texts.all[script]));
    this.nodes[id] = node;
    this.scripts[id] = script;
    return node;
  }

  private make(serial: number, scriptClass: ScriptClass | undefined): Node {
    const node = Object.create((scriptClass?.Class ?? Node).prototype);
    node.tree = this.tree;
    node.$serial = serial;
    node.$columns = scriptClass ? this.tree.world.store(scriptClass.component).columns : NO_COLUMNS;
    return Object.freeze(node);
  }

  /** Records a node that is being constructed, and returns the columns of its fields. */
  adopt(node: Node, Class: NodeClass): readonly Column[] {
    const { world } = this.tree;
    const { script } = world.identity.fields;
    let columns = NO_COLUMNS;
    if (Class !== Node) {
      const { name, component } = this.describe(Class);
      script.write(node.$entity, world.texts.intern(name));
      world.store(component).add(node.$entity);
      columns = world.store(component).columns;
    }
    this.nodes[node.$entity] = node;
    this.scripts[node.$entity] = script.data[node.$entity];
    return columns;
  }

  private describe(Class: NodeClass): ScriptClass {
    for (const known of this.tree.blueprint.classes.values()) if (known.Class === Class) return known;
    throw new GridotError(
      `the scene does not know the class ${Class.name}; export it, and list its file under "scripts" in the scene`,
    );
  }
}
