import {
  flag,
  float,
  floodFill,
  grid,
  type Hover,
  type InputEvent,
  int,
  neighbors,
  type Point,
  Script,
  shuffled,
  signal,
} from "gridot";

const TICKS_A_TENTH = 6;

/** The mines are a secret of this script. The tiles show only what the player knows. */
export class Minefield extends Script({
  mines: int(10, { min: 1 }),
  isMined: grid(flag()),
  isLaid: flag(),
  /** In seconds. */
  time: float(),
  /** The mines less the flags. */
  left: int(),
  opened: signal(),
  flagged: signal(),
}) {
  override _ready(): void {
    this.left = this.mines;
  }

  override _input({ action, cell }: InputEvent): void {
    if (!cell) return;
    const tile = this.tileAt(cell);
    if (tile !== "cover" && tile !== "flag") this.openAround(cell);
    else if (action === "flag") this.toggleFlag(cell);
    else if (tile === "cover") this.open(cell);
  }

  /** Shows the covered cells that a number counts, in yellow once a click on it would open them. */
  override _hover(cell: Point): Hover | undefined {
    if (!Number(this.tileAt(cell))) return undefined;
    const covered = this.around(cell).filter((each) => this.tileAt(each) === "cover");
    return { marks: [{ at: covered, color: this.isSatisfied(cell) ? "#ffd75f" : "#ffffff" }] };
  }

  countTime(): void {
    this.time = Math.round(10 * this.time + 1) / 10;
  }

  private tileAt(cell: Point): string | null {
    return this.tree.tiles.layer("field").getCell(cell);
  }

  private around(cell: Point): Point[] {
    return neighbors(this.board, cell, { diagonal: true });
  }

  private minesAround(cell: Point): number {
    return this.around(cell).filter((each) => this.isMined.get(each)).length;
  }

  /** The mines are laid after the first click, and away from it, so that it always opens an area. */
  private lay(first: Point): void {
    const isFar = ({ x, y }: Point): boolean => Math.abs(x - first.x) > 1 || Math.abs(y - first.y) > 1;
    const places = shuffled(this.tree, this.board.cells().filter(isFar)).slice(0, this.mines);
    for (const cell of places) this.isMined.set(cell, true);
    this.mines = places.length;
    this.isLaid = true;
    this.startTimer(TICKS_A_TENTH, "countTime", { repeat: true });
  }

  private toggleFlag(cell: Point): void {
    const { tiles } = this.tree;
    tiles.place(cell, this.tileAt(cell) === "flag" ? "cover" : "flag");
    this.left = this.mines - tiles.count("flag");
    this.flagged.emit();
  }

  private isSatisfied(cell: Point): boolean {
    return this.around(cell).filter((each) => this.tileAt(each) === "flag").length === this.minesAround(cell);
  }

  /** A number with as many flags around it opens its other neighbours. */
  private openAround(cell: Point): void {
    if (!this.isSatisfied(cell)) return;
    for (const each of this.around(cell))
      if (this.tileAt(each) === "cover" && this.tree.status === "playing") this.open(each);
  }

  private open(cell: Point): void {
    if (!this.isLaid) this.lay(cell);
    if (this.isMined.get(cell)) this.explode(cell);
    else this.uncover(cell);
  }

  /** A cell without a mine around it uncovers its neighbours, and so do those. */
  private uncover(cell: Point): void {
    const { tiles } = this.tree;
    const isClear = (each: Point): boolean => this.minesAround(each) === 0;
    const clearing = isClear(cell) ? floodFill(this.board, cell, { diagonal: true, passable: isClear }) : [];
    for (const each of [cell, ...clearing.flatMap((clear) => this.around(clear))])
      tiles.place(each, `${this.minesAround(each)}`);
    this.opened.emit();
    if (tiles.count("cover") + tiles.count("flag") === this.mines) {
      for (const each of tiles.cellsOf("cover")) tiles.place(each, "flag");
      this.tree.win();
    }
    this.left = this.mines - tiles.count("flag");
  }

  private explode(cell: Point): void {
    const { tiles } = this.tree;
    for (const each of tiles.cellsOf("cover")) if (this.isMined.get(each)) tiles.place(each, "mine");
    for (const each of tiles.cellsOf("flag")) if (!this.isMined.get(each)) tiles.place(each, "mistake");
    tiles.place(cell, "blast");
    this.tree.effect(cell, { particles: 30, color: "#ffb347" });
    this.tree.effect(null, { shake: 2 });
    this.tree.lose();
  }
}
