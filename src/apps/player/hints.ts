import type { Game } from "../../game/game.ts";
import type { HintQuestion } from "../../platform/browser/hint-answers.ts";
import type { Advice, Hint, Plan } from "../../solver/hint.ts";
import { counted } from "./dom.ts";

const SECONDS = 8;
/** To start the worker. A script that hangs is stopped after this too. */
const SPARE_SECONDS = 6;

/** Asks a worker for hints, one question at a time. */
export class Hints {
  /** A player who follows hints stays on one solution, and need not wait again. */
  private readonly plans = new WeakMap<Game, Plan>();
  private stop: (() => void) | undefined;

  constructor(private readonly startWorker: () => Worker) {}

  ask(game: Game, scripts: string, answer: (hint: Hint) => void): void {
    this.cancel();
    const known = this.plans.get(game)?.get(game.hash);
    if (known) {
      answer(known);
      return;
    }
    const worker = this.startWorker();
    const finish = ({ hint, plan }: Advice = { hint: { kind: "unknown" } }): void => {
      this.cancel();
      if (plan) this.plans.set(game, plan);
      answer(hint);
    };
    const timer = setTimeout(() => finish(), 1000 * (SECONDS + SPARE_SECONDS));
    this.stop = () => {
      clearTimeout(timer);
      worker.terminate();
    };
    worker.onmessage = ({ data }) => finish(data);
    worker.onerror = () => finish();
    worker.postMessage({ scripts, data: game.scene.data, save: game.save(), seconds: SECONDS } satisfies HintQuestion);
  }

  cancel(): void {
    this.stop?.();
    this.stop = undefined;
  }
}

export function hintWords(hint: Hint): string {
  if (hint.kind === "move") return `Try ${hint.action}: ${counted(hint.movesLeft, "move")} to go.`;
  if (hint.kind === "unknown") return "No hint was found in time.";
  return `This can no longer be won. ${hint.undos === undefined ? "Try a restart" : `Undo ${counted(hint.undos, "move")}`}.`;
}
