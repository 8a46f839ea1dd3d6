// Plays a level at random to find errors, and then again: from the start, through undo and from a save. The plays can
// differ only by what no guard can judge: a cache, or a value that a system read from the game as it was bound.

import { GridotError, type Place } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { seededRandom } from "../../ecs/random.ts";
import { Game } from "../../game/game.ts";
import { captureState } from "../../game/state.ts";
import { ruleEngineOf } from "../../rules/rewrite/engine.ts";
import { isShipped } from "../../scene/registry.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Finding } from "../finding.ts";
import { inputLines, randomInput, tryInput } from "./inputs.ts";
import { shrink } from "./shrink.ts";
import { isAlike, type TracedEffect, Tracer } from "./tracing.ts";

/** For a scene with scripts of its own. Gridot's own rules need no more than one. */
const RUNS = 3;
const TURNS = 100;
const REAL_TIME_TICKS = 500;
/** Each new game and each tick of a larger board is slow, so it gets one short run, or none without scripts. */
const LARGE_BOARD = 10_000;
const LARGE_BOARD_TICKS = 20;
/** Each replay of a longer solution would take seconds. Whether all of it wins is tested elsewhere, in one play. */
const SOLUTION_TICKS = 5000;
const SHOWN_INPUTS = 12;

/** The start of a game, or one tick. */
interface TickTrace {
  readonly outcome: string;
  readonly effects: readonly TracedEffect[];
}

interface InputSource {
  readonly ticks: number;
  next(game: Game, index: number): string;
}

interface Run {
  readonly inputs: string[];
  /** The start's, then each input's. */
  readonly frames: TickTrace[];
}

const CACHE = "a cache(…) may be changing a result; keep such a value in a field of Script({ … }) or of a component";
const DIFFERS = {
  again: `the same input plays differently a second time, so ${CACHE}`,
  undo: `this plays differently after undo, so ${CACHE}`,
  reload: `this plays differently after saving and loading; a system's outer function may have kept a value that it read from the game, or ${CACHE}`,
};

export class Replays {
  /** What was seen in play that is doubtful, but no mistake. */
  readonly notes: Finding[] = [];
  private readonly tracer: Tracer;
  private readonly ownScripts: readonly string[];

  constructor(private readonly scene: Scene) {
    this.ownScripts = scene.data.scripts?.filter((id) => !isShipped(id)) ?? [];
    this.tracer = new Tracer(scene, this.ownScripts.length > 0);
  }

  /** `solution` is played first, since it gets to where random play seldom does. */
  check(solution: readonly string[]): Finding[] {
    const random = seededRandom(1);
    const { width, height, isRealTime } = this.scene;
    const [isLarge, hasOwn] = [width * height > LARGE_BOARD, this.ownScripts.length > 0];
    if (isLarge && !hasOwn) return [];
    const ticks = isLarge ? LARGE_BOARD_TICKS : isRealTime ? REAL_TIME_TICKS : TURNS;
    const runs = hasOwn && !isLarge ? RUNS : 1;
    const players: InputSource[] = Array(runs).fill({ ticks, next: (game: Game) => randomInput(game, random) });
    if (solution.length > 0)
      players.unshift({ ticks: Math.min(solution.length, SOLUTION_TICKS), next: (_, index) => solution[index] });
    const findings: Finding[] = [];
    for (const player of players) {
      const run = this.playFirst(player, findings);
      // Without scripts, nothing can keep state outside the world.
      if (!this.scene.data.scripts?.length) continue;
      const difference = this.playAgain(run) ?? this.playWithUndo(run) ?? this.playFromSaves(run);
      if (difference) return [...findings, difference];
    }
    return findings;
  }

  /** A script's error joins `findings`, and the run ends before it. */
  private playFirst({ ticks, next }: InputSource, findings: Finding[]): Run {
    const [inputs, frames]: [string[], TickTrace[]] = [[], []];
    const game = this.begin(frames);
    try {
      while (game.status === "playing" && inputs.length < ticks) {
        const input = next(game, inputs.length);
        inputs.push(input);
        frames.push(this.step(game, input));
      }
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      findings.push(...this.crash(error, inputs));
      inputs.pop();
    }
    this.notes.push(...(ruleEngineOf(game.tree)?.notes() ?? []));
    return { inputs, frames };
  }

  private playAgain(run: Run): Finding | undefined {
    const frames: TickTrace[] = [];
    const game = this.begin(frames);
    return this.compare(run, 0, frames[0], DIFFERS.again) ?? this.follow(game, run, 0, DIFFERS.again);
  }

