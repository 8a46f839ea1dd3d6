import type { Cue } from "../../tree/timeline/cue.ts";
import type { Mirror } from "./mirror.ts";
import type { Outcome, Turn } from "./run/turn.ts";

const SHORTEST_INTERVAL = 0.001;

/** The world gets only the result of a turn. A view gets each pass with its moves, and a beat between two passes. */
export function cuesOfTurn(turn: Turn, mirror: Mirror, outcome: Outcome, interval: number): Cue[] {
  const { changes, passEnds, passMoves, loopStart } = turn;
  const beat: Cue = { type: "beat", seconds: Math.max(interval, SHORTEST_INTERVAL) };
  const cues: Cue[] = [];
  for (let pass = 0, at = 0; pass < passEnds.length; pass++) {
    if (outcome === "endless" && pass === loopStart) cues.push({ type: "loop" });
    for (; at < passEnds.items[pass]; at += 3) {
      const slot = changes.items[at];
      const before = mirror.kindOf(changes.items[at + 1]);
      cues.push({ type: "write", column: mirror.columnOf(slot), place: mirror.cellOf(slot), before });
    }
    const moves = passMoves[pass];
    for (let move = 0; move < moves.length; move += 2) {
      const [from, to] = [moves[move], moves[move + 1]];
      cues.push({
        type: "slide",
        layer: mirror.bitboard.layerOf(from),
        from: mirror.cellOf(from),
        to: mirror.cellOf(to),
      });
    }
    if (pass + 1 < passEnds.length || outcome === "restarted" || outcome === "endless") cues.push(beat);
  }
  return cues;
}
