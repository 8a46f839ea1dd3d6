// One formula for every game. docs/making/analysis.md gives its reasons, and how well it agrees with players.

import log from "@stdlib/math-base-special-ln";
import { regionsOf } from "./regions.ts";
import { type StateGraph, WON } from "./state-graph.ts";

/** The model player's odds of trying a move that is wrong wherever it can be made, against any other move. */
const OBVIOUS_MISTAKE = 0.15;
/** The chance that it plays on after each decision. */
const PATIENCE = 0.98;
/** What each move of the shortest win adds. */
const PER_MOVE = 0.04;
const SCALE = 10;
const PRECISION = 1e-6;

/** The difficulty of a level whose start is live, to one decimal. Open positions count as dead ends. */
export function difficultyOf(graph: StateGraph, shortest: number): number {
  const surprise = -log(Math.max(chanceOfWinning(graph), Number.MIN_VALUE));
  // People do better than chance in levels with many live positions.
  const room = Math.sqrt(Math.sqrt(graph.live.length));
  return Math.round(10 * (PER_MOVE * shortest + (SCALE * surprise) / room)) / 10;
}

/** The chance of a player who moves freely within a region, and leaves it by a random move. A restart is a failure. */
function chanceOfWinning(graph: StateGraph): number {
  const { kind, firstEdge, endEdge, target, signature } = graph;
  const { of, members } = regionsOf(graph);
  const isSafe = (edge: number): boolean => !graph.isFatal(edge);
  const exits = members.map((region, number) => {
    const edges: number[] = [];
    for (const position of region)
      for (let edge = firstEdge[position]; edge < endEdge[position]; edge++)
        if (of[target[edge]] !== number || !isSafe(edge)) edges.push(edge);
    return edges;
  });
  const sometimesSafe = new Set(exits.flatMap((edges) => edges.filter(isSafe).map((edge) => signature[edge])));
  const oddsOf = (edge: number): number => (sometimesSafe.has(signature[edge]) ? 1 : OBVIOUS_MISTAKE);
  const shares = exits.map((edges) => PATIENCE / edges.reduce((sum, edge) => sum + oddsOf(edge), 0));
  const onward = exits.map((edges) => edges.filter(isSafe).map((edge) => of[target[edge]]));
  const chances = Float64Array.from(members, ([first]) => Number(kind[first] === WON));
  // Value iteration. The chances only rise, and PATIENCE makes them converge.
  for (let isSettled = false; !isSettled; ) {
    isSettled = true;
    for (let region = 0; region < onward.length; region++) {
      if (onward[region].length === 0) continue;
      let sum = 0;
      for (const next of onward[region]) sum += chances[next];
      const chance = shares[region] * sum;
      if (chance > chances[region] * (1 + PRECISION)) isSettled = false;
      chances[region] = chance;
    }
  }
  return chances[of[0]];
}
