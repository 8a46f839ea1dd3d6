import type { Point } from "../../base/direction.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { ruleEngineOf } from "./engine.ts";

/** One match of a rule that changed something or gave a command. */
export interface Fired {
  /** The text of the scene's `rules[index]`. */
  readonly rule: string;
  readonly index: number;
  readonly cells: Point[];
}

/** Tells one watcher of each rule that fires in a real tick. Returns the function that ends this. */
export function watchRules(tree: SceneTree, watcher: (fired: Fired) => void): () => void {
  const engine = ruleEngineOf(tree);
  if (!engine) return () => {};
  const { program, mirror } = engine;
  const own: typeof engine.watcher = ({ source }, cells) => {
    if (!tree.signals.muted)
      watcher({ rule: program.texts[source], index: source, cells: cells.map((cell) => mirror.pointOf(cell)) });
  };
  engine.watcher = own;
  return () => {
    if (engine.watcher === own) engine.watcher = null;
  };
}
