import { NO_DIRECTION } from "../../base/direction.ts";
import { int, type Values, withHelp } from "../../ecs/fields.ts";
import { type CoreStore, coreOf } from "../../tree/core.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { Mover } from "../common/mover.ts";
import { Terrain } from "../common/terrain.ts";
import { Movers } from "../step/movers.ts";
import { Ghost, Lure, leaveHouse, Mode } from "./ghost.ts";
import { chaseTarget } from "./ghost-goal.ts";
import { House } from "./house.ts";
import { Routes } from "./routes.ts";
import { Steering } from "./steering.ts";

const SETTINGS = {
  frightenedPeriod: withHelp(int(13, { min: 1 }), "The time between a frightened ghost's steps.", "ticks"),
  eatenPeriod: withHelp(int(4, { min: 1 }), "The time between an eaten ghost's steps.", "ticks"),
  firstWait: withHelp(int(60, { min: 0 }), "How long the first ghost waits in the house.", "ticks"),
  nextWait: withHelp(int(120, { min: 0 }), "How much longer each next ghost waits.", "ticks"),
  revivalWait: withHelp(int(120, { min: 0 }), "How long an eaten ghost stays at home.", "ticks"),
};

/** Works out every ghost's target from where all now stand, then steps each ghost as its mode says. */
export const ghostAi = defineSystem(
  "ghost-ai",
  (tree, settings) => {
    const { world } = coreOf(tree);
    const ghosts = world.query(Ghost, Mover);
    const ai = new GhostAi(tree, settings);
    return {
      start: () => ai.admitNewGhosts(),
      tick() {
        const { ids } = ghosts;
        for (let i = 0; i < ids.length; i++) if (world.grid.cellOf[ids[i]] !== 0) ai.aim(ids[i]);
        for (let i = 0; i < ids.length; i++) if (world.grid.cellOf[ids[i]] !== 0) ai.advance(ids[i]);
      },
    };
  },
  { settings: SETTINGS },
);

/** What one ghost does in a tick. It runs 60 times a second for each, so it reads columns and not nodes. */
class GhostAi {
  private readonly ghost: CoreStore<typeof Ghost.fields>["fields"];
  private readonly mover: CoreStore<typeof Mover.fields>["fields"];
  private readonly lures: CoreStore;
  private readonly movers: Movers;
  private readonly steering: Steering;
  private readonly routes: Routes;
  private readonly house: House;

  constructor(
    private readonly tree: SceneTree,
    private readonly settings: Readonly<Values<typeof SETTINGS>>,
  ) {
    const terrain = new Terrain(tree.world);
    this.ghost = tree.world.store(Ghost).fields;
    this.mover = tree.world.store(Mover).fields;
    this.lures = tree.world.store(Lure);
    this.movers = new Movers(tree);
    this.steering = new Steering(tree, this.movers);
    this.routes = new Routes(terrain);
    this.house = new House(tree, this.routes);
    terrain.watch(() => this.routes.clear());
  }

  admitNewGhosts(): void {
    this.house.admit(this.settings.firstWait, this.settings.nextWait);
  }

  aim(id: number): void {
    if (this.ghost.homeX.data[id] < 0) this.admitNewGhosts();
    const { x, y } = chaseTarget(this.tree.world.nodeOf(id), this.lures.has(id));
    // Adding 0 turns -0 into 0, which hashes differently.
    this.ghost.targetX.write(id, Math.trunc(x) + 0);
    this.ghost.targetY.write(id, Math.trunc(y) + 0);
  }

  /** Takes a step if one is due. A ghost that has nowhere to go emits `trapped`. */
  advance(id: number): void {
    const { ghost, movers, tree } = this;
    if (ghost.mode.data[id] !== Mode.chase) this.reviveOrWake(id);
    const mode = ghost.mode.data[id];
    const period = this.periodOf(id, mode);
    if (mode === Mode.waiting || movers.overdue(id, period) < 0 || !movers.leads(id)) return;

    const direction = this.chooseDirection(id, mode);
    if (direction !== NO_DIRECTION) movers.step(id, direction, period);
    else if (this.steering.isTrapped(id)) tree.signals.emit(tree.signals.channel("trapped"), id, []);

    // A handler may have freed it, or changed its mode.
    if (ghost.mode.data[id] === Mode.leaving && !this.house.holds(id)) leaveHouse(tree.world.nodeOf(id));
    if (ghost.mode.data[id] === Mode.eaten) this.reviveOrWake(id);
  }

  private chooseDirection(id: number, mode: number): number {
    const { ghost, routes, steering } = this;
    const cell = this.tree.world.grid.cellOf[id];
    const heading = this.mover.direction.data[id];
    switch (mode) {
      case Mode.leaving:
        return routes.directionFrom(cell, this.house.wayOut());
      case Mode.eaten:
        return routes.directionFrom(cell, routes.to(this.homeOf(id)));
      case Mode.frightened:
        return steering.atRandom(id, heading);
      default:
        return steering.towards(id, heading, ghost.targetX.data[id], ghost.targetY.data[id]);
    }
  }

  private periodOf(id: number, mode: number): number {
    if (mode === Mode.frightened) return this.settings.frightenedPeriod;
    return mode === Mode.eaten ? this.settings.eatenPeriod : this.mover.period.data[id];
  }

  /** An eaten ghost that is home begins to wait, and one that has waited long enough sets off. */
  private reviveOrWake(id: number): void {
    const { mode, until, housed } = this.ghost;
    const { tree } = this;
    if (mode.data[id] === Mode.eaten && tree.world.grid.cellOf[id] === this.homeOf(id)) {
      mode.write(id, Mode.waiting);
      until.write(id, tree.tick + this.settings.revivalWait);
    }
    if (mode.data[id] === Mode.waiting && tree.tick >= until.data[id])
      mode.write(id, housed.data[id] ? Mode.leaving : Mode.chase);
  }

  private homeOf(id: number): number {
    return this.tree.world.grid.cellAt(this.ghost.homeX.data[id], this.ghost.homeY.data[id]);
  }
}
