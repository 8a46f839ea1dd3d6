import type { Point } from "../base/direction.ts";
import type { Game } from "../game/game.ts";
import { parseLine } from "../game/lines.ts";
import { focusOf } from "../view/camera.ts";
import type { Explorer } from "./explorer.ts";
import { regionsOf } from "./regions.ts";

/** An action, and the cell that it points at or else the player's. A game without a board has no cell. */
export interface Move extends Partial<Point> {
  readonly action: string;
}

/** A move after which the level cannot be won. */
export interface FatalMove extends Move {
  /** After how many moves of the solution it first comes within reach. */
  readonly after: number;
  /** False if the same move is safe at another point of the solution, which makes it a subtler trap. */
  readonly always: boolean;
}

/** @internal */
export function moveAt({ scene, tree }: Game, action: string): Move {
  const line = parseLine(action, scene.actions);
  const cell = (line.kind === "tick" && line.events[0]?.cell) || focusOf(scene, tree);
  return cell ? { x: cell.x, y: cell.y, action } : { action };
}

/** @internal The fatal moves that a player who follows `path` could walk up to. The graph must be complete. */
export function fatalMovesAlong({ graph, table, simulator }: Explorer, path: readonly number[]): FatalMove[] {
  const { of, members } = regionsOf(graph);
  const visited = new Set<number>();
  const fatal = new Map<string, Move & { after: number }>();
  const safe = new Set<string>();
  for (const [after, step] of path.entries()) {
    const region = of[graph.source[step]];
    if (visited.has(region)) continue;
    visited.add(region);
    for (const position of members[region])
      for (let edge = graph.firstEdge[position]; edge < graph.endEdge[position]; edge++) {
        const isFatal = graph.isFatal(edge);
        if (!isFatal && of[graph.target[edge]] === region) continue;
        table.load(position);
        const move = moveAt(simulator.game, simulator.lineOf(graph.action[edge]));
        const key = JSON.stringify(move);
        if (!isFatal) safe.add(key);
        else if (!fatal.has(key)) fatal.set(key, { ...move, after });
      }
  }
  return [...fatal].map(([key, move]) => ({ ...move, always: !safe.has(key) }));
}
