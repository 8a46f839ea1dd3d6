import { ROOT } from "../ecs/builtin.ts";
import type { Column } from "../ecs/column.ts";
import type { Game } from "../game/game.ts";
import { RESTART } from "../game/history.ts";
import { WAIT } from "../game/inputs.ts";
import { readValue } from "../game/report.ts";
import { firstRandomState } from "../scene/runs.ts";
import { findProperty } from "../tree/nodes/property.ts";
import { Actions } from "./actions.ts";
import { type Canvas, Observer } from "./observer.ts";
import type { Vocabulary } from "./vocabulary.ts";

interface Names {
  readonly actions: readonly string[];
  readonly stateNames: readonly string[];
}

/** One game as an agent meets it: numbered actions in, numbers out. */
export class Episode {
  steps = 0;
  readonly actions: Actions;
  private readonly observer: Observer;
  private readonly paths: (string | undefined)[];
  /** Of the values that are the root's, which need looking up only once. */
  private readonly rootColumns: (Column | undefined)[];

  constructor(
    readonly game: Game,
    { actions, stateNames }: Names,
    vocabulary: Vocabulary,
  ) {
    this.actions = new Actions(game, actions);
    this.observer = new Observer(game, vocabulary);
    this.paths = stateNames.map((name) => game.scene.data.state?.[name]);
    this.rootColumns = this.paths.map((path) =>
      path && !path.includes(":") ? findProperty(game.tree, path)?.column : undefined,
    );
  }

  /** Returns to the start, as a new game with this seed would be. False if only a new game can be that. */
  beginAgain(seed: number): boolean {
    const { game } = this;
    const { random } = game.tree.world.globals.fields;
    game.history.clear();
    // A start that drew random numbers would be another with another seed.
    if (random.data[ROOT] !== firstRandomState(game.scene, game.start.seed)) return false;
    game.history.clear(() => random.write(ROOT, firstRandomState(game.scene, seed)));
    game.start = { ...game.start, seed };
    this.steps = 0;
    return true;
  }

  draw(canvas: Canvas): void {
    this.observer.drawAll(canvas);
  }

  /**
   * False if all is certain to be as it was, the legal actions included. A dialog stops the further ticks, as it does for
   * a player.
   */
  play(action: number, ticks: number, canvas: Canvas): boolean {
    const { game, observer } = this;
    const { history, tree } = game;
    const { mark } = history;
    this.steps++;
    if (!this.actions.play(action)) return false;
    observer.drawChanges(canvas);
    for (let left = ticks - 1; left > 0 && !tree.dialog && history.step(WAIT); left--) observer.drawChanges(canvas);
    return (
      history.mark !== mark || tree.world.tickWasRead || history.codes[history.position - 1] === RESTART || ticks > 1
    );
  }

  /** The state's value of that number, or 0 if there is none. */
  valueAt(index: number): number {
    if (index < 0) return 0;
    const column = this.rootColumns[index];
    if (column) return column.data[ROOT];
    const path = this.paths[index];
    return path === undefined ? 0 : Number(readValue(this.game.tree, path)) || 0;
  }
}
