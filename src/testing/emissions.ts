// Finds the signals that a game has emitted by replaying it, so a test need not subscribe beforehand.

import type { Game } from "../game/game.ts";
import { Node } from "../tree/nodes/node.ts";

/** One emit, with each node given by its name, or by its glyph if it has none. */
export interface Emission {
  readonly signal: string;
  readonly from: string;
  readonly args: readonly unknown[];
  readonly tick: number;
}

/** A copy of `game` at the start of its present attempt, from where `redo` leads to `game.tick`. */
export function rewound(game: Game): Game {
  const copy = game.clone();
  while (copy.tick > 0 && copy.undo());
  return copy;
}

/** The emits of `signal`, or of any for "*", that led to the game's present state. */
export function emissionsOf(game: Game, signal: string): Emission[] {
  const copy = rewound(game);
  const emissions: Emission[] = [];
  const nameOf = (node: Node): string => node.name || copy.scene.looks.glyphOf(copy.tree, node.$entity);
  copy.on(signal, ({ signal, source, args }) => {
    const named = args.map((argument) => (argument instanceof Node ? nameOf(argument) : argument));
    emissions.push({ signal, from: nameOf(source), args: named, tick: copy.tick });
  });
  while (copy.tick < game.tick && copy.redo());
  return emissions;
}
