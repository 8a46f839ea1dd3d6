/** Times are in ISO 8601, and so sort as text. */
export interface Calendar {
  now(): string;
  /** "2031-02-03 14:05" where the player is, or nothing for a time that is not known. */
  local(time: string): string;
}

/**
 * A key-value store of texts, with keys such as "saves/save-one". Another program or tab may write to it at any time.
 */
export interface RecordStore {
  /** The keys in a folder, each with the time of its last write. */
  list(folder: string): { key: string; time: string }[];
  read(key: string): string | undefined;
  /** False if the text will not outlast the program. Throws a GridotError, and leaves the old text, if it fails. */
  write(key: string, text: string): boolean;
  remove(key: string): void;
  /** Moves a damaged text to where nothing is written over it, and says where that is. */
  setAside(key: string): string;
  /** What a message calls the text. */
  placeOf(key: string): string;
}
