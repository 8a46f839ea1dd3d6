import { Health, int, Node, ref, Script, signal, text } from "gridot";
import type { Ability } from "./ability.ts";

/** As `%.1f` prints it. `toFixed` differs only for an exact tie at .25, which it rounds up, and from 1e21 on. */
function oneDecimal(value: number): string {
  if (value >= 1e21) return `${BigInt(value)}.0`;
  return value % 1 === 0.25 ? `${Math.floor(value)}.2` : value.toFixed(1);
}

export abstract class Character extends Script({
  characterName: text(),
  level: int(1),
  maxMana: int(50),
  mana: int(50),
  strength: int(10),
  intelligence: int(10),
  agility: int(10),
  defense: int(5),
  /** Its children are the abilities. */
  spellbook: ref(),
  defeated: signal<[characterName: string]>(),
}) {
  constructor(characterName = "") {
    super();
    this.name = characterName;
    this.characterName = characterName;
    this.add(Health, { max: 100 });
    this.addToGroup("characters");
  }

  get maxHealth(): number {
    return this.get(Health).max;
  }

  set maxHealth(value: number) {
    this.get(Health).max = value;
  }

  get health(): number {
    return this.get(Health).current;
  }

  set health(value: number) {
    this.get(Health).current = value;
  }

  get abilities(): Ability[] {
    return (this.spellbook?.getChildren() ?? []) as Ability[];
  }

  /** Of the numbers that float up from it. */
  get damageColor(): string {
    return "#ff9a8f";
  }

  abstract classTitle(): string;

  abstract attackPower(): number;

  levelUp(): string {
    this.level += 1;
    this.maxHealth += 10;
    this.maxMana += 5;
    this.strength += 1;
    this.intelligence += 1;
    this.agility += 1;
    this.defense += 1;
    this.health = this.maxHealth;
    this.mana = this.maxMana;
    this.tree.effect(this, { text: "Level up!", color: "#ffd75f", flash: true, particles: 14 });
    return `${this.characterName} reached level ${this.level}!`;
  }

  attack(target: Character): number {
    this.tree.print(`${this.characterName} attacks ${target.characterName}`);
    this.tree.effect(this, { lunge: target });
    this.tree.beat(0.12);
    return target.takeDamage(this.attackPower());
  }

  takeDamage(amount: number): number {
    const wasAlive = this.isAlive();
    const damage = Math.max(amount - this.defense * 0.5, 1);
    this.health = Math.max(this.health - damage, 0);
    this.tree.print(`${this.characterName} takes ${oneDecimal(damage)} damage (HP ${oneDecimal(this.health)})`);
    this.tree.effect(this, { text: -Math.round(damage), color: this.damageColor, flash: "#ff5f5f", shake: true });
    if (wasAlive && !this.isAlive()) this.defeated.emit(this.characterName);
    this.tree.beat(0.14);
    return damage;
  }

  isAlive(): boolean {
    return this.health > 0;
  }

  learnAbility(ability: Ability): void {
    if (!this.spellbook) {
      this.spellbook = new Node();
      this.addChild(this.spellbook);
    }
    this.spellbook.addChild(ability);
  }

  useAbility(index: number, target: Character): number {
    const ability = index < 0 ? null : this.spellbook?.getChild<Ability>(index);
    if (ability) return ability.use(this, target);
    this.tree.print(`${this.characterName} has no ability ${index}`);
    return 0;
  }

  override toString(): string {
    const who = `${this.characterName} the ${this.classTitle()} (level ${this.level})`;
    const reserves = `HP ${oneDecimal(this.health)}/${oneDecimal(this.maxHealth)}, mana ${this.mana}/${this.maxMana}`;
    return `${who}: ${reserves}, STR ${this.strength}, INT ${this.intelligence}, AGI ${this.agility}, DEF ${this.defense}`;
  }
}
