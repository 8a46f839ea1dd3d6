import { type CoreStore, coreOf } from "../../tree/core.ts";
import type { SceneTree } from "../../tree/tree.ts";
import { Mover } from "../common/mover.ts";
import { leadsBody, RigidBody } from "../push/body.ts";
import { push } from "../push/push.ts";
import { Stepper, type StepResult } from "./stepper.ts";

/** What `walk` and `ghost-ai` share: deciding when a mover's step is due, and taking it. */
export class Movers {
  readonly stepper: Stepper;
  private readonly store: CoreStore<typeof Mover.fields>;
  private readonly bodies: CoreStore;
  private readonly hasPush: boolean;

  constructor(private readonly tree: SceneTree) {
    this.stepper = new Stepper(tree);
    this.store = coreOf(tree).world.store(Mover);
    this.bodies = coreOf(tree).world.store(RigidBody);
    this.hasPush = tree.blueprint.systems.includes(push);
  }

  /**
   * For how many ticks a step has been due; below 0 while it is not. A period of 1 needs no clock, which keeps the
   * tick out of the solver's positions.
   */
  overdue(mover: number, period: number): number {
    return period === 1 ? 0 : this.tree.tick - this.store.fields.steppedAt.data[mover] - period;
  }

  /** A body takes one step, however many of its parts are movers. */
  leads(mover: number): boolean {
    return this.bodies.count === 0 || leadsBody(coreOf(this.tree).world, mover, (part) => this.store.has(part));
  }

  pushes(mover: number): boolean {
    return this.hasPush && this.store.fields.pushes.data[mover] === 1;
  }

  canStep(mover: number, direction: number): boolean {
    return this.stepper.preview(mover, direction, this.pushes(mover)) !== "blocked";
  }

  /** Turns the mover that way, starts its next period, and steps. */
  step(mover: number, direction: number, period: number): StepResult {
    const { fields } = this.store;
    fields.direction.write(mover, direction);
    if (period > 1) fields.steppedAt.write(mover, this.tree.tick);
    return this.stepper.step(mover, direction, this.pushes(mover));
  }
}
