import type { Action } from "../../scene/input/action.ts";
import { tryInput } from "../../view/trial.ts";
import type { Session } from "./session.ts";

/** Which of the actions with an `unavailable` key do not apply now. It learns that by trying each. */
export class Availability {
  /** By name: why an action does not apply, or "" if the game gives no reason. */
  private reasons = new Map<string, string>();
  /** All that the reasons were worked out from. */
  private inputs = "";

  constructor(private readonly session: Session) {}

  has({ name }: Action): boolean {
    return !this.reasons.has(name);
  }

  isHidden(action: Action): boolean {
    return action.unavailable === "hide" && !this.has(action);
  }

  reasonOf({ name }: Action): string | undefined {
    return this.reasons.get(name) || undefined;
  }

  /** Never call it inside `drawn`. */
  refresh(): void {
    const { game, changes, takesAction, localize } = this.session;
    const inputs = `${changes} ${takesAction}`;
    if (inputs === this.inputs) return;
    this.inputs = inputs;
    this.reasons = new Map();
    for (const { name } of game.actions.filter(({ unavailable }) => unavailable)) {
      const trial = takesAction ? tryInput(game, name) : { hasResult: false, refusal: undefined };
      if (trial && !trial.hasResult) this.reasons.set(name, localize(trial.refusal ?? ""));
    }
  }
}
