import { NONE, OPEN, type StateGraph, WON } from "./state-graph.ts";

export interface ShortestWins {
  /** The edges of the first shortest win, in the order of the scene's actions. */
  readonly path: readonly number[];
  /** How many lists of actions are as short. */
  readonly count: number;
  /** False if an open position could still give a shorter win, or another as short. */
  readonly isExact: boolean;
}

/** The shortest wins that the graph holds, by a breadth-first search from the start. */
export function shortestWins(graph: StateGraph): ShortestWins | undefined {
  if (!graph.isLive[0]) return undefined;
  const { kind, firstEdge, endEdge, source, target } = graph;
  const depth = new Int32Array(graph.count).fill(NONE);
  const arrival = new Int32Array(graph.count);
  const ways = new Float64Array(graph.count);
  depth[0] = 0;
  ways[0] = 1;
  let isExact = true;
  let layer = [0];
  while (!layer.some((position) => kind[position] === WON)) {
    const next: number[] = [];
    for (const position of layer) {
      if (kind[position] === OPEN) isExact = false;
      for (let edge = firstEdge[position]; edge < endEdge[position]; edge++) {
        const to = target[edge];
        if (depth[to] === NONE) {
          depth[to] = depth[position] + 1;
          arrival[to] = edge;
          next.push(to);
        }
        if (depth[to] > depth[position]) ways[to] += ways[position];
      }
    }
    layer = next;
  }
  const wins = layer.filter((position) => kind[position] === WON);
  const path: number[] = [];
  for (let position = wins[0]; position !== 0; position = source[arrival[position]]) path.push(arrival[position]);
  return { path: path.reverse(), count: wins.reduce((sum, position) => sum + ways[position], 0), isExact };
}
