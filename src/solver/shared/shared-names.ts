import type { SharedNames } from "../../ecs/snapshot/snapshots.ts";
import { OutOfBudget } from "./meter.ts";

/** The part of the buffer that is the index. */
const INDEX_SHARE = 1 / 8;

/**
 * Names in memory that several threads share. It has no lock, since a thread may be ended at any time: a name is written
 * first, and then entered in the index by one atomic exchange, which fails if another thread was quicker.
 */
export class SharedNameTable implements SharedNames {
  /** The first word is how much of `characters` is taken. Then, by number, where each name ends there, or 0. */
  private readonly index: Int32Array;
  /** Each name is followed by its length, in two halves. */
  private readonly characters: Uint16Array;
  private readonly names: string[] = [];
  private readonly numbers = new Map<string, number>();

  /** The buffer starts as zeros, and its length is a multiple of 32. */
  constructor(buffer: SharedArrayBuffer) {
    this.index = new Int32Array(buffer, 0, (INDEX_SHARE * buffer.byteLength) / Int32Array.BYTES_PER_ELEMENT);
    this.characters = new Uint16Array(buffer, this.index.byteLength);
  }

  get count(): number {
    this.catchUp();
    return this.names.length;
  }

  numberOf(name: string): number {
    for (let end = 0; !this.numbers.has(name); ) {
      this.catchUp();
      if (this.numbers.has(name)) break;
      end ||= this.write(name);
      Atomics.compareExchange(this.index, this.names.length + 1, 0, end);
    }
    return this.numbers.get(name) as number;
  }

  nameOf(number: number): string {
    if (number >= this.names.length) this.catchUp();
    return this.names[number];
  }

  private write(name: string): number {
    const { characters, index } = this;
    const start = Atomics.add(index, 0, name.length + 2);
    const end = start + name.length + 2;
    if (start < 0 || end > characters.length) throw new OutOfBudget();
    for (let at = 0; at < name.length; at++) characters[start + at] = name.charCodeAt(at);
    characters[end - 2] = name.length;
    characters[end - 1] = name.length >>> 16;
    return end;
  }

  private catchUp(): void {
    const { characters, index, names } = this;
    for (;;) {
      if (names.length + 1 >= index.length) throw new OutOfBudget();
      const end = Atomics.load(index, names.length + 1);
      if (end === 0) return;
      const length = characters[end - 2] | (characters[end - 1] << 16);
      let name = "";
      for (let at = end - 2 - length; at < end - 2; at++) name += String.fromCharCode(characters[at]);
      this.numbers.set(name, names.push(name) - 1);
    }
  }
}
