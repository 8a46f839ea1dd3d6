import type { Steps } from "../../outcome.ts";
import { Assignment } from "../../shared/assignment.ts";
import { Heap } from "../../shared/heap.ts";
import { IntList } from "../../shared/int-list.ts";
import { NONE } from "../../shared/position-table.ts";
import type { SokobanBoard } from "../board.ts";
import { FAR } from "../box-paths.ts";
import { BoxTable } from "../box-table.ts";
import { Course } from "../course.ts";
import { packMove, SokobanPosition } from "../position.ts";
import { Deadlocks } from "../pruning/deadlocks.ts";
import { Reach } from "../reach.ts";
import { Route } from "../route.ts";

/** The fields of a node. COST is the moves made so far, and BOUND the pushes still needed at least. */
const [PARENT, PUSH, COST, BOUND, IS_OPEN, NODE_FIELDS] = [0, 1, 2, 3, 4, 5];

/** A* for the fewest moves. An edge is a walk and one push, and a node knows just where the player stands. */
export class ShortestSearch {
  private readonly course: Course;
  private readonly deadlocks: Deadlocks;
  private readonly assignment: Assignment;
  private readonly table: BoxTable;
  private readonly nodes: IntList;
  private readonly open: Heap;
  private readonly position: SokobanPosition;
  private readonly reach: Reach;
  private readonly steps: Int32Array;

  constructor(private readonly board: SokobanBoard) {
    this.course = new Course(board, false);
    this.deadlocks = new Deadlocks(this.course);
    this.assignment = new Assignment(this.course.distancesByTarget(), board.meter);
    this.table = new BoxTable(board);
    this.nodes = new IntList(board.meter);
    this.open = new Heap(board.meter);
    this.position = new SokobanPosition(board);
    this.reach = new Reach(board);
    this.steps = board.meter.ints(board.size);
  }

  /** Gives nothing if there is no solution. */
  *solve(): Steps<string | undefined> {
    const { board, position, nodes, open } = this;
    position.place(board.boxes, board.player);
    this.arrive(NONE, 0, 0);
    while (open.size > 0) {
      const node = open.pop();
      const cost = nodes.get(node * NODE_FIELDS + COST);
      board.meter.spend(10);
      if (board.meter.isPauseDue()) yield board.meter.expanded;
      if (!nodes.get(node * NODE_FIELDS + IS_OPEN)) continue;
      nodes.set(node * NODE_FIELDS + IS_OPEN, 0);
      this.table.load(node, position);
      if (position.allOn(this.course.isTarget)) return this.movesTo(node);
      if (!this.deadlocks.isLost(position)) this.expand(node, cost);
    }
    return undefined;
  }

  private expand(node: number, cost: number): void {
    const { position, reach, steps } = this;
    const { boxes, occupied } = position;
    const { to, room } = this.course.motion;
    this.board.meter.expanded++;
    reach.fill(occupied, position.player);
    reach.countSteps(steps);
    for (let box = 0; box < boxes.length; box++) {
      const from = boxes[box];
      for (let stance = from * 4; stance < from * 4 + 4; stance++) {
        if (!reach.has(room[stance]) || occupied[to[stance]]) continue;
        const push = to[stance] * 4 + (stance & 3);
        position.play(packMove(box, push));
        this.arrive(node, stance, cost + steps[room[stance]] + 1);
        position.moveBox(box, from);
      }
    }
  }

  private arrive(parent: number, stance: number, cost: number): void {
    const { position, table, nodes } = this;
    let node = table.find(position);
    if (node === NONE) {
      const bound = Math.min(this.assignment.cost(position.boxes), FAR - 1);
      node = table.add(position);
      for (const value of [parent, stance, cost, bound, 1]) nodes.push(value);
    } else if (cost < nodes.get(node * NODE_FIELDS + COST)) {
      nodes.set(node * NODE_FIELDS + PARENT, parent);
      nodes.set(node * NODE_FIELDS + PUSH, stance);
      nodes.set(node * NODE_FIELDS + COST, cost);
      // One push can lower the bound by more than one, so even an expanded node may be reached more cheaply.
      nodes.set(node * NODE_FIELDS + IS_OPEN, 1);
    } else return;
    const bound = nodes.get(node * NODE_FIELDS + BOUND);
    this.open.push((cost + bound) * FAR + bound, node);
  }

  private movesTo(node: number): string {
    const stances: number[] = [];
    for (let at = node; at !== 0; at = this.nodes.get(at * NODE_FIELDS + PARENT)) {
      stances.push(this.nodes.get(at * NODE_FIELDS + PUSH));
    }
    const route = new Route(this.board);
    for (const stance of stances.reverse()) route.push(stance);
    return route.toString();
  }
}
