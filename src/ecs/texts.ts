/** A world's strings. Columns hold their indexes; 0 is the empty string. */
export class Texts {
  readonly all: string[] = [""];
  private readonly indexes = new Map<string, number>([["", 0]]);

  intern(text: string): number {
    let index = this.indexes.get(text);
    if (index === undefined) {
      index = this.all.push(text) - 1;
      this.indexes.set(text, index);
    }
    return index;
  }

  /** The index of `text`, or -1 if nothing in this world ever held it. */
  find(text: string): number {
    return this.indexes.get(text) ?? -1;
  }
}
