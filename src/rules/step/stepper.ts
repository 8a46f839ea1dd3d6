import { DIRECTIONS } from "../../base/direction.ts";
import { type CellGrid, type Core, type CoreStore, coreOf, type SignalChannel } from "../../tree/core.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { Contact } from "../combat/hazard.ts";
import { addHit, Health } from "../combat/health.ts";
import { partsOf, RigidBody } from "../push/body.ts";
import { Collision, SOLID_CELL } from "./collision.ts";

const STONE_DAMAGE = 1;

/** What a step does: nothing, move, or ram a stone into something that takes damage. */
export type StepResult = "blocked" | "moves" | "hits";

/**
 * The one way to take a step, for heroes, movers, ghosts and scripts. A node moves together with its body and with
 * the chain of stones in front of it, or nothing moves.
 */
export class Stepper {
  /** How many stones the last step moved. */
  stones = 0;
  /** The entity that stopped the last step, or 0. */
  obstacle = 0;
  /** The entity that ran into `obstacle`: the one that stepped, a part of its body, or a stone. */
  front = 0;
  /** The first `length` of these move: the node or its body, then the stones. Reused, so a step allocates nothing. */
  private readonly chain: number[] = [];
  private length = 0;
  private readonly core: Core;
  private readonly grid: CellGrid;
  private readonly collision: Collision;
  private readonly contact: Contact;
  private readonly bodies: CoreStore;
  private readonly health: CoreStore;
  private readonly pushesChains: boolean;
  private readonly pushed: SignalChannel;
  private readonly bumped: SignalChannel;

  constructor(tree: SceneTree) {
    this.core = coreOf(tree);
    const { world, signals } = this.core;
    this.grid = world.grid;
    this.collision = new Collision(world);
    this.contact = new Contact(world);
    this.bodies = world.store(RigidBody);
    this.health = world.store(Health);
    this.pushesChains = tree.blueprint.settings.chain === true;
    this.pushed = signals.channel("pushed");
    this.bumped = signals.channel("bumped");
  }

  /** Takes a step, and emits `pushed` on each stone that moves or `bumped` on what stops it. */
  step(entity: number, direction: number, pushes: boolean): StepResult {
    const { grid } = this;
    const from = grid.cellOf[entity];
    const to = from + grid.steps[direction];
    // Most steps take one node into an empty cell.
    if (from !== 0 && grid.first[to] === 0 && grid.solid[to] === 0 && this.bodies.count === 0) {
      this.stones = 0;
      this.obstacle = 0;
      this.core.motion.step(entity, direction);
      return "moves";
    }
    const result = this.preview(entity, direction, pushes);
    if (result === "moves") this.move(direction);
    else if (this.obstacle !== 0) this.bump(direction, result === "hits");
    return result;
  }

  /** What `step` would do. It changes nothing in the world. */
  preview(entity: number, direction: number, pushes: boolean): StepResult {
    const { grid } = this;
    this.stones = 0;
    this.obstacle = 0;
    if (grid.cellOf[entity] === 0) return "blocked";
    const offset = grid.steps[direction];
    return this.bodies.count > 0 ? this.findBodies(entity, offset, pushes) : this.findChain(entity, offset, pushes);
  }

  /** Follows the row of stones in front of `entity` to its end. */
  private findChain(entity: number, offset: number, pushes: boolean): StepResult {
    const { chain, collision } = this;
    const { cellOf } = this.grid;
    let length = 0;
    for (let front = entity; front !== 0; ) {
      const isPushed = length > 0;
      chain[length++] = front;
      const ahead = collision.obstacleIn(cellOf[front] + offset, front);
      if (ahead !== 0 && !(pushes && this.canPush(ahead, isPushed))) return this.stopAt(ahead, front, isPushed);
      front = ahead;
    }
    this.length = length;
    this.stones = length - 1;
    return "moves";
  }

  /** The same where there are bodies of several cells: each part may push something, so the chain branches. */
  private findBodies(entity: number, offset: number, pushes: boolean): StepResult {
    const { world } = this.core;
    const { cellOf } = this.grid;
    const partsOnBoard = (id: number): number[] => partsOf(world, id).filter((part) => cellOf[part] !== 0);
    const own = new Set(partsOnBoard(entity));
    const moving = new Set(own);
    this.length = 0;
    for (const front of moving) {
      const isPushed = !own.has(front);
      const ahead = this.collision.obstacleIn(cellOf[front] + offset, front, moving);
      if (ahead !== 0 && !(pushes && this.canPush(ahead, isPushed))) return this.stopAt(ahead, front, isPushed);
      if (ahead !== 0) for (const part of partsOnBoard(ahead)) moving.add(part);
      this.chain[this.length++] = front;
    }
    this.stones = this.length - own.size;
    return "moves";
  }

  private canPush(obstacle: number, byStone: boolean): boolean {
    return obstacle !== SOLID_CELL && this.collision.isStone(obstacle) && (this.pushesChains || !byStone);
  }

  /** A pushed stone damages the wall or the mover that stops it, if that has health. */
  private stopAt(obstacle: number, front: number, byStone: boolean): StepResult {
    if (obstacle === SOLID_CELL) return "blocked";
    const { collision } = this;
    this.obstacle = obstacle;
    this.front = front;
    if (!byStone || !this.health.has(obstacle)) return "blocked";
    return collision.isWall(obstacle) || !(collision.isStone(obstacle) || collision.isHero(obstacle))
      ? "hits"
      : "blocked";
  }

  /** The front moves first, so that no two of the chain ever share a cell. */
  private move(direction: number): void {
    const { motion, signals } = this.core;
    const { chain, length, stones } = this;
    const backToFront = this.bodies.count > 0 ? this.sortedChain(direction) : chain;
    for (let i = length - 1; i >= 0; i--) motion.step(backToFront[i], direction);
    if (stones > 0 && this.pushed.heard)
      for (const stone of chain.slice(length - stones, length))
        signals.emit(this.pushed, stone, [DIRECTIONS[direction]]);
  }

  private sortedChain(direction: number): number[] {
    const { cellOf, steps } = this.grid;
    return this.chain.slice(0, this.length).sort((a, b) => steps[direction] * (cellOf[a] - cellOf[b]));
  }

  private bump(direction: number, hits: boolean): void {
    const { world, signals } = this.core;
    const { obstacle, front } = this;
    if (hits) addHit(world, obstacle, STONE_DAMAGE);
    this.contact.touch(front, obstacle);
    if (this.bumped.heard) signals.emit(this.bumped, obstacle, [world.nodeOf(front), DIRECTIONS[direction]]);
  }
}
