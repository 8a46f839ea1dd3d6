import { IntList } from "../../shared/int-list.ts";
import { NONE } from "../../shared/position-table.ts";
import { WALL } from "../board.ts";
import { BoxTable } from "../box-table.ts";
import type { Course } from "../course.ts";
import { packMove, SokobanPosition } from "../position.ts";
import { Reach } from "../reach.ts";
import { FrozenBoxes } from "./frozen.ts";

/** The most positions that one search may visit before it assumes that there is no deadlock. */
const SEARCH_LIMIT = 60;

/** A verdict is one of these, or else the number of the search that last left the position undecided. */
const LOST = -1;
const NOT_PROVABLE = -2;

/**
 * Proves that an area fenced off by boxes can never be cleared. It plays an easier game, in which a box vanishes
 * as soon as it can be moved onto the player's ground. What is lost with fewer boxes is lost with all of them.
 */
export class CorralSearch {
  private readonly position: SokobanPosition;
  private readonly reach: Reach;
  private readonly frozen: FrozenBoxes;
  private readonly table: BoxTable;
  private readonly verdicts: IntList;
  private searches = 0;
  private visited: number[] = [];

  constructor(private readonly course: Course) {
    this.position = new SokobanPosition(course.board);
    this.reach = new Reach(course.board);
    this.frozen = new FrozenBoxes(course);
    this.table = new BoxTable(course.board);
    this.verdicts = new IntList(course.board.meter);
  }

  provesLost({ boxes, player }: SokobanPosition): boolean {
    this.position.place(boxes, player);
    this.searches++;
    this.visited = [];
    if (this.mayBeCleared()) return false;
    for (const id of this.visited) this.verdicts.set(id, LOST);
    return true;
  }

  private mayBeCleared(): boolean {
    const { position, table, verdicts } = this;
    this.removeLooseBoxes();
    if (position.allOn(this.course.isTarget)) return true;
    let id = table.find(position);
    if (id === NONE) {
      id = table.add(position);
      verdicts.push(0);
    }
    const verdict = verdicts.get(id);
    if (verdict === NOT_PROVABLE || this.visited.length >= SEARCH_LIMIT) return true;
    if (verdict === LOST || verdict === this.searches) return false;
    verdicts.set(id, this.searches);
    this.visited.push(id);
    // The table's copy may list the boxes in another order, and the moves must match it.
    table.load(id, position);
    for (const move of this.inwardMoves()) {
      table.load(id, position);
      position.play(move);
      if (this.frozen.findsStuckBox(position) || !this.mayBeCleared()) continue;
      verdicts.set(id, NOT_PROVABLE);
      return true;
    }
    return false;
  }

  private inwardMoves(): number[] {
    const { boxes, occupied } = this.position;
    const { to, room } = this.course.motion;
    const moves: number[] = [];
    for (let box = 0; box < boxes.length; box++) {
      for (let stance = boxes[box] * 4; stance < boxes[box] * 4 + 4; stance++) {
        if (!this.reach.has(this.course.board.next[stance]) || occupied[to[stance]] || occupied[room[stance]]) continue;
        moves.push(packMove(box, to[stance] * 4 + (stance & 3)));
      }
    }
    return moves;
  }

  private removeLooseBoxes(): void {
    const { position, reach } = this;
    const { boxes, occupied } = position;
    reach.fill(occupied, position.player);
    for (let removed = true; removed; ) {
      removed = false;
      for (let box = 0; box < boxes.length; box++) {
        const cell = boxes[box];
        if (cell === WALL || !this.isLoose(cell)) continue;
        position.moveBox(box, WALL);
        reach.extend(occupied, cell);
        removed = true;
      }
      this.course.board.meter.spend(boxes.length);
    }
    position.player = reach.lowest;
  }

  private isLoose(cell: number): boolean {
    const { to, room } = this.course.motion;
    for (let stance = cell * 4; stance < cell * 4 + 4; stance++) {
      if (this.reach.has(to[stance]) && this.reach.has(room[stance])) return true;
    }
    return false;
  }
}
