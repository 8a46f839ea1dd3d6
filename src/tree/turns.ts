// Whose turn it is, and who has won, in a scene with `players`.

import { GridotError } from "../base/errors.ts";
import { quote, suggest } from "../base/wording.ts";
import { ROOT } from "../ecs/builtin.ts";
import { defineComponent } from "../ecs/component.ts";
import { text } from "../ecs/fields.ts";
import type { SceneTree } from "./tree.ts";

/** On the root, only in a scene with players, so that the hashes of other games do not depend on it. */
export const Turn = defineComponent("tree:turn", { player: text(), winner: text() });

export function readTurn({ world, blueprint }: SceneTree, field: "player" | "winner"): string {
  return blueprint.players.length > 0 ? (world.store(Turn).fields[field].get(ROOT) as string) : "";
}

export function beginTurns({ world, blueprint }: SceneTree): void {
  if (blueprint.players.length > 0) world.store(Turn).add(ROOT, { player: blueprint.players[0] });
}

export function endTurn(tree: SceneTree, next?: string): void {
  const players = playersFor(tree, "endTurn()");
  const player =
    next === undefined ? players[(players.indexOf(tree.player) + 1) % players.length] : known(players, next);
  if (tree.status !== "playing") return;
  tree.world.store(Turn).fields.player.set(ROOT, player);
  if (tree.blueprint.clearsUndoEachTurn) tree.clearUndo();
}

export function setWinner(tree: SceneTree, player: string): void {
  const winner = known(playersFor(tree, "win(player)"), player);
  if (tree.status === "playing") tree.world.store(Turn).fields.winner.set(ROOT, winner);
}

/** The player who wins when `loser` loses. */
export function rivalOf({ blueprint: { players } }: SceneTree, loser: string): string {
  if (players.length > 2)
    throw new GridotError("lose() does not say who wins among more than two players; call win(player) or draw()");
  return players[1 - players.indexOf(loser)];
}

function playersFor({ world, blueprint: { players } }: SceneTree, call: string): readonly string[] {
  world.assertWritable(ROOT);
  if (players.length === 0)
    throw new GridotError(`${call} needs players; add them to the scene, as in "players": ["x", "o"]`);
  return players;
}

function known(players: readonly string[], player: string): string {
  if (players.includes(player)) return player;
  const name = typeof player === "string" ? player : `(${typeof player})`;
  throw new GridotError(`unknown player ${quote(name)}; ${suggest(name, players)}`);
}
