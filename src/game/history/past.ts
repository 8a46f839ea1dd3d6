import type { World } from "../../ecs/world.ts";
import type { Registry } from "../../scene/registry.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { applyState, captureState, isSparse, type State } from "../state.ts";

/** The journal is emptied once it has this many entries, unless the world is so large that a station would cost more. */
const WINDOW = 2 ** 16;
/** So many entries for each value of the world make a station's cost small, as far as memory allows. */
const roomFor = (values: number): number => Math.max(WINDOW, Math.min(32 * values, 2 ** 20), 2 * values);
/** When the stations hold more values than this, every other one goes. */
const MOST_VALUES = 2 ** 21;
const FEWEST_STATIONS = 4;

/** The whole state after one tick. It never changes, so clones share it. */
interface Station {
  readonly tick: number;
  /** The mark that the game had there. */
  readonly mark: number;
  readonly state: State;
  readonly size: number;
}

/**
 * The way back to a game's earlier ticks. The journal covers only the latest. Beyond it lie stations, from which the
 * inputs lead to any tick in between.
 */
export class Past {
  /** The journal reaches back to this tick. */
  reach = 0;
  /** How long the journal may grow. */
  room = WINDOW;
  /** The mark at the journal's start. */
  private base = 0;
  /** Tick 0, once the journal no longer reaches it. */
  private start: Station | null = null;
  /** By tick. The journal starts at the last. */
  private stations: Station[] = [];
  private readonly world: World;

  constructor(
    private readonly tree: SceneTree,
    private readonly registry: Registry,
  ) {
    this.world = tree.world;
  }

  /** The number of writes that led to the present, in 32 bits. It tells whether a tick changed anything. */
  get mark(): number {
    return (this.base + this.world.journal.length) | 0;
  }

  /** Where a mark within reach is in the journal. */
  entryOf(mark: number): number {
    return (mark - this.base) | 0;
  }

  /** Call between ticks, once the journal has outgrown its room. */
  makeRoom(): void {
    const { world } = this;
    const { size, journal } = world;
    this.room = roomFor(size);
    if (journal.length + journal.weight <= this.room) return;
    const station = this.capture();
    if (world.tick > this.reach) this.stations.push(station);
    const hasLeft = this.keepStart();
    if (hasLeft || isSparse(world.lastId, world.identity.count)) this.load(station);
    else this.startAt(station);
    this.thin();
  }

  /** Goes to the last station at or before `tick`, and forgets those after it. */
  returnBefore(tick: number): void {
    while ((this.stations.at(-1)?.tick ?? 0) > tick) this.stations.pop();
    this.load(this.stations.at(-1) ?? (this.start as Station));
  }

  returnToStart(): void {
    if (this.stations.length === 0) this.world.rewind(0);
    else this.load(this.start as Station);
    this.stations = [];
    this.world.tick = 0;
  }

  /** Makes `state` the present, as one that no inputs lead to. */
  jumpTo(tick: number, state: State): void {
    this.keepStart();
    this.load({ tick, state, mark: 0, size: 0 });
    this.stations = [{ tick, state, mark: 0, size: this.world.size }];
  }

  /** Makes the present, which must be tick 0, the start. */
  startAnew(): void {
    this.world.forgetJournal();
    this.start = null;
  }

  /** Keeps a game that goes back and forth at the journal's end from paying for a station each time. */
  leaveRoom(): void {
    const { length, weight } = this.world.journal;
    this.room = Math.max(this.room, length + weight + WINDOW / 2);
  }

  copyFrom({ reach, room, base, start, stations }: Past): void {
    Object.assign(this, { reach, room, base, start, stations: [...stations] });
  }

  /** Returns whether it had to take the world back to the start for that. */
  private keepStart(): boolean {
    if (this.start) return false;
    this.world.rewind(0);
    this.world.tick = 0;
    this.start = this.capture();
    return true;
  }

  private capture(): Station {
    const { world } = this;
    return { tick: world.tick, mark: this.mark, state: captureState(world), size: world.size };
  }

  private load(station: Station): void {
    this.tree.runner.edit(() => applyState(this.world, station.state, this.registry));
    this.world.tick = station.tick;
    this.startAt(station);
  }

  private startAt({ tick, mark }: Station): void {
    this.world.forgetPast();
    this.reach = tick;
    this.base = mark;
  }

  /** The first may be one that no inputs lead to, and the last holds up the journal, so both stay. */
  private thin(): void {
    const { stations } = this;
    if (stations.length <= FEWEST_STATIONS || stations.reduce((sum, { size }) => sum + size, 0) <= MOST_VALUES) return;
    this.stations = stations.filter((_, index) => index % 2 === 0 || index >= stations.length - 2);
  }
}
