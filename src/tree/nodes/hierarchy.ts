import { GridotError } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import { ROOT } from "../../ecs/builtin.ts";
import type { Column } from "../../ecs/column.ts";
import type { World } from "../../ecs/world.ts";

/** Parents, children and paths, by entity id. 0 stands for no node. */
export class Hierarchy {
  private readonly parent: Column;
  private readonly name: Column;

  constructor(private readonly world: World) {
    this.parent = world.identity.fields.parent;
    this.name = world.identity.fields.name;
  }

  children(id: number): readonly number[] {
    return this.parent.find(id);
  }

  child(id: number, name: string): number {
    const namesakes = this.name.find(this.world.texts.find(name));
    const children = namesakes.length > 1 ? this.children(id) : namesakes;
    if (children.length < namesakes.length) return children.find((child) => this.name.get(child) === name) ?? 0;
    for (const namesake of namesakes) if (this.parent.data[namesake] === id) return namesake;
    return 0;
  }

  resolve(from: number, path: string): number {
    if (!path.includes("/")) return this.follow(from, path);
    let id = path.startsWith("/") ? ROOT : from;
    for (const part of path.split("/")) id = id && this.follow(id, part);
    return id;
  }

  explainMissing(from: number, path: string): string {
    let id = path.startsWith("/") ? ROOT : from;
    for (const part of path.split("/")) {
      const next = this.follow(id, part);
      if (next) {
        id = next;
        continue;
      }
      if (id !== ROOT && this.resolve(ROOT, path))
        return `no node at ${quote(path)}; did you mean ${quote(`/${path}`)}?`;
      const names = new Set(this.children(id).map((child) => this.name.get(child) as string));
      names.delete("");
      return `no node at ${quote(path)}; ${suggest(part, names)}`;
    }
    return `no node at ${quote(path)}`;
  }

  attach(id: number, parent: number): void {
    if (id === ROOT || this.lineage(parent).includes(id)) throw new GridotError("a node cannot be its own ancestor");
    this.parent.write(id, parent);
  }

  isInTree(id: number): boolean {
    return this.lineage(id)[0] === ROOT;
  }

  /** The ancestors of `id` from the top down, then `id`. */
  lineage(id: number): number[] {
    const ids: number[] = [];
    for (let above = id; above !== 0; above = this.parent.data[above]) ids.push(above);
    return ids.reverse();
  }

  /** `id` and all below it: children before their parent, siblings by id. */
  subtree(id: number): number[] {
    const ids: number[] = [];
    const waiting = [id];
    while (waiting.length > 0) {
      const next = waiting.pop() as number;
      ids.push(next);
      for (const child of this.children(next)) waiting.push(child);
    }
    return ids.reverse();
  }

  private follow(id: number, part: string): number {
    if (part === "" || part === ".") return id;
    return part === ".." ? this.parent.data[id] : this.child(id, part);
  }
}
