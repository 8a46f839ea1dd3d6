import type { Helpers } from "./general/helpers.ts";

export const DEFAULT_MEMORY_BYTES = 2 * 2 ** 30;

/** Why a search ended without an answer. */
export type Reason =
  "time" | "memory" | "free-text" | "waiting" | "restart" | "unrepeatable" | "chance" | "fog" | "depth";

/** What the player to move gets under best play. */
export type GameValue = "win" | "draw" | "loss";

export interface Solution {
  /** `solved` has been replayed, and `unsolvable` is proved. */
  status: "solved" | "unsolvable" | "unknown";
  /** Each for `game.step`. Empty unless solved. */
  actions: string[];
  /** The positions expanded: a measure of effort that is the same on every run and machine. */
  expanded: number;
  /** Given when the status is `unknown`. */
  reason?: Reason;
  /** Only in a game with players, and null unless solved. `actions` then holds one action that keeps the value. */
  value?: GameValue | null;
}

/** What each kind of search is given. */
export interface SearchOptions {
  /** Find the fewest moves. */
  optimal: boolean;
  memoryBytes: number;
  /** Searches that race on one level each take another number, and so another order. The usual order is 0. */
  variant?: number;
  /** Counts only wins by the scene's actions: none that needs a tick without input, or a restart. */
  actionsOnly?: boolean;
  /** @internal Other threads, among which a search for the fewest moves shares its work. */
  helpers?: Helpers;
  /** Asked about every millisecond. */
  shouldStop(): boolean;
}

/** A search that pauses every few milliseconds, and then yields the number of positions that it has expanded. */
export type Steps<Result> = Generator<number, Result, void>;

/** Runs a search to its end without pausing. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** What a search on compact state finds. */
export interface TunedResult {
  /** `unsolvable` is proved. `unknown` is out of time or memory. */
  status: "solved" | "unsolvable" | "unknown";
  /** In `lurd` letters, pushes in capitals. */
  moves?: string;
  /** The positions expanded: a measure of effort that is the same on every run and machine. */
  expanded: number;
}

/** For a message. */
export const REASONS: Readonly<Record<Reason, string>> = {
  time: "out of time",
  memory: "out of memory",
  "free-text":
    'an action takes free text, which cannot be searched; give its arguments "choices" or a "group", or list the actions in _legalActions',
  waiting:
    "no series of the scene's actions wins, but ticks without input or held keys may; give the player an action for that",
  restart: "a win may need one of the game's own restarts, which could not be followed",
  chance: "the result depends on random numbers; gridot match measures such a game",
  fog: "the players cannot see all of the board, so best play is not defined",
  depth: "the game can go on for more actions than the search follows",
  unrepeatable: "a win did not repeat; a cache changes a result, or a system keeps what it read as it was bound",
};

export const unknown = (reason: Reason, expanded = 0): Solution => ({
  status: "unknown",
  actions: [],
  expanded,
  reason,
});
