import type { Calendar, RecordStore } from "./store.ts";

/** The part of a browser's Storage that is used. Any call may throw, when it is blocked or full. */
export interface TextStorage {
  readonly length: number;
  key(index: number): string | null;
  getItem(key: string): string | null;
  setItem(key: string, text: string): void;
  removeItem(key: string): void;
}

/**
 * A store in memory, or in a browser's storage under `prefix`. What that cannot take is kept in memory. Texts under
 * `formerPrefix` are read and removed too, but never written.
 */
export class TextStore implements RecordStore {
  /** As in the storage, each text follows its time and a space. */
  private readonly unkept = new Map<string, string>();
  private readonly prefixes: readonly string[];

  constructor(
    private readonly calendar: Calendar,
    private readonly storage?: () => TextStorage,
    private readonly prefix = "",
    formerPrefix = prefix,
  ) {
    this.prefixes = [...new Set([prefix, formerPrefix])];
  }

  list(folder: string): { key: string; time: string }[] {
    const stored = this.using((storage) => Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? ""));
    const own = this.prefixes.flatMap((prefix) =>
      (stored ?? []).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : [])),
    );
    return [...new Set([...own, ...this.unkept.keys()])]
      .filter((key) => key.startsWith(`${folder}/`))
      .map((key) => ({ key, time: this.entry(key)?.split(" ", 1)[0] ?? "" }));
  }

  read(key: string): string | undefined {
    return this.entry(key)?.replace(/^\S+ /, "");
  }

  write(key: string, text: string): boolean {
    const entry = `${this.calendar.now()} ${text}`;
    this.unkept.set(key, entry);
    this.using((storage) => {
      storage.setItem(this.prefix + key, entry);
      this.unkept.delete(key);
    });
    return !this.storage || !this.unkept.has(key);
  }

  remove(key: string): void {
    this.unkept.delete(key);
    for (const prefix of this.prefixes) this.using((storage) => storage.removeItem(prefix + key));
  }

  setAside(key: string): string {
    const aside = `damaged/${this.calendar.now()}/${key}`;
    if (this.write(aside, this.read(key) ?? "")) this.remove(key);
    return this.placeOf(aside);
  }

  placeOf(key: string): string {
    return this.prefix + key;
  }

  private entry(key: string): string | undefined {
    const stored = this.prefixes.flatMap((prefix) => this.using((storage) => storage.getItem(prefix + key)) ?? []);
    return this.unkept.get(key) ?? stored[0];
  }

  private using<T>(act: (storage: TextStorage) => T): T | undefined {
    try {
      return this.storage && act(this.storage());
    } catch {
      return undefined;
    }
  }
}
