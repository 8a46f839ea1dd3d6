import type { Game } from "../../game/game.ts";
import { Teleporter } from "../../rules/common/teleporter.ts";
import { RigidBody } from "../../rules/push/body.ts";
import type { Layout } from "./layout.ts";

type Placed = readonly { readonly cell: number }[];

/** Why a stone can never get to a goal, as far as walls and the other stones make that certain. */
export class StuckStones {
  /** A step along each axis. */
  private readonly axes: readonly number[];
  private readonly pushesChains: boolean;
  /** A body's cell moves without being pushed itself, so nothing is certain. */
  private readonly hasBodies: boolean;
  private readonly frozen = new Set<number>();
  /** The cells from which a stone could be pushed to a goal, if that can be told. */
  private readonly liveCells: ReadonlySet<number> | undefined;

  constructor(
    { tree: { world }, scene }: Game,
    private readonly layout: Layout,
    stones: Placed,
    goals: Placed,
  ) {
    this.axes = [1, world.grid.stride];
    this.pushesChains = scene.settings.chain === true;
    this.hasBodies = world.store(RigidBody).count > 0;
    if (world.store(Teleporter).count > 0) return;
    this.freeze(stones);
    if (goals.length > 0) this.liveCells = this.pulledFrom(goals);
  }

  reasonAt(cell: number): string | undefined {
    const walled = this.axes.filter((step) => this.layout.isWall(cell + step) || this.layout.isWall(cell - step));
    if (this.hasBodies) return undefined;
    if (walled.length === this.axes.length) return "starts in a corner, where it can never be pushed";
    if (this.frozen.has(cell)) return "is wedged beside another, so that neither can ever be pushed";
    if (this.liveCells?.has(cell) !== false) return undefined;
    return walled.length > 0
      ? "starts against a wall, and no push along that wall gets it to a goal"
      : "cannot be pushed to any goal from here";
  }

  /** Assumes that all stones are frozen, then releases each one that could move, until nothing changes. */
  private freeze(stones: Placed): void {
    const { frozen, layout } = this;
    const blocks = (cell: number, step: number): boolean => {
      let next = cell + step;
      while (this.pushesChains && frozen.has(next)) next += step;
      return layout.isWall(next) || frozen.has(next);
    };
    for (const { cell } of stones) frozen.add(cell);
    for (let before = Infinity; frozen.size < before; ) {
      before = frozen.size;
      for (const cell of frozen)
        if (!this.axes.every((step) => blocks(cell, step) || blocks(cell, -step))) frozen.delete(cell);
    }
  }

  /** A push needs a free cell for the stone to leave, and one behind that for whatever pushes it. */
  private pulledFrom(goals: Placed): Set<number> {
    const cells = new Set(goals.map(({ cell }) => cell));
    // Iterating a Set also visits the items added meanwhile.
    for (const cell of cells)
      for (const step of this.axes.flatMap((axis) => [axis, -axis]))
        if (!this.layout.isWall(cell + step) && !this.layout.isWall(cell + 2 * step)) cells.add(cell + step);
    return cells;
  }
}
