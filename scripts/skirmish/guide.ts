import { type Mark, type Point, Script } from "gridot";
import { Character } from "../duel/character.ts";
import { distance } from "./abilities.ts";
import type { Battle } from "./battle.ts";
import { abilityOf, canStrike, targetsOf, walksOf } from "./hero.ts";
import { Stone } from "./stone.ts";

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
    const hero = this.board.find(cell, Character);
    if (hero) return this.describe(hero);
    if (this.board.find(cell, Stone)) return "Push it, and it rolls and hurts whoever it hits.";
    return distance(cell, this.tree.getNode("banner").position) === 0 ? "Begin three turns here to win." : undefined;
  }

  private describe(hero: Character): string {
    const figures = `${hero.characterName}: health ${Math.ceil(hero.health)}, mana ${hero.mana}`;
    // A target's preview needs the room.
    if (canStrike(this.battle.active, hero)) return figures;
    const { abilityName, manaCost, summary } = abilityOf(hero);
    return `${figures}\n${abilityName} (${manaCost} mana): ${summary}`;
  }
}
