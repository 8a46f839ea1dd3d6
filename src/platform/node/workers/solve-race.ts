import { setTimeout as delay } from "node:timers/promises";
import type { LevelJob, LevelResult, SolveThread } from "./solve-thread.ts";
import type { Team } from "./team.ts";

/** A level that ends sooner has one search, and so the same answer on every run. */
const HEAD_START_MILLISECONDS = 1000;
/** A helper takes about this much CPU time to load the game and warm up, which only slows a shorter search. */
const TEAM_HEAD_START_MILLISECONDS = 2000;

/**
 * One level's search, which idle threads join. They search in other orders, and the first win or proof ends it for all.
 * A search for the fewest moves has only one order, so there they form a team and share the leader's work.
 */
export class Race {
  entrants = 1;
  isOpen = true;
  readonly result: Promise<LevelResult>;
  private readonly helpers = new Set<SolveThread>();
  private readonly start = performance.now();
  private found: LevelResult | undefined;

  constructor(
    private readonly job: LevelJob,
    private readonly leader: SolveThread,
    private readonly team?: Team,
  ) {
    this.result = this.lead();
  }

  /** Resolves when the race is over. */
  async join(thread: SolveThread): Promise<void> {
    const variant = this.entrants++;
    const due = this.start + (this.team ? TEAM_HEAD_START_MILLISECONDS : HEAD_START_MILLISECONDS);
    await Promise.race([delay(Math.max(0, due - performance.now()), null, { ref: false }), this.result]);
    if (this.isOpen) {
      this.helpers.add(thread);
      const result = await thread.solve(this.job, variant, this.team?.addHelper());
      this.helpers.delete(thread);
      if (this.isOpen && result.status !== "unknown") {
        this.found ??= { ...result, seconds: (performance.now() - this.start) / 1000 };
        await this.leader.end();
      }
    }
    await this.result;
  }

  private async lead(): Promise<LevelResult> {
    const own = await this.leader.solve(this.job, 0, this.team?.leader);
    this.isOpen = false;
    await Promise.all([...this.helpers].map((thread) => thread.end()));
    this.team?.close();
    return this.found ?? own;
  }
}
