import { GridotError } from "../../base/errors.ts";
import { counted } from "../../base/wording.ts";
import { parseMoves } from "../../formats/moves.ts";
import { DIRECTION_OF_LETTER, type Game } from "../../game/game.ts";
import type { Report } from "../../scene/json/shapes.ts";
import type { Scene } from "../../scene/scene.ts";

/** A level's `solution` or `progress`, as actions. Moves that cannot be read are reported, and count as none. */
export function storedMoves({ data, actions }: Scene, key: "solution" | "progress", report: Report): string[] {
  try {
    const moves = [...parseMoves(data[key] ?? "")].map((letter) => DIRECTION_OF_LETTER[letter]);
    const unknown = moves.find((move) => !actions.some(({ name }) => name === move));
    if (unknown === undefined) return moves;
    report([key], `these moves go ${unknown}, which is no action of this game; correct or remove them`);
  } catch (error) {
    if (!(error instanceof GridotError)) throw error;
    report([key], error.problems[0].message);
  }
  return [];
}

/** Whether `solution` wins. It plays `game`. */
export function checkSolution(game: Game, solution: readonly string[], report: Report): boolean {
  for (const action of solution) if (!game.step(action)) break;
  if (game.status === "won") return true;
  const outcome = game.status === "lost" ? "lost" : "not yet won";
  report(
    ["solution"],
    `the solution does not win: after ${counted(game.tick, "move")} the game is ${outcome}; "gridot solve" finds a new one`,
  );
  return false;
}
