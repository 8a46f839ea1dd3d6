import { findPath, flag, type InputEvent, int, isBlocked, type Point, Pushable, Script, signal } from "gridot";
import { Character } from "../duel/character.ts";
import { distance } from "./abilities.ts";
import { canStrike, Hero, numberOf, sideOf, strike, targetsOf, walk } from "./hero.ts";

/** What a side has besides its heroes. The node has its player's name. */
export class Squad extends Script({ stars: int(), potions: int(1), scored: signal() }) {}

/** The order of turns, and the two ways to win. */
export class Battle extends Script({
  starsToWin: int(3),
  healing: int(40),
  /** The number of the hero whose turn it is. */
  turn: int(),
  hasWalked: flag(),
  struck: signal(),
}) {
  get active(): Character {
    return this.tree.query(Character).find((hero) => numberOf(hero) === this.turn) as Character;
  }

  get squad(): Squad {
    return this.tree.getNode<Squad>(this.tree.player);
  }

  override _ready(): void {
    this.nextTurn();
  }

  override _input({ action, cell }: InputEvent): void {
    if (cell) this.pick(cell);
    else if (action === "drink") this.drink();
    else this.nextTurn();
  }

  /** Steps are made after `_input`, so what follows them is a deferred call. */
  private pick(cell: Point): void {
    const { active: hero, board } = this;
    const target = board.find(cell, Pushable);
    if (target && canStrike(hero, target)) {
      this.struck.emit();
      strike(hero, target);
      this.callDeferred("nextTurn");
    } else {
      const limit = this.hasWalked ? 0 : hero.get(Hero).pace;
      const path = isBlocked(board, cell) ? null : findPath(board, hero.position, cell, { limit });
      if (!path) this.tree.refuse("Pick a marked cell.");
      walk(hero, path);
      this.callDeferred("afterWalk");
    }
  }

  afterWalk(): void {
    this.hasWalked = true;
    if (targetsOf(this.active).length === 0) this.nextTurn();
  }

  whyNotDrink(): string | undefined {
    const { health, maxHealth } = this.active;
    if (this.squad.potions === 0) return "The potion is gone.";
    if (health === maxHealth) return "This hero is not hurt.";
    return this.hasWalked ? "Drinking takes the whole turn." : undefined;
  }

  private drink(): void {
    const objection = this.whyNotDrink();
    if (objection) this.tree.refuse(objection);
    const hero = this.active;
    const gain = Math.min(this.healing, hero.maxHealth - hero.health);
    this.squad.potions--;
    hero.health += gain;
    this.tree.effect(hero, { text: `+${Math.round(gain)}`, color: "#7dff8a", flash: "#7dff8a", particles: 10 });
    this.nextTurn();
  }

  onDefeated(name: string, hero: Character): void {
    this.tree.print(`${name} is defeated!`);
    hero.queueFree();
  }

  nextTurn(): void {
    const { tree } = this;
    const living = tree.query(Character).filter((hero) => hero.isAlive());
    living.sort((a, b) => numberOf(a) - numberOf(b));
    const hero = living.find((each) => numberOf(each) > this.turn) ?? living[0];
    const side = sideOf(hero);
    tree.beat();
    tree.endPreview();
    this.turn = numberOf(hero);
    this.hasWalked = false;
    tree.endTurn(side);
    if (living.every((each) => sideOf(each) === side)) tree.win(side);
    else if (distance(hero.position, tree.getNode("banner").position) === 0) this.award(hero);
  }

  private award(hero: Character): void {
    const { tree, squad } = this;
    squad.stars++;
    squad.scored.emit();
    tree.effect(hero, { text: "★", color: "#ffd75f", particles: 16 });
    if (squad.stars === this.starsToWin) tree.win(tree.player);
  }
}
