// Runs the stone search, in CPU time, on random 10 × 10 boards with 4 to 6 stones and a random target.
// Every second board has teleporters, cracked walls and a changer.
// Usage: node test/bench/stones-search.mjs [BOARDS] [SECONDS_EACH]

import { buildSync } from "esbuild";

const modules = ["../../src/generator/seeded-random.ts", "../solver/stones/puzzles.ts"];
const stdin = { contents: modules.map((path) => `export * from "${path}";`).join(""), resolveDir: import.meta.dirname };
const [bundle] = buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles;
const { solveStones, SeededRandom, puzzleOf, UNBOUNDED } = await import(
  `data:text/javascript,${encodeURIComponent(bundle.text)}`
);
const [boards = 200, seconds = 3] = process.argv.slice(2).map(Number);
const random = new SeededRandom(1);
const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;

function randomPuzzle(number) {
  const map = Array(100).fill(".");
  const free = random.shuffled([...map.keys()]);
  for (const glyph of `*${"#".repeat(12 + random.below(18))}${number % 2 ? "11%%b" : ""}`) map[free.pop()] = glyph;
  const target = Array(100).fill(".");
  // Most stones that start on the edge are plainly lost.
  const starts = random.shuffled(free.filter((cell) => /^[1-8]{2}$/.test(cell)));
  for (const kind of (number % 4 < 2 ? "AAAAAA" : "ABABCC").slice(0, 4 + (number % 3))) {
    map[starts.pop()] = kind;
    target[free.pop()] = kind;
  }
  return puzzleOf(...[map, target].map((cells) => cells.join("").match(/.{10}/g)));
}

const times = { solved: [], unsolvable: [], unknown: [] };
for (let number = 0; number < boards; number++) {
  const puzzle = randomPuzzle(number);
  const start = cpuMs();
  const { status } = solveStones(puzzle, { ...UNBOUNDED, shouldStop: () => cpuMs() - start > seconds * 1000 });
  times[status].push(cpuMs() - start);
}
for (const [status, all] of Object.entries(times)) {
  const at = (share) => all.sort((a, b) => a - b)[Math.floor(all.length * share)]?.toFixed(1);
  console.log(`${status}: ${all.length}, median ${at(0.5)} ms, nine in ten within ${at(0.9)} ms`);
}
