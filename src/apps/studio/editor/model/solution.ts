import { isDirection } from "../../../../base/direction.ts";
import { compressMoves } from "../../../../formats/moves.ts";
import { Game } from "../../../../game/game.ts";
import { formatEvent } from "../../../../game/lines.ts";
import { writeSolution } from "../../../../solver/notation.ts";
import { attemptOf } from "../../inspector/moves.ts";
import type { Drawing } from "../painting/drawing.ts";

/** Lines of input as a level's `solution`: moves where they can say it, and otherwise the lines, with waits joined. */
export function solutionFrom(start: Game, lines: readonly string[]): Drawing["solution"] {
  if (lines.every(isDirection)) {
    const { moves } = writeSolution(start, lines) as { moves: string };
    return start.scene.isRealTime ? compressMoves(moves) : moves;
  }
  const joined: string[] = [];
  for (const line of lines) {
    const waited = line === "wait" && /^wait (\d+)$/.exec(joined.at(-1) ?? "");
    if (waited) joined[joined.length - 1] = `wait ${Number(waited[1]) + 1}`;
    else joined.push(line === "wait" ? "wait 1" : line);
  }
  return joined;
}

/** What was played since the last restart, if it wins the level from its start. */
export function playedSolution(game: Game): Drawing["solution"] {
  if (game.status !== "won") return undefined;
  const { history, scene } = game;
  const played = history.codes.subarray(attemptOf(game).first, history.position);
  const lines = Array.from(played, (code) => history.inputs.all[code].events.map(formatEvent).join(" + ") || "wait");
  // It may have begun at a checkpoint, or in a save.
  const replay = new Game(scene);
  for (const line of lines) replay.step(line);
  return replay.status === "won" ? solutionFrom(new Game(scene), lines) : undefined;
}
