import { dict, int, type Node, Script, signal, text } from "gridot";
import { Hero } from "./hero.ts";

/** Gold, or an item for the pack. */
export class Treasure extends Script({ item: text(), gold: int(), taken: signal() }) {
  onEntered(body: Node): void {
    if (!(body instanceof Hero)) return;
    if (this.item) body.gain(this.item);
    body.gold += this.gold;
    this.tree.print(this.item ? `Found: ${this.item}` : `Found: ${this.gold} gold`);
    this.tree.effect(this, { text: this.item || `+${this.gold}`, color: "#ffd75f" });
    this.taken.emit();
    this.queueFree();
  }
}

export class Stairs extends Script() {
  onEntered(body: Node): void {
    if (body instanceof Hero) this.tree.win();
  }
}

export class Trader extends Script({ prices: dict(int()), sold: signal() }) {
  async onBumped(hero: Node): Promise<void> {
    if (!(hero instanceof Hero)) return;
    const wares = [...this.prices];
    const offers = wares.map(([item, price]) => `${item} for ${price} gold`);
    let greeting = "Few come this far. What will it be?";
    for (;;) {
      const offer = offers.indexOf(await this.tree.say(greeting, { choices: [...offers, "nothing"] }));
      if (offer < 0) return;
      const [item, price] = wares[offer];
      greeting = hero.gold < price ? "No credit down here. Something else?" : "A fine choice. Something else?";
      if (hero.gold < price) continue;
      hero.gold -= price;
      hero.gain(item);
      this.sold.emit();
    }
  }
}
