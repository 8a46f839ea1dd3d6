import { NONE } from "../../shared/position-table.ts";
import { BoxPaths } from "../box-paths.ts";
import type { Course } from "../course.ts";
import { canMoveNow } from "../motion.ts";
import { packMove, type SokobanPosition } from "../position.ts";
import { Reach } from "../reach.ts";
import { clamp, FeatureSearch, type Guide, type MoveSink } from "./feature-search.ts";

export interface PlanStyle {
  /**
   * The share of the unused exits that is open, farthest first; one always is. A box that starts near the targets
   * would be in the way if it were packed late.
   */
  exitShare: number;
  /** Park a box as far from the targets as it goes, and not as near. */
  parksFar: boolean;
}

/** The work after which a part of a plan has to do. */
const PLAN_WORK = 8_000_000;

interface Offer {
  move: number;
  score: number;
}

interface Tally {
  onBoard: number;
  regions: number;
  packed: number;
}

const scoreOf = (onBoard: number, regions: number, packed: number, tie: number): number =>
  ((clamp(onBoard, 1024) * 32 + clamp(regions, 32)) * 1024 + clamp(packed, 1024)) * 1024 + clamp(tie, 1024);

/** Takes the packed boxes apart. A box that gets to an exit, an unused starting cell, leaves the board there. */
class UnpackingGuide implements Guide {
  private readonly paths: BoxPaths;
  private readonly flood: Reach;
  private readonly isExit: Uint8Array;
  private readonly exits: number[];

  /** `remoteness` is the distance of each cell from the packed boxes. */
  constructor(
    private readonly back: Course,
    private readonly remoteness: Int32Array,
    private readonly style: PlanStyle,
  ) {
    this.paths = new BoxPaths(back.board);
    this.flood = new Reach(back.board);
    this.isExit = back.board.meter.bytes(back.board.size);
    this.exits = back.targets.toSorted((a, b) => remoteness[b] - remoteness[a]);
  }

  isLost(): boolean {
    return false;
  }

  expand({ boxes, occupied }: SokobanPosition, reach: Reach, moves: MoveSink): number {
    const { paths, isExit, remoteness, style } = this;
    const { board, motion } = this.back;
    const unused = this.exits.filter((cell) => !occupied[board.size + cell]);
    isExit.fill(0);
    for (const cell of unused.slice(0, Math.ceil(unused.length * style.exitShare) || 1)) isExit[cell] = 1;
    const onBoard = unused.length;
    const packed = boxes.filter((cell) => cell < board.size && remoteness[cell] === 0).length;
    const regions = this.flood.regions(occupied).length;

    const parkings: Offer[] = [];
    boxes.forEach((from, box) => {
      if (from >= board.size) return;
      const leavesInPlace = isExit[from] && board.next.subarray(from * 4, from * 4 + 4).some((cell) => reach.has(cell));
      if (!leavesInPlace && !canMoveNow(board, motion, occupied, reach, from)) return;
      paths.follow(motion, occupied, from, reach);
      occupied[from] = 0;
      const rest = {
        onBoard: onBoard - 1,
        regions: regions - paths.regionsAround(occupied, from),
        packed: packed - Number(remoteness[from] === 0),
      };
      if (!this.offerExit(box, rest, moves)) this.addParkings(box, rest, occupied, parkings);
      occupied[from] = 1;
    });
    const best = parkings.reduce((least, { score }) => Math.min(least, score), scoreOf(onBoard, regions, packed, 0));
    const advised = parkings.find(({ score }) => score === best);
    for (const parking of parkings) moves.offer(parking.move, parking === advised ? 0 : 1, parking.score);
    board.meter.spend(parkings.length * 4 + board.size);
    return style.parksFar ? scoreOf(onBoard, 0, packed, regions) : scoreOf(onBoard, regions, packed, 0);
  }

  /** Offers the farthest exit that the box last followed can get to, if there is one. */
  private offerExit(box: number, rest: Tally, moves: MoveSink): boolean {
    const { paths, isExit, remoteness } = this;
    let exit = NONE;
    for (let index = 0; index < paths.count; index++) {
      const stance = paths.stances[index];
      if (isExit[stance >> 2] && (exit === NONE || remoteness[stance >> 2] > remoteness[exit >> 2])) exit = stance;
    }
    if (exit === NONE) return false;
    const detour = paths.distance[exit] - remoteness[exit >> 2];
    const score = scoreOf(rest.onBoard, rest.regions + 1, rest.packed, detour + 256);
    moves.offer(packMove(box, this.back.board.size * 4 + exit), 0, score);
    return true;
  }

  private addParkings(box: number, rest: Tally, occupied: Uint8Array, parkings: Offer[]): void {
    const { paths, remoteness } = this;
    for (let index = 1; index < paths.count; index++) {
      const stance = paths.stances[index];
      const to = stance >> 2;
      const regions = rest.regions + paths.regionsAround(occupied, to);
      const packed = rest.packed + Number(remoteness[to] === 0);
      const tie = this.style.parksFar ? 1023 - remoteness[to] : paths.distance[stance];
      parkings.push({ move: packMove(box, stance), score: scoreOf(rest.onBoard + 1, regions, packed, tie) });
    }
  }
}

/** Looks for an order to pack the targets of `course` in, by unpacking them along `back`, the opposite course. */
export class PlanSearch {
  private readonly search: FeatureSearch;
  private workLeft = PLAN_WORK;
  private best = 0;
  private fewest = Infinity;

  constructor(course: Course, back: Course, style: PlanStyle) {
    this.search = new FeatureSearch(back, new UnpackingGuide(back, course.distance, style));
  }

  get done(): boolean {
    return this.fewest === 0 || this.workLeft <= 0 || this.search.exhausted;
  }

  step(): void {
    const { meter } = this.search.course.board;
    const before = meter.work;
    const node = this.search.step();
    this.workLeft -= meter.work - before;
    if (node === NONE || this.boxesOnBoard().length >= this.fewest) return;
    this.best = node;
    this.fewest = this.boxesOnBoard().length;
  }

  /** The cells that hold a box at each stage. The first stage holds the boxes that could not be unpacked. */
  stages(): number[][] {
    const { search } = this;
    const stages = search.lineTo(this.best).map((node) => {
      search.table.load(node, search.position);
      return this.boxesOnBoard();
    });
    return stages.reverse();
  }

  private boxesOnBoard(): number[] {
    const { boxes, board } = this.search.position;
    return [...boxes].filter((cell) => cell < board.size);
  }
}
