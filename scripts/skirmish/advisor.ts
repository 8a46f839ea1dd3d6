import { Script } from "gridot";
import { Character } from "../duel/character.ts";
import { distance } from "./abilities.ts";
import { type Battle, Squad } from "./battle.ts";
import { sideOf, targetsOf, walksOf } from "./hero.ts";

/** All that the computer opponent is told: which actions to try, and who is ahead. */
export class Advisor extends Script() {
  override _legalActions(): string[] {
    const battle = this.tree.getNode<Battle>("battle");
    const hero = battle.active;
    const cells = [...targetsOf(hero).map(({ position }) => position), ...(battle.hasWalked ? [] : walksOf(hero))];
    return [...cells.map(({ x, y }) => `pick ${x}|${y}`), ...(battle.whyNotDrink() ? [] : ["drink"]), "end"];
  }

  override _winChance(player: string): number {
    const { tree } = this;
    const banner = tree.getNode("banner").position;
    const sign = (side: string) => (side === player ? 1 : -1);
    let lead = 0;
    for (const squad of tree.query(Squad)) lead += sign(squad.name) * (0.8 * squad.stars + 0.2 * squad.potions);
    for (const hero of tree.query(Character)) {
      const steps = distance(hero.position, banner);
      const reserves = hero.health / hero.maxHealth + (0.2 * hero.mana) / hero.maxMana;
      lead += sign(sideOf(hero)) * (1 + reserves + (steps === 0 ? 0.4 : -0.04 * steps));
    }
    // Any lead becomes a chance between 0 and 1.
    return 0.5 + lead / (2 * (3 + Math.abs(lead)));
  }
}
