import type { Assignment } from "../../shared/assignment.ts";
import { BoxPaths } from "../box-paths.ts";
import type { Course } from "../course.ts";
import { canMoveNow } from "../motion.ts";
import { waysShut } from "../obstruction.ts";
import { packMove, type SokobanPosition } from "../position.ts";
import { PiCorrals } from "../pruning/pi-corral.ts";
import { Reach } from "../reach.ts";
import { clamp } from "./feature-search.ts";
import type { PackingPlan } from "./packing-plan.ts";

/** What is measured of a position. Less is better in each. */
export interface Features {
  /** Boxes that the plan cuts off from the targets. */
  strays: number;
  /** Steps of the plan still to do. */
  unpacked: number;
  /** Parts that the boxes cut the floor into. */
  regions: number;
  /** Ways around the board that the boxes shut. */
  shut: number;
  /** Boxes that keep another box from every target. */
  hotspots: number;
  /** Moves of lone boxes to their targets, summed. */
  distance: number;
}

/** A move, with the features of the position after it. */
export interface Candidate extends Features {
  move: number;
  /** For the guide to fill in. */
  score: number;
  weight: number;
}

/** The cell in feature space, below 2 ** 16. */
export const cellOf = ({ strays, unpacked, regions }: Features): number =>
  (clamp(strays, 8) * 512 + clamp(unpacked, 512)) * 16 + clamp(regions, 16);

export interface Measures {
  plan: PackingPlan;
  /** From `findHotspots`. Without it there are none. */
  blockers?: number[][];
  /** With it a box's distance is to a target of its own, and without it to the nearest. */
  assignment?: Assignment;
  /** The most pushes or pulls in one move. */
  longestMove: number;
}

const NO_CELLS: number[] = [];

/** Lists the moves of a position, and works out the features after each from those before, without playing it. */
export class MoveRater {
  private readonly paths: BoxPaths;
  private readonly flood: Reach;
  private readonly corrals: PiCorrals;
  /** By cell: how many boxes one more box there would keep from every target. */
  private readonly heat: Int32Array;
  private distancesOfBox: Int32Array[] | undefined;

  constructor(
    readonly course: Course,
    private readonly measures: Measures,
  ) {
    this.paths = new BoxPaths(course.board);
    this.flood = new Reach(course.board);
    this.corrals = new PiCorrals(course);
    this.heat = course.board.meter.ints(course.board.size);
  }

  rate(position: SokobanPosition, reach: Reach): { now: Features; candidates: Candidate[] } {
    const { board, motion } = this.course;
    const now = this.measure(position);
    const candidates: Candidate[] = [];
    const urgent = motion.pulls ? undefined : this.corrals.urgentBoxes(position, reach);
    for (let box = 0; box < position.boxes.length; box++) {
      const cell = position.boxes[box];
      if ((urgent && !urgent.includes(cell)) || !canMoveNow(board, motion, position.occupied, reach, cell)) continue;
      this.paths.follow(motion, position.occupied, cell, reach, this.measures.longestMove);
      this.addMovesOf(box, position, now, candidates);
    }
    return { now, candidates };
  }

  private measure({ boxes, occupied }: SokobanPosition): Features {
    const { board } = this.course;
    const { plan, assignment } = this.measures;
    const progress = plan.measure(occupied);
    const regions = this.flood.regions(occupied).length;
    const now = { strays: 0, unpacked: plan.length - progress, regions, shut: 0, hotspots: 0, distance: 0 };
    this.distancesOfBox = assignment?.distancesOfBoxes(boxes);
    this.heat.fill(0);
    boxes.forEach((cell, box) => {
      // Each box is lifted in turn, so that a way shut by two boxes counts once.
      occupied[cell] = 0;
      now.shut += waysShut(board, occupied, cell);
      now.strays += plan.strays[progress][cell];
      now.distance += this.distancesOf(box)[cell];
      this.addHeat(cell, 1);
    });
    for (const cell of boxes) {
      occupied[cell] = 1;
      now.hotspots += Math.min(this.heat[cell], 1);
    }
    board.meter.spend(boxes.length * 8);
    return now;
  }

  private addMovesOf(box: number, { boxes, occupied }: SokobanPosition, now: Features, candidates: Candidate[]): void {
    const { paths, heat } = this;
    const { board } = this.course;
    const { plan } = this.measures;
    const from = boxes[box];
    const distances = this.distancesOf(box);
    occupied[from] = 0;
    plan.measure(occupied);
    const regions = now.regions - paths.regionsAround(occupied, from);
    const shut = now.shut - waysShut(board, occupied, from);
    const hotspots = now.hotspots - Math.min(heat[from], 1);
    this.addHeat(from, -1);
    let isStray: Uint8Array | undefined;
    let strays = 0;
    for (let index = 1; index < paths.count; index++) {
      const stance = paths.stances[index];
      const to = stance >> 2;
      const progress = plan.progressWith(to);
      if (isStray !== plan.strays[progress]) {
        isStray = plan.strays[progress];
        strays = -isStray[from];
        for (let other = 0; other < boxes.length; other++) strays += isStray[boxes[other]];
      }
      candidates.push({
        strays: strays + isStray[to],
        unpacked: plan.length - progress,
        regions: regions + paths.regionsAround(occupied, to),
        shut: shut + waysShut(board, occupied, to),
        hotspots: hotspots + Math.min(heat[to], 1),
        distance: now.distance - distances[from] + distances[to],
        move: packMove(box, stance),
        score: 0,
        weight: 1,
      });
    }
    this.addHeat(from, 1);
    occupied[from] = 1;
    board.meter.spend(paths.count * 8 + plan.length);
  }

  private distancesOf(box: number): Int32Array {
    return this.distancesOfBox?.[box] ?? this.course.distance;
  }

  private addHeat(cell: number, amount: number): void {
    for (const spot of this.measures.blockers?.[cell] ?? NO_CELLS) this.heat[spot] += amount;
  }
}
