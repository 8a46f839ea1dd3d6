import { types } from "node:util";
import { messageOf } from "../base/errors.ts";
import { randomInput, tryInput, WAIT } from "../check/replay/inputs.ts";
import { shrink } from "../check/replay/shrink.ts";
import { seededRandom } from "../ecs/random.ts";
import type { Game } from "../game/game.ts";
import { formatEvent, parseLine } from "../game/lines.ts";
import type { InputEvent } from "../tree/nodes/node.ts";

/** It fails by returning false or by throwing, so it may use `expect`. It must leave the game as it is. */
export type Invariant = (game: Game) => unknown;

export interface RandomPlayOptions {
  /** The default is 1. */
  seed?: number;
  /** How many games are played; the default is 50. */
  runs?: number;
  /** The length of each; the default is 100 turns, or 1,000 ticks in real time. */
  ticks?: number;
  /** What to choose from, as `step` takes it; the default is every action of the scene. */
  actions?: readonly string[];
}

export interface Failure {
  readonly inputs: readonly string[];
  readonly reason: string;
  /** The game after the inputs. */
  readonly game: Game;
}

/** How many positions the search for a still shorter failure may visit. */
const SEARCH_BUDGET = 5000;

/** Plays copies of `start` at random, and returns the shortest input found that breaks the invariant or a script. */
export function findFailure(start: Game, invariant: Invariant, options: RandomPlayOptions): Failure | undefined {
  const { seed = 1, runs = 50, ticks = start.scene.isRealTime ? 1000 : 100, actions } = options;
  if (!(runs >= 1 && ticks >= 1)) throw new RangeError("random play needs at least 1 run of 1 tick");
  // Its promise would count as a pass, whatever it held.
  if (types.isAsyncFunction(invariant)) throw new TypeError("an invariant cannot be async; read the game at once");
  const random = seededRandom(seed);
  const trial = new Trial(start, invariant);
  // A mistyped action would be refused each time, and so test nothing.
  for (const action of actions ?? []) start.history.inputs.codeOf(eventsOf(start, action));
  let failure = trial.play(0, () => WAIT);
  for (let run = 0; run < runs && !failure; run++)
    failure = trial.play(ticks, (game) => randomInput(game, random, actions));
  if (!failure) return undefined;
  const shrunk = shrink(failure.inputs, (inputs) => trial.replay(inputs)?.inputs);
  return trial.shorterThan(shrunk.length, actions) ?? trial.replay(shrunk) ?? failure;
}

function eventsOf({ actions }: Game, input: string): InputEvent[] {
  const line = parseLine(input, actions);
  return line.kind === "tick" ? line.events : [];
}

class Trial {
  constructor(
    private readonly start: Game,
    private readonly invariant: Invariant,
  ) {}

  play(count: number, next: (game: Game, index: number) => string): Failure | undefined {
    const game = this.start.clone();
    const inputs: string[] = [];
    let reason = this.breach(game);
    for (let index = 0; index < count && reason === undefined && game.status === "playing"; index++) {
      inputs.push(next(game, index));
      reason = this.breach(game, inputs[index]);
    }
    return reason === undefined ? undefined : { inputs, reason, game };
  }

  replay(inputs: readonly string[]): Failure | undefined {
    return this.play(inputs.length, (_, index) => inputs[index]);
  }

  /** Breadth first, since leaving inputs out cannot find a shorter way round. */
  shorterThan(length: number, actions?: readonly string[]): Failure | undefined {
    const game = this.start.clone();
    const seen = new Set([game.hash]);
    const queue: string[][] = [[]];
    for (const path of queue) {
      if (path.length + 1 >= length || seen.size > SEARCH_BUDGET) break;
      for (const input of path) tryInput(game, input);
      const { tick } = game;
      const choices = actions ?? game.scene.choices(game.tree).map(formatEvent);
      for (const input of game.scene.isRealTime ? [WAIT, ...choices] : choices) {
        if (this.breach(game, input) !== undefined) return this.replay([...path, input]);
        if (game.tick === tick) continue;
        if (seen.size < seen.add(game.hash).size) queue.push([...path, input]);
        game.undo();
      }
      while (game.tick > this.start.tick) game.undo();
    }
    return undefined;
  }

  private breach(game: Game, input?: string): string | undefined {
    try {
      if (input !== undefined) tryInput(game, input);
      return this.invariant(game) === false ? "the invariant returned false" : undefined;
    } catch (error) {
      return messageOf(error);
    }
  }
}
