import { types } from "node:util";
import type { Game } from "../game/game.ts";
import type { SceneTree } from "../tree/tree.ts";

/** Changes a game between two ticks, as a script could. Undo stops at the position that it leaves. */
export function arrange(game: Game, change: (tree: SceneTree) => void): void {
  if (types.isAsyncFunction(change)) throw new TypeError("arrange cannot be async; change the game at once");
  game.history.arrange(() => {
    change(game.tree);
    game.tree.runner.finishEdit();
  });
}
