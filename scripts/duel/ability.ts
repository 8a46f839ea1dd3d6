import { float, int, Script, text } from "gridot";
import type { Character } from "./character.ts";

export class Ability extends Script({ abilityName: text(), manaCost: int(), damage: float() }) {
  constructor(abilityName = "", manaCost = 0, damage = 0) {
    super();
    this.abilityName = abilityName;
    this.manaCost = manaCost;
    this.damage = damage;
  }

  use(user: Character, target: Character): number {
    if (user.mana < this.manaCost) {
      this.tree.print(`${user.characterName} does not have enough mana for ${this.abilityName}`);
      this.tree.effect(user, { text: "No mana", color: "#5fafff" });
      return 0;
    }
    user.mana -= this.manaCost;
    this.tree.print(`${user.characterName} casts ${this.abilityName} on ${target.characterName}`);
    this.tree.effect(target, { missile: user, color: "#ffb347" });
    this.tree.beat(0.2);
    this.tree.effect(target, { particles: 12, color: "#ffb347" });
    return target.takeDamage(this.damage + user.intelligence * 0.5);
  }
}
