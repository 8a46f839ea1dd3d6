import { ahead, directionTo, int, isBlocked, lineBetween, type Point, Script, signal, text } from "gridot";
import { Ability } from "../duel/ability.ts";
import type { Character } from "../duel/character.ts";

export const distance = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** One of the duel's abilities, for a target that is 2 to `range` steps away. */
export class RangedAbility extends Script({ range: int(2), summary: text(), used: signal() }, Ability) {
  canUse(user: Character, cell: Point): boolean {
    const steps = distance(user.position, cell);
    return steps >= 2 && steps <= this.range && user.mana >= this.manaCost && this.isClear(user.position, cell);
  }

  isClear(_from: Point, _to: Point): boolean {
    return true;
  }

  override use(user: Character, target: Character): number {
    this.used.emit();
    return super.use(user, target);
  }
}

const cellsBetween = (from: Point, to: Point): Point[] => lineBetween(from, to).slice(1, -1);

/** The warrior runs at the target in a straight line, and knocks it back. */
export class Charge extends RangedAbility {
  override isClear(from: Point, to: Point): boolean {
    return (from.x === to.x || from.y === to.y) && !cellsBetween(from, to).some((cell) => isBlocked(this.board, cell));
  }

  override use(user: Character, target: Character): number {
    const direction = directionTo(user.position, target.position);
    user.position = ahead(target.position, direction, -1);
    this.tree.beat(0.12);
    target.move(direction);
    return super.use(user, target);
  }
}

/** The mage needs a clear line to the target, which may cross water. */
export class Fireball extends RangedAbility {
  override isClear(from: Point, to: Point): boolean {
    return cellsBetween(from, to).every((cell) => !isBlocked(this.board, cell) || this.tree.tiles.has(cell, "water"));
  }
}

/** The rogue changes places with the target, past any obstacle. */
export class Shadowstep extends RangedAbility {
  override use(user: Character, target: Character): number {
    [user.position, target.position] = [target.position, user.position];
    this.tree.beat();
    return super.use(user, target);
  }
}
