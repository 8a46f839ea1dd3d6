import { GridotError } from "../../base/errors.ts";
import { WAIT } from "../../game/inputs.ts";
import type { Simulator, StepResult } from "../../game/simulator.ts";
import type { Meter } from "../shared/meter.ts";
import type { Model } from "./model.ts";
import { NO_SPOT, NOT_A_WALK, type Walker } from "./walker.ts";

/** What to do about a tick without input: nothing, try it only to learn whether it matters, or take it as a move. */
export type Waiting = "ignore" | "probe" | "play";

/** An edge of the search: a walk to `spot`, then the action with this index among those of the layout. */
export interface Edge {
  readonly spot: number;
  readonly choice: number;
}

/** Told of each edge, while the simulator is where it led. `cost` is its moves. */
export interface EdgeVisitor {
  reached(spot: number, choice: number, cost: number): void;
  won(spot: number, choice: number, cost: number): void;
  restarted(spot: number, choice: number, cost: number): void;
}

/** A script failed in the last tick of an edge. */
export class FailedEdge extends Error {
  constructor(
    readonly edge: Edge,
    override readonly cause: GridotError,
  ) {
    super(cause.message);
  }
}

/** A tick's share of the meter's work: the clock is read every 16 ticks, since nobody knows how long a script takes. */
const WORK_A_TICK = 3125;
/** Prediction is judged after this many layouts. */
const TRIAL_LAYOUTS = 64;
const TICKS_A_PREPARATION = 3;

/** Lists the edges that leave a position. With a walker, an edge is a whole walk and one action that does more. */
export class Moves {
  ticks = 0;
  /** Whether a tick without input has been seen to do something. */
  waitingMatters = false;
  /** The spots of the last walk, nearest first. */
  readonly spots: Int32Array;
  spotCount = 0;
  private readonly simulator: Simulator;
  private readonly walker: Walker | undefined;
  /** By spot: the last walk that reached it, its index in `spots`. */
  private readonly reachedIn: Int32Array;
  /** By index in `spots`: the moves to it, the index before it, and the choice made there. */
  private readonly costs: Int32Array;
  private readonly previous: Int32Array;
  private readonly choices: Int32Array;
  private readonly toPlay: number[] = [];
  private walks = 0;
  /** How many layouts have been prepared for prediction, and how many steps were predicted in them. */
  private prepared = 0;
  private predicted = 0;

  constructor(
    { simulator, walker }: Model,
    private readonly meter: Meter,
    readonly waiting: Waiting = "ignore",
  ) {
    this.simulator = simulator;
    this.walker = walker;
    const length = Math.max(walker?.spotCount ?? 0, 1);
    this.spots = meter.ints(length);
    this.reachedIn = meter.ints(length);
    this.costs = meter.ints(length);
    this.previous = meter.ints(length);
    this.choices = meter.ints(length);
  }

  /** Whether preparing a layout for prediction has so far saved more ticks than it is likely to cost. */
  get isPredictionCheap(): boolean {
    return this.prepared < TRIAL_LAYOUTS || this.predicted >= TICKS_A_PREPARATION * this.prepared;
  }

  get areMostStepsPredicted(): boolean {
    return this.prepared < TRIAL_LAYOUTS || this.predicted >= 2 * this.ticks;
  }

  /** Call in a layout. Returns whether its steps can be predicted. */
  prepare(spot: number): boolean {
    this.prepared++;
    return spot !== NO_SPOT && (this.walker as Walker).preparePrediction(spot);
  }

  /** Begins a new walk. The spots that `skip` is then given will not be entered. */
  begin(): void {
    this.walks++;
  }

  skip(spot: number): void {
    this.reachedIn[spot] = this.walks;
  }

  /** Lists the edges of a whole position that has just been loaded: walks if `walks` and they can be predicted. */
  expandPosition(walks: boolean, visitor: EdgeVisitor): void {
    const { simulator, walker } = this;
    const spot = walks && walker?.canPredict ? walker.lift() : NO_SPOT;
    const isPredicted = walks && this.prepare(spot);
    if (isPredicted) simulator.commit();
    else if (spot !== NO_SPOT) simulator.revert();
    this.begin();
    this.walk(isPredicted ? spot : NO_SPOT, isPredicted, visitor, true);
  }

