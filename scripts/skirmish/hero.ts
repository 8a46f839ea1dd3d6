// What a hero can do on the board. Its figures, blows and wounds are those of the duel's `Character`.

import { defineComponent, directionTo, floodFill, int, type Node, oneOf, type Point, Pushable } from "gridot";
import { Character } from "../duel/character.ts";
import { distance, type RangedAbility } from "./abilities.ts";
import { Stone } from "./stone.ts";

/** Heroes act in the order of their numbers. `pace` is how many steps one may walk in a turn. */
export const Hero = defineComponent("hero", { side: oneOf(["red", "blue"]), number: int(), pace: int(3) });

export const sideOf = (hero: Character) => hero.get(Hero).side;
export const numberOf = (hero: Character) => hero.get(Hero).number;
export const abilityOf = (hero: Character) => hero.abilities[0] as RangedAbility;

export function walksOf(hero: Character): Point[] {
  return floodFill(hero.board, hero.position, { limit: hero.get(Hero).pace }).slice(1);
}

/** Only the last step is a `move`, so a hero crosses a teleporter unless the walk ends on it. */
export function walk(hero: Character, path: Point[]): void {
  for (const cell of path.slice(0, -1)) hero.position = cell;
  hero.move(directionTo(hero.position, path[path.length - 1]));
}

/** Whether it is a stone that the hero can push, or an enemy that its weapon or its ability reaches. */
export function canStrike(hero: Character, target: Node): boolean {
  const [from, to] = [hero.position, target.position];
  if (target instanceof Stone) return distance(from, to) === 1 && target.canRoll(directionTo(from, to));
  if (!(target instanceof Character) || sideOf(target) === sideOf(hero)) return false;
  return distance(from, to) === 1 || abilityOf(hero).canUse(hero, to);
}

export const targetsOf = (hero: Character): Node[] => hero.tree.query(Pushable).filter((it) => canStrike(hero, it));

export function strike(hero: Character, target: Node): void {
  if (target instanceof Stone) target.pushBy(hero);
  else if (distance(hero.position, target.position) === 1) hero.attack(target as Character);
  else hero.useAbility(0, target as Character);
}
