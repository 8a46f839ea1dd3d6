// The manual's 2048 and the duel, as they are and with their beats, effects and tweens cut out of the scripts. Nothing
// watches them, so the effects should cost nothing.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadGame, search } from "../internals.mjs";
import { here, median, report, rounded, scratch, seeded, times } from "../measure.mjs";

/** Timings vary by about this much from run to run. */
const SAME = 1.05;
const EFFECT =
  /^(\s*(?:if \(.*?\) (?:return )?)?)(?:this\.tree\.(?:beat|effect)|const pop =|pop\.|\w+\.createTween).*;$/gm;

const page = readFileSync(here("../../docs/making/animation.md"), "utf8");

function folder(name, edit) {
  const root = join(scratch, name);
  for (const part of ["scenes/duel.json", "scenes/art/duel.json", "scripts/duel"])
    cpSync(here(`../../${part}`), join(root, part), { recursive: true });
  for (const [, file, code] of page.matchAll(/^```\w+ (\S+)\n(.*?)^```/gms)) writeFileSync(join(root, file), code);
  for (const file of readdirSync(root, { recursive: true }).filter((file) => file.endsWith(".ts")))
    writeFileSync(join(root, file), edit(readFileSync(join(root, file), "utf8")));
  return root;
}

const folders = [folder("with", String), folder("without", (code) => code.replace(EFFECT, "$1undefined;"))];

function compare(job, file, run) {
  const games = folders.map((root) => loadGame(join(root, file)));
  const measure = (original) => {
    const game = original.clone();
    globalThis.gc();
    const start = process.cpuUsage();
    const result = run(game);
    const { user, system } = process.cpuUsage(start);
    return { result, ms: (user + system) / 1000 };
  };
  // The two take turns at going first, and the first rounds only warm up.
  const inTurn = (round) => (round % 2 ? games.map(measure) : games.toReversed().map(measure).reverse());
  const rounds = times(20, (_, round) => inTurn(round)).slice(4);
  assert.equal(rounds[0][0].result, rounds[0][1].result, "the effects changed the result");
  const ratio = median(rounds.map(([plain, cut]) => plain.ms / cut.ms));
  const [ms, without] = [0, 1].map((side) => rounded(median(rounds.map((round) => round[side].ms))));
  report(job, ratio, "× the time without them", ["<=", SAME], `${ms} and ${without} ms`);
}

compare("2048 with effects", "2048.json", (game) => {
  const random = seeded(1);
  for (let move = 0; move < 4000; move++) if (!game.step(["left", "right", "up", "down"][random(4)])) game.restart();
  return game.hash;
});

compare("  a search of it", "2048.json", (game) => {
  let checks = 0;
  return search(game, { seconds: 1, now: () => 0, shouldStop: () => ++checks > 100 }).expanded;
});

compare("the duel with effects", "scenes/duel.json", (game) => {
  game.input("hero warrior|A\nhero mage|B\nlearn B|Bolt|0|5");
  for (let round = 0; round < 10_000; round++) game.input("attack A|B\ncast B|0|A\nlevel A");
  return game.hash;
});
