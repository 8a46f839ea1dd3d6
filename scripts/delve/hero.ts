import {
  ahead,
  DIRECTIONS,
  dict,
  fogOf,
  type InputEvent,
  int,
  isBlocked,
  type Node,
  Pushable,
  Script,
  signal,
} from "gridot";
import { Ability } from "../duel/ability.ts";
import type { Character } from "../duel/character.ts";
import { Mage } from "../duel/mage.ts";
import { Rogue } from "../duel/rogue.ts";
import { Warrior } from "../duel/warrior.ts";
import { Monster } from "./monster.ts";

/** The duel's classes, each with an ability that strikes from afar: its name, its cost in mana and its damage. */
const CALLINGS = {
  Warrior: [Warrior, "Hurled axe", 8, 40],
  Mage: [Mage, "Fire bolt", 15, 22],
  Rogue: [Rogue, "Thrown knife", 6, 30],
} as const;

const FIRESTORM_DAMAGE = 45;
/** Rank 2 takes twice this, rank 3 six times, rank 4 twelve times. */
const FAME_A_RANK = 20;

/** The hero walks and carries. His child "fighter", a character of the duel, has his figures and does the fighting. */
export class Hero extends Script({
  pack: dict(int(), { potion: 1 }),
  gold: int(),
  fame: int(),
  used: signal(),
  promoted: signal(),
}) {
  get fighter(): Character {
    return this.getNode<Character>("fighter");
  }

  override async _ready(): Promise<void> {
    if (this.getNodeOrNull("fighter")) return;
    const choices = Object.keys(CALLINGS);
    const question = "Who goes down? The warrior lasts, the mage strikes from afar, and the rogue does some of both.";
    const calling = (await this.tree.say(question, { choices })) as keyof typeof CALLINGS;
    const [Class, ability, cost, damage] = CALLINGS[calling];
    const fighter = new Class(calling);
    fighter.name = "fighter";
    fighter.learnAbility(new Ability(ability, cost, damage));
    fighter.defeated.connect(this, "onDefeated");
    this.addChild(fighter);
    this.look = calling.toLowerCase();
  }

  override _input({ action }: InputEvent): void {
    if (action === "cast") this.cast();
    else if (action === "use") this.openPack();
    else if (action !== "rest") this.smashJammedStone(action);
  }

  onBumped(body: Node): void {
    if (body instanceof Monster && this.fighter.isAlive()) body.attack(this.fighter);
  }

  onDefeated(): void {
    this.tree.print("The dark keeps you.");
    this.tree.lose();
  }

  gain(item: string, count = 1): void {
    const total = (this.pack.get(item) ?? 0) + count;
    if (total > 0) this.pack.set(item, total);
    else this.pack.delete(item);
    if (count < 0) this.showUse(item);
  }

  private showUse(item: string): void {
    if (item === "firestorm") this.tree.effect(null, { flash: "#ff8700", shake: 2 });
    if (item === "potion") this.tree.effect(this, { flash: "#62cf6b", particles: 12, color: "#62cf6b" });
  }

  /** A new rank also restores health and mana. */
  earn(fame: number): void {
    this.fame += fame;
    while (this.fame >= FAME_A_RANK * this.fighter.level * (this.fighter.level + 1)) {
      this.tree.print(this.fighter.levelUp());
      this.promoted.emit();
    }
  }

  /** Nearest first. */
  monstersInSight(): Monster[] {
    const { x, y } = this.position;
    const distance = ({ position }: Node): number => Math.abs(position.x - x) + Math.abs(position.y - y);
    const seen = this.tree.query(Monster).filter(({ position }) => fogOf(this.tree)?.isVisible(position));
    return seen.sort((a, b) => distance(a) - distance(b));
  }

  private cast(): void {
    const [target] = this.monstersInSight();
    if (!target) this.tree.refuse("There is nothing to aim at.");
    if (this.fighter.mana < this.fighter.abilities[0].manaCost) this.tree.refuse("You have too little mana.");
    this.fighter.useAbility(0, target);
  }

  private async openPack(): Promise<void> {
    const item = await this.tree.say("What will you use?", { choices: [...this.pack.keys(), "nothing"] });
    if (item === "nothing") return;
    const { fighter } = this;
    this.gain(item, -1);
    this.used.emit();
    if (item === "map") fogOf(this.tree)?.reveal(this.board.cells());
    if (item === "firestorm") for (const monster of this.monstersInSight()) monster.takeDamage(FIRESTORM_DAMAGE);
    if (item === "potion") {
      fighter.health = Math.min(fighter.health + 0.6 * fighter.maxHealth, fighter.maxHealth);
      fighter.mana = Math.min(fighter.mana + 0.5 * fighter.maxMana, fighter.maxMana);
    }
  }

  /** With one life and no undo, a stone in a corridor's bend must not shut the way for good. */
  private smashJammedStone(action: string): void {
    const direction = DIRECTIONS.find((way) => way === action);
    const stone = direction && this.board.find(ahead(this.position, direction), Pushable);
    if (!stone) return;
    const beyond = ahead(stone.position, direction);
    if (!isBlocked(this.board, beyond) || this.board.find(beyond, Monster)) return;
    this.tree.print("The stone crumbles.");
    this.tree.effect(stone, { particles: 14, color: "#a89f91" });
    stone.queueFree();
  }
}
