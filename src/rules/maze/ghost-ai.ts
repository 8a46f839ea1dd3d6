import { DIRECTIONS, NO_DIRECTION } from "../../base/direction.ts";
import { int, withHelp } from "../../ecs/fields.ts";
import { coreOf } from "../../tree/core.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { Controlled } from "../common/controlled.ts";
import { Mover } from "../common/mover.ts";
import { Terrain } from "../common/terrain.ts";
import { Wall } from "../common/wall.ts";
import type { Distances } from "../toolkit/spread.ts";
import { GHOST_MODES, Ghost } from "./ghost.ts";
import { chaseTarget } from "./ghost-goal.ts";
import { Routes } from "./routes.ts";
import { wayAlong, wayAtRandom, waysOn, wayTowards } from "./steering.ts";

const [CHASE, WAITING, LEAVING, FRIGHTENED, EATEN] = GHOST_MODES.keys();

const SETTINGS = {
  frightenedPeriod: withHelp(int(13, { min: 1 }), "The time between a frightened ghost's steps.", "ticks"),
  eatenPeriod: withHelp(int(4, { min: 1 }), "The time between an eaten ghost's steps.", "ticks"),
  firstWait: withHelp(int(60, { min: 0 }), "How long the first ghost waits in the house.", "ticks"),
  nextWait: withHelp(int(120, { min: 0 }), "How much longer each next ghost waits.", "ticks"),
  revivalWait: withHelp(int(120, { min: 0 }), "How long an eaten ghost stays at home.", "ticks"),
};

/**
 * Works out every ghost's target, then steps each one as its mode says. A ghost that is also a solid `wall` has a
 * body: it has no house, and a controlled node in its way stops it and emits `bumped`.
 */
export const ghostAi = defineSystem(
  "ghost-ai",
  (tree, settings) => {
    const { world, motion, signals } = coreOf(tree);
    const { grid } = world;
    const terrain = new Terrain(world);
    const routes = new Routes(terrain);
    terrain.watch(() => routes.forget());
    const ghosts = world.query(Ghost, Mover);
    const prey = world.query(Controlled);
    const ghost = world.store(Ghost).fields;
    const mover = world.store(Mover).fields;
    const controlled = world.store(Controlled);
    const { solid } = world.store(Wall).fields;
    const bumped = signals.channel("bumped");

    const homeOf = (id: number): number => grid.cellAt(ghost.homeX.data[id], ghost.homeY.data[id]);
    const preyCell = (): number => (prey.ids.length > 0 ? grid.cellOf[prey.ids[0]] : 0);
    const wayOut = (): Distances => routes.toRegion(preyCell());
    const isOutside = (id: number): boolean => wayOut().get(grid.cellOf[id]) === 0;

    /** Notes where new ghosts start. Those that cannot reach their prey without a door wait their turn. */
    function admitNewcomers(): void {
      const newcomers = ghosts.ids.filter((id) => ghost.homeX.data[id] < 0 && grid.cellOf[id] !== 0);
      let delay = settings.firstWait;
      for (const id of newcomers.sort((a, b) => ghost.order.data[a] - ghost.order.data[b])) {
        ghost.homeX.write(id, grid.xOf(grid.cellOf[id]));
        ghost.homeY.write(id, grid.yOf(grid.cellOf[id]));
        ghost.homeDirection.write(id, mover.direction.data[id]);
        if (solid.data[id] === 1 || preyCell() === 0 || isOutside(id)) continue;
        ghost.housed.write(id, 1);
        ghost.delay.write(id, delay);
        wait(id, delay);
        delay += settings.nextWait;
      }
    }

    function wait(id: number, ticks: number): void {
      ghost.mode.write(id, WAITING);
      ghost.until.write(id, tree.tick + ticks);
    }

    function aim(id: number): void {
      const { x, y } = chaseTarget(world.nodeOf(id));
      ghost.targetX.write(id, Math.trunc(x) + 0);
      ghost.targetY.write(id, Math.trunc(y) + 0);
    }

    function updateMode(id: number): void {
      const { mode } = ghost;
      if (mode.data[id] === EATEN && grid.cellOf[id] === homeOf(id)) wait(id, settings.revivalWait);
      if (mode.data[id] === WAITING && tree.tick >= ghost.until.data[id])
        mode.write(id, ghost.housed.data[id] ? LEAVING : CHASE);
    }

    function periodOf(id: number, mode: number): number {
      if (mode === FRIGHTENED) return settings.frightenedPeriod;
      return mode === EATEN ? settings.eatenPeriod : mover.period.data[id];
    }

    function chooseWay(id: number, mode: number): number {
      const cell = grid.cellOf[id];
      if (mode === EATEN) return wayAlong(terrain, cell, routes.to(homeOf(id)));
      if (mode === LEAVING) return wayAlong(terrain, cell, wayOut());
      const ways = waysOn(terrain, cell, mover.direction.data[id]);
      if (mode === FRIGHTENED) return wayAtRandom(tree, ways);
      return wayTowards(terrain, cell, ways, ghost.targetX.data[id], ghost.targetY.data[id]);
    }

    function step(id: number, way: number): void {
      const obstacle = solid.data[id] === 1 ? grid.find(grid.cellOf[id] + grid.steps[way], controlled) : 0;
      if (obstacle === 0) motion.step(id, way);
      else signals.emit(bumped, obstacle, [world.nodeOf(id), DIRECTIONS[way]]);
    }

    function advance(id: number): void {
      if (ghost.mode.data[id] !== CHASE) updateMode(id);
      const mode = ghost.mode.data[id];
      if (mode === WAITING) return;
      const period = periodOf(id, mode);
      // A ghost that steps in every tick needs no clock, which keeps a game of turns finite for the solver.
      if (period > 1 && tree.tick - mover.steppedAt.data[id] < period) return;
      const way = chooseWay(id, mode);
      if (way !== NO_DIRECTION) {
        mover.direction.write(id, way);
        if (period > 1) mover.steppedAt.write(id, tree.tick);
        step(id, way);
        if (!world.isAlive(id)) return;
      }
      if (mode === LEAVING && isOutside(id)) ghost.mode.write(id, CHASE);
      if (mode === EATEN) updateMode(id);
    }

    return {
      start: admitNewcomers,
      tick() {
        const { ids } = ghosts;
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          if (grid.cellOf[id] === 0) continue;
          if (ghost.homeX.data[id] < 0) admitNewcomers();
          aim(id);
        }
        for (let i = 0; i < ids.length; i++) if (grid.cellOf[ids[i]] !== 0) advance(ids[i]);
      },
    };
  },
  { settings: SETTINGS },
);
