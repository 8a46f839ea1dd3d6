import {
  Controlled,
  coreOf,
  defineComponent,
  defineSystem,
  eatGhost,
  flag,
  frighten,
  Ghost,
  Hit,
  hurt,
  int,
  isFrightened,
  resetGhost,
  withHelp,
} from "gridot";
import type { Pacman } from "./pacman.ts";

/** A dot, or with `power` a power-up. */
export const Food = defineComponent("food", {
  points: withHelp(int(10), "The score for eating it."),
  power: withHelp(flag(), "Whether it frightens the ghosts."),
});

/** Pac-Man eats what is in his cell. The last of the food wins the game. */
export const eat = defineSystem(
  "eat",
  (tree, { powerTicks }) =>
    () => {
      const pacman = tree.query<Pacman>(Controlled)[0];
      const food = tree.board.find(pacman.position, Food);
      if (!food) return;
      const { points, power } = food.get(Food);
      pacman.score += points;
      pacman.ate.emit(food);
      food.free();
      if (power) {
        pacman.ghostsEaten = 0;
        for (const ghost of tree.query(Ghost)) frighten(ghost, powerTicks);
        pacman.poweredUp.emit();
      }
      if (tree.count(Food) === 0) tree.win();
    },
  { settings: { powerTicks: withHelp(int(360, { min: 1 }), "How long a power-up lasts.", "ticks") } },
);

/** Pac-Man eats the frightened ghosts in his cell, and loses one life to any others, or to a hazard. */
export const meet = defineSystem(
  "meet",
  (tree, { ghostPoints }) => {
    // It runs four times a tick, so it looks for a meeting below the nodes, which is quicker.
    const { world } = coreOf(tree);
    const heroes = world.query(Controlled);
    const ghosts = world.store(Ghost);
    const hits = world.store(Hit);
    const tick = (): void => {
      const hero = heroes.ids[0];
      if (world.grid.find(world.grid.cellOf[hero], ghosts) === 0 && !hits.has(hero)) return;
      const pacman = tree.query<Pacman>(Controlled)[0];
      let caught = false;
      for (const node of tree.board.at(pacman.position)) {
        if (!node.has(Ghost)) continue;
        if (isFrightened(node)) {
          const points = ghostPoints * ++pacman.ghostsEaten;
          pacman.score += points;
          eatGhost(node);
          pacman.ateGhost.emit(node, points);
        } else caught ||= ["chase", "leaving"].includes(node.get(Ghost).mode);
      }
      // A hazard's hit is taken from `combat`, so that a ghost in the same cell costs no second life.
      const hit = pacman.has(Hit) ? pacman.get(Hit).amount : 0;
      if (!caught && hit === 0) return;
      pacman.remove(Hit);
      hurt(pacman, Math.max(hit, caught ? 1 : 0));
      pacman.returnToStart();
      for (const ghost of tree.query(Ghost)) resetGhost(ghost);
    };
    // A script's step, such as a conveyor's, may reach a hazard after the last `meet` of a tick.
    return { tick, hasWork: () => hits.count > 0 && hits.has(heroes.ids[0]) };
  },
  {
    settings: {
      ghostPoints: withHelp(int(200), "The score for the first ghost. The second gives twice that, and so on."),
    },
  },
);
