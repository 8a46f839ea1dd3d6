import type { Game } from "../../game/game.ts";
import type { Hint } from "../../solver/hint.ts";
import type { OpponentOptions } from "../../solver/players/opponent.ts";
import { actionTitle, type Keyboard, keyLabels, shownKeys } from "../input/key-hints.ts";

/** Looks for a hint while the game goes on. With `opponent`, it is for the computer's turn. The result never rejects. */
export type HintSearch = (game: Game, opponent?: OpponentOptions) => { result: Promise<Hint>; cancel(): void };

/** The hint for the present position, from when it is asked for until the game changes. */
export class Hints {
  found: Hint | undefined;
  private cancel: (() => void) | undefined;

  constructor(private readonly keyboard: Keyboard) {}

  get text(): string | undefined {
    const { keyboard, found } = this;
    const { controls, words } = keyboard;
    if (!found) return this.cancel && words.thinking;
    if (found.kind === "unknown") return words.hintUnknown;
    if (found.kind === "lost") return found.undos ? `${words.hintLost} ${words.hintUndo(found.undos)}` : words.hintLost;
    const line = found.kind === "turn" ? found.actions[0] : found.action;
    const action = controls.keyed.find(({ name }) => name === line);
    const move =
      action && `${actionTitle(keyboard, action)} (${keyLabels(keyboard, shownKeys(keyboard, action)).join(" ")})`;
    return found.kind === "turn" ? words.hintAction(move ?? line) : words.hintMove(move ?? line, found.movesLeft);
  }

  /** Resolves when the search is over. */
  async follow({ result, cancel }: ReturnType<HintSearch>): Promise<void> {
    this.drop();
    this.cancel = cancel;
    const hint = await result;
    if (this.cancel === cancel) this.found = hint;
  }

  drop(): void {
    this.cancel?.();
    this.cancel = undefined;
    this.found = undefined;
  }
}
