import { describe, expect, it } from "vitest";
import { convertLevels } from "../../../src/game/convert.ts";
import { loadGame } from "../../../src/index.ts";
import { nodeHost } from "../../../src/platform/node/host.ts";
import { workshop } from "./level-tools.ts";

const STONES = { extends: "stones", map: ["*A.."], target: ["...A"] };
const XSB = "#####\n#@$.#\n#####\nTitle: One\nAuthor: Ann\n\n######\n#@$ .#\n######\nTitle: Two\n";
const ROWS = ["#####", "#@$.#", "#####"];

describe("gridot convert", { timeout: 60_000 }, () => {
  it.each([
    ["xsb", XSB, ["slc", "json", "SOK"]],
    ["board", "Push\n4 1\n*A..\n-\n...A\n", ["json", "board"]],
    ["lay", "%%%%%%\n%P.o1%\n%%%%%%\n", ["json", "lay"]],
  ])("brings a %s file back unchanged", (_, text, formats) => {
    const { gridot, read } = workshop({ "0.txt": `\ufeff${text.replaceAll("\n", "\r\n")}` });
    for (const [step, format] of formats.entries()) {
      const result = gridot(`convert ${step}.txt --to ${format} --out ${step + 1}.txt`);
      expect(result).toMatchObject({ status: 0, stdout: "", stderr: "" });
    }
    expect(read(`${formats.length}.txt`)).toBe(text);
  });

  it("gathers a game's levels in one JSON file, each with its own rules", () => {
    const { gridot, path, read } = workshop();
    gridot("convert stones --to json -o all.json");
    const { levels } = JSON.parse(read("all.json"));
    expect(levels.some((level) => level.legend)).toBe(true);
    for (let level = 1; level <= levels.length; level++)
      expect(loadGame(path("all.json"), { level }).hash).toBe(loadGame("stones", { level }).hash);
  });

  it("follows a list into its files, and names what is left out", () => {
    const levels = [{ message: "Hello" }, "two.sok", { map: ROWS, solution: "R" }];
    const { gridot } = workshop({ "two.sok": XSB, "list.json": { extends: "sokoban", title: "Mine", levels } });
    const { stdout, stderr } = gridot("convert list.json --to slc");
    expect(stdout.match(/(?<=Id=")\w+/g)).toEqual(["One", "Two", "3"]);
    expect(stderr).toBe("list.json: left out the solution, the list's title, the messages between levels\n");
    expect(gridot("convert list.json --to xsb --level 2").stdout).toBe("######\n#@$ .#\n######\nTitle: Two\n");
  });

  it("names the preface of a text collection as left out", () => {
    const { gridot } = workshop({ "a.sok": `My set\nMade one winter.\n\n; 1\n${XSB}` });
    const { stdout, stderr } = gridot("convert a.sok --to slc");
    expect(stderr).toContain("preface");
    const titled = workshop({ "a.slc": stdout.replace("<Title>", "<Title>My set") });
    expect(titled.gridot("convert a.slc --to xsb")).toMatchObject({
      stdout: XSB,
      stderr: stderr.replace("sok", "slc"),
    });
  });

  it("makes one scene of a PuzzleScript game, which plays the same", () => {
    const sections = {
      OBJECTS: "Background .\nblack\n\nPlayer P\nred\n\nCoin C\nyellow",
      LEGEND: "",
      SOUNDS: "",
      COLLISIONLAYERS: "Background\nCoin\nPlayer",
      RULES: "late [ Player Coin ] -> [ Player ]",
      WINCONDITIONS: "no Coin",
      LEVELS: "message Hello\n\nPC\n\nP.C",
    };
    const text = Object.entries(sections).map(([name, body]) => `=====\n${name}\n=====\n\n${body}\n`);
    const { gridot, path } = workshop({ "a.txt": `title Coins\n\n${text.join("\n")}` });
    gridot("convert a.txt --to json -o all.json");
    gridot("convert a.txt --to json --level 2 -o one.json");
    for (const game of [loadGame(path("all.json"), { level: 2 }), loadGame(path("one.json"))]) {
      game.play("rr");
      expect([game.status, game.tick]).toEqual(["won", 2]);
    }
  });

  it("keeps a recorded solution in JSON, and names it as left out of other formats", () => {
    const { path } = workshop({ "a.json": { ...STONES, solution: ["right", "right"] } });
    expect(JSON.parse(convertLevels(nodeHost, path("a.json"), "json").text).solution).toEqual(["right", "right"]);
    expect(convertLevels(nodeHost, path("a.json"), "board").lost).toEqual(["the recorded solution"]);
  });

  it("takes a setting that only repeats the game's own for no change", () => {
    const { gridot } = workshop({ "a.json": { ...STONES, settings: { chain: true } } });
    expect(gridot("convert a.json --to board").stdout).toBe("4 1\n*A..\n-\n...A\n");
  });

  it.each([
    [{ ...STONES, settings: { chain: false } }, "--to board", /a\.json:1:\d+: a board file cannot hold "settings"/],
    [{ ...STONES, legend: { "%": { health: { max: 2 } } } }, "--to board", /cannot hold "legend"/],
    [{ ...STONES, extends: "./base.json" }, "--to board", /base\.json:1:\d+: .* "scripts"/],
    [{ ...STONES, extends: "./base.json" }, "--to json", /needs scripts/],
    [STONES, "--to xsb", /holds only sokoban levels/],
    [STONES, "--to board --level 2", /only 1 level/],
    [STONES, "--to board --out ./a.json", /file being converted/],
    [STONES, "--to bord", /did you mean "board"/],
    [{ ...STONES, map: [".A.."] }, "--to board", /hero/],
    [{ extends: "stones" }, "--to board", /pick one with --level/],
    [{ extends: "duel" }, "--to xsb", /no map/],
    [{ legend: { ".": {} }, map: ["."] }, "--to board", /extends no shipped game/],
  ])("refuses %j %s", (scene, args, message) => {
    const { gridot } = workshop({ "a.json": scene, "base.json": { extends: "stones", scripts: ["./mine.ts"] } });
    const refusal = { status: 2, stdout: "", stderr: expect.stringMatching(message) };
    expect(gridot(`convert a.json ${args}`)).toMatchObject(refusal);
  });
});
