import type { World } from "../../ecs/world.ts";

/** The numbers after one name, among one node's children. Each below `next` is taken, unless it is among `freed`. */
interface Series {
  next: number;
  freed: number[];
  isSorted: boolean;
}

const FIRST = 2;
/** Up to this number, trying each is as quick as keeping track. */
const FEW = 16;

/** Finds a name that no sibling has. Its data is only a cache. */
export class SiblingNames {
  private readonly byParent = new Map<number, Map<string, Series>>();
  private isListening = false;

  constructor(
    private readonly world: World,
    private readonly isTaken: (parent: number, name: string) => boolean,
  ) {}

  /** As in Godot, a second "ghost" becomes "ghost2": the lowest number that is free. */
  free(name: string, parent: number): string {
    if (!this.isTaken(parent, name)) return name;
    const series = this.byParent.get(parent)?.get(name) ?? { next: FIRST, freed: [], isSorted: true };
    const { freed } = series;
    if (!series.isSorted) freed.sort((a, b) => b - a);
    series.isSorted = true;
    for (; freed.length > 0; freed.pop()) if (!this.isTaken(parent, name + freed.at(-1))) return name + freed.at(-1);
    while (this.isTaken(parent, name + series.next)) series.next++;
    if (series.next > FEW) this.track(parent, name, series);
    return name + series.next;
  }

  private track(parent: number, name: string, series: Series): void {
    this.byParent.set(parent, (this.byParent.get(parent) ?? new Map()).set(name, series));
    if (this.isListening) return;
    this.isListening = true;
    const { fields } = this.world.identity;
    fields.name.listen((id, _, old) => this.release(fields.parent.data[id], old));
    fields.parent.listen((id, _, old) => this.release(old, fields.name.data[id]));
  }

  private release(parent: number, text: number): void {
    const all = this.byParent.get(parent);
    if (!all || text === 0) return;
    const released = this.world.texts.all[text];
    for (const [name, series] of all) {
      const number = released.startsWith(name) ? Number(released.slice(name.length)) : 0;
      if (!(Number.isInteger(number) && number >= FIRST && number < series.next)) continue;
      series.isSorted &&= !(number > (series.freed.at(-1) as number));
      if (series.freed.push(number) >= series.next - FIRST) all.delete(name);
    }
    if (all.size === 0) this.byParent.delete(parent);
  }
}
