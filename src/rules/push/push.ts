import { DIRECTIONS } from "../../base/direction.ts";
import { coreOf, entityOf } from "../../tree/core.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { Hit } from "../combat/health.ts";
import { joinTouchingParts } from "./body.ts";
import { CHAIN_SETTINGS, Chain } from "./chain.ts";
import { Tally } from "./pushable.ts";

const STONE_DAMAGE = 1;

/** Resolves the steps that were asked for: a node moves with the chain of stones before it, or stays. */
export const push = defineSystem(
  "push",
  (tree, settings) => {
    const { world, motion, signals } = coreOf(tree);
    const root = entityOf(tree.root);
    const chain = new Chain(world, settings.chain);
    const hits = world.store(Hit);
    const tally = world.store(Tally);
    const { moves, pushes } = tally.fields;
    const pushed = signals.channel("pushed");
    const bumped = signals.channel("bumped");

    /** Deals with a step that moves nothing. Returns whether it still changed something. */
    function stop(direction: number, hitsWall: boolean): boolean {
      const { obstacle, front } = chain;
      if (hitsWall) hits.add(obstacle, { amount: hits.fields.amount.data[obstacle] + STONE_DAMAGE });
      if (bumped.heard && obstacle !== 0) signals.emit(bumped, obstacle, [world.nodeOf(front), DIRECTIONS[direction]]);
      return hitsWall;
    }

    function announcePush(direction: number): void {
      const { members, length, stones } = chain;
      for (const stone of members.slice(length - stones, length)) signals.emit(pushed, stone, [DIRECTIONS[direction]]);
    }

    /** Returns how many stones moved, or -1 if nothing changed. */
    function resolve(id: number, direction: number, mayPush: boolean): number {
      const effect = chain.look(id, direction, mayPush);
      if (effect !== "moves") return stop(direction, effect === "hits") ? 0 : -1;
      const { members, length, stones } = chain;
      for (let i = length - 1; i >= 0; i--) motion.step(members[i], direction);
      if (stones > 0 && pushed.heard) announcePush(direction);
      return stones;
    }

    return {
      start() {
        tally.add(root);
        joinTouchingParts(tree);
      },
      tick() {
        let mostStones = -1;
        // Requests made by this round's signals wait for the next round.
        for (let left = motion.waiting; left > 0; left--) {
          const { id, direction, pushes, byPlayer } = motion.take();
          const stones = resolve(id, direction, pushes);
          if (byPlayer && stones > mostStones) mostStones = stones;
        }
        if (mostStones >= 0) moves.write(root, moves.data[root] + 1);
        if (mostStones > 0) pushes.write(root, pushes.data[root] + 1);
      },
    };
  },
  { phase: "move", settings: CHAIN_SETTINGS },
);
