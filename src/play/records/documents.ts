import { GridotError, messageOf } from "../../base/errors.ts";
import type { Words } from "../words/english.ts";
import type { RecordStore } from "./store.ts";

/** What the record stores need from their Play. */
export interface RecordContext {
  readonly store: RecordStore;
  readonly words: Words;
  /** A message that must not be missed. */
  warn(text: string): void;
}

/** The JSON documents of one format in a store. One that cannot be used is reported, and never written over. */
export class Documents<T> {
  /** `isWhole` may throw. */
  constructor(
    private readonly context: RecordContext,
    private readonly version: number,
    private readonly isWhole: (data: T) => boolean,
  ) {}

  /** Newest first. */
  list(folder: string): { key: string; time: string }[] {
    return this.reporting(() => this.context.store.list(folder))?.sort((a, b) => b.time.localeCompare(a.time)) ?? [];
  }

  read(key: string): T | undefined {
    return this.reporting(() => this.load(key));
  }

  /** Throws a GridotError that names the cause. Returns whether the document will last. */
  write(key: string, text: string): boolean {
    this.load(key);
    const lasts = this.context.store.write(key, text);
    if (!lasts) this.context.warn(this.context.words.storageFails);
    return lasts;
  }

  /** Writes what the player did not ask to have written, so a failure only warns. */
  put(key: string, data: T): void {
    try {
      this.write(key, `${JSON.stringify({ ...data, version: this.version })}\n`);
    } catch (error) {
      this.context.warn(this.context.words.notSaved(messageOf(error)));
    }
  }

  remove(key: string): void {
    this.reporting(() => this.load(key) && this.context.store.remove(key));
  }

  private load(key: string): T | undefined {
    const { store, words } = this.context;
    const text = store.read(key);
    if (text === undefined) return undefined;
    let version = 0;
    try {
      const data = JSON.parse(text);
      ({ version } = data);
      if (version <= this.version && this.isWhole(data)) return data;
    } catch {
      // Text that is no JSON is damaged like any other.
    }
    const file = store.placeOf(key);
    if (version > this.version)
      throw new GridotError(`this Gridot reads version ${this.version}, not ${version}; update Gridot`, { file });
    this.context.warn(words.setAside(store.setAside(key)));
    return undefined;
  }

  private reporting<R>(act: () => R): R | undefined {
    try {
      return act();
    } catch (error) {
      this.context.warn(messageOf(error));
      return undefined;
    }
  }
}

export const isText = (value: unknown): boolean => typeof value === "string";
