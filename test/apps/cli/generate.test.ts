import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { CRATES } from "../../analysis/crates.ts";
import { follow, linkedProject } from "../../docs/follow.ts";
import { workshop } from "./level-tools.ts";

describe("gridot generate", { timeout: 60_000 }, () => {
  it("writes only level files, and replaces another level only when forced", () => {
    const { gridot, path, read } = workshop();
    const command = "generate stones --seed 4 --count 2 --size 7X6 --to board --out new/levels";
    expect(gridot(command).stdout).toMatch(/^(new.levels.seed4-000\d\.txt {2}Difficulty .*\n){2}$/);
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

  it("writes the same levels like a given one on any number of threads, with that level's own keys", () => {
    const own = { legend: { B: { tile: "crate" } }, map: ["######", "#@B.o#", "#....#", "#....#", "######"] };
    const { gridot, read } = workshop({ "game.json": { ...CRATES, levels: [{ map: ["@Co"] }, own] } });
    const command = "generate game.json --like 2 --count 2 --effort 0.1 --keep 4,1";
    for (const jobs of [1, 2])
      expect(gridot(`${command} --jobs ${jobs} -o ${jobs}`)).toMatchObject({ status: 0, stderr: "" });
    const file = "like2-seed1-0002.json";
    expect(read(`2/${file}`)).toBe(read(`1/${file}`));
    expect(JSON.parse(read(`1/${file}`))).toMatchObject({ extends: "../game.json", legend: own.legend });
    expect(gridot(`check 1/${file}`).status).toBe(0);
  });

  it("says how many levels it had when the time ran out", () => {
    const result = workshop().gridot("generate moonflower --like 1 --count 500 --time 0.2 -o levels");
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/^out of time; found \d+ of 500 levels/) });
  });

  it.each([
    ["duel", /no generator/],
    ["pacman --to board", /holds only stones levels/],
    ["stones --size 7", /such as 7x6/],
    ["stones --with teleprters", /did you mean "teleporters"/],
    ["stones --count 10000", /limit/],
    ["stones --out odd.json", /must be a folder/],
    ["odd.json --with teleporters --out levels", /does not suit it/],
    ["stones --keep 1,1", /name one with --like/],
    ["stones --like 1 --size 7x6", /cannot be used with/],
    ["stones --like 99", /there is no level 99/],
    ["stones --like 1 --keep 50,1", /off the board/],
    ["stones --like 1 --difficulty 9-3", /such as 10-15/],
    ["moonflower --like 1 --needs lmap", /did you mean "lamp"/],
    ["pacman --like 1", /real time/],
  ])("refuses %s", (args, message) => {
    const { gridot, path } = workshop({
      "odd.json": { extends: "stones", legend: { "0-9": null } },
    });
    expect(gridot(`generate ${args}`)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
    expect(readdirSync(path("."))).toEqual(["odd.json"]);
  });
});

it("the examples of the generator's page work", { timeout: 120_000 }, () => {
  follow("docs/making/generator.md", linkedProject());
});
