import type { CellGrid, CoreStore, CoreWorld, NumberColumn } from "../../tree/core.ts";
import { GhostDoor } from "../maze/ghost.ts";
import { Pushable } from "../push/pushable.ts";
import { Teleporter } from "./teleporter.ts";
import { Wall } from "./wall.ts";

/** The layout of the board as path searches see it: walls, stones, doors and tunnels. */
export class Terrain {
  readonly grid: CellGrid;
  private readonly teleporters: CoreStore<typeof Teleporter.fields>;
  private readonly solid: NumberColumn;
  private readonly stones: CoreStore;
  private readonly doors: CoreStore;

  constructor(private readonly world: CoreWorld) {
    this.grid = world.grid;
    this.teleporters = world.store(Teleporter);
    this.solid = world.store(Wall).fields.solid;
    this.stones = world.store(Pushable);
    this.doors = world.store(GhostDoor);
  }

  /** On the board, and without a solid tile, a solid wall or a stone. */
  isOpen(cell: number, throughDoors = false): boolean {
    const { first, next, solid } = this.grid;
    if (first[cell] < 0 || solid[cell] !== 0) return false;
    for (let id = first[cell]; id !== 0; id = next[id]) {
      if (this.stones.has(id)) return false;
      if (this.solid.data[id] === 1 && !(throughDoors && this.doors.has(id))) return false;
    }
    return true;
  }

  /** Whether a cell of the board holds a solid tile or a solid wall. */
  isWall(cell: number): boolean {
    const { first, next, solid } = this.grid;
    for (let id = first[cell]; id > 0; id = next[id]) if (this.solid.data[id] === 1) return true;
    return solid[cell] !== 0;
  }

  /** The cell of the twin of a teleporter, or 0. */
  twinCell(teleporter: number): number {
    const { channel } = this.teleporters.fields;
    for (const twin of channel.find(channel.data[teleporter])) if (twin !== teleporter) return this.grid.cellOf[twin];
    return 0;
  }

  /** The other end of a tunnel in `cell`, or else `cell`. */
  otherEnd(cell: number): number {
    const teleporter = this.grid.find(cell, this.teleporters);
    return (teleporter && this.twinCell(teleporter)) || cell;
  }

  /** Calls `listener` whenever a way may have opened or closed. */
  watch(listener: () => void): void {
    for (const component of [Wall, Pushable, Teleporter, GhostDoor]) this.world.watch(component, listener);
    this.grid.onSolidChange(listener);
  }
}
