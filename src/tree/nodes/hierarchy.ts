import { GridotError } from "../../base/errors.ts";
import { quote, suggest } from "../../base/wording.ts";
import { ROOT } from "../../ecs/builtin.ts";
import type { Column } from "../../ecs/column.ts";
import { defineComponent } from "../../ecs/component.ts";
import { int } from "../../ecs/fields.ts";
import type { World } from "../../ecs/world.ts";
import { SiblingNames } from "./sibling-names.ts";

/** A child's place among its siblings, from 1, once `moveChild` has ordered them. Those without it follow, by age. */
export const Rank = defineComponent("node:rank", { rank: int() });

const UNSORTED = { parent: -1, ids: [] };

/** Parents, children and paths, by entity id. 0 stands for no node. */
export class Hierarchy {
  private readonly parent: Column;
  private readonly name: Column;
  /** The children that were last put in order, kept so that a loop over `getChild` sorts once. */
  private sorted: { parent: number; ids: readonly number[] } | undefined;
  private names: SiblingNames | undefined;

  constructor(private readonly world: World) {
    this.parent = world.identity.fields.parent;
    this.name = world.identity.fields.name;
  }

  children(id: number): readonly number[] {
    return this.hasRanks ? this.rankedChildren(id) : this.parent.find(id);
  }

  /** The oldest child with this name. */
  child(id: number, name: string): number {
    const text = this.world.texts.find(name);
    if (this.parent.count(id) < this.name.count(text))
      return this.parent.find(id).find((child) => this.name.data[child] === text) ?? 0;
    return this.name.find(text).find((namesake) => this.parent.data[namesake] === id) ?? 0;
  }

  /** The nearest node below `id` with this name. */
  descendant(id: number, name: string): number {
    const generation = [id];
    for (const each of this.name.count(this.world.texts.find(name)) > 0 ? generation : []) {
      const found = this.child(each, name);
      if (found) return found;
      for (const child of this.children(each)) generation.push(child);
    }
    return 0;
  }

  /** `name`, or if a child of `parent` has that, `name` and a number. */
  freeName(name: string, parent: number): string {
    this.names ??= new SiblingNames(this.world, (id, wanted) => this.child(id, wanted) !== 0);
    return this.names.free(name, parent);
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

  /** Gives `id` another parent, or with 0 none. A name that a new sibling has gets a number. */
  attach(id: number, parent: number): void {
    if (id === ROOT || this.contains(id, parent)) throw new GridotError("a node cannot be its own ancestor");
    const name = this.name.get(id) as string;
    if (name && parent) this.name.set(id, this.freeName(name, parent));
    this.parent.write(id, parent);
    if (this.hasRanks) this.world.store(Rank).remove(id);
  }

  /** Puts a child at `index` among its siblings. */
  reorder(id: number, index: number): void {
    const siblings = this.children(this.parent.data[id]);
    if (siblings[index] === id) return;
    const wanted = siblings.filter((each) => each !== id).toSpliced(index, 0, id);
    // Only as many ranks as it takes, so that equal orders are equal states.
    let ranked = wanted.length - 1;
    while (ranked > 0 && wanted[ranked - 1] < wanted[ranked]) ranked--;
    const ranks = this.world.store(Rank);
    for (const [place, each] of wanted.entries())
      if (place < ranked) ranks.add(each, { rank: place + 1 });
      else ranks.remove(each);
  }

  /** Whether `id` is `top`, or below it. */
  contains(top: number, id: number): boolean {
    let above = id;
    while (above !== top && above !== 0) above = this.parent.data[above];
    return above === top;
  }

  isInTree(id: number): boolean {
    return this.contains(ROOT, id);
  }

  /** The ancestors of `id` from the top down, then `id`. */
  lineage(id: number): number[] {
    const ids: number[] = [];
    for (let above = id; above !== 0; above = this.parent.data[above]) ids.push(above);
    return ids.reverse();
  }

  /** Those of `ids` that are in the tree: parents before their children, siblings in their order. */
  inTreeOrder(ids: readonly number[]): number[] {
    const compare = (a: readonly number[], b: readonly number[]): number => {
      for (let i = 0; i < a.length && i < b.length; i++) if (a[i] !== b[i]) return this.compareSiblings(a[i], b[i]);
      return a.length - b.length;
    };
    const lineages = ids.map((id) => this.lineage(id)).filter(([top]) => top === ROOT);
    return lineages.sort(compare).map((lineage) => lineage[lineage.length - 1]);
  }

  /** `id` and all below it: children before their parent, siblings in their order. */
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

  private get hasRanks(): boolean {
    return this.world.store(Rank).count > 0;
  }

  private rankedChildren(parent: number): readonly number[] {
    if (!this.sorted)
      for (const column of [this.parent, this.world.store(Rank).fields.rank])
        column.listen(() => {
          this.sorted = UNSORTED;
        });
    if (this.sorted?.parent !== parent)
      this.sorted = { parent, ids: this.parent.find(parent).toSorted((a, b) => this.compareSiblings(a, b)) };
    return this.sorted.ids;
  }

  private compareSiblings(a: number, b: number): number {
    if (!this.hasRanks) return a - b;
    const { data } = this.world.store(Rank).fields.rank;
    return data[a] === data[b] ? a - b : (data[a] || Infinity) - (data[b] || Infinity);
  }

  private follow(id: number, part: string): number {
    if (part === "" || part === ".") return id;
    return part === ".." ? this.parent.data[id] : this.child(id, part);
  }
}
