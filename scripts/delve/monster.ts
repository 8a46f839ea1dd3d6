import {
  type DistanceMap,
  defineSystem,
  directionTo,
  distancesTo,
  flag,
  fogOf,
  int,
  isBlocked,
  type Node,
  type Point,
  Pushable,
  Script,
} from "gridot";
import { Character } from "../duel/character.ts";
import type { Hero } from "./hero.ts";

const STONE_DAMAGE = 50;

/** The scene gives each kind its figures. A monster sleeps until it is seen, and then never gives up. */
export class Monster extends Script(
  {
    /** What the hero earns by it. */
    fame: int(),
    /** It acts in one of so many turns. */
    pace: int(1, { min: 1 }),
    /** The game is won when it falls. */
    isKing: flag(),
    isAwake: flag(),
    rested: int(),
  },
  Character,
) {
  override _ready(): void {
    this.health = this.maxHealth;
    // Only the hero's fighter gets bars in the status.
    this.removeFromGroup("characters");
  }

  override get damageColor(): string {
    return "#ffffff";
  }

  override classTitle(): string {
    return this.characterName;
  }

  override attackPower(): number {
    return this.strength;
  }

  override _hover(cell: Point): string | undefined {
    if (this.board.find(cell, Monster) !== this) return undefined;
    const figures = `Health ${Math.ceil(this.health)}/${this.maxHealth}, strength ${this.strength}`;
    return [this.characterName, figures, this.pace > 1 ? "Slow" : ""].join("\n");
  }

  onBumped(body: Node): void {
    if (body.name === "hero") (body as Hero).fighter.attack(this);
    else if (body.has(Pushable)) this.takeDamage(STONE_DAMAGE);
  }

  onDefeated(): void {
    this.tree.print(`${this.characterName} is defeated!`);
    this.tree.getNode<Hero>("hero").earn(this.fame);
    this.isAwake = false;
    this.queueFree();
    if (this.isKing) this.tree.win();
  }

  wakeIfSeen(): void {
    if (!this.isAlive() || !fogOf(this.tree)?.isVisible(this.position)) return;
    this.isAwake = true;
    this.tree.print(`${this.characterName} wakes up`);
    this.tree.effect(this, { text: "!", color: "#ffd75f" });
  }

  /** A step into the hero is a blow: the `push` system makes it a bump. */
  hunt(toHero: DistanceMap): void {
    if (this.pace > 1 && ++this.rested < this.pace) return;
    this.rested = 0;
    const { position } = this;
    const step = toHero.nearer(position).find((cell) => !this.board.find(cell, Monster));
    if (step) this.move(directionTo(position, step), { push: false });
  }
}

/** The monsters' turn. One map of distances to the hero serves them all. */
export const hunt = defineSystem("hunt", (tree) => () => {
  // Talking and looking into the pack take no time.
  if (tree.input.length === 0 || tree.dialog) return;
  const { board } = tree;
  // A hunter is about to step aside, so those behind it keep coming.
  const passable = (cell: Point): boolean => !isBlocked(board, cell) || Boolean(board.find(cell, Monster)?.isAwake);
  let toHero: DistanceMap | undefined;
  for (const monster of tree.query(Monster))
    if (monster.isAwake) {
      toHero ??= distancesTo(board, tree.getNode("hero").position, { passable });
      monster.hunt(toHero);
    } else monster.wakeIfSeen();
});
