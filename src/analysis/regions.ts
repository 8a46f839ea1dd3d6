import { NONE, type StateGraph } from "./state-graph.ts";

/** Live positions that are joined by moves which one move takes back, such as steps over free floor. */
export interface Regions {
  /** By position; NONE for a dead end. */
  readonly of: Int32Array;
  readonly members: readonly (readonly number[])[];
}

export function regionsOf(graph: StateGraph): Regions {
  const { count, live, firstEdge, endEdge, target } = graph;
  const of = new Int32Array(count).fill(NONE);
  const members: number[][] = [];
  const leadsTo = (from: number, to: number): boolean => {
    for (let edge = firstEdge[from]; edge < endEdge[from]; edge++)
      if (target[edge] === to && !graph.isFatal(edge)) return true;
    return false;
  };
  for (const first of live) {
    if (of[first] !== NONE) continue;
    const region = [first];
    of[first] = members.push(region) - 1;
    for (const position of region)
      for (let edge = firstEdge[position]; edge < endEdge[position]; edge++) {
        const to = target[edge];
        if (of[to] !== NONE || graph.isFatal(edge) || !leadsTo(to, position)) continue;
        of[to] = of[first];
        region.push(to);
      }
  }
  return { of, members };
}
