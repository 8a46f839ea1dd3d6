import type { CellIndex } from "../../ecs/cell-index.ts";
import type { Column } from "../../ecs/column.ts";
import type { Store } from "../../ecs/store.ts";
import type { World } from "../../ecs/world.ts";
import { Controlled } from "../common/controlled.ts";
import { Teleporter } from "../common/teleporter.ts";
import { Wall } from "../common/wall.ts";
import { Pushable } from "../push/pushable.ts";
import { GhostDoor } from "./ghost.ts";

/** Where a mover can go. */
export class Terrain {
  readonly grid: CellIndex;
  readonly teleporters: Store<typeof Teleporter.fields>;
  private readonly solid: Column;
  private readonly stones: Store;
  private readonly doors: Store;
  private readonly controlled: Store;

  constructor(world: World) {
    this.grid = world.grid;
    this.teleporters = world.store(Teleporter);
    this.solid = world.store(Wall).fields.solid;
    this.stones = world.store(Pushable);
    this.doors = world.store(GhostDoor);
    this.controlled = world.store(Controlled);
  }

  isOpen(cell: number, throughDoors = false): boolean {
    const { first, next } = this.grid;
    if (first[cell] < 0) return false;
    for (let id = first[cell]; id !== 0; id = next[id]) {
      if (this.stones.has(id)) return false;
      if (this.solid.data[id] === 1 && !(throughDoors && this.doors.has(id))) return false;
    }
    return true;
  }

  /** Open, and with no hero in it. */
  isFree(cell: number): boolean {
    return this.isOpen(cell) && this.grid.find(cell, this.controlled) === 0;
  }

  /** The cell of the twin of a teleporter, or 0. */
  twinCell(teleporter: number): number {
    const { channel } = this.teleporters.fields;
    for (const twin of channel.find(channel.data[teleporter])) if (twin !== teleporter) return this.grid.cellOf[twin];
    return 0;
  }

  /** Where a step into `cell` ends: there, or at the other end of a tunnel. */
  landing(cell: number): number {
    const teleporter = this.grid.find(cell, this.teleporters);
    return (teleporter && this.twinCell(teleporter)) || cell;
  }
}
