// The reductions that change what a position is. Each is used as a guess where it is not certain.

import { Connection, Identity, Look, Position } from "../../ecs/builtin.ts";
import { type Component, GROUP_PREFIX } from "../../ecs/component.ts";
import type { SharedLayout } from "../../ecs/snapshot/snapshots.ts";
import type { Game } from "../../game/game.ts";
import { Simulator } from "../../game/simulator.ts";
import { Controlled } from "../../rules/common/controlled.ts";
import { Mover } from "../../rules/common/mover.ts";
import { Teleporter } from "../../rules/common/teleporter.ts";
import { Pushable } from "../../rules/push/pushable.ts";
import { type SimplifiedRules, simplifyRules } from "../../rules/rewrite/analysis/simplify.ts";
import { isRulesOnly, surveyOf } from "../../rules/rewrite/analysis/survey.ts";
import { ruleEngineOf } from "../../rules/rewrite/engine.ts";
import { BUILTIN_SYSTEMS } from "../../rules/systems.ts";
import type { Scene } from "../../scene/scene.ts";

const PLAIN_STONE: readonly Component[] = [Identity, Position, Look, Pushable];

export class Reductions {
  /** Whether swapping two like nodes is certain to change nothing. */
  readonly isMergingExact: boolean;
  private readonly simplified: SimplifiedRules | undefined;

  constructor(private readonly game: Game) {
    const { tree } = game;
    const engine = ruleEngineOf(tree);
    this.simplified = engine && isRulesOnly(tree) ? simplifyRules(surveyOf(tree, engine)) : undefined;
    this.isMergingExact = ignoresNodeOrder(game);
  }

  /** Whether the game without its decoration is certain to have the same wins. */
  get isSimplifyingExact(): boolean {
    return this.simplified?.isExact ?? true;
  }

  /** A simulator of the game, without its decoration if that is exact or `guesses` are welcome. */
  simulator(guesses: boolean, shared?: SharedLayout): Simulator {
    const { game, simplified } = this;
    if (!simplified || !(guesses || simplified.isExact)) return new Simulator(game, { shared });
    const rulebook = { ...game.scene.rulebook, program: simplified.program };
    const scene: Scene = Object.create(game.scene, { rulebook: { value: rulebook } });
    const simulator = new Simulator(game, { scene, shared });
    for (const column of simulator.tree.tiles.columns)
      for (const [cell, kind] of column.data.entries()) column.write(cell, simplified.standIns[kind]);
    simulator.rebase();
    return simulator;
  }
}

/**
 * Queries list nodes by age, so a script can tell any two apart, and movers take their turns in that order. What is
 * certain is a game of built-in systems in which only one hero and plain stones move, each stone in a cell of its own.
 */
function ignoresNodeOrder({ scene, tree: { world } }: Game): boolean {
  const stones = world.query(Pushable).ids;
  const { waits } = world.store(Teleporter).fields;
  const { from, to } = world.store(Connection).fields;
  const isPlain = (id: number): boolean =>
    from.count(id) + to.count(id) === 0 &&
    world.stores.every(
      ({ component, present }) =>
        present.data[id] === 0 || PLAIN_STONE.includes(component) || component.name.startsWith(GROUP_PREFIX),
    );
  return (
    scene.classes.size === 0 &&
    scene.systems.every((system) => BUILTIN_SYSTEMS.includes(system)) &&
    world.store(Mover).count === 0 &&
    world.store(Controlled).count <= 1 &&
    world.query(Teleporter).ids.every((id) => waits.data[id] === 1 && to.count(id) === 0) &&
    stones.every(isPlain) &&
    new Set(stones.map((id) => world.grid.cellOf[id])).size === stones.length
  );
}
