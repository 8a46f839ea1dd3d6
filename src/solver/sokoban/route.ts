import { SIDE_LETTERS, type SokobanBoard } from "./board.ts";
import { BoxPaths } from "./box-paths.ts";
import type { BoxTable } from "./box-table.ts";
import { buildMotion, canMoveNow } from "./motion.ts";
import { packMove, SokobanPosition } from "./position.ts";
import { Reach } from "./reach.ts";

/** A position on the way to the goal. It differs from the one before by one box, moved any distance. */
export interface Waypoint {
  boxes: number[];
  player: number;
}

export function readWaypoints(board: SokobanBoard, table: BoxTable, ids: number[]): Waypoint[] {
  const position = new SokobanPosition(board);
  return ids.map((id) => {
    table.load(id, position);
    return { boxes: [...position.boxes], player: position.player };
  });
}

/** Plays from the start through `waypoints`, and writes down each step. */
export class Route {
  private readonly letters: string[] = [];
  private readonly position: SokobanPosition;
  private readonly reach: Reach;
  private readonly paths: BoxPaths;
  private readonly steps: Int32Array;

  constructor(private readonly board: SokobanBoard) {
    this.position = new SokobanPosition(board);
    this.position.place(board.boxes, board.player);
    this.reach = new Reach(board);
    this.paths = new BoxPaths(board);
    this.steps = board.meter.ints(board.size);
  }

  /** Moves each box by the fewest pushes. */
  through(waypoints: Waypoint[]): string {
    const { board, position, reach, paths } = this;
    const pushing = buildMotion(board, false);
    const after = new SokobanPosition(board);
    for (const { boxes, player } of waypoints) {
      after.place(boxes, player);
      const leaving = position.boxes.findIndex((cell) => !after.occupied[cell]);
      const arrival = boxes.find((cell) => !position.occupied[cell]);
      // With no box in a new place, one was pushed away and back, to let the player through.
      for (const box of leaving >= 0 ? [leaving] : position.boxes.keys()) {
        const from = position.boxes[box];
        reach.fill(position.occupied, position.player);
        if (leaving < 0 && reach.has(player)) break;
        if (!canMoveNow(board, pushing, position.occupied, reach, from)) continue;
        paths.follow(pushing, position.occupied, from, reach);
        reach.fill(after.occupied, player);
        const end = paths.stances
          .subarray(0, paths.count)
          .find((stance) => stance >> 2 === (arrival ?? from) && reach.has(board.next[stance]));
        if (end === undefined) continue;
        const stances: number[] = [];
        for (let stance = end; paths.previous[stance] >= 0; stance = paths.previous[stance]) stances.push(stance);
        for (const stance of stances.reverse()) this.push(board.next[stance] * 4 + (stance & 3));
        break;
      }
    }
    return this.toString();
  }

  /** Walks by a shortest way to that side of the box, and pushes once. */
  push(stance: number): void {
    const { position, reach, steps } = this;
    const { next } = this.board;
    const side = stance & 3;
    reach.fill(position.occupied, next[stance]);
    reach.countSteps(steps);
    for (let cell = position.player; steps[cell] > 0; ) {
      let way = cell * 4;
      while (!reach.has(next[way]) || steps[next[way]] >= steps[cell]) way++;
      this.letters.push(SIDE_LETTERS[way & 3]);
      cell = next[way];
    }
    this.letters.push(SIDE_LETTERS[side ^ 2].toUpperCase());
    position.play(packMove(position.boxes.indexOf(stance >> 2), next[stance ^ 2] * 4 + side));
  }

  toString(): string {
    return this.letters.join("");
  }
}
