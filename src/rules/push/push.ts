import { DIRECTIONS } from "../../base/direction.ts";
import { ROOT } from "../../ecs/builtin.ts";
import { BY_PLAYER, DIRECTION_BITS, PUSHES } from "../../tree/tick/motion.ts";
import { defineSystem } from "../../tree/tick/system.ts";
import { Hit } from "../combat/health.ts";
import { CHAIN_SETTINGS, Chain } from "./chain.ts";
import { Tally } from "./pushable.ts";

const STONE_DAMAGE = 1;

/** Resolves the steps that were asked for: a node moves with the chain of stones before it, or stays. */
export const push = defineSystem(
  "push",
  ({ world, motion, signals }, settings) => {
    const chain = new Chain(world, settings.chain);
    const hits = world.store(Hit);
    const tally = world.store(Tally);
    const { moves, pushes } = tally.fields;
    const pushed = signals.channel("pushed");
    const bumped = signals.channel("bumped");

    /** Deals with a step that moves nothing. Returns whether it still changed something. */
    function stop(direction: number, hitsWall: boolean): boolean {
      const { obstacle, members, stones } = chain;
      if (hitsWall) hits.add(obstacle, { amount: hits.fields.amount.data[obstacle] + STONE_DAMAGE });
      if (bumped.heard && obstacle !== 0)
        signals.emit(bumped, obstacle, [world.nodeOf(members[stones]), DIRECTIONS[direction]]);
      return hitsWall;
    }

    function announcePush(direction: number): void {
      for (const stone of chain.members.slice(1, chain.stones + 1))
        signals.emit(pushed, stone, [DIRECTIONS[direction]]);
    }

    /** Returns how many stones moved, or -1 if nothing changed. */
    function resolve(id: number, direction: number, mayPush: boolean): number {
      const effect = chain.look(id, direction, mayPush);
      if (effect !== "moves") return stop(direction, effect === "hits") ? 0 : -1;
      const { members, stones } = chain;
      for (let i = stones; i >= 0; i--) motion.step(members[i], direction);
      if (stones > 0 && pushed.heard) announcePush(direction);
      return stones;
    }

    return {
      start: () => tally.add(ROOT),
      tick() {
        // Requests made by this round's signals wait for the next round.
        const { requests, requested, resolved } = motion;
        let mostStones = -1;
        motion.resolved = requested;
        for (let i = resolved; i < requested; i += 2) {
          const request = requests[i + 1];
          const stones = resolve(requests[i], request & DIRECTION_BITS, (request & PUSHES) !== 0);
          if ((request & BY_PLAYER) !== 0 && stones > mostStones) mostStones = stones;
        }
        if (mostStones >= 0) moves.write(ROOT, moves.data[ROOT] + 1);
        if (mostStones > 0) pushes.write(ROOT, pushes.data[ROOT] + 1);
      },
    };
  },
  { phase: "move", settings: CHAIN_SETTINGS },
);
