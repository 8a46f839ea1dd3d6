import { cellMask, type SokobanBoard, WALL } from "./board.ts";
import { BoxPaths } from "./box-paths.ts";
import { type BoxMotion, buildMotion } from "./motion.ts";
import { Reach } from "./reach.ts";

/** The puzzle in one direction: pushing from the start to the goals, or pulling from the goals to the start. */
export class Course {
  /** Leaves out each move after which a box, even alone on the board, can reach no target. */
  readonly motion: BoxMotion;
  /** The opposite motion, for working back from the targets. */
  readonly reverse: BoxMotion;
  readonly sources: number[];
  readonly targets: number[];
  readonly isTarget: Uint8Array;
  /** By cell: the moves that a lone box needs to the nearest target, or `FAR` on a dead cell. */
  readonly distance: Int32Array;
  /** The cells where the player may start, one for each region. */
  readonly players: number[];

  constructor(
    readonly board: SokobanBoard,
    pulls: boolean,
  ) {
    this.motion = buildMotion(board, pulls);
    this.reverse = buildMotion(board, !pulls);
    this.sources = pulls ? board.goals : board.boxes;
    this.targets = pulls ? board.boxes : board.goals;
    this.isTarget = cellMask(board, this.targets);
    this.players = pulls ? new Reach(board).regions(cellMask(board, board.goals)) : [board.player];

    const paths = new BoxPaths(board);
    const empty = cellMask(board, []);
    paths.survey(empty, this.targets);
    paths.spread(this.reverse, empty, this.targets);
    this.distance = paths.distancesByCell();
    const { to } = this.motion;
    for (let stance = 0; stance < to.length; stance++) {
      if (!paths.has(to[stance] * 4 + (stance & 3))) to[stance] = WALL;
    }
  }

  /** By target and cell: the moves that a lone box needs. */
  distancesByTarget(): Int32Array[] {
    const paths = new BoxPaths(this.board);
    const empty = cellMask(this.board, []);
    paths.survey(empty, this.targets);
    return this.targets.map((target) => {
      paths.spread(this.reverse, empty, [target]);
      return paths.distancesByCell();
    });
  }
}
