import { describe, expect, it } from "vitest";
import * as generator from "../../src/generator/index.ts";
import { GRADES } from "../../src/generator/request.ts";
import { analyze, parseGame } from "../../src/index.ts";
import { puzzleOf, solveStones, UNBOUNDED } from "../solver/stones/puzzles.ts";

const { likeness } = generator;

function generateLevels(request) {
  const game = request.kind === "maze" ? "pacman" : request.kind;
  return generator.generateLevels(request, (layout) => parseGame({ version: 1, extends: game, ...layout }).scene);
}

const generateLevel = (request) => generateLevels(request).next().value;

function batch(request, count) {
  const levels = generateLevels(request);
  return Array.from({ length: count }, () => levels.next().value);
}

function statusAfterSolution(level, game = "stones") {
  const played = parseGame({ ...level, extends: game });
  played.play(level.solution);
  return played.status;
}

describe("generated puzzles", { timeout: 120_000 }, () => {
  it("are the same for a seed, unlike one another, and take 15 moves at 7x6 with 3 stones", () => {
    const request = { kind: "stones", seed: 11, width: 7, height: 6, stones: 3 };
    const levels = batch(request, 4);
    expect(batch(request, 2)).toEqual(levels.slice(0, 2));
    expect(generateLevel({ ...request, seed: 12 }).map).not.toEqual(levels[0].map);
    expect(new Set(levels.map(({ map }) => map.join())).size).toBe(4);
    for (const level of levels) {
      expect(level.map.map((row) => row.length)).toEqual(Array(6).fill(7));
      expect(level.map.join("").replace(/[#.*]/g, "")).toBe("AAA");
      expect(statusAfterSolution(level)).toBe("won");
      const { moves } = solveStones(puzzleOf(level.map, level.target), { ...UNBOUNDED, optimal: true });
      expect(moves.length).toBeGreaterThanOrEqual(15);
    }
  });

  const WITHOUT = { teleporters: [/1/g, "."], changers: [/b/g, "."], cracked: [/%/g, "#"] };

  it.each(["teleporters", "changers", "cracked", "kinds,teleporters"])("need their %s", (list) => {
    const extras = list.split(",");
    const level = generateLevel({ kind: "stones", seed: 7, extras });
    expect(statusAfterSolution(level)).toBe("won");
    for (const extra of extras.filter((name) => name in WITHOUT)) {
      const without = level.map.map((row) => row.replace(...WITHOUT[extra]));
      expect(solveStones(puzzleOf(without, level.target), UNBOUNDED).status, extra).toBe("unsolvable");
    }
  });

  it("have several kinds on request", () => {
    expect(generateLevel({ kind: "stones", seed: 1, extras: ["kinds"] }).map.join("")).toMatch(/A.*B|B.*A/);
  });

  it.each(Object.entries(GRADES))("graded %s have a difficulty in that range", (grade, { least, most }) => {
    const level = generateLevel({ kind: "stones", seed: 1, grade });
    const { difficulty } = analyze(parseGame({ ...level, extends: "stones" }), { seconds: 100 });
    expect(difficulty).toBeGreaterThanOrEqual(least);
    expect(difficulty).toBeLessThanOrEqual(most);
    expect(level.notes).toContain(`Difficulty ${difficulty.toFixed(1)}.`);
  });

  it("for Sokoban are walled in and won by their solutions", () => {
    for (const level of batch({ kind: "sokoban", seed: 5, stones: 4 }, 2)) {
      expect(level.map.join("\n")).toMatch(/^#+\n(#.*#\n)+#+$/);
      expect(level.map.join("").match(/[$*]/g)).toHaveLength(4);
      expect(statusAfterSolution(level, "sokoban")).toBe("won");
    }
  });

  it("count as alike when only turned, mirrored or started elsewhere", () => {
    const level = likeness({ map: ["*A.", "..#"], target: ["..A", "..#"] });
    expect(likeness({ map: [".*", "A.", ".#"], target: ["..", "..", "A#"] })).toBe(level);
    expect(likeness({ map: [".A*", "#.."], target: ["A..", "#.."] })).toBe(level);
    expect(likeness({ map: ["*A.", "..#"], target: ["...", ".A#"] })).not.toBe(level);
  });

  it.each([
    [{ kind: "stones", width: 3, height: 3 }, /3x3 has 9 cells of floor/],
    [{ kind: "stones", width: 500, height: 9 }, /limit/],
    [{ kind: "stones", stones: 11 }, /limit/],
    [{ kind: "stones", stones: 1, extras: ["kinds"] }, /at least 2 stones/],
    [{ kind: "sokoban", extras: ["cracked"] }, /leave out --with/],
    [{ kind: "maze", width: 9, height: 9 }, /at least 15x15/],
    [{ kind: "maze", grade: "hard" }, /no stones, extras or grade/],
  ])("refuse %j", (request, message) => {
    expect(() => generateLevel({ seed: 1, ...request })).toThrow(message);
  });
});

describe("generated mazes", () => {
  const sizes = Array.from({ length: 60 }, (_, seed) => [seed, 15 + ((seed * 7) % 23), 15 + ((seed * 5) % 19)]);

  it.each([[99, 28, 31], ...sizes])("look like the arcade's: seed %i, %ix%i", (seed, width, height) => {
    const level = generateLevel({ kind: "maze", seed, width, height });
    const text = level.map.join("");
    expect(parseGame({ ...level, extends: "pacman" }).status).toBe("playing");
    expect([level.map[0].length, level.map.length]).toEqual([width, height]);
    expect([...text.replace(/[-#. ]/g, "")].sort().join("")).toBe("11@bcioooop");
    const scenery = level.map.map((row) => row.replace(/[@bpic]/g, " "));
    expect(scenery.map((row) => [...row].reverse().join(""))).toEqual(scenery);

    const beside = (cell) => [cell - width, cell + width, cell - 1, cell + 1];
    const reachedWithout = (blockers) => {
      const reached = new Set([text.indexOf("@")]);
      for (const cell of reached)
        if (text[cell] !== "1") for (const next of beside(cell)) if (!blockers.includes(text[next])) reached.add(next);
      return reached;
    };
    expect(reachedWithout("#").size).toBe(text.replaceAll("#", "").length);
    const corridors = reachedWithout("#-");
    expect([..."bpic"].map((ghost) => corridors.has(text.indexOf(ghost)))).toEqual([true, false, false, false]);
    const inner = [...corridors].filter((cell) => text[cell] !== "1");
    expect(inner.filter((cell) => beside(cell).filter((next) => corridors.has(next)).length < 2)).toEqual([]);
    expect(inner.filter((cell) => [1, width, width + 1].every((step) => corridors.has(cell + step)))).toEqual([]);
  });

  it("says so when a size has fewer mazes than were asked for", { timeout: 60_000 }, () => {
    expect(() => batch({ kind: "maze", seed: 1, width: 15, height: 15 }, 1000)).toThrow(/only \d+ different mazes/);
  });
});
