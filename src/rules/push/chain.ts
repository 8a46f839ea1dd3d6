import { flag, withHelp } from "../../ecs/fields.ts";
import type { CellGrid, CoreWorld, NumberColumn, Table } from "../../tree/core.ts";
import { Health } from "../combat/health.ts";
import { Controlled } from "../common/controlled.ts";
import { Wall } from "../common/wall.ts";
import { partsOf, RigidBody } from "./body.ts";
import { Pushable } from "./pushable.ts";

export const CHAIN_SETTINGS = {
  chain: withHelp(flag(true), "Whether a stone pushes the next one."),
};

/** What a step would do: nothing, move, or hit a cracked wall. */
export type Effect = "blocked" | "moves" | "hits";

/** Looks from a node in one direction, past any unbroken chain of stones, at the first cell without one. */
export class Chain {
  /** All that would move: the node that looked, or its body, then the stones. The first `length` count. */
  readonly members: number[] = [];
  length = 0;
  /** How many of the members are being pushed. They are the last ones. */
  stones = 0;
  /** What stopped the last look, or 0 for a tile or the board's edge; and the member that ran into it. */
  obstacle = 0;
  front = 0;
  private readonly grid: CellGrid;
  private readonly solid: NumberColumn;
  private readonly pushable: Table;
  private readonly controlled: Table;
  private readonly health: Table;
  private readonly bodies: Table;

  constructor(
    private readonly world: CoreWorld,
    private readonly pushesChains: boolean,
  ) {
    this.grid = world.grid;
    this.solid = world.store(Wall).fields.solid;
    this.pushable = world.store(Pushable);
    this.controlled = world.store(Controlled);
    this.health = world.store(Health);
    this.bodies = world.store(RigidBody);
  }

  look(from: number, direction: number, pushes: boolean): Effect {
    const { grid, members } = this;
    const step = grid.steps[direction];
    this.stones = 0;
    this.obstacle = 0;
    if (grid.cellOf[from] === 0) return "blocked";
    if (this.bodies.count > 0) return this.lookWide(from, step, pushes);
    members[0] = from;
    for (let front = from; ; members[++this.stones] = front) {
      front = this.stoneBefore(front, step, pushes && (front === from || this.pushesChains), null);
      if (front < 0) return this.stopped(this.stones > 0);
      if (front > 0) continue;
      this.length = this.stones + 1;
      return "moves";
    }
  }

  /** The same for bodies of several cells, where each member may push others, so that the chain branches. */
  private lookWide(from: number, step: number, pushes: boolean): Effect {
    const { world, grid } = this;
    const placedParts = (entity: number): number[] => partsOf(world, entity).filter((part) => grid.cellOf[part] !== 0);
    const own = new Set(placedParts(from));
    const moving = new Set(own);
    this.length = 0;
    for (const member of moving) {
      const isOwn = own.has(member);
      const stone = this.stoneBefore(member, step, pushes && (isOwn || this.pushesChains), moving);
      if (stone < 0) return this.stopped(!isOwn);
      if (stone > 0) for (const part of placedParts(stone)) moving.add(part);
      this.members[this.length++] = member;
    }
    this.stones = this.length - own.size;
    return "moves";
  }

  /** The stone that `member` would push, 0 if the way is free, or -1 if it is stopped. */
  private stoneBefore(member: number, step: number, mayPush: boolean, moving: Set<number> | null): number {
    const { grid } = this;
    const cell = grid.cellOf[member] + step;
    let stone = 0;
    let id = grid.first[cell];
    if (id < 0 || grid.solid[cell] !== 0) return -1;
    for (; id !== 0; id = grid.next[id]) {
      if (moving?.has(id)) continue;
      if (this.solid.data[id] === 1) return this.stopAt(id, member);
      if (this.pushable.has(id)) stone = id;
      else if (this.controlled.has(id)) return this.stopAt(id, member);
    }
    return stone === 0 || mayPush ? stone : this.stopAt(stone, member);
  }

  private stopAt(obstacle: number, front: number): number {
    this.obstacle = obstacle;
    this.front = front;
    return -1;
  }

  /** Only a stone does a cracked wall any harm. */
  private stopped(isStone: boolean): Effect {
    const { obstacle } = this;
    return isStone && this.solid.data[obstacle] === 1 && this.health.has(obstacle) ? "hits" : "blocked";
  }
}
