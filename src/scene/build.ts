import type { Point } from "../base/direction.ts";
import { GridotError } from "../base/errors.ts";
import { quote, suggest } from "../base/wording.ts";
import { Look, ROOT } from "../ecs/builtin.ts";
import { GROUP_PREFIX } from "../ecs/component.ts";
import { fromScene } from "../ecs/fields.ts";
import type { Node } from "../tree/nodes/node.ts";
import { propertyColumn } from "../tree/nodes/property.ts";
import type { SceneTree } from "../tree/tree.ts";
import { beginTurns } from "../tree/turns.ts";
import type { Path } from "./json/document.ts";
import type { Mistakes } from "./mistakes.ts";
import type { Scene } from "./scene.ts";
import type { ConnectionTemplate, Template } from "./templates.ts";

/** Makes nodes from templates. References and connections are resolved in `finish`, once all nodes exist. */
export class Builder {
  private readonly unfinished: [id: number, template: Template][] = [];

  constructor(
    private readonly scene: Scene,
    private readonly tree: SceneTree,
    private readonly mistakes: Mistakes,
  ) {}

  make(template: Template, parent: number, at?: Point): number {
    const { world } = this.tree;
    const Class = template.script?.Class as (new () => Node) | undefined;
    const id = Class ? new Class().$entity : world.createEntity();
    if (template.name) world.identity.fields.name.set(id, this.tree.hierarchy.freeName(template.name, parent));
    world.identity.fields.parent.write(id, parent);
    for (const [component, values] of template.parts) world.store(component).add(id, values);
    if (template.look) world.store(Look).add(id, template.look);
    if (at) world.position.add(id, { x: at.x, y: at.y });
    if (template.references.length > 0 || template.connections.length > 0) this.unfinished.push([id, template]);
    for (const child of template.children) this.make(child, id);
    return id;
  }

  /** Makes the tiles and nodes of a map, row by row, over the layers' fill. */
  lay(rows: readonly string[]): void {
    const { tiles, world } = this.tree;
    tiles.fillBeyond(0, 0);
    // The layers' own rows belong to the level, and not to its target or another picture.
    if (world.isBeginning) tiles.layRows();
    for (const [y, row] of rows.entries()) {
      for (let x = 0; x < row.length; x++) {
        const entry = this.scene.legend.entries.get(row[x]);
        if (!entry) continue;
        for (const { layer, number } of entry.kinds) tiles.stack[layer].lay(world.grid.cellAt(x, y), number);
        for (const template of entry.templates) this.make(template, ROOT, { x, y });
      }
      // The start is never undone, so a large map need not fill the journal.
      world.clearJournal();
    }
  }

  finish(): void {
    const { world } = this.tree;
    for (const [id, { references, connections }] of this.unfinished) {
      const owner = world.nodeOf(id);
      for (const { component, field, target, path } of references) {
        const column = world.store(component).fields[field];
        this.attempt(path, () =>
          column.set(
            id,
            fromScene(column.field, target, (to) => owner.getNode(to as string)),
          ),
        );
      }
      for (const connection of connections) this.connect(owner, connection);
    }
  }

  connect(owner: Node, { signal, from = ".", to = ".", method, args, path, ...options }: ConnectionTemplate): void {
    const source = this.attempt([...path, "from"], () =>
      from.startsWith(GROUP_PREFIX) ? this.knownGroup(from.slice(GROUP_PREFIX.length)) : owner.getNode(from).$entity,
    );
    const receiver = this.attempt([...path, "to"], () => owner.getNode(to));
    const { by = "" } = options;
    if (by.startsWith(GROUP_PREFIX))
      this.attempt([...path, "by"], () => this.knownGroup(by.slice(GROUP_PREFIX.length)));
    if (!source || !receiver) return;
    const binding = { ...options, args: args && JSON.stringify(args) };
    this.attempt([...path, "method"], () => this.tree.signals.connect(signal, source, receiver, method, binding));
    if (method === "set") this.checkHasField(receiver, args?.[0], [...path, "args", 0]);
  }

  /** A script may add a component later, so a field can be called missing only in a scene without scripts. */
  private checkHasField(node: Node, property: unknown, path: Path): void {
    const { registry, data } = this.scene;
    if (typeof property !== "string" || data.scripts?.length || !registry.propertyField(property)) return;
    if (!propertyColumn(this.tree, node.$entity, property))
      this.mistakes.report(path, `${node.describe()} has no ${quote(property)}; name another node with "to"`);
  }

  /** A script may add any group later, so a group can be called unknown only in a scene without scripts. */
  private knownGroup(group: string): string {
    const { groups, classes } = this.scene;
    if (group && (groups.has(group) || classes.size > 0)) return group;
    throw new GridotError(`no node is in the group ${quote(group)}; ${suggest(group, groups)}`);
  }

  private attempt<T>(path: Path, action: () => T): T | undefined {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      this.mistakes.report(path, error.message);
      return undefined;
    }
  }
}

/** Fills an empty tree: the scene's nodes, then its map, then its connections. */
export function populate(scene: Scene, tree: SceneTree, mistakes: Mistakes): void {
  const builder = new Builder(scene, tree, mistakes);
  beginTurns(tree);
  for (const template of scene.nodes) builder.make(template, ROOT);
  builder.lay(scene.data.map ?? []);
  builder.finish();
  for (const connection of scene.connections) builder.connect(tree.root, connection);
}
