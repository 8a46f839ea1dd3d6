import { DIRECTIONS, NO_DIRECTION } from "../../base/direction.ts";
import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { grouped } from "../../base/wording.ts";
import type { CellIndex } from "../../ecs/cell-index.ts";
import type { World } from "../../ecs/world.ts";
import type { Channel, Signals } from "../signals/signals.ts";
import type { SceneTree } from "../tree.ts";

/** Set in a request that may push what is in the way. */
export const PUSHES = 4;
/** Set in a request that the player made, which counts as a move. */
const BY_PLAYER = 8;
export const DIRECTION_BITS = 3;
const FEW_MOVERS = 8;

/** A change of cell in this tick. Its `direction` is -1 for a jump. */
export interface Arrival {
  id: number;
  from: number;
  to: number;
  direction: number;
}

/** A step that was asked for. */
export interface StepRequest {
  id: number;
  direction: number;
  /** Whether it may push what is in the way. */
  pushes: boolean;
  /** Whether the player asked for it, so that it counts as a move. */
  byPlayer: boolean;
}

/** One system's read position in the arrivals of a tick. */
class ArrivalReader {
  private position = 0;
  private round = -1;

  constructor(private readonly motion: Motion) {}

  get hasNext(): boolean {
    const { motion } = this;
    if (this.round !== motion.round) {
      this.round = motion.round;
      this.position = 0;
    }
    return this.position < motion.arrived;
  }

  next(): Arrival | null {
    return this.hasNext ? this.motion.arrivals[this.position++] : null;
  }
}

/** Moves entities. For the rest of the tick, it keeps the requested steps and the changes of cell ("arrivals"). */
export class Motion {
  // The lists keep their storage from tick to tick, so that a move allocates nothing.
  /** Steps for the `push` system: an entity, then its direction with the flags above, and so on. */
  private readonly requests: number[] = [];
  private readonly taken: StepRequest = { id: 0, direction: 0, pushes: false, byPlayer: false };
  private requested = 0;
  resolved = 0;
  readonly arrivals: Arrival[] = [];
  arrived = 0;
  /** Changes with every tick, which tells a reader to start again. */
  round = 0;
  /** Called at once on each change of cell, unlike readers and signals. The `combat` system sets it. */
  onArrival: ((entity: number, cell: number) => void) | null = null;
  private emitted = 0;
  private readonly readers = new Map<string | symbol, ArrivalReader>();
  private readonly world: World;
  private readonly signals: Signals;
  private readonly grid: CellIndex;
  private readonly moved: Channel;
  private readonly entered: Channel;
  private readonly exited: Channel;

  constructor(private readonly tree: SceneTree) {
    const { world, signals } = tree;
    this.world = world;
    this.signals = signals;
    this.grid = world.grid;
    this.moved = signals.channel("moved");
    this.entered = signals.channel("entered");
    this.exited = signals.channel("exited");
  }

  get hasRequests(): boolean {
    return this.resolved < this.requested;
  }

  /** Whether some arrivals have not had their signals emitted yet. */
  get hasPendingSignals(): boolean {
    return this.emitted < this.arrived;
  }

  request(id: number, directionAndFlags: number): void {
    const { requests, requested } = this;
    requests[requested] = id;
    requests[requested + 1] = directionAndFlags;
    this.requested = requested + 2;
  }

  ask(id: number, direction: number, pushes: boolean, byPlayer: boolean): void {
    this.request(id, direction | (pushes ? PUSHES : 0) | (byPlayer ? BY_PLAYER : 0));
  }

  get waiting(): number {
    return (this.requested - this.resolved) >> 1;
  }

  take(): StepRequest {
    const { requests, resolved, taken } = this;
    const request = requests[resolved + 1];
    taken.id = requests[resolved];
    taken.direction = request & DIRECTION_BITS;
    taken.pushes = (request & PUSHES) !== 0;
    taken.byPlayer = (request & BY_PLAYER) !== 0;
    this.resolved = resolved + 2;
    return taken;
  }

  readArrivals(name: string | symbol = Symbol()): ArrivalReader {
    const reader = this.readers.get(name) ?? new ArrivalReader(this);
    this.readers.set(name, reader);
    return reader;
  }

  /** Moves `id` one cell, whatever is there. */
  step(id: number, direction: number): void {
    const { grid } = this;
    const from = grid.cellOf[id];
    const column = direction < 2 ? grid.x : grid.y;
    column.write(id, column.data[id] + (direction & 1 ? 1 : -1));
    this.arrive(id, from, direction);
  }

  place(id: number, x: number, y: number): void {
    const { grid } = this;
    const from = grid.cellOf[id];
    this.tree.recorder?.add({ type: "place", id, to: { x, y } });
    grid.x.write(id, x);
    grid.y.write(id, y);
    this.world.position.present.write(id, 1);
    if (grid.cellOf[id] !== from) this.arrive(id, from, NO_DIRECTION);
  }

  /** Emits the signals of new arrivals. It runs between systems, so that no script sees a chain half moved. */
  emitSignals(): void {
    if (this.moved.heard || this.entered.heard || this.exited.heard) this.emitArrivals();
    else this.emitted = this.arrived;
  }

  clear(): void {
    this.round = (this.round + 1) & 0x3fffffff;
    this.requested = 0;
    this.arrived = 0;
    this.resolved = 0;
    this.emitted = 0;
  }

  private arrive(id: number, from: number, direction: number): void {
    if (this.arrived === this.arrivals.length) this.arrivals.push({ id, from, to: 0, direction });
    const arrival = this.arrivals[this.arrived++];
    arrival.id = id;
    arrival.from = from;
    arrival.to = this.grid.cellOf[id];
    arrival.direction = direction;
    this.onArrival?.(id, arrival.to);
  }

  private emitArrivals(): void {
    const { arrivals, world, signals, grid } = this;
    for (let batches = 0; this.hasPendingSignals; batches++) {
      if (batches > LIMITS.tickWork)
        throw new GridotError(
          `"entered", "exited" or "moved" handlers keep moving nodes, past the limit of ${grouped(LIMITS.tickWork)} times in a tick`,
        );
      const { emitted: start, arrived: end } = this;
      this.emitted = end;
      // Usually one or two entities move, and then a Set would be the slowest part.
      const movers = end - start > FEW_MOVERS ? new Set(arrivals.slice(start, end).map(({ id }) => id)) : null;
      for (let at = start; at < end; at++) {
        const { id, from, to, direction } = arrivals[at];
        if (!world.isAlive(id)) continue;
        const node = world.nodeOf(id);
        const way = DIRECTIONS[direction] ?? null;
        if (this.moved.heard) signals.emit(this.moved, id, [way]);
        if (this.exited.heard && grid.first[from] > 0)
          for (const other of grid.occupants(from))
            if (!(movers?.has(other) ?? this.hasArrived(other, start, end)))
              signals.emit(this.exited, other, [node, way]);
        if (grid.first[to] === id && grid.next[id] === 0) continue;
        for (const other of grid.occupants(to))
          if (other !== id && world.isAlive(id)) signals.emit(this.entered, other, [node, way]);
      }
    }
  }

  private hasArrived(id: number, start: number, end: number): boolean {
    for (let at = start; at < end; at++) if (this.arrivals[at].id === id) return true;
    return false;
  }
}
