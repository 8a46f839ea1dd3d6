// A level with a rule or some of its things taken away.

import { unlessBroken } from "../base/errors.ts";
import { Game } from "../game/game.ts";
import { Scene } from "../scene/scene.ts";
import type { Budget } from "./budget.ts";
import type { Thing } from "./things.ts";

const JOINS_GROUP = /^\s*\+/;

/** The indexes of the entries of `rules` that are rules, and not blank or the ends of a loop. */
export const ruleIndexes = ({ data: { rules = [] } }: Scene): number[] =>
  [...rules.keys()].filter((index) => rules[index].includes("["));

export function withoutRule({ scene, start }: Game, index: number): Game {
  const rules = [...(scene.data.rules ?? [])];
  const next = ruleIndexes(scene).find((other) => other > index);
  // The rest of its group must not join the group above.
  if (next !== undefined && !JOINS_GROUP.test(rules[index])) rules[next] = rules[next].replace(JOINS_GROUP, "");
  rules[index] = "";
  return new Game(new Scene({ ...scene.data, rules }, scene.registry, scene.origin), start);
}

export function withoutThings({ scene, start }: Game, things: readonly Thing[]): Game {
  const game = new Game(scene, start);
  const { world, tiles } = game.tree;
  game.history.clear(() => {
    for (const thing of things)
      if (thing.tile !== undefined) tiles.remove(thing, thing.tile.name);
      else if (world.isAlive(thing.node)) world.nodeOf(thing.node).free();
  });
  return game;
}

/** Plays `moves` until the game ends, and gives those that were played if they won. */
export function winningPart(game: Game, moves: readonly string[]): string[] | undefined {
  const played = unlessBroken(() => moves.filter((move) => game.step(move)));
  return game.status === "won" ? played : undefined;
}

/** Moves that win a variant; null if it is proved that none do; undefined if that is not settled. */
export function winOf(variant: () => Game, known: readonly string[], budget: Budget): string[] | null | undefined {
  return unlessBroken(() => {
    const replayed = winningPart(variant(), known);
    if (replayed) return replayed;
    const { status, actions } = budget.solve(variant());
    return { solved: actions, unsolvable: null, unknown: undefined }[status];
  });
}
