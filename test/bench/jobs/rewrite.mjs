// Turns a second, with history, in games of rules. To compare with another engine on its own games, set
// GRIDOT_RULES_PEER to a module that exports benchmarkCases(), openPuzzleScript(folder) and turnsASecond(peer, game),
// and GRIDOT_RULES_FOLDER to the folder of that engine.

import { pathToFileURL } from "node:url";
import { loadGame, parseGame } from "gridot";
import { rate, report, rounded, seeded, times } from "../measure.mjs";

const JOB = "rewrite rules";
const HALF_SECOND = 500;

/** As the peer is measured: in its second half-second of play, without the way back to the start. */
function turnsASecond(game, inputs) {
  const actions = inputs.map((line) => (line === "wait" ? undefined : line));
  const playFor = () => {
    let [spent, turns] = [0, 0];
    while (spent < HALF_SECOND) {
      const before = performance.now();
      for (const action of actions) game.step(action);
      spent += performance.now() - before;
      turns += game.tick;
      while (game.undo());
    }
    return (1000 * turns) / spent;
  };
  playFor();
  return playFor();
}

const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

async function compare(module, folder) {
  const other = await import(pathToFileURL(module));
  const peer = other.openPuzzleScript(folder);
  const rows = other.benchmarkCases().map((one) => {
    const theirs = other.turnsASecond(peer, one);
    const level = peer.boards().filter((isBoard, entry) => isBoard && entry <= one.entry).length;
    const ours = turnsASecond(parseGame(one.source, { level }), one.inputs);
    return { name: one.name, ours, theirs, ratio: ours / theirs };
  });
  const [ours, theirs] = ["ours", "theirs"].map((side) => geometricMean(rows.map((row) => row[side])));
  const detail = `${rounded(ours)} and ${rounded(theirs)} turns/s, geometric mean of ${rows.length} games`;
  report(JOB, ours / theirs, "× PuzzleScript", [">=", 10], detail);
  const [worst] = rows.sort((a, b) => a.ratio - b.ratio);
  report(`${JOB}, worst game`, worst.ratio, "× PuzzleScript", [">=", 1], worst.name);
}

function alone() {
  const game = loadGame("moonflower", { level: 8 });
  const random = seeded(1);
  const actions = times(200, () => ["left", "right", "up", "down"][random(4)]);
  const round = () => actions.filter((action) => game.step(action)).length;
  report(
    JOB,
    rate(round, () => game.restart()),
    "turns/s",
    undefined,
    "set GRIDOT_RULES_PEER for the ratio",
  );
}

const { GRIDOT_RULES_PEER, GRIDOT_RULES_FOLDER } = process.env;
if (GRIDOT_RULES_PEER) await compare(GRIDOT_RULES_PEER, GRIDOT_RULES_FOLDER);
else alone();
