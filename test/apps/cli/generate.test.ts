import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { workshop } from "./level-tools.ts";

describe("gridot generate", { timeout: 60_000 }, () => {
  it("writes only level files, and replaces another level only when forced", () => {
    const { gridot, path, read } = workshop();
    const command = "generate stones --seed 4 --count 2 --size 7X6 --to board --out new/levels";
    expect(gridot(command).stdout).toMatch(/^(new.levels.seed4-000\d\.txt {2}Graded .*\n){2}$/);
    expect(readdirSync(path("new/levels"))).toEqual(["seed4-0001.txt", "seed4-0002.txt"]);
    const first = read("new/levels/seed4-0001.txt");
    expect(gridot(command).status).toBe(0);
    expect(gridot(`${command} --stones 2`)).toMatchObject({ status: 2, stderr: expect.stringContaining("--force") });
    expect(read("new/levels/seed4-0001.txt")).toBe(first);
    expect(gridot(`${command} --stones 2 --force`).status).toBe(0);
    expect(read("new/levels/seed4-0001.txt")).not.toBe(first);
  });

  it("prints one collection without --out", () => {
    const { levels, ...scene } = JSON.parse(workshop().gridot("generate pacman --count 3").stdout);
    expect([scene, levels.length]).toEqual([{ version: 1, extends: "pacman" }, 3]);
  });

  it("takes a format's name as convert does", () => {
    expect(workshop().gridot("generate sokoban --to SOK").stdout).toMatch(/^#+$/m);
  });

  it("makes levels that extend a user's scene, and follow its rules", () => {
    const rules = { extends: "stones", settings: { chain: false }, legend: { "%": { health: { max: 3 } } } };
    const { gridot, read } = workshop({ "mine.json": rules });
    gridot("generate mine.json --with Cracked --out levels");
    const level = JSON.parse(read("levels/seed1-0001.json"));
    expect(level.extends).toBe("../mine.json");
    expect(gridot(`run levels/seed1-0001.json --moves ${level.solution} --expect won`).status).toBe(0);
  });

  it.each([
    ["duel", /no generator/],
    ["pacman --to board", /holds only stones levels/],
    ["stones --size 7", /such as 7x6/],
    ["stones --with teleprters", /did you mean "teleporters"/],
    ["stones --count 10000", /limit/],
    ["stones --out odd.json", /must be a folder/],
    ["odd.json --with teleporters --out levels", /does not win under its rules/],
  ])("refuses %s", (args, message) => {
    const { gridot, path } = workshop({
      "odd.json": { extends: "stones", systems: ["input", "push", "match-target"] },
    });
    expect(gridot(`generate ${args}`)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
    expect(readdirSync(path("."))).toEqual(["odd.json"]);
  });
});
