import { inspect, isDeepStrictEqual } from "node:util";
import type { Intent } from "../analysis/intent.ts";
import { suggest } from "../base/wording.ts";
import type { Status } from "../ecs/builtin.ts";
import { EVERY_SIGNAL } from "../tree/signals/signals.ts";
import { type BalanceOptions, toBeBalanced } from "./balance.ts";
import { type Emission, emissionsOf } from "./emissions.ts";
import {
  type ReplayOptions,
  type SolvableOptions,
  toAlwaysSatisfy,
  toBeSolvable,
  toMeetIntent,
  toReplay,
} from "./game-matchers.ts";
import type { Invariant, RandomPlayOptions } from "./random-play.ts";
import { type Rows, rowsOf, sideBySide } from "./rows.ts";
import { type FiredFilter, toHaveFired } from "./rule-matcher.ts";
import { picture } from "./transcript.ts";
import { gameOf, type Verdict } from "./verdict.ts";

/** A node is given by its name, or by its glyph if it has none. */
export interface EmitFilter {
  from?: string;
  args?: readonly unknown[];
  tick?: number;
  /** Exactly this often; without it, at least once. */
  times?: number;
}

export interface GridotMatchers<R> {
  /** The board, in the legend's glyphs. */
  toHaveBoard(rows: Rows): R;
  toBeWon(): R;
  /** In a game with players. */
  toBeWonBy(player: string): R;
  toBeDrawn(): R;
  toBeLost(): R;
  toBePlaying(): R;
  /** Whether the signal was emitted on the way to the present state. What was undone does not count. */
  toHaveEmitted(signal: string, filter?: EmitFilter): R;
  /** Whether a rewrite rule, given by its text or its index, fired in the last tick. A failure says what did not match. */
  toHaveFired(rule: number | string, filter?: FiredFilter): R;
  /** Plays copies of the game at random and tests each state. A failure is shrunk to its shortest input. */
  toAlwaysSatisfy(invariant: Invariant, options?: RandomPlayOptions): R;
  /** Whether the game can be won from its present state. With `.not`, that it is proved impossible. */
  toBeSolvable(options?: SolvableOptions): R;
  /** Whether the level needs what its `intent`, or the one given, says. A failure shows the shortcut. */
  toMeetIntent(intent?: Intent, options?: { seconds?: number }): R;
  /** Lets the computer play itself, and tests that no player scores much more than an even share. */
  toBeBalanced(options?: BalanceOptions): R;
  /** On the path of a save: whether its inputs still lead to its outcome, board and state. */
  toReplay(options?: ReplayOptions): R;
}

const SHOWN_EMISSIONS = 20;

const statusMatcher =
  (status: Status) =>
  (received: unknown): Verdict => {
    const game = gameOf(received);
    const pass = game.status === status;
    return {
      pass,
      message: () =>
        `expected the game ${pass ? "not " : ""}to be ${status === "draw" ? "drawn" : status}, but it is ${picture(game)}`,
    };
  };

function toBeWonBy(received: unknown, player: string): Verdict {
  const game = gameOf(received);
  const { players } = game.scene;
  if (!players.includes(player))
    throw new TypeError(`unknown player ${inspect(player)}; ${suggest(String(player), players)}`);
  const pass = game.winner === player;
  return { pass, message: () => `expected ${player} ${pass ? "not " : ""}to have won, but it is ${picture(game)}` };
}

function toHaveBoard(received: unknown, rows: Rows): Verdict {
  const game = gameOf(received);
  const [expected, actual] = [rowsOf(rows), game.board.rows()];
  const pass = isDeepStrictEqual(expected, actual);
  const message = (): string =>
    pass
      ? `expected another board than\n${actual.join("\n")}`
      : `the board differs at tick ${game.tick}\n\n${sideBySide(expected, actual)}\n`;
  return { pass, message };
}

function toHaveEmitted(received: unknown, signal: string, filter: EmitFilter = {}): Verdict {
  const game = gameOf(received);
  const { times, ...wanted } = filter;
  const keys = Object.keys(wanted) as (keyof typeof wanted)[];
  const unknown = keys.find((key) => !["from", "args", "tick"].includes(key));
  if (unknown) throw new TypeError(`toHaveEmitted takes from, args, tick and times, not ${unknown}`);
  const { length } = emissionsOf(game, signal).filter((emission) =>
    keys.every((key) => wanted[key] === undefined || isDeepStrictEqual(emission[key], wanted[key])),
  );
  const pass = times === undefined ? length > 0 : length === times;
  const asked = `"${signal}"${Object.keys(filter).length > 0 ? ` ${inspect(filter)}` : ""}`;
  const message = (): string =>
    `expected ${asked} ${pass ? "not " : ""}to be emitted, and found ${length}\n${listed(emissionsOf(game, EVERY_SIGNAL))}`;
  return { pass, message };
}

function listed(emissions: readonly Emission[]): string {
  if (emissions.length === 0) return "No signal was emitted.";
  const lines = emissions
    .slice(-SHOWN_EMISSIONS)
    .map(({ signal, from, args, tick }) => `  tick ${tick}: ${signal} from ${inspect(from)} ${inspect(args)}`);
  return [`The last ${lines.length} of ${emissions.length} emits:`, ...lines].join("\n");
}

export const matchers = {
  toHaveBoard,
  toBeWon: statusMatcher("won"),
  toBeWonBy,
  toBeDrawn: statusMatcher("draw"),
  toBeLost: statusMatcher("lost"),
  toBePlaying: statusMatcher("playing"),
  toHaveEmitted,
  toHaveFired,
  toAlwaysSatisfy,
  toBeSolvable,
  toMeetIntent,
  toBeBalanced,
  toReplay,
};
