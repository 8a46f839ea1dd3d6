const VERSION = 1;
const TOP_SCORES = 10;

export interface Score {
  readonly name: string;
  readonly score: number;
}

export interface KeptSave {
  readonly name: string;
  /** Which level it is, and how far along. */
  readonly about: string;
  readonly text: string;
}

const isScore = (item: Score): boolean => typeof item.name === "string" && Number.isFinite(item.score);
const isSave = ({ name, about, text }: KeptSave): boolean =>
  [name, about, text].every((part) => typeof part === "string");

/** What the browser keeps of one game. If it cannot, `report` says so, and the lists last until the page closes. */
export class Memory {
  /** The lists that did not reach the browser's storage. */
  private readonly unkept = new Map<string, unknown[]>();

  /** Without `game`, nothing is stored. */
  constructor(
    private readonly game: string | undefined,
    private readonly report: (message: string) => void,
  ) {}

  get solved(): number[] {
    return this.read<number>("solved", Number.isInteger);
  }

  get scores(): Score[] {
    return this.read("scores", isScore);
  }

  get saves(): KeptSave[] {
    return this.read("saves", isSave);
  }

  /** The game that was left before its end. */
  get unfinished(): KeptSave | undefined {
    return this.read("unfinished", isSave)[0];
  }

  set unfinished(save: KeptSave | undefined) {
    if (save || this.unfinished) this.write("unfinished", save ? [save] : []);
  }

  get isMuted(): boolean {
    return this.read("muted", () => true).length > 0;
  }

  set isMuted(isMuted: boolean) {
    this.write("muted", isMuted ? [true] : []);
  }

  markSolved(level: number): void {
    this.write("solved", [...new Set([...this.solved, level])]);
  }

  isTopScore(score: number): boolean {
    return score > (this.scores[TOP_SCORES - 1]?.score ?? 0);
  }

  /** Returns its place, from 0. */
  addScore(score: Score): number {
    const scores = [...this.scores, score].sort((a, b) => b.score - a.score);
    this.write("scores", scores.slice(0, TOP_SCORES));
    return scores.indexOf(score);
  }

  /** Returns whether it will outlast the page. */
  keepSave(save: KeptSave): boolean {
    return this.write("saves", [save, ...this.saves.filter(({ name }) => name !== save.name)]);
  }

  dropSave(name: string): void {
    this.write(
      "saves",
      this.saves.filter((save) => save.name !== name),
    );
  }

  private keyOf(list: string): string {
    return `gridot/${VERSION}/${this.game}/${list}`;
  }

  // Read afresh each time, since another tab may have written meanwhile.
  private read<Item>(list: string, isItem: (item: Item) => boolean): Item[] {
    if (this.game === undefined || this.unkept.has(list)) return (this.unkept.get(list) ?? []) as Item[];
    let text: string | null = null;
    try {
      text = localStorage.getItem(this.keyOf(list));
      const items: Item[] = JSON.parse(text ?? "[]");
      if (items.every(isItem)) return items;
    } catch {
      if (text === null) return this.giveUp(list, [], "blocked");
    }
    if (this.write(`${list}.damaged`, [text]) && this.write(list, []))
      this.report(`The stored list "${list}" was damaged, and has been set aside.`);
    return [];
  }

  private write(list: string, items: unknown[]): boolean {
    try {
      if (this.game === undefined) this.unkept.set(list, items);
      else {
        localStorage.setItem(this.keyOf(list), JSON.stringify(items));
        this.unkept.delete(list);
      }
    } catch (error) {
      this.giveUp(list, items, (error as Error).name === "QuotaExceededError" ? "full" : "blocked");
    }
    return !this.unkept.has(list);
  }

  private giveUp<Item>(list: string, items: Item[], reason: string): Item[] {
    if (!this.unkept.has(list) || list === "saves")
      this.report(
        `This browser's storage is ${reason}, so progress lasts only while this page is open. A save can still be downloaded.`,
      );
    this.unkept.set(list, items);
    return items;
  }
}
