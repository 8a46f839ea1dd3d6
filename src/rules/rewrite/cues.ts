import type { Cue } from "../../tree/timeline/cue.ts";
import type { BitboardSync } from "./bitboard-sync.ts";
import type { Outcome, Turn } from "./run/turn.ts";

const SHORTEST_INTERVAL = 0.001;

/** The world gets only the result of a turn. A view gets each pass with its moves, and a beat between two passes. */
export function cuesOfTurn(turn: Turn, sync: BitboardSync, outcome: Outcome, interval: number): Cue[] {
  const { changes, passEnds, passMoves, loopStart } = turn;
  const beat: Cue = { type: "beat", seconds: Math.max(interval, SHORTEST_INTERVAL) };
  const cues: Cue[] = [];
  for (let pass = 0, at = 0; pass < passEnds.length; pass++) {
    if (outcome === "endless" && pass === loopStart) cues.push({ type: "loop" });
    for (; at < passEnds.items[pass]; at += 3) {
      const slot = changes.items[at];
      const before = sync.kindOf(changes.items[at + 1]);
      cues.push({ type: "write", column: sync.columnOf(slot), place: sync.cellOf(slot), before });
    }
    const moves = passMoves[pass];
    for (let move = 0; move < moves.length; move += 2) {
      const [from, to] = [moves[move], moves[move + 1]];
      cues.push({
        type: "slide",
        layer: sync.bitboard.layerOf(from),
        from: sync.cellOf(from),
        to: sync.cellOf(to),
      });
    }
    if (pass + 1 < passEnds.length || outcome === "restarted" || outcome === "endless") cues.push(beat);
  }
  return cues;
}
