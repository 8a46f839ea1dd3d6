import { existsSync, mkdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { GridotError, placed } from "../../../base/errors.ts";
import { counted, printable, quote, suggest } from "../../../base/wording.ts";
import { DEFAULT_SEED } from "../../../game/game.ts";
import { readGame } from "../../../game/levels.ts";
import type { LoadOptions } from "../../../game/load-options.ts";
import { openGame } from "../../../game/open.ts";
import { builtinBot, randomBot } from "../../../match/bots.ts";
import { DEFAULT_LONGEST, type Result, type Rules, seedOfRound } from "../../../match/play.ts";
import { describeStandings, percent } from "../../../match/report.ts";
import { type Standings, seatingsOf, tally } from "../../../match/standings.ts";
import { fileError } from "../../../platform/node/files.ts";
import { nodeHost } from "../../../platform/node/host.ts";
import type { MatchAnswer, MatchQuestion } from "../../../platform/node/workers/match-worker.ts";
import { askAll } from "../../../platform/node/workers/pool.ts";
import { ThreadEnded } from "../../../platform/node/workers/thread.ts";
import { writeWhole } from "../../../platform/node/write.ts";
import type { Scene } from "../../../scene/scene.ts";
import { assertPlayable } from "../../../solver/players/playable.ts";
import { EXIT } from "../exit.ts";
import { GAME_HELP, wholeNumber, withGameOptions } from "../options.ts";
import { ProgressBar } from "../progress.ts";
import { nameInSave } from "../save-name.ts";
import { parseSeconds } from "../solve-options.ts";

type Least = [name: string, share: number];

interface Flags extends LoadOptions, Rules {
  bots?: string[];
  games: number;
  swap?: boolean;
  time: number;
  jobs?: number;
  save?: string;
  atLeast?: Least[];
  json?: boolean;
}

const MOST_GAMES = 1_000_000;
const THREAD_BYTES = 2 ** 30;
/** Loops, searches and bots each have a limit of their own, so a whole game needs none. */
const SECONDS_A_GAME = 1_000_000;

export function define(command: Command): void {
  withGameOptions(command)
    .argument("<GAME>", GAME_HELP)
    .option(
      "--bots <BOT...>",
      "a bot for each player, or more for a tournament: random, search, search:easy, search:hard, search:POSITIONS, or a module's path (default: search for all)",
      (text: string, earlier: string[] = []) => [...earlier, ...text.split(",").flatMap((name) => name.trim() || [])],
    )
    .option("--games <N>", "how many games, rounded up so that each seating has as many", wholeNumber(1), 100)
    .option("--swap", "let the bots take turns at each side")
    .option("--opening <N>", "begin each game with N random actions", wholeNumber())
    .option("--longest <N>", "a game that has not ended after N actions is a draw", wholeNumber(1), DEFAULT_LONGEST)
    .option("--time <SECONDS>", "the time that a module has for each action", parseSeconds, 10)
    .option("--jobs <N>", "how many threads play (default: one for each core)", wholeNumber(1))
    .option("--save <FOLDER>", "save each game there")
    .option("--at-least <NAME=PERCENT>", "exit 1 if this player or bot scores less; may be repeated", addLeast)
    .option("--json", "print the result as one JSON object")
    .action(match);
}

function addLeast(text: string, earlier: Least[] = []): Least[] {
  const [, name, digits] = /^(.+)=(\d*\.?\d+)%?$/.exec(text.trim()) ?? [];
  if (!(Number(digits) <= 100)) throw new InvalidArgumentError("Write NAME=PERCENT, as in x=40.");
  return [...earlier, [name, Number(digits) / 100]];
}

async function match(file: string, flags: Flags): Promise<void> {
  const { level, set, scene, seed = DEFAULT_SEED, opening, longest, save, atLeast = [] } = flags;
  if (flags.games > MOST_GAMES) throw new GridotError("past the limit of a million games", { file: "--games" });
  const text = readGame(nodeHost, file);
  const load = { level, set, scene };
  const { game } = openGame(nodeHost, file, load, text);
  const { players } = game.scene;
  const bots = flags.bots ?? players.map(() => "search");
  checkBots(game.scene, bots, opening);
  checkNames(atLeast, [...players, ...bots]);
  const seatings = seatingsOf(bots.length, players.length, flags.swap);
  const savedAs = save === undefined ? undefined : nameInSave(join(save, "game"), game, { name: file, text, scene });
  const shared = { file, text, load, rules: { opening, longest }, seconds: flags.time, savedAs };
  // All seatings of a round share their seed, so that no bot is dealt better games than another.
  const games = Array.from({ length: Math.ceil(flags.games / seatings.length) }, (_, round) =>
    seatings.map((seating) => ({ ...shared, bots: seating.map((bot) => bots[bot]), seed: seedOfRound(seed, round) })),
  ).flat();
  const standings = tally(await playAll(games, players, flags), { players, bots }, seatings);
  const lines = flags.json
    ? [JSON.stringify(standings)]
    : describeStandings(standings, seatings.length > 1).map(printable);
  process.stdout.write(`${lines.join("\n")}\n`);
  const complaints = shortfalls(standings, atLeast);
  if (standings.games < games.length) complaints.push(`interrupted after ${standings.games} of ${games.length} games`);
  for (const complaint of complaints) process.stderr.write(`${printable(complaint)}\n`);
  if (complaints.length > 0) process.exitCode = EXIT.unmet;
}

/** The results in the order of the games. After Ctrl+C, those of unfinished games are missing. */
async function playAll(games: MatchQuestion[], players: readonly string[], { jobs, save }: Flags): Promise<Result[]> {
  if (save !== undefined) makeFolder(save);
  const results: Result[] = [];
  const wins = players.map(() => 0);
  const progress = new ProgressBar(games.length);
  const interrupt = new AbortController();
  const onInterrupt = (): void => interrupt.abort();
  const threads = Math.min(jobs ?? availableParallelism(), games.length);
  const plan = { worker: "match", threads, memoryBytes: threads * THREAD_BYTES, seconds: SECONDS_A_GAME };
  process.once("SIGINT", onInterrupt);
  try {
    await askAll<MatchQuestion, MatchAnswer>(games, { ...plan, signal: interrupt.signal }, (index, answer) => {
      const { file, bots } = games[index];
      if (answer instanceof ThreadEnded)
        throw new GridotError(`a game between ${bots.join(" and ")} is past the limit of memory`, { file });
      if ("problems" in answer) throw new GridotError(answer.problems);
      results[index] = answer.result;
      const number = String(index + 1).padStart(String(games.length).length, "0");
      if (answer.save !== undefined) writeWhole(join(save ?? "", `game-${number}.save`), answer.save);
      for (const seat of answer.result.winners) wins[seat]++;
      progress.advance(printable(players.map((name, seat) => `${name} ${wins[seat]}`).join(", ")), () => {});
    });
  } finally {
    process.off("SIGINT", onInterrupt);
    // After an error, the other threads must not begin more games.
    interrupt.abort();
    progress.close();
  }
  return results;
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw fileError(error, "write", folder);
  }
}

