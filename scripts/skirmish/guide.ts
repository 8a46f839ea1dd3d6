import { type Mark, type Point, Pushable, Script } from "gridot";
import { Character } from "../duel/character.ts";
import { distance } from "./abilities.ts";
import type { Battle } from "./battle.ts";
import { abilityOf, canStrike, targetsOf, walksOf } from "./hero.ts";

const figuresOf = ({ characterName, health, mana }: Character) =>
  `${characterName}: health ${Math.ceil(health)}, mana ${mana}`;

function describeAbility(hero: Character): string {
  const { abilityName, manaCost, summary } = abilityOf(hero);
  return `${abilityName} (${manaCost} mana): ${summary}`;
}

/** Marks what the active hero can do, and describes what is under the pointer. It changes nothing. */
export class Guide extends Script() {
  get battle(): Battle {
    return this.tree.getNode<Battle>("battle");
  }

  override _marks(): Mark[] {
    if (this.tree.status !== "playing") return [];
    const { active, hasWalked } = this.battle;
    return [
      { at: hasWalked ? [] : walksOf(active), color: "#8fe3ff" },
      { at: targetsOf(active), shape: "frame", color: "#ff9a3c" },
      { at: active, shape: "frame", color: "#ffffff" },
    ];
  }

  override _hover(cell: Point): string | undefined {
    const thing = this.board.find(cell, Pushable);
    // Of a target, the preview tells most.
    const isTarget = thing !== null && canStrike(this.battle.active, thing);
    if (thing instanceof Character)
      return isTarget ? figuresOf(thing) : `${figuresOf(thing)}\n${describeAbility(thing)}`;
    if (thing) return isTarget ? undefined : "Push it, and it rolls and hurts whoever it hits.";
    return distance(cell, this.tree.getNode("banner").position) === 0 ? "Begin three turns here to win." : undefined;
  }
}
