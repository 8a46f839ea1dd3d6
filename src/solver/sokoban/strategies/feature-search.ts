import { IntList } from "../../shared/int-list.ts";
import { NONE } from "../../shared/position-table.ts";
import { BoxTable } from "../box-table.ts";
import type { Course } from "../course.ts";
import { SokobanPosition } from "../position.ts";
import { Reach } from "../reach.ts";
import { FeatureSpace } from "./feature-space.ts";

/** Scores are whole numbers below this. */
export const SCORE_LIMIT = 2 ** 40;
const HALF = 2 ** 20;

/** Fits a value into one digit of a score, from 0 to below `limit`. */
export const clamp = (value: number, limit: number): number => Math.max(0, Math.min(value, limit - 1));

export interface MoveSink {
  /** `weight` is 0 for an advised move and more for any other. A lower score is better. */
  offer(move: number, weight: number, score: number): void;
}

/** What a feature search knows of the game. */
export interface Guide {
  isLost(position: SokobanPosition): boolean;
  /** Offers the moves of a position, and gives its cell in feature space, a lower one being better. */
  expand(position: SokobanPosition, reach: Reach, moves: MoveSink): number;
}

/** The fields of a node. Its untried moves lie from FIRST_MOVE to END_MOVE, the best one last. */
const [PARENT, WEIGHT, CELL, FIRST_MOVE, END_MOVE, NODE_FIELDS] = [0, 1, 2, 3, 4, 5];
/** A stored move is the high half of its key, the low half, and the move. */
const MOVE_FIELDS = 3;

/**
 * Feature-space search, after Shoham and Schaeffer. Positions fall into cells by their features, the cells take turns,
 * and each tries the move with the least total weight from the start. No move is ever dropped, so a search that runs
 * out of moves has proved that there is no solution.
 */
export class FeatureSearch implements MoveSink {
  readonly table: BoxTable;
  /** The position of the node added last. */
  readonly position: SokobanPosition;
  private readonly reach: Reach;
  private readonly nodes: IntList;
  private readonly moves: IntList;
  private readonly space: FeatureSpace;
  private rootsAdded = 0;

  constructor(
    readonly course: Course,
    private readonly guide: Guide,
  ) {
    const { board } = course;
    this.table = new BoxTable(board);
    this.position = new SokobanPosition(board);
    this.reach = new Reach(board);
    this.nodes = new IntList(board.meter);
    this.moves = new IntList(board.meter);
    this.space = new FeatureSpace(board.meter);
  }

  get exhausted(): boolean {
    return this.space.isEmpty && this.rootsAdded === this.course.players.length;
  }

  /** Tries one move. Gives the new node, or `NONE` if the position is known or lost. */
  step(): number {
    const { position, nodes, moves, course } = this;
    if (this.rootsAdded < course.players.length) {
      position.place(course.sources, course.players[this.rootsAdded++]);
      return this.visit(NONE, 0);
    }
    const parent = this.space.pop();
    const last = this.field(parent, END_MOVE) - MOVE_FIELDS;
    const weight = this.field(parent, WEIGHT) + Math.floor(moves.get(last) / HALF);
    const move = moves.get(last + 2);
    nodes.set(parent * NODE_FIELDS + END_MOVE, last);
    this.enqueue(parent);
    this.table.load(parent, position);
    position.play(move);
    return this.visit(parent, weight);
  }

  offer(move: number, weight: number, score: number): void {
    const high = Math.floor(score / HALF);
    this.moves.push(weight * HALF + high);
    this.moves.push(score - high * HALF);
    this.moves.push(move);
  }

  /** The nodes from a root to `node`. */
  lineTo(node: number): number[] {
    const line: number[] = [];
    for (let at = node; at !== NONE; at = this.field(at, PARENT)) line.push(at);
    return line.reverse();
  }

  private visit(parent: number, weight: number): number {
    const { position, reach, table, nodes, moves } = this;
    reach.fill(position.occupied, position.player);
    position.player = reach.lowest;
    if (table.find(position) !== NONE || this.guide.isLost(position)) return NONE;
    this.course.board.meter.expanded++;
    const node = table.add(position);
    const firstMove = moves.length;
    const own = this.guide.expand(position, reach, this);
    // A step back stays in the cell of its best ancestor, or bad positions would open cells and take turns.
    const cell = parent === NONE ? own : Math.min(own, this.field(parent, CELL));
    for (const value of [parent, weight, cell, firstMove, moves.length]) nodes.push(value);
    this.enqueue(node);
    return node;
  }

  /** Puts the node's best untried move last, and queues the node by it. */
  private enqueue(node: number): void {
    const { moves } = this;
    const { meter } = this.course.board;
    const first = this.field(node, FIRST_MOVE);
    const last = this.field(node, END_MOVE) - MOVE_FIELDS;
    if (last < first) return;
    let best = last;
    let bestKey = Infinity;
    for (let at = first; at <= last; at += MOVE_FIELDS) {
      const key = moves.get(at) * HALF + moves.get(at + 1);
      if (key >= bestKey) continue;
      best = at;
      bestKey = key;
    }
    meter.spend(20 + ((last - first) >> 3));
    for (let offset = 0; offset < MOVE_FIELDS; offset++) {
      const value = moves.get(best + offset);
      moves.set(best + offset, moves.get(last + offset));
      moves.set(last + offset, value);
    }
    this.space.push(this.field(node, CELL), this.field(node, WEIGHT) * SCORE_LIMIT + bestKey, node);
  }

  private field(node: number, field: number): number {
    return this.nodes.get(node * NODE_FIELDS + field);
  }
}
