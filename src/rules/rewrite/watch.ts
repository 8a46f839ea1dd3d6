import type { Point } from "../../base/direction.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { refereeOf } from "./referee.ts";

/** One match of a rule that changed something or gave a command. */
export interface Fired {
  /** The text of the scene's `rules[index]`. */
  readonly rule: string;
  readonly index: number;
  readonly cells: Point[];
}

/** Tells one watcher of each rule that fires in a real tick. Returns the function that ends this. */
export function watchRules(tree: SceneTree, watcher: (fired: Fired) => void): () => void {
  const referee = refereeOf(tree);
  if (!referee) return () => {};
  const { program, mirror } = referee;
  const own: typeof referee.watcher = ({ source }, cells) => {
    if (!tree.signals.muted)
      watcher({ rule: program.texts[source], index: source, cells: cells.map((cell) => mirror.pointOf(cell)) });
  };
  referee.watcher = own;
  return () => {
    if (referee.watcher === own) referee.watcher = null;
  };
}
