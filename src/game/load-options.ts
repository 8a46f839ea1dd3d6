export interface LoadOptions {
  /** Picks from a file of several levels; the first is 1. */
  level?: number;
  seed?: number;
  /** Values that replace the scene's, by dotted path: `{ "settings.chain": false }`. */
  set?: Readonly<Record<string, unknown>>;
  /** For a save of a game with scripts of its own: the scene that names them. */
  scene?: string;
  /** Told when a save opens without its history, as after a change of the rules. The default is a process warning. */
  onNotice?(notice: string): void;
}