function checkNames(atLeast: readonly Least[], names: readonly string[]): void {
  const [unknown] = atLeast.find(([name]) => !names.includes(name)) ?? [];
  if (unknown !== undefined)
    throw new GridotError(`${quote(unknown)} is no player and no bot; ${suggest(unknown, names)}`, {
      file: "--at-least",
    });
}

function checkBots(scene: Scene, bots: readonly string[], opening = 0): void {
  assertPlayable(scene, opening > 0 ? "listed actions" : "turns");
  if (bots.length < scene.players.length) {
    const example = scene.players.map((_, seat) => (seat === 0 ? "search" : "random"));
    const message = `this game needs ${counted(scene.players.length, "bot")}, one for each player, as in --bots ${example}`;
    throw new GridotError(message, { file: "--bots" });
  }
  for (const name of bots)
    try {
      const builtin = builtinBot(name);
      if (builtin) assertPlayable(scene, builtin === randomBot ? "listed actions" : "open board");
      else if (!existsSync(name))
        throw new GridotError(`no bot or file ${quote(name)}; use "random", "search", or the path of a module`);
    } catch (error) {
      throw placed(error, { file: "--bots" });
    }
}

function shortfalls({ players, bots }: Standings, atLeast: readonly Least[]): string[] {
  return atLeast.flatMap(([name, least]) =>
    [...players, ...bots]
      .filter((standing) => standing.name === name && standing.score < least)
      .map(({ score }) => `${name} scores ${percent(score)}, and should score at least ${percent(least)}`),
  );
}
