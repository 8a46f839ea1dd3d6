// The computer opponent against boardgame.io's MCTSBot, at the manual's four in a line, with equal time to think.
// GAMES may give another number of games.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { loadGame, planTurn } from "../../../dist/index.js";
import { here, report, rounded, scratch } from "../measure.mjs";

// Otherwise boardgame.io checks every state, which would waste its time.
process.env.NODE_ENV = "production";
const require = createRequire(import.meta.url);
const { MCTSBot } = require("boardgame.io/ai");
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = require("boardgame.io/internal");

const GAMES = Number(process.env.GAMES ?? 40);
const [WIDTH, HEIGHT] = [7, 6];

const manual = readFileSync(here("../../docs/making/players.md"), "utf8");
for (const [, name, code] of manual.matchAll(/^```\w+ (four\.(?:json|ts))\n(.*?)^```/gms))
  writeFileSync(join(scratch, name), code);

/** The board is one string, with each column's discs from the bottom, so that immer has almost nothing to draft. */
const peerGame = ProcessGameConfig({
  setup: () => ({ columns: "|".repeat(WIDTH - 1), result: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
  moves: {
    drop({ G, playerID }, x) {
      const columns = G.columns.split("|");
      const y = columns[x].length;
      columns[x] += playerID;
      const run = (dx, dy) => {
        let length = 0;
        while (columns[x + dx * (length + 1)]?.[y + dy * (length + 1)] === playerID) length++;
        return length;
      };
      const hasLine = (dx, dy) => run(dx, dy) + run(-dx, -dy) >= 3;
      const isWon = hasLine(1, 0) || hasLine(0, 1) || hasLine(1, 1) || hasLine(1, -1);
      const isFull = columns.every(({ length }) => length === HEIGHT);
      return { columns: columns.join("|"), result: isWon ? { winner: playerID } : isFull ? { draw: true } : null };
    },
  },
  endIf: ({ G }) => G.result ?? undefined,
});
const enumerate = (G) =>
  G.columns.split("|").flatMap(({ length }, x) => (length < HEIGHT ? { move: "drop", args: [x] } : []));
const reduce = CreateGameReducer({ game: peerGame });

const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
const spent = { ours: { ms: 0, moves: 0 }, theirs: { ms: 0, moves: 0 } };
const mean = ({ ms, moves }) => ms / moves;
let playouts = 0;

async function timed(side, choose) {
  const start = cpuMs();
  const column = await choose(start);
  spent[side].ms += cpuMs() - start;
  spent[side].moves++;
  return column;
}

const ours = (game, seed) => timed("ours", () => Number(/\d/.exec(planTurn(game, { seed })[0])));

/** It searches until its mean time for a move has reached ours. */
const theirs = (state) =>
  timed("theirs", async (start) => {
    const iterationCallback = ({ iterationCounter }) => {
      if (spent.theirs.ms + cpuMs() - start < mean(spent.ours) * (spent.theirs.moves + 1)) return;
      playouts += iterationCounter;
      bot.iterationCounter = Infinity;
    };
    // Without a seed it uses Math.random, which is much quicker than its seeded generator.
    const bot = new MCTSBot({ game: peerGame, enumerate, iterations: 1e9, playoutDepth: 50, iterationCallback });
    return (await bot.play(state, state.ctx.currentPlayer)).action.payload.args[0];
  });

async function play(round) {
  const game = loadGame(join(scratch, "four.json"));
  const side = game.tree.players[round % 2];
  let state = InitializeGame({ game: peerGame, numPlayers: 2 });
  while (game.status === "playing") {
    const x = await (game.player === side ? ours(game, 100 * round + game.tick) : theirs(state));
    game.step(`drop ${x}|0`);
    state = reduce(state, {
      type: "MAKE_MOVE",
      payload: { type: "drop", args: [x], playerID: state.ctx.currentPlayer },
    });
  }
  if ((state.ctx.gameover?.winner ?? state.ctx.gameover?.draw) !== (game.winner ? `${(game.tick + 1) % 2}` : true))
    throw new Error("the two definitions of the game disagree");
  return game.winner === side ? "won" : game.winner ? "lost" : "drawn";
}

// Both sides warm up in a game that does not count.
await play(0);
const results = [];
for (let round = 0; round < GAMES; round++) results.push(await play(round));
const count = (result) => results.filter((each) => each === result).length;
const times = `${rounded(mean(spent.ours))} and ${rounded(mean(spent.theirs))} ms a move`;
const detail = `${count("won")} won, ${count("drawn")} drawn, ${count("lost")} lost; ${times}; ${rounded(playouts / spent.theirs.moves)} playouts for MCTSBot`;
report("four in a line, MCTSBot", (10 * count("won")) / GAMES, "wins in 10", [">=", 9], detail);
