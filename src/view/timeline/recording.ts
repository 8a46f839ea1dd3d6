import type { World } from "../../ecs/world.ts";
import type { Cue } from "../../tree/timeline/cue.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { holdsNumbers } from "./changes.ts";
import type { Recorded } from "./segments.ts";

/** The cues of one tick, with the journal's writes between them, in order. */
export class TickRecording {
  private cues: Recorded[] = [];
  private readonly world: World;
  /** How much of the journal is among the cues. */
  private copied: number;
  private readonly start: number;

  constructor(private readonly tree: SceneTree) {
    this.world = tree.world;
    this.start = this.copied = tree.world.journal.length;
  }

  add(cue: Cue): void {
    this.copyJournal();
    this.cues.push(Object.assign(cue, { lines: this.tree.log.lines.length }));
  }

  replace(mark: number, cues: readonly Cue[]): void {
    const { lines } = this.tree.log;
    this.copyJournal(mark);
    for (const cue of cues) this.cues.push(cue.type === "beat" ? { ...cue, lines: lines.length } : cue);
    this.copied = this.world.journal.length;
  }

  get hasBeats(): boolean {
    return this.cues.some(({ type }) => type === "beat");
  }

  /**
   * Call before a cancelled tick's writes are undone. They are shown only if the tick had a beat; effects always are.
   */
  cancel(): void {
    this.copyJournal();
    this.copied = this.start;
    if (!this.hasBeats) {
      this.cues = this.cues.filter(({ type }) => type !== "write" && type !== "place" && type !== "slide");
      return;
    }
    const writes = this.cues.filter((cue) => cue.type === "write");
    this.cues.push({ type: "beat", seconds: undefined }, { type: "cut" });
    // Each of these takes one place from its present value to the one that it is about to get back.
    const taken = new Set<string>();
    for (const { column, place } of writes) {
      const key = `${column.index} ${place}`;
      if (!taken.has(key)) this.cues.push({ type: "write", column, place, before: column.data[place] });
      taken.add(key);
    }
  }

  finish(): Recorded[] {
    this.copyJournal();
    return this.cues;
  }

  private copyJournal(end = this.world.journal.length): void {
    const { columns, journal } = this.world;
    for (; this.copied < end; this.copied++) {
      const column = columns[journal.places[2 * this.copied]];
      const place = journal.places[2 * this.copied + 1];
      if (holdsNumbers(column)) this.cues.push({ type: "write", column, place, before: journal.values[this.copied] });
    }
  }
}
