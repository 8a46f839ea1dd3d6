// The matchers that play whole games.

import { inspect, isDeepStrictEqual } from "node:util";
import { Budget } from "../analysis/budget.ts";
import { breachesOf, type Intent } from "../analysis/intent.ts";
import { inputLines } from "../check/replay/inputs.ts";
import { Game } from "../game/game.ts";
import { Levels } from "../game/levels.ts";
import { playRecording } from "../game/recording.ts";
import { readSave } from "../game/restore.ts";
import { nodeHost } from "../platform/node/host.ts";
import { loadGame } from "../platform/node/load.ts";
import { REASONS } from "../solver/outcome.ts";
import { solve } from "../solver/solve.ts";
import { findFailure, type Invariant, type RandomPlayOptions } from "./random-play.ts";
import { sideBySide } from "./rows.ts";
import { picture } from "./transcript.ts";
import { gameOf, type Verdict } from "./verdict.ts";

export interface SolvableOptions {
  /** The solver's time. The default, 4, keeps within vitest's own limit for a test. */
  seconds?: number;
  /** The most moves that the shortest solution may take. */
  within?: number;
}

export interface ReplayOptions {
  /** The game's scene as it is today. Without it, the save's own copy is used, which only shipped scripts can run. */
  scene?: string;
}

const asCode = (inputs: readonly string[]): string => `game.input(${JSON.stringify(inputLines(inputs).join("\n"))})`;

export function toAlwaysSatisfy(received: unknown, invariant: Invariant, options: RandomPlayOptions = {}): Verdict {
  const failure = findFailure(gameOf(received), invariant, options);
  if (!failure) return { pass: true, message: () => "expected random play to break the invariant, but it held" };
  const { inputs, reason, game } = failure;
  const when = inputs.length > 0 ? `after ${asCode(inputs)}` : "at the start";
  return { pass: false, message: () => `random play fails ${when}: ${reason}\n\n${picture(game)}\n` };
}

export function toBeSolvable(received: unknown, { seconds = 4, within }: SolvableOptions = {}): Verdict {
  const game = gameOf(received);
  const { status, actions, reason, value } = solve(game, {
    seconds,
    now: () => performance.now(),
    optimal: within !== undefined,
  });
  // An unknown result throws, so that it fails with `.not` too.
  if (reason) throw new Error(`the solver cannot tell whether the game can be won: ${REASONS[reason]}`);
  if (value) {
    const message = `under best play, this is a ${value} for ${game.player}\n\n${picture(game)}\n`;
    if (within !== undefined) throw new TypeError("toBeSolvable takes no `within` in a game with players");
    return { pass: value === "win", message: () => message };
  }
  const pass = status === "solved" && actions.length <= (within ?? Infinity);
  const expected = `expected the game ${pass ? "not " : ""}to be solvable${within === undefined ? "" : ` within ${within} moves`}`;
  const found = status === "solved" ? `${asCode(actions)} wins in ${actions.length}` : "it cannot be won";
  return { pass, message: () => `${expected}, but ${found}\n\n${picture(game)}\n` };
}

export function toMeetIntent(received: unknown, given?: Intent, { seconds = 4 }: { seconds?: number } = {}): Verdict {
  const { scene, start } = gameOf(received);
  const intent = given ?? scene.data.intent;
  if (!intent) throw new TypeError('this level has no "intent"; add one, or give it to toMeetIntent');
  const [game, budget] = [new Game(scene, start), new Budget({ seconds, now: () => performance.now() })];
  const { status, actions, reason } = budget.solve(game);
  if (reason) throw new Error(`the solver cannot tell whether the level can be won: ${REASONS[reason]}`);
  if (status === "unsolvable") return { pass: false, message: () => `this level cannot be won\n\n${picture(game)}\n` };
  const breaches = breachesOf(game, intent, actions, budget);
  const shortcuts = breaches.flatMap(({ message, shortcut }) => (shortcut ? `${message}: ${asCode(shortcut)}` : []));
  // An unknown result throws, so that it fails with `.not` too.
  if (shortcuts.length === 0 && breaches.length > 0) throw new Error(breaches[0].message);
  const pass = shortcuts.length === 0;
  const message = pass ? "expected a shortcut, but the level meets its intent" : shortcuts.join("\n");
  return { pass, message: () => `${message}\n\n${picture(game)}\n` };
}

export function toReplay(file: unknown, { scene }: ReplayOptions = {}): Verdict {
  if (typeof file !== "string") throw new TypeError(`toReplay takes a save's path, not ${inspect(file, { depth: 0 })}`);
  const { data: save } = readSave(nodeHost.read(file), file);
  const saved = loadGame(file, { scene });
  const replayed = playRecording(
    scene === undefined ? saved.scene : new Levels(nodeHost, scene).scene(save.level),
    save,
  );
  const [expected, actual] = [outcomeOf(saved), outcomeOf(replayed)];
  const pass = isDeepStrictEqual(expected, actual);
  const boards = sideBySide(expected.board, actual.board);
  const message = (): string =>
    pass
      ? `expected ${file} to end otherwise than it was saved`
      : `${file} no longer ends as it was saved\n\n${boards}\n`;
  return { pass, message, expected, actual };
}

/** What a player sees. The hash would also change with a new look or field, which is no regression. */
function outcomeOf(game: Game): { board: string[]; [part: string]: unknown } {
  const { status, player, winner, tick, state, board, entities } = game.toJSON();
  return { status, ...(player && { player, winner }), tick, state, board, ...(board.length === 0 && { entities }) };
}
