import type { Game } from "../game/game.ts";
import type { Solution } from "../solver/outcome.ts";
import { type SolveOptions, solve } from "../solver/solve.ts";

export type Limits = Pick<SolveOptions, "seconds" | "now" | "memoryBytes" | "shouldStop">;

/** Time that several searches share. What one leaves unused goes to those after it. */
export class Budget {
  private readonly deadline: number;

  constructor(readonly limits: Limits) {
    this.deadline = limits.now() + 1000 * limits.seconds;
  }

  readonly isSpent = (): boolean => this.limits.now() >= this.deadline || this.limits.shouldStop?.() === true;

  /** A share of the time that is left. */
  part(share: number): Budget {
    const { limits } = this;
    return new Budget({ ...limits, seconds: (share * Math.max(0, this.deadline - limits.now())) / 1000 });
  }

  /** Whether the player can win, so by default without ticks that have no input, and without restarts. */
  solve(game: Game, optimal = false, actionsOnly = true): Solution {
    return solve(game, { ...this.part(1).limits, optimal, actionsOnly });
  }

  /** An answer for each item, or undefined. Each gets an equal share, and the unanswered then share the rest. */
  answer<Item, Answer>(items: readonly Item[], ask: (item: Item, budget: Budget) => Answer | undefined) {
    const answers: (Answer | undefined)[] = items.map(() => undefined);
    for (let pass = 0; pass < 2; pass++) {
      const open = [...items.keys()].filter((index) => answers[index] === undefined);
      for (const [done, index] of open.entries())
        if (!this.isSpent()) answers[index] = ask(items[index], this.part(1 / (open.length - done)));
    }
    return answers;
  }
}
