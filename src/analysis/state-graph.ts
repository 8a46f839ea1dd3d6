import { resized } from "../base/arrays.ts";
import type { Meter } from "../solver/shared/meter.ts";

export const NONE = -1;

/** The kinds of position. An open one has not had its moves tried yet. */
export const OPEN = 0;
const EXPANDED = 1;
export const WON = 2;
export const LOST = 3;

/** The signature of a move that makes a rule restart the level. */
export const RESTARTS = 0;

const FIRST_CAPACITY = 64;
/** The arrays below, and those that the measures add. */
const BYTES = { position: 64, edge: 24 };

/**
 * A level's positions, numbered from 0 at the start, and the moves between them. A move that changes nothing has no
 * edge. A position is live if the edges so far lead from it to a win, without a restart.
 */
export class StateGraph {
  count = 0;
  openCount = 0;
  kind = new Uint8Array(0);
  isLive = new Uint8Array(0);
  /** The live positions. */
  readonly live: number[] = [];
  /** The edges out of a position are those from its `firstEdge` up to, but without, its `endEdge`. */
  firstEdge = new Int32Array(0);
  endEdge = new Int32Array(0);
  /** The edges into a position are a list, which begins at its `firstInto` and goes on by `nextInto`. */
  firstInto = new Int32Array(0);

  edgeCount = 0;
  source = new Int32Array(0);
  target = new Int32Array(0);
  nextInto = new Int32Array(0);
  /** The simulator's number for the action. */
  action = new Int32Array(0);
  /** Equal for moves that look alike: the same action, with changes in the same cells. */
  signature = new Int32Array(0);

  constructor(private readonly meter: Meter) {}

  get isComplete(): boolean {
    return this.openCount === 0;
  }

  addPosition(kind: number): void {
    const position = this.count;
    if (position === this.kind.length) this.growPositions();
    this.count++;
    this.kind[position] = kind;
    this.firstInto[position] = NONE;
    if (kind === OPEN) this.openCount++;
    if (kind === WON) this.markLive(position);
  }

  /** The edges of one position must be added together. */
  addEdge(from: number, to: number, action: number, signature: number): void {
    const edge = this.edgeCount;
    if (edge === this.source.length) this.growEdges();
    this.edgeCount++;
    if (this.firstEdge[from] === this.endEdge[from]) this.firstEdge[from] = edge;
    this.endEdge[from] = edge + 1;
    this.source[edge] = from;
    this.target[edge] = to;
    this.action[edge] = action;
    this.signature[edge] = signature;
    this.nextInto[edge] = this.firstInto[to];
    this.firstInto[to] = edge;
    if (this.isLive[to] && !this.isLive[from] && signature !== RESTARTS) this.markLive(from);
  }

  close(position: number): void {
    this.kind[position] = EXPANDED;
    this.openCount--;
  }

  /** Whether a move loses the level, restarts it, or leads to a position that is not live. */
  isFatal(edge: number): boolean {
    return !this.isLive[this.target[edge]] || this.signature[edge] === RESTARTS;
  }

  /** How many positions lead to no win, not even by way of a rule's restart. */
  countDeadEnds(): number {
    const isWinnable = this.isLive.slice();
    const winnable = [...this.live];
    for (const position of winnable)
      for (let edge = this.firstInto[position]; edge !== NONE; edge = this.nextInto[edge]) {
        if (!isWinnable[this.source[edge]]) winnable.push(this.source[edge]);
        isWinnable[this.source[edge]] = 1;
      }
    return this.count - winnable.length;
  }

  private markLive(position: number): void {
    const { live, isLive, source, nextInto, signature } = this;
    isLive[position] = 1;
    for (let at = live.push(position) - 1; at < live.length; at++)
      for (let edge = this.firstInto[live[at]]; edge !== NONE; edge = nextInto[edge]) {
        if (isLive[source[edge]] || signature[edge] === RESTARTS) continue;
        isLive[source[edge]] = 1;
        live.push(source[edge]);
      }
  }

  private growPositions(): void {
    const capacity = Math.max(FIRST_CAPACITY, 2 * this.count);
    this.meter.reserve(capacity * BYTES.position);
    this.kind = resized(this.kind, capacity);
    this.isLive = resized(this.isLive, capacity);
    for (const list of ["firstEdge", "endEdge", "firstInto"] as const) this[list] = resized(this[list], capacity);
  }

  private growEdges(): void {
    const capacity = Math.max(FIRST_CAPACITY, 2 * this.edgeCount);
    this.meter.reserve(capacity * BYTES.edge);
    for (const list of ["source", "target", "nextInto", "action", "signature"] as const)
      this[list] = resized(this[list], capacity);
  }
}
