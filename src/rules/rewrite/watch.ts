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
  const { program, sync } = engine;
  const own: typeof engine.watcher = ({ source }, cells) => {
    if (!tree.signals.muted)
      watcher({ rule: program.texts[source], index: source, cells: cells.map((cell) => sync.pointOf(cell)) });
  };
  engine.watcher = own;
  return () => {
    if (engine.watcher === own) engine.watcher = null;
  };
}

/** A rule that fired, with the number of its matches that did. */
export interface RuleCount {
  readonly index: number;
  readonly rule: string;
  count: number;
}

/** Counts the firings of each rule. */
export class RuleTally {
  private readonly counts = new Map<number, RuleCount>();

  constructor(tree: SceneTree) {
    watchRules(tree, ({ index, rule }) => {
      const entry = this.counts.get(index) ?? { index, rule, count: 0 };
      entry.count++;
      this.counts.set(index, entry);
    });
  }

  /** The rules that have fired since the last call, in the order in which each first did. */
  take(): RuleCount[] {
    const counts = [...this.counts.values()];
    this.counts.clear();
    return counts;
  }
}
