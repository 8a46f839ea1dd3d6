import { IntList } from "../../shared/int-list.ts";
import { NONE } from "../../shared/position-table.ts";
import { WALL } from "../board.ts";
import { BoxPaths } from "../box-paths.ts";
import { BoxTable } from "../box-table.ts";
import type { Course } from "../course.ts";
import { SokobanPosition } from "../position.ts";
import type { FrozenBoxes } from "./frozen.ts";

/** Checks that each box can have a target of its own, with the frozen boxes taken as walls. */
export class Matching {
  private readonly paths: BoxPaths;
  private readonly walls: SokobanPosition;
  private readonly wallCells: Int32Array;
  private readonly knownWalls: BoxTable;
  /** For each known set of walls and each cell: the targets that a box can reach from there, as bits. */
  private readonly reachable: IntList;
  private readonly words: number;
  private readonly owner: Int32Array;
  private readonly free: Int32Array;
  private readonly untried: Int32Array;
  private tableStart = 0;

  constructor(private readonly course: Course) {
    const { board, targets } = course;
    this.paths = new BoxPaths(board);
    this.walls = new SokobanPosition(board);
    this.wallCells = board.meter.ints(board.boxes.length);
    this.knownWalls = new BoxTable(board);
    this.reachable = new IntList(board.meter);
    this.words = (targets.length + 31) >> 5;
    this.owner = board.meter.ints(targets.length);
    this.free = board.meter.ints(this.words);
    this.untried = board.meter.ints(this.words);
  }

  exists({ boxes }: SokobanPosition, frozen: FrozenBoxes): boolean {
    for (let box = 0; box < boxes.length; box++) this.wallCells[box] = frozen.mask[boxes[box]] ? boxes[box] : WALL;
    this.walls.place(this.wallCells, WALL);
    let id = this.knownWalls.find(this.walls);
    if (id === NONE) id = this.learnWalls();
    this.tableStart = id * this.course.board.size * this.words;
    this.free.fill(-1);
    for (let box = 0; box < boxes.length; box++) {
      if (frozen.mask[boxes[box]]) continue;
      for (let word = 0; word < this.words; word++) this.untried[word] = -1;
      if (!this.assign(boxes[box])) return false;
    }
    return true;
  }

  /** Gives the box on `cell` a free target, or one whose owner can take another. */
  private assign(cell: number): boolean {
    const { words, free, untried, owner, reachable } = this;
    const row = this.tableStart + cell * words;
    this.course.board.meter.spend(words);
    for (let word = 0; word < words; word++) {
      const choices = reachable.get(row + word) & free[word];
      if (choices === 0) continue;
      const bit = 31 - Math.clz32(choices);
      free[word] ^= 1 << bit;
      owner[word * 32 + bit] = cell;
      return true;
    }
    for (let word = 0; word < words; word++) {
      const choices = reachable.get(row + word);
      while (choices & untried[word]) {
        const bit = 31 - Math.clz32(choices & untried[word]);
        untried[word] ^= 1 << bit;
        if (!this.assign(owner[word * 32 + bit])) continue;
        owner[word * 32 + bit] = cell;
        return true;
      }
    }
    return false;
  }

  private learnWalls(): number {
    const { paths, reachable, words } = this;
    const { board, targets, reverse } = this.course;
    const { occupied } = this.walls;
    const start = reachable.length;
    for (let cell = 0; cell < board.size; cell++) {
      for (let word = 0; word < words; word++) reachable.push(0);
      board.meter.spend(words);
    }
    const open = targets.filter((cell) => !occupied[cell]);
    paths.survey(occupied, open);
    open.forEach((target, index) => {
      const allow = (cell: number): void => {
        const at = start + cell * words + (index >> 5);
        reachable.set(at, reachable.get(at) | (1 << (index & 31)));
      };
      allow(target);
      paths.spread(reverse, occupied, [target]);
      for (let found = 0; found < paths.count; found++) allow(paths.stances[found] >> 2);
    });
    return this.knownWalls.add(this.walls);
  }
}
