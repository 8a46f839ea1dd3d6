import type { SceneTree } from "../../tree/tree.ts";
import { type RuleEngine, ruleEngineOf } from "./engine.ts";

const SHORTEST_INTERVAL = 0.001;

/** A restart is one more picture after the passes. */
const pausesOf = ({ turn, latest }: RuleEngine): number =>
  turn.passEnds.length - (latest.outcome === "restarted" ? 0 : 1);

/** The passes of a turn that `again` repeated, to be shown one after another although the tick is over. */
export class Repeats {
  /** How long that takes; Infinity if the turn never ends. */
  readonly seconds: number;
  private readonly interval: number;
  private readonly changes: Int32Array;
  private readonly passEnds: Int32Array;
  private readonly loopStart: number;
  private readonly lastStates: Int32Array | null;

  constructor(
    private readonly tree: SceneTree,
    private readonly engine: RuleEngine,
  ) {
    const { turn, latest, settings } = engine;
    this.interval = Math.max(settings.againInterval, SHORTEST_INTERVAL);
    this.changes = turn.changes.items.slice(0, turn.changes.length);
    this.passEnds = turn.passEnds.items.slice(0, turn.passEnds.length);
    this.loopStart = turn.loopStart;
    this.lastStates = latest.lastStates;
    this.seconds = latest.outcome === "endless" ? Infinity : pausesOf(engine) * this.interval;
  }

  /** Calls `draw` with the tiles as they were `seconds` into the turn, and leaves no trace. */
  show<T>(seconds: number, draw: () => T): T {
    if (seconds >= this.seconds) return draw();
    const { changes, passEnds, loopStart } = this;
    const { world } = this.tree;
    const { mirror } = this.engine;
    const frame = Math.max(0, Math.floor(seconds / this.interval));
    const pass = frame < passEnds.length ? frame : loopStart + ((frame - loopStart) % (passEnds.length - loopStart));
    const mark = world.journal.length;
    try {
      for (const [slot, state] of this.lastStates?.entries() ?? [])
        if (state !== mirror.bitboard.states[slot]) mirror.send(slot, state);
      for (let at = changes.length - 3; at >= passEnds[pass]; at -= 3) mirror.send(changes[at], changes[at + 1]);
      return draw();
    } finally {
      world.rewind(mark);
    }
  }
}

/** The repeats of the tick that was just played, if it had more than one pass. */
export function repeatsOf(tree: SceneTree): Repeats | undefined {
  const engine = ruleEngineOf(tree);
  if (!engine || pausesOf(engine) < 1) return undefined;
  const { latest } = engine;
  // A rule that restarts the level sets the tick back, so its turn is marked as shown once it has been asked for.
  const isLatest = latest.outcome === "restarted" ? latest.tick >= 0 : latest.tick === tree.world.tick;
  if (latest.outcome === "restarted") latest.tick = -1;
  return isLatest ? new Repeats(tree, engine) : undefined;
}
