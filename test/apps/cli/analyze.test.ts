import { readFileSync, writeFileSync } from "node:fs";
import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { CRATES } from "../../analysis/crates.ts";
import { follow, linkedProject } from "../../docs/follow.ts";
import { folderWith, gridot } from "../../support.ts";

const levels = [
  { title: "<b>Pull</b>", map: ["I@o..", "....."] },
  { title: "Push", map: ["@Co"] },
  { title: "Stuck", map: ["C@o"] },
];
const linesOf = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("a set gets a table, its order, where each rule is first needed, and a page", () => {
  const path = folderWith({ "game.json": { ...CRATES, levels } });
  const { status, stdout } = gridot(["analyze", path("game.json"), "--html", path("report.html")]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^3 +no win +0 +2 +2 +- +Stuck$/m);
  expect(stdout).toContain("easiest first: 2, 1");
  expect(stdout).toMatch(/^1 +2 +\[ > player \| crate \]/m);
  const page = readFileSync(path("report.html"), "utf8");
  expect(page).toContain("&lt;b>Pull");
  expect([/image\/gif/g, /image\/png/g].map((type) => page.match(type).length)).toEqual([2, 3]);
  expect(page).not.toMatch(/<script|https?:/);
});

test("a broken level is reported, and the others are analyzed", () => {
  const path = folderWith({ "game.json": { ...CRATES, levels: [{ map: ["@?o"] }, levels[1]] } });
  const result = gridot(["analyze", path("game.json"), "--json", "--jobs", "1"]);
  expect([result.status, result.stderr]).toEqual([2, expect.stringMatching(/^\S+game\.json:\d+:\d+: /)]);
  expect(linesOf(result)).toMatchObject([{ status: "unknown" }, { level: 2, shortest: 1, moves: "r" }]);
  expect(gridot(["analyze", path("game.json"), "--html", path("game.json")]).stderr).toMatch(/would overwrite.*--html/);
});

test("players' saves give the attempts, the restarts and the moves that lost the level", () => {
  const path = folderWith({ "game.json": { ...CRATES, map: ["......", "@C.o..", "######"] } });
  const plays = ["up\nright\nright\ndown\nleft\nup\nrestart\nright\nright", "up\nright\nright\ndown\nleft", "up"];
  const saves = plays.map((input, index) => {
    const game = loadGame(path("game.json"));
    game.input(input);
    writeFileSync(path(`${index}.save`), game.save());
    return path(`${index}.save`);
  });
  expect(linesOf(gridot(["analyze", ...saves, "--json"]))).toMatchObject([
    {
      saves: 3,
      wins: 1,
      attempts: 4,
      restarts: 1,
      fatalMoves: [{ x: 2, y: 1, action: "left", move: 5, count: 2, playedOn: 1 }],
    },
  ]);
});

test("the manual's examples work", () => {
  expect(readFileSync("docs/making/analysis.md", "utf8")).toContain("```console");
  follow("docs/making/analysis.md", linkedProject());
});
