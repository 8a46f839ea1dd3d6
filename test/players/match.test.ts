import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadGame } from "gridot";
import "gridot/testing";
import { expect, test } from "vitest";
import { gridot } from "../support.ts";
import { coin, gameWith, heap, lines, marks } from "./games.ts";

const match = (path, ...flags) => gridot(["match", "game.json", ...flags], { cwd: dirname(path) });
const standings = (path, ...flags) => JSON.parse(match(path, ...flags, "--json").stdout);

test("a seed gives the same line on any number of threads, also with a bot that remembers and uses Math.random", () => {
  const bot = `let asked = 0;
    export default (game) => game.legalActions()[Math.floor(Math.random() * 9 + asked++) % game.legalActions().length];`;
  const path = lines({ files: { "bot.js": bot } });
  const play = (folder, ...flags) => ({
    ...standings(path, "--bots", "bot.js,search:30", "--games", "12", "--swap", "--save", folder, ...flags),
    saves: readdirSync(join(dirname(path), folder)).map((name) => {
      const { inputs, entries } = JSON.parse(readFileSync(join(dirname(path), folder, name), "utf8"));
      return [inputs, entries];
    }),
  });
  const one = play("one", "--jobs", "1");
  expect(play("three", "--jobs", "3")).toEqual(one);
  expect(play("other", "--jobs", "1", "--seed", "2").saves).not.toEqual(one.saves);
  expect([one.wins.x + one.wins.o + one.draws, one.forfeits]).toEqual([12, []]);
});

test("in a tournament, each mistake of a bot loses it the game and is given with its file and line", () => {
  const files = {
    "good.ts": 'import type { Bot } from "gridot";\nexport default ((game) => game.legalActions()[0]) satisfies Bot;',
    "throws.js": "export default (game) => {\n  return game.best.move;\n};",
    "illegal.js": '\n\nexport default () => "take 7 + take 1|2";',
    "silent.js": "export default function choose() {}",
    "broken.js": "\nexport default (",
    "slow.js": "export default (game) => { for (;;) game.step('take 1'), game.undo(); };",
  };
  const path = heap(9, {}, files);
  const { bots, forfeits, games } = standings(path, "--bots", ...Object.keys(files), "--games", "1", "--time", "0.2");
  expect([games, bots[0].wins, bots[0].forfeits]).toEqual([30, 10, 0]);
  expect(Object.fromEntries(forfeits.map(({ bot, message }) => [bot, message]))).toEqual({
    "throws.js": expect.stringMatching(/^throws.js:2:\d+: Cannot read/),
    "illegal.js": expect.stringMatching(/^illegal.js:3:\d+: the bot played "take 7.*illegal/),
    "silent.js": expect.stringMatching(/^silent.js:1:\d+: the bot must return an action/),
    "broken.js": expect.stringMatching(/^broken.js:2:\d+: /),
    "slow.js": expect.stringMatching(/^slow.js:1:\d+: the bot is past the limit of 0.2 s/),
  });
});

test("a bot that tries its moves on its copy learns nothing of the coming random numbers", () => {
  const peek = 'export default (game) => (game.step("heads"), game.winner === "x" ? "heads" : "tails");';
  const { wins } = standings(coin(undefined, { "peek.js": peek }), "--bots", "peek.js,random", "--games", "60");
  expect(Math.abs(wins.x - 30)).toBeLessThan(13);
});

test("--at-least fails a side that scores too little, and --save keeps games that replay", () => {
  const path = heap(8);
  const { status, stdout, stderr } = match(path, "--games", "4", "--at-least", "x=40", "--save", "out");
  expect([status, stderr]).toEqual([1, "x scores 0%, and should score at least 40%\n"]);
  expect(stdout).toMatch(/o \(search\) +4 +0 +0 +100% +51% to 100%/);
  const folder = join(dirname(path), "out");
  expect(readdirSync(folder)).toHaveLength(4);
  expect(loadGame(join(folder, "game-4.save"), { scene: path })).toBeWonBy("o");
});

test("what cannot be played is refused before any game", () => {
  const { status, stderr } = match(lines({ scene: { fog: { radius: 1 } } }));
  expect([status, stderr]).toEqual([2, expect.stringContaining("fog hides")]);
  expect(match(lines(), "--bots", "random,serch").stderr).toContain('no bot or file "serch"');
});

test("the matchers tell a winner, a draw and a balanced game", () => {
  const game = loadGame(lines());
  game.input(marks("00 10 20 11 01 21 12 02 22"));
  expect(game).toBeDrawn();
  expect(game).not.toBeWonBy("x");
  expect(loadGame(coin())).toBeBalanced({ strength: 5, games: 200 });
  expect(() => expect(loadGame(heap(5))).toBeBalanced({ games: 10 })).toThrow(/no player to score over 60%[\s\S]*100%/);
  const endless = gameWith({ input: { go: [] } }, "", "_input() { this.tree.endTurn(); }");
  expect(() => expect(endless).toBeBalanced({ games: 2, longest: 6 })).toThrow("did not end");
});
