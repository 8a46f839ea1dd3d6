import { GridotError, type Place, type Problem } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { Path } from "./json/document.ts";

/** Collects a file's mistakes, each once, so that one run reports them all. */
export class Mistakes {
  private readonly found = new Map<string, Problem>();

  constructor(readonly locate: (path: Path) => Place) {}

  get any(): boolean {
    return this.found.size > 0;
  }

  readonly report = (path: Path, message: string): void => {
    const key = `${path.join("/")} ${message}`;
    if (this.found.has(key)) return;
    this.found.set(key, { ...this.locate(path), message });
    if (this.found.size >= LIMITS.problems) this.throwIfAny();
  };

  throwIfAny(): void {
    if (!this.any) return;
    const inFileOrder = (a: Problem, b: Problem): number =>
      a.file === b.file ? (a.line ?? 0) - (b.line ?? 0) : String(a.file) < String(b.file) ? -1 : 1;
    throw new GridotError([...this.found.values()].sort(inFileOrder));
  }
}