  /**
   * Walks breadth first from `start`, and tells `visitor` of each action on the way that does more than walk. A step that
   * has to be played is such an action too, unless `walksOn`. The walk ends at a win, or at the spot `last`.
   *
   * The simulator must be in a committed layout, or for NO_SPOT in a whole position, and is left anywhere.
   */
  walk(start: number, isPredicted: boolean, visitor: EdgeVisitor | null, walksOn: boolean, last = -1): void {
    const { simulator, spots } = this;
    const walker = start === NO_SPOT ? undefined : this.walker;
    const actions = this.actions();
    this.spotCount = 0;
    this.enter(start, -1, 0);
    for (let index = 0; index < this.spotCount && spots[index] !== last; index++) {
      const count = this.predictSteps(index, actions, isPredicted);
      if (count === 0) continue;
      if (walker) {
        walker.place(spots[index]);
        simulator.commit();
      }
      for (let i = 0; i < count; i++) {
        if (this.play(index, this.toPlay[i], actions, visitor, walksOn)) return;
        simulator.revert();
      }
      if (walker && index + 1 < this.spotCount) {
        walker.lift();
        simulator.commit();
      }
    }
    this.meter.spend(this.spotCount);
  }

  /** The input lines of an edge. The simulator must be as for `walk`. */
  linesOf(start: number, { spot, choice }: Edge): string[] {
    const actions = this.actions();
    this.begin();
    this.walk(start, this.prepare(start), null, true, spot);
    const path = [choice];
    for (let index = this.spots.indexOf(spot); index > 0; index = this.previous[index]) path.push(this.choices[index]);
    return path.reverse().map((each) => this.simulator.lineOf(actions[each]));
  }

  /** Takes the steps from a spot that can be predicted. Lists the other choices in `toPlay`, and returns their number. */
  private predictSteps(index: number, actions: readonly number[], isPredicted: boolean): number {
    // The choice after the last action is the probe of waiting.
    const choices = actions.length + (this.waiting === "probe" && !this.waitingMatters ? 1 : 0);
    let count = 0;
    for (let choice = 0; choice < choices; choice++) {
      const action = choice < actions.length ? actions[choice] : WAIT;
      const next = isPredicted ? (this.walker as Walker).predict(this.spots[index], action) : NOT_A_WALK;
      if (next === NOT_A_WALK) this.toPlay[count++] = choice;
      else if (this.reachedIn[next] !== this.walks) this.enter(next, index, choice);
    }
    this.predicted += choices - count;
    return count;
  }

  /** Plays a choice on the spot with this index. Returns whether the walk is over. */
  private play(
    index: number,
    choice: number,
    actions: readonly number[],
    visitor: EdgeVisitor | null,
    walksOn: boolean,
  ): boolean {
    const spot = this.spots[index];
    const cost = this.costs[index] + 1;
    const action = choice < actions.length ? actions[choice] : WAIT;
    // A game of turns need not expect a tick without input.
    const result = this.step(action, visitor === null || action === WAIT ? undefined : choice, spot);
    if (result === "unchanged" || result === "refused") return false;
    const { status } = this.simulator;
    if (choice === actions.length) this.waitingMatters ||= status !== "lost";
    else if (result === "restarted") visitor?.restarted(spot, choice, cost);
    else if (status === "won") {
      visitor?.won(spot, choice, cost);
      return visitor !== null;
    } else if (status === "playing") {
      const next = spot === NO_SPOT ? NOT_A_WALK : (this.walker as Walker).spotAfterTick(spot);
      if (next > NO_SPOT && this.reachedIn[next] === this.walks) return false;
      if (next > NO_SPOT && walksOn) this.enter(next, index, choice);
      else visitor?.reached(spot, choice, cost);
    }
    return false;
  }

  private actions(): readonly number[] {
    const actions = this.simulator.actions();
    return this.waiting === "play" ? [...actions, WAIT] : actions;
  }

  private enter(spot: number, previous: number, choice: number): void {
    const index = this.spotCount++;
    this.reachedIn[spot] = this.walks;
    this.spots[index] = spot;
    this.costs[index] = previous < 0 ? 0 : this.costs[previous] + 1;
    this.previous[index] = previous;
    this.choices[index] = choice;
  }

  /** A script's mistake is thrown as that of the edge with this `choice`. Without one, it counts as a refusal. */
  private step(action: number, choice: number | undefined, spot: number): StepResult {
    this.ticks++;
    this.meter.spend(WORK_A_TICK);
    try {
      return this.simulator.step(action);
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      if (choice === undefined) return "refused";
      throw new FailedEdge({ spot, choice }, error);
    }
  }
}
