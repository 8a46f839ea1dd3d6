import { ahead, DIRECTIONS, type Direction, directionTo, int, isBlocked, oneOf, Script, signal } from "gridot";
import { Character } from "../duel/character.ts";

export class Stone extends Script({
  damage: int(30),
  range: int(4),
  way: oneOf(DIRECTIONS),
  stepsLeft: int(),
  rolled: signal(),
}) {
  canRoll(way: Direction): boolean {
    const next = ahead(this.position, way);
    return !isBlocked(this.board, next) || this.board.find(next, Character) !== null;
  }

  pushBy(hero: Character): void {
    this.tree.effect(hero, { lunge: this });
    this.tree.beat(0.12);
    this.way = directionTo(hero.position, this.position);
    this.stepsLeft = this.range;
    this.rolled.emit();
  }

  /** It takes one step in each round of moves, so it looks ahead again after a teleporter. */
  override _settle(): void {
    if (this.stepsLeft === 0) return;
    const victim = this.board.find(ahead(this.position, this.way), Character);
    this.stepsLeft = victim ? 0 : this.stepsLeft - 1;
    if (victim) this.hit(victim);
    else this.move(this.way, { push: false });
  }

  private hit(victim: Character): void {
    this.tree.beat();
    this.tree.print(`A stone hits ${victim.characterName}`);
    victim.signal("bumped").emit(this, this.way);
    victim.move(this.way);
    victim.takeDamage(this.damage);
  }
}
