import { ahead, DIRECTIONS, int, internal, Mover, type Node, oneOf, type Point, Script, signal } from "gridot";

export class Pacman extends Script({
  score: internal(int()),
  /** Within the present power-up. */
  ghostsEaten: internal(int()),
  startX: internal(int()),
  startY: internal(int()),
  startDirection: internal(oneOf(DIRECTIONS)),
  ate: signal<[food: Node]>(),
  poweredUp: signal(),
  ateGhost: signal<[ghost: Node, points: number]>(),
}) {
  override _ready(): void {
    this.startX = this.position.x;
    this.startY = this.position.y;
    this.startDirection = this.get(Mover).direction;
  }

  cellAhead(distance: number): Point {
    return ahead(this.position, this.get(Mover).direction, distance);
  }

  returnToStart(): void {
    this.position = { x: this.startX, y: this.startY };
    this.add(Mover, { direction: this.startDirection, wanted: "none", steppedAt: this.tree.tick });
    this.ghostsEaten = 0;
  }

  giveUp(): void {
    this.tree.lose();
  }
}
