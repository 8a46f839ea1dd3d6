import type { DeclaredAction } from "../../tree/input/held.ts";

export interface ArgumentData {
  readonly name: string;
  /** The words that it can be. */
  readonly choices?: readonly string[];
  /** For free text: what a page offers, the first at the first use of the action, and so on. */
  readonly suggest?: readonly string[];
  /** A script class. The names of its subclasses, in small letters, become the `choices`. */
  readonly subclassOf?: string;
  /** The group whose nodes' names it can be. */
  readonly group?: string;
  /**
   * For forms: the argument is an index into the children of the node in `field` of the argument `of`. The children are
   * listed by their field `label`.
   */
  readonly place?: { readonly of: string; readonly field: string; readonly label: string };
}

/** Something that a player can do, as a scene declares it under `input`. */
export interface Action extends DeclaredAction {
  readonly title?: string;
  /** As in a browser's `KeyboardEvent.key`. Those of a pointer action give it at the keyboard's cursor. */
  readonly keys: readonly string[];
  readonly args: readonly ArgumentData[];
  /** The button that gives this action on a cell. Its arguments are then the cell's x and y. */
  readonly pointer?: "left" | "right";
  /** Whether the player is shown what a click would do. */
  readonly preview?: boolean;
  /** What becomes of its button while the game would refuse the action, or do nothing. */
  readonly unavailable?: "disable" | "hide";
}
