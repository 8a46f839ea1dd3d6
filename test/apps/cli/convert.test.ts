import { describe, expect, it } from "vitest";
import { convertLevels } from "../../../src/game/convert.ts";
import { loadGame, parseGame } from "../../../src/index.ts";
import { nodeHost } from "../../../src/platform/node/host.ts";
import { workshop } from "./level-tools.ts";

const STONES = { extends: "stones", map: ["*A.."], target: ["...A"] };
const XSB = "#####\n#@$.#\n#####\nTitle: One\nAuthor: Ann\n\n######\n#@$ .#\n######\nTitle: Two\n";
const ROWS = ["#####", "#@$.#", "#####"];

const converted = (file, format, level) => convertLevels(nodeHost, file, format, level);

describe("gridot convert", { timeout: 60_000 }, () => {
  it.each([
    ["xsb", XSB, ["slc", "json", "xsb"]],
    ["board", "Push\n4 1\n*A..\n-\n...A\n", ["json", "board"]],
    ["lay", "%%%%%%\n%P.o1%\n%%%%%%\n", ["json", "lay"]],
  ])("brings a %s file back unchanged", (_, text, formats) => {
    let result = { text: `\ufeff${text.replaceAll("\n", "\r\n")}` };
    for (const format of formats) {
      result = converted(workshop({ "a.txt": result.text }).path("a.txt"), format);
      expect(result.lost).toEqual([]);
    }
    expect(result.text).toBe(text);
  });

  it("writes to --out without a word, and takes a format by any of its names", () => {
    const { gridot, read } = workshop({ "a.txt": XSB });
    expect(gridot("convert a.txt --to SOK --out b.txt")).toMatchObject({ status: 0, stdout: "", stderr: "" });
    expect(read("b.txt")).toBe(XSB);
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
    const { path } = workshop({ "a.sok": `My set\nMade one winter.\n\n; 1\n${XSB}` });
    const { text, lost } = converted(path("a.sok"), "slc");
    expect(lost).toEqual([expect.stringContaining("preface")]);
    const titled = workshop({ "a.slc": text.replace("<Title>", "<Title>My set") });
    expect(converted(titled.path("a.slc"), "xsb")).toEqual({ text: XSB, lost });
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
    const file = workshop({ "a.txt": `title Coins\n\n${text.join("\n")}` }).path("a.txt");
    const [all, one] = [converted(file, "json").text, converted(file, "json", 2).text];
    for (const game of [parseGame(all, { level: 2 }), parseGame(one)]) {
      game.play("rr");
      expect([game.status, game.tick]).toEqual(["won", 2]);
    }
  });

  it("keeps a recorded solution in JSON, and names it as left out of other formats", () => {
    const { path } = workshop({ "a.json": { ...STONES, solution: ["right", "right"] } });
    expect(JSON.parse(converted(path("a.json"), "json").text).solution).toEqual(["right", "right"]);
    expect(converted(path("a.json"), "board").lost).toEqual(["the recorded solution"]);
  });

  it("takes a setting that only repeats the game's own for no change", () => {
    const { path } = workshop({ "a.json": { ...STONES, settings: { chain: true } } });
    expect(converted(path("a.json"), "board").text).toBe("4 1\n*A..\n-\n...A\n");
  });

  it.each([
    [{ ...STONES, settings: { chain: false } }, "board", /a\.json:1:\d+: a board file cannot hold "settings"/],
    [{ ...STONES, legend: { "%": { health: { max: 2 } } } }, "board", /cannot hold "legend"/],
    [{ ...STONES, extends: "./base.json" }, "board", /base\.json:1:\d+: .* "scripts"/],
    [{ ...STONES, extends: "./base.json" }, "json", /needs scripts/],
    [STONES, "xsb", /holds only sokoban levels/],
    [{ ...STONES, map: [".A.."] }, "board", /hero/],
    [{ extends: "stones" }, "board", /pick one with --level/],
    [{ extends: "duel" }, "xsb", /no map/],
    [{ legend: { ".": {} }, map: ["."] }, "board", /extends no shipped game/],
  ])("refuses %j as %s", (scene, format, message) => {
    const { path } = workshop({ "a.json": scene, "base.json": { extends: "stones", scripts: ["./mine.ts"] } });
    expect(() => converted(path("a.json"), format)).toThrow(message);
  });

  it.each([
    ["--to board --level 2", /only 1 level/],
    ["--to board --out ./a.json", /would overwrite.*--out/],
    ["--to bord", /did you mean "board"/],
  ])("refuses %s", (args, message) => {
    const refusal = { status: 2, stdout: "", stderr: expect.stringMatching(message) };
    expect(workshop({ "a.json": STONES }).gridot(`convert a.json ${args}`)).toMatchObject(refusal);
  });
});
