import { Controlled, type Node, Script } from "gridot";

export class Coin extends Script() {
  override _ready(): void {
    this.signal("entered").connect(this, "collect");
  }

  collect(body: Node): void {
    if (!body.has(Controlled)) return;
    this.free();
    if (this.tree.getNodesInGroup("coins").length === 0) this.tree.win();
  }
}
