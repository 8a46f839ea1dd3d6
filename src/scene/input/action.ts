export interface ArgumentData {
  readonly name: string;
  /** The words that it can be. */
  readonly choices?: readonly string[];
  /** The group whose nodes' names it can be. */
  readonly group?: string;
}

/** Something that a player can do, as a scene declares it under `input`. */
export interface Action {
  readonly name: string;
  readonly title?: string;
  /** As in a browser's `KeyboardEvent.key`. */
  readonly keys: readonly string[];
  readonly args: readonly ArgumentData[];
}
