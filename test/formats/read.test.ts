import { describe, expect, test } from "vitest";
import { detectFormat, parseLevels, readLevels } from "../../src/formats/read.ts";
import { Source } from "../../src/formats/text/source.ts";
import { BOARD, HALL, LAY, ROOM, read, refusal, rows, SLC } from "./samples.ts";

test.each([
  ['// a\n/* b */ {"version": 1}', "json"],
  ['{"map": ["#@$.#"', "json"],
  ['"version": 1}', "json"],
  [`// a title\n${BOARD}`, "board"],
  [`[Level 1]\n${BOARD}`, "board"],
  ["*AB..\n-\n...AB\n", "board"],
  ["5 3\n#####\n#pB*#\n#####\n", "board"],
  [`6x3\n${ROOM}`, "xsb"],
  [`<Level 1>\n${ROOM}`, "xsb"],
  [`%%%%%\n% A %\n%%%%%\n${ROOM}`, "xsb"],
  [SLC, "slc"],
  [LAY, "lay"],
  ["Dear diary", undefined],
])("detects %j as %s", (text, format) => expect(detectFormat(text)).toBe(format));

describe.each(Object.entries({ BOARD, ROOM, LAY, SLC }))("%s as people save it", (_, text) => {
  test.each([
    ["from Windows", `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["with CR alone", text.replaceAll("\n", "\r")],
    ["double-spaced", text.replaceAll("\n", "\n\n")],
    ["with spaces at line ends", text.replaceAll("\n", " \t\n")],
    ["with blank lines above and no last newline", `\n \n${text.trimEnd()}`],
    ["indented by a tab", text.replace(/^/gm, "\t")],
  ])("%s", (_, saved) => expect(read(saved)).toEqual(read(text)));
});

describe("a board file", () => {
  test.each([
    ["5 2", "5x2"],
    ["5 2", " 5,\t2  // the size"],
    ["-", "----- target"],
    ["*AB..", "*AB..  <- Start Here"],
    ["*AB..", "| * A B . . |"],
    [/$/, "Good luck!"],
  ])("may have %s as %j", (clean, typed) => {
    const level = { version: 1, map: ["*AB..", "#...."], target: ["...AB", "#...."] };
    expect(read(BOARD.replace(clean, typed))).toEqual([level]);
  });

  test("takes its details from the lines above the size", () => {
    expect(read(`====\nOne\nAuthor: Ann\nA hint\n${BOARD}`)).toMatchObject([
      { title: "One", author: "Ann", notes: "A hint" },
    ]);
    expect(read(`1, 2\n${BOARD}`)[0].title).toBe("1, 2");
  });
});

describe("a Sokoban file", () => {
  test.each([
    "6#|#pb-.#|6#|",
    "3(2#)\n#@$_.#\n6#",
    "######  ; top\n#@$\u00a0.#\n######",
    `------\n${ROOM}******`,
    "######\n#@$ .#\n\n######",
    `#########\n# A pack #\n#########\n\n${ROOM}`,
    `# Level 1\n${ROOM}`,
    `${ROOM}Comment:\n${HALL}Comment-End:`,
  ])("reads %j", (text) => expect(read(text).map(({ map }) => map)).toEqual([rows(ROOM)]));

  test("keeps rows that begin with a box, or have no wall", () => {
    const map = [" *** ", "*   #", "#@$.#", "     ", "** **", "#####"];
    expect(read(" ***\n*   #\n#@$.#\n-\n** **\n#####")[0].map).toEqual(map);
  });

  test.each([
    `; A\n${ROOM}\n; B\n${HALL}`,
    `; A\n${ROOM}; B\n${HALL}`,
    `A pack\nby Ann\n\nA\n\n${ROOM}\nB\n\n${HALL}`,
    `; 1\n'A'\n\n${ROOM}\n; 2\n'B'\n\n${HALL}`.replaceAll("'", ""),
    `${ROOM}; A\n\n${HALL}; B`,
    `${ROOM}\nA\n\n${HALL}\nB`,
    `Title: Pack\n\n${ROOM}Title: A\n\n${HALL}Title: B`,
    `${ROOM}\nTITLE: A\n\n${HALL}\ntitle: B`,
    `${ROOM}Title: A\n${HALL}Title: B`,
    `Title: A\n${ROOM}Title: B\n${HALL}`,
    `Title: A\n\n${ROOM}\nTitle: B\nAuthor: Bo\n\n${HALL}`,
    `A\n\n${ROOM}\nSolution\nrR\n\nB\n\n${HALL}\nLL\n`,
    `${ROOM}Title: A\n-------\n${HALL}Title: B`,
  ])("finds the titles in %j", (text) => {
    expect(read(text)).toMatchObject([
      { title: "A", map: rows(ROOM) },
      { title: "B", map: rows(HALL) },
    ]);
  });

  test.each([
    ["standing free", `A\n\n${ROOM}\nA hard one,\nso take care.\n\n${HALL}`],
    ["under its board", `A\n\n${ROOM}A hard one,\nso take care.\n\n${HALL}`],
    ["marked", `A\n\n${ROOM}\n; A hard one,\n; so take care.\n\n${HALL}`],
    [
      "around a file comment",
      `:: top\n\nA\n\n${ROOM}\n:: one\nA hard one,\n:: two\nso take care.\n\n:: three\n${HALL}`,
    ],
    ["in a block", `A\n\n${ROOM}Comment:\nA hard one,\n:: no\nso take care.\nComment-End:\n\n${HALL}`],
  ])("keeps a remark of two lines, %s, with the level above it", (_, text) => {
    expect(read(text).map(({ title, notes }) => [title, notes])).toEqual([
      ["A", "A hard one,\nso take care."],
      [undefined, undefined],
    ]);
  });

  test("takes no remark or file comment for a title", () => {
    expect(read(`${ROOM}A hard one,\nso take care.`)[0].title).toBeUndefined();
    expect(read(`${ROOM}\nA hard one,\nso take care.\n${HALL}`)[1].title).toBeUndefined();
    expect(read(`:: for tools\n${ROOM}:: more`)).toEqual(read(ROOM));
    expect(read(`; A\n; by Ann\n${ROOM}\n; B\n; by Bo\n${HALL}`)).toMatchObject([{ title: "A" }, { title: "B" }]);
  });

  test("knows all the text of each level", () => {
    const parts = [`; 1\n${ROOM}Author: Ann\nSolution:\nRR`, `; 2\n${HALL.trimEnd()} ; low`];
    const wholes = (text) =>
      parseLevels(new Source(text, "f")).map((read) => text.slice(read().layout.whole.start, read().layout.whole.end));
    expect(wholes(`My set\n\n${parts.join("\n\n")}\n`)).toEqual(parts);
    expect(wholes(SLC)[1]).toMatch(/^<Level Id='2'.*<\/Level>$/);
  });

  test("divides boards at a rule", () => expect(read(`${ROOM}-------\n${HALL}`)).toHaveLength(2));

  test.each(["Dull", "L2", "0", "#2"])("takes %j for a title", (title) => {
    expect(read(`One\n${ROOM}\n${title}\n${HALL}`)[1].title).toBe(title);
  });

  test.each([
    ["Solution: RR", { solution: "RR" }],
    ["\nBest Solution (2 moves, 2 pushes):\n\nR\nR", { solution: "RR" }],
    ["\nFound by a solver\n2(R)", { solution: "2(R)" }],
    ["R", { progress: "R" }],
    ["Snapshot\nR*R\n\nSolution\n2R", { progress: "R", solution: "2R" }],
    ["Solution\n[r]LL", {}],
  ])("reads the stored game %j", (text, games) => {
    expect(read(ROOM + text)).toEqual([{ ...read(ROOM)[0], ...games }]);
  });

  test("gives a collection's author to all levels, and a level's to no other", () => {
    const authors = (text) => read(text).map(({ author }) => author);
    expect(authors(`Author: Ann\n\n; 1\n${ROOM}Author: Bo\n\n; 2\n${HALL}`)).toEqual(["Bo", "Ann"]);
    expect(authors(`Title: A\nAuthor: Ann\n${ROOM}\nTitle: B\n${HALL}`)).toEqual(["Ann", undefined]);
  });

  test("reads the levels around a broken one", () => {
    const levels = readLevels(`${ROOM}\n${ROOM.replace(" ", "x")}\n${HALL}`, "f");
    expect(levels[1]).toThrow('f:6:4: "x" is not a Sokoban glyph');
    expect(levels[2]().data.map).toEqual(rows(HALL));
  });
});

test("SLC keeps leading spaces, and skips comments", () => {
  expect(read(SLC)).toMatchObject([
    { title: "A & B", author: "Ann", map: [" #####", "#@$ .#", "######"] },
    { title: "2", author: "Bo" },
  ]);
});

test("a .lay maze's ghosts become ours in turn", () => {
  expect(read("%%%%%%%%%\n%GGGGGPo%\n%%%%%%%%")[0].map).toEqual(["#########", "#bpicb@o#", "#########"]);
  expect(read("%%%%%%\n%2P.1%\n%%%%%%")[0].map[1]).toBe("#p@.b#");
});

test.each([
  [`\ufeff${BOARD}`, ["map", 1, 2], 3, 3],
  [BOARD.replace("...AB", ". . . A B"), ["target", 0, 3], 5, 7],
  [`One\r\n\r\n${BOARD}`, ["map"], 4, 1],
  ["\ufeff6#|#pb-.#|6#", ["map", 1, 2], 1, 6],
  ["6#\n#3-2(@$).#\n6#", ["map", 1, 6], 2, 6],
  [`${ROOM}Solution: RR`, ["solution"], 4, 11],
  [SLC, ["map", 1, 1], 7, 11],
  [LAY, ["map", 1, 4], 2, 5],
])("locates in %j the path %j", (text, path, line, column) => {
  expect(readLevels(text, "f")[0]().locate(path)).toEqual({ file: "f", line, column });
});

test.each([
  [" \n", /^f:1: the file is empty/],
  ["Dear diary", /this is no level/],
  ["5\x00 \x002\x00", /UTF-8/],
  [BOARD.slice(4), /size is missing/],
  ["0 2\n*", /at least 1/],
  ["5 2\n*AB..\n#....\n", /no target/],
  ["5 2\n*A?..\n#..\n-\n...AB", /f:2:3: .*"\?" is not a glyph\nf:3:4: .*3 glyphs.*\nf:5:1: the target has too few/],
  [BOARD.replace("5 2", "5 3"), /f:4:1: the board has too few rows/],
  [BOARD.replace("5 2", "5 1"), /f:3:1: the board has too many rows/],
  [`${BOARD}#....`, /f:7:1: the target has too many rows/],
  [BOARD + BOARD, /f:7:1: a board file holds one level/],
  [ROOM.replace(" ", "\t"), /f:2:4: a tab/],
  [ROOM.replace(" ", "xxx"), /f:2:4: "x"/],
  ["6#\n#@$2(-.#\n6#", /f:2:5: this "\(" is never closed/],
  [LAY.replace("o", "?"), /f:2:4: "\?" is not a glyph/],
  [SLC.slice(0, SLC.indexOf("</Level>\n")), /f:5:5: this <Level> is never closed/],
  [SLC.replace("#@$ .#</L>", "#@$ .#"), /f:7:7: this <L> is never closed/],
  ['<?xml version="1.0"?><html/>', /no <Level>/],
])("refuses %j", (text, message) => expect(refusal(text)).toMatch(message));

test.each([
  ["a board file's size", "1001 1\n*"],
  ["a wide row", `#@$.${"#".repeat(997)}`],
  ["a tall board", `#@$.#\n${"#\n".repeat(1000)}`],
  ["a repeated row", "#@$.#|1000(#|)"],
  ["a huge count", "#@$.#|999999999999(999999999999#)"],
  ["nested repeats", `#@$.${"(".repeat(100_000)}#`],
  ["a tall maze", "%P.%\n".repeat(1001)],
  ["a tall SLC level", `<SokobanLevels><Level>${"<L>#</L>".repeat(1001)}</Level>`],
])("%s is past the limit", (_, text) => expect(refusal(text)).toMatch(/^f:\d+:\d+: .*limit/));

test("a board at the limit is read", () => {
  expect(read("#@$.996#|999(1000#|)")[0].map.join("")).toHaveLength(1_000_000);
});
