import { loadGame, parseGame, solve } from "gridot";
import { expect, test } from "vitest";
import { lines } from "../players/games.ts";
import { rink } from "./helpers.ts";

const [WALL, FLOOR] = ["#".repeat(14), `#${" ".repeat(12)}#`];
const room = [WALL, FLOOR, ...Array(4).fill("# $ $ $ $ $  #\n#  . . . . . #"), FLOOR.replace(" ", "@"), WALL];
const HARD = [
  ["the general search", () => rink(3)],
  ["the Sokoban search", () => parseGame(room.join("\n"))],
  ["the stone search", () => parseGame(room.join("\n"), { set: { "settings.chain": true } })],
  ["the search of a game with players", () => loadGame(lines({ width: 7, height: 7 }))],
];

test("solve gives a win from where the game stood when it was called", async () => {
  const game = loadGame("dungeon", { level: 1 });
  const solving = solve(game, { optimal: true });
  game.play("uu");
  const { status, actions } = await solving;
  game.restart();
  game.input(actions.join("\n"));
  expect([status, actions.length, game.status]).toEqual(["solved", 12, "won"]);
});

test.each(HARD)("%s reports progress, and stops for a signal or at its time", async (_name, open) => {
  const controller = new AbortController();
  const reports = [];
  const onProgress = (progress) => {
    if (reports.push(progress) === 3) setTimeout(() => controller.abort(new Error("enough")));
  };
  await expect(solve(open(), { optimal: true, onProgress, signal: controller.signal })).rejects.toThrow("enough");
  expect(reports[2].expanded).toBeGreaterThan(reports[0].expanded);
  expect(await solve(open(), { optimal: true, seconds: 0.02 })).toMatchObject({ status: "unknown", reason: "time" });
});

test("solve refuses a real-time game, and a time that is no number", async () => {
  await expect(solve(loadGame("pacman"))).rejects.toThrow(/real time/);
  await expect(solve(rink(1), { seconds: Number.NaN })).rejects.toThrow(/"seconds" must be a number above 0/);
});