  /** Undoes and replays each tick, and then the whole run. */
  private playWithUndo(run: Run): Finding | undefined {
    const game = new Game(this.tracer.scene);
    const playAndUndo = (input: string): void => {
      const { position } = game.history;
      tryInput(game, input);
      // A tick that restarts the level may take two entries.
      while (game.history.position > position && game.undo());
    };
    const difference = this.follow(game, run, 0, DIFFERS.undo, playAndUndo);
    while (game.undo());
    return difference ?? this.follow(game, run, 0, DIFFERS.undo);
  }

  /** A copy binds the systems to a world in mid-game, as the solver does; a save's state is laid over a new game. */
  private playFromSaves(run: Run): Finding | undefined {
    const { inputs } = run;
    const original = new Game(this.tracer.scene);
    const [early, late] = [Math.ceil(inputs.length / 4), Math.ceil(inputs.length / 2)];
    for (const input of inputs.slice(0, early)) tryInput(original, input);
    const copy = original.clone();
    for (const input of inputs.slice(early, late)) tryInput(original, input);
    const loaded = new Game(this.tracer.scene);
    const state = JSON.parse(JSON.stringify(captureState(original.tree.world)));
    loaded.history.resume({ tick: original.tick, state });
    return this.follow(loaded, run, late, DIFFERS.reload) ?? this.follow(copy, run, early, DIFFERS.reload);
  }

  /** Plays the run's inputs from number `first` on, up to the first tick that goes differently. */
  private follow(game: Game, run: Run, first: number, message: string, before?: (input: string) => void) {
    for (let index = first; index < run.inputs.length; index++) {
      try {
        before?.(run.inputs[index]);
        const frame = this.step(game, run.inputs[index], run.frames[index + 1]);
        const difference = this.compare(run, index + 1, frame, message);
        if (difference) return difference;
      } catch (error) {
        if (!(error instanceof GridotError)) throw error;
        const [problem] = error.problems;
        return { ...this.somewhere, ...problem, message, detail: `only then it throws: ${problem.message}` };
      }
    }
    return undefined;
  }

  private compare({ frames, inputs }: Run, index: number, frame: TickTrace, message: string): Finding | undefined {
    if (frame.outcome === frames[index].outcome) return undefined;
    const when = index === 0 ? "at the start" : `after ${shown(inputs.slice(0, index))}`;
    const [first, second] = [this.blame(frames[index], frame), this.blame(frame, frames[index])];
    const isOneLine = first?.place.file === second?.place.file && first?.place.line === second?.place.line;
    const culprit = second ?? first;
    if (!culprit) return { ...this.somewhere, message, detail: `seen ${when}` };
    const other = first && second && isOneLine ? `and in another ${first.what}` : "and not in another";
    return { ...culprit.place, message, detail: `${when}, it ${culprit.what} in one play, ${other}` };
  }

  /** The first effect of a script that `other` lacks. */
  private blame({ effects }: TickTrace, other: TickTrace): { what: string; place: Place } | undefined {
    const unmatched = [...other.effects];
    for (const { id, verb, value, origin } of effects) {
      const match = unmatched.findIndex((effect) => isAlike(effect, id, verb, value));
      if (match >= 0) unmatched.splice(match, 1);
      const place = match < 0 && this.scene.locateError(origin);
      if (place) return { what: `${verb} ${typeof value === "string" ? quote(value) : value}`, place };
    }
    return undefined;
  }

  private crash({ problems }: GridotError, inputs: readonly string[]): Finding[] {
    const shortest = shrink(inputs, (tried) => {
      const game = new Game(this.scene);
      let played = 0;
      try {
        while (played < tried.length) tryInput(game, tried[played++]);
        return undefined;
      } catch (error) {
        const isSame = error instanceof GridotError && error.problems[0].line === problems[0].line;
        return isSame ? tried.slice(0, played) : undefined;
      }
    });
    const detail = `thrown after ${shown(shortest)}`;
    return problems.map((problem) => ({ ...(problem.file ? {} : this.somewhere), ...problem, detail }));
  }

  private begin(frames: TickTrace[]): Game {
    let game!: Game;
    const effects = this.tracer.during(() => {
      game = new Game(this.tracer.scene);
    });
    frames.push({ outcome: [game.hash, ...game.log].join("\n"), effects });
    return game;
  }

  private step(game: Game, input: string, expected?: TickTrace): TickTrace {
    const printed = game.log.length;
    const effects = this.tracer.during(() => tryInput(game, input), expected?.effects);
    return { outcome: [game.hash, ...game.log.slice(printed)].join("\n"), effects };
  }

  /** The location for a finding that has no line of its own. */
  private get somewhere(): Place {
    return this.ownScripts.length === 1 ? { file: this.ownScripts[0] } : this.scene.locate(["scripts"]);
  }
}

function shown(inputs: readonly string[]): string {
  const lines = inputLines(inputs);
  const more = lines.length > SHOWN_INPUTS ? `, … (${inputs.length} ticks)` : "";
  return `the input ${lines.slice(0, SHOWN_INPUTS).join(", ")}${more}`;
}
