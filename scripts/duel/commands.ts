import { type InputEvent, Script, subclassesOf } from "gridot";
import { Ability } from "./ability.ts";
import { Character } from "./character.ts";

const WHOLE_NUMBER = /^[+-]?\d{1,15}$/;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** The arena: its children are the characters, and it carries out the typed commands. */
export class Commands extends Script() {
  override _input({ action, args }: InputEvent): void {
    const [first, second, third, fourth] = args;
    switch (action) {
      case "hero":
        this.addHero(first, second);
        break;
      case "attack":
        this.character(first).attack(this.character(second));
        break;
      case "level":
        this.tree.print(this.character(first).levelUp());
        break;
      case "status":
        this.tree.print(this.character(first).toString());
        break;
      case "learn":
        this.character(first).learnAbility(new Ability(second, this.cost(third), this.damage(fourth)));
        break;
      case "cast":
        this.character(first).useAbility(this.wholeNumber(second, "index"), this.character(third));
        break;
    }
  }

  announceDefeat(characterName: string): void {
    this.tree.print(`${characterName} is defeated!`);
  }

  private addHero(className: string, name: string): void {
    const Class = this.characterClass(className);
    if (this.findChild(name, false))
      this.tree.refuse(`there is already a character named "${name}"; choose another name`);
    const hero = new Class(name);
    this.addChild(hero);
    hero.createTween().tweenProperty(hero, "scale", 1, 0.25).from(0).setTrans("back").setEase("out");
  }

  /** Any class that the scene's scripts export will do, unless it leaves an abstract method open. */
  private characterClass(className: string): new (name: string) => Character {
    const names: string[] = [];
    for (const [name, Class] of subclassesOf(this.tree, Character)) {
      if (!Class.prototype.classTitle || !Class.prototype.attackPower) continue;
      if (name.toLowerCase() === className.toLowerCase()) return Class;
      names.push(name.toLowerCase());
    }
    return this.tree.refuse(`unknown class "${className}"; use ${names.slice(0, -1).join(", ")} or ${names.at(-1)}`);
  }

  private character(name: string): Character {
    const character = this.findChild<Character>(name, false);
    if (character) return character;
    const similar = this.getChildren().find((child) => child.name.toLowerCase() === name.toLowerCase());
    const advice = similar ? `did you mean "${similar.name}"?` : `make one with "hero warrior|${name}"`;
    return this.tree.refuse(`nobody is named "${name}"; ${advice}`);
  }

  private wholeNumber(text: string, meaning: string): number {
    if (!WHOLE_NUMBER.test(text)) this.tree.refuse(`the ${meaning} must be a whole number, not "${text}"`);
    return Number(text);
  }

  private cost(text: string): number {
    const cost = this.wholeNumber(text, "cost");
    if (cost < 0) this.tree.refuse(`the cost cannot be negative, as ${text} is`);
    return cost;
  }

  private damage(text: string): number {
    if (!NUMBER.test(text) || !Number.isFinite(Number(text)))
      this.tree.refuse(`the damage must be a number such as 12.5, not "${text}"`);
    return Number(text);
  }
}
