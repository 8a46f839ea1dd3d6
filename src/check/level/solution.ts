import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { counted, quote } from "../../base/wording.ts";
import { parseMoves } from "../../formats/moves.ts";
import { DIRECTION_OF_LETTER, type Game } from "../../game/game.ts";
import { tooManyTicks } from "../../game/history.ts";
import { InputTable } from "../../game/inputs.ts";
import { parseLine } from "../../game/lines.ts";
import type { Path } from "../../scene/json/document.ts";
import type { Report } from "../../scene/json/shapes.ts";
import type { Scene } from "../../scene/scene.ts";

/** A level's `solution` or `progress`, a line for each tick. Moves that cannot be read are reported, and count as none. */
export function storedMoves({ data, actions }: Scene, key: "solution" | "progress", report: Report): string[] {
  const stored = data[key] ?? "";
  let path: Path = [key];
  try {
    if (typeof stored !== "string") {
      const [ticks, inputs] = [[] as string[], new InputTable(actions)];
      for (const [index, text] of stored.entries()) {
        path = [key, index];
        const line = parseLine(text, actions);
        if (line.kind === "history") throw new GridotError(`a solution cannot hold ${quote(line.command)}; remove it`);
        if (line.kind === "wait" && ticks.length + line.ticks > LIMITS.ticks) throw tooManyTicks();
        if (line.kind === "wait") for (let left = line.ticks; left > 0; left--) ticks.push("wait");
        if (line.kind === "tick" && inputs.codeOf(line.events)) ticks.push(text);
      }
      return ticks;
    }
    const moves = [...parseMoves(stored)].map((letter) => DIRECTION_OF_LETTER[letter]);
    const unknown = moves.find((move) => !actions.some(({ name }) => name === move));
    if (unknown === undefined) return moves;
    report([key], `these moves go ${unknown}, which is no action of this game; correct or remove them`);
  } catch (error) {
    if (!(error instanceof GridotError)) throw error;
    report(path, error.problems[0].message);
  }
  return [];
}

/** Whether `solution` wins. It plays `game`. */
export function checkSolution(game: Game, solution: readonly string[], report: Report): boolean {
  for (const line of solution) if (!game.step(line)) break;
  if (game.status === "won") return true;
  const outcome = game.status === "lost" ? "lost" : "not yet won";
  const { isRealTime } = game.scene;
  const advice = isRealTime ? 'remove it, or record a new one in "gridot edit"' : '"gridot solve" finds a new one';
  const played = counted(game.tick, isRealTime ? "tick" : "move");
  report(["solution"], `the solution does not win: after ${played} the game is ${outcome}; ${advice}`);
  return false;
}
