import { type InputEvent, int, list, type Point, Script, shuffled, signal, type TileLayer, text } from "gridot";
import { cellsOf, kicksOf, SHAPES, type Shape, turned } from "./shapes.ts";

/** Ticks for a piece to fall one row, by speed. */
const FALL_TICKS = [48, 40, 33, 27, 22, 17, 13, 10, 8, 6, 5, 4, 4, 3, 3];
/** For 1 to 4 rows at once, times the speed. */
const POINTS = [100, 300, 500, 800];
const ROWS_A_SPEED = 10;
const FLASH_TICKS = 15;
/** A piece that rests this long stays. Moving it buys more time, but only so often. */
const REST_TICKS = 30;
const MOST_SLIDES = 12;

export class Well extends Script({
  /** The rows that win the game. */
  goal: int(150, { min: 1 }),
  rows: int(),
  speed: int(1, { min: 1 }),
  score: int(),
  /** The kinds still to come. All seven are shuffled and dealt before any comes again. */
  bag: list(text()),
  /** The coming piece, as a picture for the panel. */
  next: list(text()),
  /** The falling piece, or "" between two. */
  kind: text(),
  quarters: int(),
  x: int(),
  y: int(),
  /** Ticks since it last fell. */
  idle: int(),
  slides: int(),
  landed: signal(),
  cleared: signal(),
}) {
  override async _ready(): Promise<void> {
    while (this.rows < this.goal) {
      if (!this.deal()) return this.tree.lose();
      await this.landed;
      await this.clearFullRows();
    }
    this.tree.win();
  }

  override _input({ action }: InputEvent): void {
    if (this.kind === "") return;
    if (action === "left" || action === "right") this.shift(action === "left" ? -1 : 1, 0);
    else if (action === "down") this.score += this.shift(0, 1) ? 1 : 0;
    else if (action === "drop") this.drop();
    else this.turn(action === "turn" ? 1 : 3);
  }

  override _process(): void {
    if (this.kind === "") return;
    this.idle++;
    if (this.fits(0, 1)) {
      if (this.idle >= (FALL_TICKS[this.speed - 1] ?? 2)) this.shift(0, 1);
    } else if (this.idle >= REST_TICKS) this.land();
  }

  private layer(name: "stack" | "falling"): TileLayer {
    return this.tree.tiles.layer(name);
  }

  private shape(quarters = 0): Shape {
    return turned(SHAPES[this.kind], this.quarters + quarters);
  }

  private cells(across: number, down: number, quarters = 0): Point[] {
    return cellsOf(this.shape(quarters), { x: this.x + across, y: this.y + down });
  }

  private fits(across: number, down: number, quarters = 0): boolean {
    const isFree = (cell: Point): boolean => this.board.contains(cell) && !this.layer("stack").getCell(cell);
    return this.cells(across, down, quarters).every(isFree);
  }

  private roomBelow(): number {
    let down = 0;
    while (this.fits(0, down + 1)) down++;
    return down;
  }

  /** Brings in the next piece, and says whether there was room for it. */
  private deal(): boolean {
    if (this.bag.length < 2) this.bag.push(...shuffled(this.tree, Object.keys(SHAPES)));
    this.kind = this.bag.shift() as string;
    this.next = SHAPES[this.bag[0]].slice(0, 2).map((row) => row.padEnd(4, "."));
    this.x = (this.board.width - SHAPES[this.kind].length) >> 1;
    this.y = this.quarters = this.idle = this.slides = 0;
    this.draw();
    return this.fits(0, 0);
  }

  private shift(across: number, down: number, quarters = 0): boolean {
    if (!this.fits(across, down, quarters)) return false;
    const wasResting = !this.fits(0, 1);
    if (down > 0 || (wasResting && this.slides++ < MOST_SLIDES)) this.idle = 0;
    this.x += across;
    this.y += down;
    this.quarters = (this.quarters + quarters) % 4;
    this.draw();
    return true;
  }

  private turn(quarters: number): void {
    // A piece that has run out of slides may not climb, or it could be kept from landing for ever.
    const kicks = kicksOf(this.shape()).filter(([, down]) => down === 0 || this.slides < MOST_SLIDES);
    kicks.some(([across, down]) => this.shift(across, down, quarters));
  }

  private drop(): void {
    const down = this.roomBelow();
    this.score += 2 * down;
    this.y += down;
    this.land();
  }

  private draw(): void {
    const falling = this.layer("falling");
    for (const cell of falling.getUsedCells()) falling.eraseCell(cell);
    if (this.kind === "") return;
    for (const cell of this.cells(0, this.roomBelow())) falling.setCell(cell, "shadow");
    for (const cell of this.cells(0, 0)) falling.setCell(cell, this.kind);
  }

  private land(): void {
    for (const cell of this.cells(0, 0)) this.layer("stack").setCell(cell, this.kind);
    this.kind = "";
    this.draw();
    this.landed.emit();
  }

  private async clearFullRows(): Promise<void> {
    const { width, height } = this.board;
    const before = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_cell, x) => this.layer("stack").getCell({ x, y })),
    );
    const kept = before.filter((row) => row.includes(null));
    const count = height - kept.length;
    if (count === 0) return;
    for (const cell of this.board.cells())
      if (!kept.includes(before[cell.y])) this.layer("stack").setCell(cell, "flash");
    this.cleared.emit();
    await this.tree.wait(FLASH_TICKS);
    for (const cell of this.board.cells()) this.layer("stack").setCell(cell, kept[cell.y - count]?.[cell.x] ?? null);
    this.score += POINTS[Math.min(count, POINTS.length) - 1] * this.speed;
    this.rows += count;
    this.speed = Math.max(this.speed, 1 + Math.floor(this.rows / ROWS_A_SPEED));
  }
}
