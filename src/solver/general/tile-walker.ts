import type { CellColumn } from "../../ecs/cell-column.ts";
import type { Simulator } from "../../game/simulator.ts";
import { StepPredictor, UNPREDICTABLE } from "../../rules/rewrite/analysis/step-predictor.ts";
import type { RuleSurvey } from "../../rules/rewrite/analysis/survey.ts";
import type { BitboardSync } from "../../rules/rewrite/bitboard-sync.ts";
import { MOVE_BITS } from "../../rules/rewrite/compile/facts.ts";
import type { RuleEngine } from "../../rules/rewrite/engine.ts";
import { moveOfInput } from "../../rules/rewrite/input.ts";
import { findShape } from "../../rules/rewrite/run/find.ts";
import { Stack } from "../../rules/rewrite/run/stack.ts";
import { NO_SPOT, NOT_A_WALK, type Walker } from "./walker.ts";

/** The player of a game of rules, while it is a single tile. A spot is its kind and its cell on the bitboard. */
export class TileWalker implements Walker {
  readonly spotCount: number;
  private readonly mirror: BitboardSync;
  private readonly cellBits: number;
  /** The player's kinds, and by kind its index among those, or -1. */
  private readonly kinds: readonly number[];
  private readonly indexes: Int32Array;
  private readonly predictors: (StepPredictor | undefined)[] = [];
  private predictor: StepPredictor | undefined;
  private readonly moves: number[] = [];
  private readonly found = new Stack();

  /** Steps can be predicted only if the rules alone decide what happens. */
  constructor(
    private readonly simulator: Simulator,
    { sync }: RuleEngine,
    private readonly survey: RuleSurvey,
    readonly canPredict: boolean,
  ) {
    this.mirror = sync;
    this.kinds = [...survey.playerKinds];
    this.indexes = Int32Array.from(survey.layers, (_, kind) => this.kinds.indexOf(kind));
    this.cellBits = 32 - Math.clz32(32 * sync.bitboard.words - 1);
    this.spotCount = this.kinds.length << this.cellBits;
  }

  lift(): number {
    const { mirror, found } = this;
    const { bitboard } = mirror;
    const { playerFacts, players } = this.survey.program;
    let count = 0;
    for (let i = 0; i < playerFacts.length; i++) count += bitboard.counts[playerFacts[i]];
    found.length = 0;
    for (let i = 0; count === 1 && i < players.length; i++) {
      if (!findShape(bitboard, players[i].shape, 1, found, true)) continue;
      const slot = (found.items[0] << bitboard.layerBits) | players[i].layers[0];
      const index = this.indexes[bitboard.states[slot] >> MOVE_BITS];
      // A script may have placed a kind that the survey does not expect.
      if (index < 0) break;
      mirror.writeToWorld(slot, 0);
      return (index << this.cellBits) | found.items[0];
    }
    return NO_SPOT;
  }

  place(spot: number): void {
    const { mirror } = this;
    const kind = this.kinds[spot >> this.cellBits];
    mirror.writeToWorld((this.cellOf(spot) << mirror.bitboard.layerBits) | this.survey.layers[kind], kind << MOVE_BITS);
  }

  spotAfterTick(spot: number): number {
    const { journal, columns, tickWasRead } = this.simulator.world;
    if (journal.length > 2 || tickWasRead) return NOT_A_WALK;
    let balance = 0;
    let next = spot;
    for (let entry = 0; entry < journal.length; entry++) {
      const column = columns[journal.places[2 * entry]];
      const cell = journal.places[2 * entry + 1];
      const layer = this.simulator.tree.tiles.columns.indexOf(column as CellColumn);
      const [old, kind] = [journal.values[entry], column.data[cell]];
      if (layer < 0 || !this.isPlayerOrEmpty(old, layer) || !this.isPlayerOrEmpty(kind, layer)) return NOT_A_WALK;
      balance += Math.sign(kind) - Math.sign(old);
      if (kind !== 0) next = (this.indexes[kind] << this.cellBits) | this.mirror.bitboardCell(cell);
    }
    return balance === 0 ? next : NOT_A_WALK;
  }

  preparePrediction(spot: number): boolean {
    if (!this.canPredict) return false;
    const index = spot >> this.cellBits;
    this.predictors[index] ??= new StepPredictor(this.survey, this.mirror.bitboard, this.kinds[index]);
    this.predictor = this.predictors[index];
    return this.predictor.prepare();
  }

  predict(spot: number, action: number): number {
    const predictor = this.predictor as StepPredictor;
    if (predictor !== this.predictors[spot >> this.cellBits]) return NOT_A_WALK;
    this.moves[action] ??= moveOfInput(this.simulator.game.history.inputs.all[action]);
    const cell = this.cellOf(spot);
    const target = predictor.target(cell, this.moves[action]);
    return target === UNPREDICTABLE ? NOT_A_WALK : spot - cell + target;
  }

  private isPlayerOrEmpty(kind: number, layer: number): boolean {
    return kind === 0 || (this.indexes[kind] >= 0 && this.survey.layers[kind] === layer);
  }

  private cellOf(spot: number): number {
    return spot & ((1 << this.cellBits) - 1);
  }
}
