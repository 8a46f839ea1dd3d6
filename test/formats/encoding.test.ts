import { writeFileSync } from "node:fs";
import { loadGame } from "gridot";
import { expect, onTestFinished, test, vi } from "vitest";
import { inputLines } from "../../src/apps/cli/input-lines.ts";
import { convertLevels } from "../../src/game/convert.ts";
import { nodeHost } from "../../src/platform/node/host.ts";
import { folderWith } from "../support.ts";
import { BOARD, LAY, ROOM, SLC } from "./samples.ts";

/** A file with one byte for each character of `text`. */
function bytewise(text, name = "a.txt") {
  const file = folderWith()(name);
  writeFileSync(file, text, "latin1");
  return file;
}

function warnings() {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  return () => write.mock.calls.join("");
}

const declaring = (encoding, author) => SLC.replace("?>", ` encoding='${encoding}'?>`).replace("Ann", author);

test.each([
  ["ISO-8859-1", "Ren\xe9", "René"],
  ["windows-1250", "Pawe\xb3", "Paweł"],
  ["utf-16", "Ren\xc3\xa9", "René"],
])("an SLC file that declares %s is read in it", (encoding, bytes, author) => {
  expect(convertLevels(nodeHost, bytewise(declaring(encoding, bytes)), "xsb", 1).text).toContain(`Author: ${author}\n`);
});

test("an unknown encoding is named", () => {
  expect(() => loadGame(bytewise(declaring("klingon", "A")))).toThrow(/a\.txt:1: the encoding "klingon" is unknown/);
});

test.each([ROOM, BOARD, LAY])(
  "a level that is not UTF-8 plays with a warning, and its garbled text is dropped",
  (rows) => {
    const said = warnings();
    const file = bytewise(`Title: Plain\nAuthor: Ren\xe9\n${rows}`);
    expect(loadGame(file).save()).not.toContain("\ufffd");
    const { text, lost } = convertLevels(nodeHost, file, "json");
    expect(JSON.parse(text)).toMatchObject({ title: "Plain" });
    expect(text).not.toContain("Ren");
    expect(lost).toEqual(["the texts with unreadable letters"]);
    expect(said()).toMatch(/^.*a\.txt:2:12: this text is not UTF-8.*\n$/);
  },
);

test("a scene that is not UTF-8 is refused, unless only its comments suffer", () => {
  const said = warnings();
  const scene = (title) => bytewise(`// \xe9\n{ "version": 1,\n"title": "${title}" }`);
  expect(() => loadGame(scene("Caf\xe9"))).toThrow(/a\.txt:3:14: this text is not UTF-8/);
  expect(loadGame(scene("Cafe")).status).toBe("playing");
  expect(said()).toContain("a.txt:1:4: ");
});

test("input that is not UTF-8 ends at the first line that suffers", async () => {
  const lines = [];
  const readAll = async () => {
    for await (const batch of inputLines(bytewise("# \xbf\xf3\xb3w\nleft\nhero mage|Pawe\xb3\nup\n"), false))
      lines.push(...batch);
  };
  await expect(readAll()).rejects.toThrow(/a\.txt:3: this text is not UTF-8/);
  expect(lines.slice(1)).toEqual(["left"]);
});

test("convert refuses JSON that could not be loaded", () => {
  // Each level of the result has its own copy of what the list changes.
  const levels = Array(26).fill({ map: ["*A."], target: ["..A"] });
  const path = folderWith({ "a.json": { version: 1, extends: "stones", examples: Array(20_000).fill(""), levels } });
  expect(() => convertLevels(nodeHost, path("a.json"), "json")).toThrow(/could not be loaded.*limit of 500,000 values/);
});
