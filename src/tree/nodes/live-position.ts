import type { Point } from "../../base/direction.ts";
import { Node } from "./node.ts";

/** A node's position whose coordinates can be assigned. */
export class LivePosition {
  constructor(readonly node: Node) {}

  get x(): number {
    return this.node.position.x;
  }

  set x(x: number) {
    this.node.position = { x, y: this.y };
  }

  get y(): number {
    return this.node.position.y;
  }

  set y(y: number) {
    this.node.position = { x: this.x, y };
  }
}

/** The compiler turns `owner.position.x = …` into `$position(owner).x = …`. */
export const $position = (owner: { position: Point }): Point =>
  owner instanceof Node ? new LivePosition(owner) : owner.position;
