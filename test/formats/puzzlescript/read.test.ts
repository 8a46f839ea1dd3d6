import fc from "fast-check";
import { GridotError, parseGame } from "gridot";
import { expect, test } from "vitest";
import { detectFormat } from "../../../src/formats/detect.ts";
import { levelEntries } from "../../../src/formats/puzzlescript/levels.ts";
import { readPuzzleScript } from "../../../src/formats/puzzlescript/read.ts";
import { problemsOf } from "../../support.ts";
import { SAMPLE } from "./sample.ts";

const sceneOf = (text) => readPuzzleScript(text, "f").data;
const withPrelude = (lines) => sceneOf(SAMPLE.replace("zoomscreen 5x3", lines));

test("a PuzzleScript file plays as it is, and so does its scene", () => {
  for (const source of [SAMPLE, sceneOf(SAMPLE)]) {
    const game = parseGame(source);
    game.play("rl");
    expect(game.log).toEqual(["Not back (ever)!"]);
    expect(game.tree.tiles.at({ x: 0, y: 0 })).toEqual(["moss", "slime"]);
    game.play("rd");
    expect(game.status).toBe("won");
  }
});

test("levels count boards, and each takes the first background that it shows", () => {
  const { tree, board } = parseGame(SAMPLE, { level: 2 });
  expect([board.width, board.height]).toEqual([3, 2]);
  expect(tree.tiles.at({ x: 2, y: 0 })).toEqual(["sand", "leaf"]);
  expect(sceneOf(SAMPLE).levels.map(({ message }) => message)).toEqual([
    "Eat up.",
    undefined,
    "Now on sand.",
    undefined,
    "The end.",
  ]);
});

test("sprites have the palette's colours, and an object without one is a square", () => {
  const { tiles, palette, background } = sceneOf(SAMPLE);
  const colours = (name, y) => [...tiles[name].look.sprite[y]].map((pixel) => palette[pixel]);
  expect(colours("snail", 1)).toEqual(["#aa5500", "#ffcc00", "#ffcc00", "#aa5500", undefined]);
  expect(colours("leaf", 2)).toEqual([undefined, "#55ff55", undefined, "#55ff55", undefined]);
  expect(colours("slime", 4)).toEqual(Array(5).fill("#0f0"));
  expect(background).toBe("#0000aa");
});

test("sounds follow signals", () => {
  const { sounds, signals } = sceneOf(SAMPLE);
  expect(Object.keys(sounds)).toEqual(["snail-move", "sfx0", "won"]);
  expect(signals).toEqual({ "snail-move": "snail move" });
});

test.each([
  ["zoomscreen 5x3", { camera: { size: [5, 3], follows: ["snail"] } }],
  ["flickscreen 4x2", { camera: { size: [4, 2], mode: "flick" } }],
  ["realtime_interval 2", { clock: 0.5, instantKeys: true }],
  ["throttle_movement\nkey_repeat_interval 0.3", { keyInterval: 0.3 }],
  ["again_interval 0.05\nrequire_player_movement", { settings: { againInterval: 0.05, requirePlayerMovement: true } }],
  ["noundo\nnorestart", { undo: false, restart: false }],
  ["norepeat_action", { input: { action: { repeat: false } } }],
  ["text_color yellow", { screens: { colors: { text: "#ffff55", background: "#0000aa" } } }],
  ["scanline", { tileSize: 10 }],
  ["color_palette 13", { background: "#352879" }],
])("the prelude's %j", (lines, keys) => {
  expect(withPrelude(lines)).toMatchObject(keys);
  expect(parseGame(withPrelude(lines)).status).toBe("playing");
});

test("noaction leaves the action out", () => {
  expect(Object.keys(withPrelude("noaction").input)).toEqual(["left", "right", "up", "down"]);
});

test.each(
  Object.entries({
    "CRLF and a BOM": `\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`,
    "indents and spaces at the ends": SAMPLE.replace(/^.+$/gm, "\t$&  "),
    "no underlines": SAMPLE.replace(/^=+\n/gm, ""),
    "headings in lower case": SAMPLE.replace(/^[A-Z]{5,}$/gm, (heading) => heading.toLowerCase()),
  }),
)("a file with %s gives the same scene", (_, text) => {
  expect(detectFormat(text)).toBe("puzzlescript");
  expect(sceneOf(text)).toEqual(sceneOf(SAMPLE));
});

/** The line and the column of each "‸". */
const placesIn = (marked) =>
  marked.split("\n").flatMap((text, y) => (text.includes("‸") ? [[y + 1, text.indexOf("‸") + 1]] : []));

test.each([
  ["sfx1 77", "‸undo", "ends in its number"],
  ["sfx1 77", "‸Snale move 77", 'did you mean "snail"?'],
  ["..l", "‸..ll ?", "is cut"],
  ["L,.", "‸L,.,", "is cut"],
  ["11111\n.....", "11111\n.....\n‸.111.", "has 5 rows"],
  ["11111\n.....", "11111\n‸..... feet", "5 pixels wide"],
  ["Slime\n#0f0", "‸# = Wall\n\nSlime\n#0f0", "is ignored"],
  ["No Leaf", "No Leaf ‸on", "put a name after it"],
  ["No Leaf", "No Leaf ‸on Slime and", "two words or four"],
  ["Slime\n#0f0", "‸Unused\nred\n\nSlime\n#0f0", "is on no layer"],
  ["No Leaf", "No Leaf (at all) ‸on Slime", "follows a comment"],
  ["] sfx0", "] sfx0 (crunch) ‸again", "follows a comment"],
  ["sfx1 77", "Snail ‸walk 77", "say what happens"],
  ["sfx1 77", "sfx1 77 ‸ding", "ends in its number"],
  ["L = Leaf", "L = Leaf\n‸l = Slime", 'means "leaf"'],
  ["Slime\nSnail, Leaf", "Slime, Leaf\nSnail, ‸Leaf", "earlier layer"],
  ["author A.", "‸/* by me */\nauthor A.", "is ignored"],
  ["author A.", "text_color ‸magenta\nauthor A.", "is no colour"],
  ["RULES\n=====", "RULES\n‸=====x", "is ignored"],
])("in place of %j, %j gives the same scene and a warning", (from, to, advice) => {
  const marked = SAMPLE.replace(from, to);
  const [[line, column]] = placesIn(marked);
  const { data, warnings } = readPuzzleScript(marked.replace("‸", ""), "f");
  expect(data).toEqual(sceneOf(SAMPLE));
  expect(warnings).toEqual([{ file: "f", line, column, message: expect.stringContaining(advice) }]);
});

test.each([
  ["brown #ffcc00", "Brown#ffcc00"],
  ["lightgreen transparent", "lightgreentransparent"],
  ["brown #ffcc00", "#aa5500#ffcc00Black"],
  ["Moss .", "Moss."],
])("in place of %j, %j gives the same scene", (from, to) => {
  expect(readPuzzleScript(SAMPLE.replace(from, to), "f")).toMatchObject({ data: sceneOf(SAMPLE), warnings: [] });
});

// The results are those of PuzzleScript's own engine.
test.each([
  ["[ Player ] -> [ Player Slime ] [ Leaf ]", 0, "left out"],
  ["[ Player ] -> [ Player Slime no", 0, "never closed"],
  ["[ Player ] -> [ Player Slime ] ]", 0, "closes nothing"],
  ["[ Player ] -> [[ Player Slime ]]", 0, "left out"],
  ["[ Player -> Player Slime ]", 0, "left out"],
  ["[ Player ] -> [[ Player Slime ]", 1, "inside a pattern"],
  ["[[ Player ]] -> [[ Player Slime ]]", 1, "outside a pattern"],
  ["[ -> Player ] -> [ Player Slime ]", 1, "inside a pattern"],
  ["[ Player ] Leaf -> [ Player Slime ]", 1, "outside a pattern"],
  ["[ Player Leef ] -> [ Player Slime ]", 1, 'did you mean "leaf"?'],
  ["[ Player ] -> [ Player Slime ] agian", 1, "this word is ignored"],
  ["[ Player ] -> [ Player Slime ] [", 1, "never closed"],
  ["right [ Player | ] -> [ Player Slime | ... ]", 1, "has none here"],
])("the rule %s makes %i slime, with a warning", (rule, count, warning) => {
  const text = SAMPLE.replace("[ Player ] -> [ Player Slime ]", rule);
  expect(parseGame(text).tree.tiles.count("slime")).toBe(count);
  expect(readPuzzleScript(text, "f").warnings).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining(warning) }),
  );
});

test("a legend entry with the name of an unused object is ignored", () => {
  const text = SAMPLE.replace("Slime\n#0f0", "Rock r\ngrey\n\nSlime\n#0f0").replace("Snail, Leaf", "Snail, Leaf, Rock");
  const { data, warnings } = readPuzzleScript(text.replace("L = Leaf", "L = Leaf\nRock = Rock or Leaf"), "f");
  expect([data, warnings]).toMatchObject([
    sceneOf(text),
    [{ message: expect.stringContaining("this line is ignored") }],
  ]);
});

test('an object named "player" that no level can hold gives way to the legend\'s', () => {
  const text = SAMPLE.replace(/\[ > Player[\s\S]*trail\)/, "").replace("Slime\n#0f0", "Player\nred\n\nSlime\n#0f0");
  const game = parseGame(text.replace("Snail, Leaf", "Snail, Leaf\nPlayer"));
  game.play("d");
  expect(game.tree.tiles.at({ x: 0, y: 1 })).toContain("snail");
});

test("rules that never settle stop where PuzzleScript stops them", () => {
  const text = SAMPLE.replace(
    "late [ Player ] ->",
    "late [ Leaf ] -> [ Snail ]\n+ late [ Snail ] -> [ Leaf ]\nlate [ Player ] ->",
  );
  expect(parseGame(text).tree.tiles.count("leaf")).toBe(3);
});

test("all mistakes come at once, each at its place", () => {
  const edits = [
    ["run_rules_on_level_start", "‸run_rules_on_start", 'did you mean "run_rules_on_level_start"?'],
    ["yellow", "‸yelow", 'did you mean "yellow"?'],
    ["L = Leaf", "L = Leaf\n‸moss = Slime", "already a name"],
    ["Leaf and Slime", "Leaf and ‸Slim", 'did you mean "slime"?'],
    ["[ > Player | Leaf ] ->", "[ > Player | no ‸Leef ] ->", 'did you mean "leaf"?'],
    ["No Leaf", "No Leaf ‸under Slime", "write a win condition"],
    ["L,.", "L,‸?", "not in the legend"],
  ];
  const marked = edits.reduce((text, [from, to]) => text.replace(from, to), SAMPLE);
  expect(problemsOf(() => sceneOf(marked.replaceAll("‸", "")))).toEqual(
    placesIn(marked).map(([line, column], at) => ({
      file: "f",
      line,
      column,
      message: expect.stringContaining(edits[at][2]),
    })),
  );
});

test.each([
  ["zoomscreen 5x3", "case_sensitive", "case_sensitive"],
  ["zoomscreen 5x3", "mouse_left Leaf", "mouse_left"],
  ["=======\nOBJECTS", "TAGS\nShade = dark light\nOBJECTS", "TAGS"],
  ["Slime\n#0f0", "Slime copy:Moss\n#0f0", "copy:moss"],
  ["sfx0 4400", "sfx0 4400:5", "4400:5"],
  ["] sfx0", "] gosub eat", "gosub"],
  ["message Eat up.", "section First\n", "section"],
])("a fork's %#th extension is refused by name", (from, to, name) => {
  const [{ message }] = problemsOf(() => sceneOf(SAMPLE.replace(from, to)));
  expect(message).toContain(`"${name}"`);
  expect(message).toContain("fork of PuzzleScript");
});

test("each entry of the levels knows its place in the text", () => {
  const texts = levelEntries(SAMPLE).map(({ span }) => SAMPLE.slice(span.start, span.end));
  expect(texts.slice(0, 3)).toEqual(["message Eat up.", "S.L\n..l", "message Now on sand."]);
});

test("a damaged game plays or gets located mistakes", () => {
  const pieces = ["", ..."\n\r ()[]|=+>.0#,😀", "->", "...", " no ", " or ", " and ", "late ", "message ", "__proto__"];
  const edits = fc.array(fc.tuple(fc.nat(SAMPLE.length), fc.nat(6), fc.constantFrom(...pieces)), { maxLength: 3 });
  const counts = { played: 0, refused: 0 };
  const holds = (list) => {
    const text = list.reduce((whole, [at, cut, piece]) => whole.slice(0, at) + piece + whole.slice(at + cut), SAMPLE);
    try {
      parseGame(text, { file: "f" }).play("rd");
      counts.played++;
    } catch (error) {
      if (!(error instanceof GridotError)) throw error;
      for (const problem of error.problems) expect(problem).toMatchObject({ file: "f", line: expect.any(Number) });
      counts.refused++;
    }
  };
  fc.assert(fc.property(edits, holds), { seed: 1, numRuns: 120 });
  expect(Math.min(counts.played, counts.refused)).toBeGreaterThan(20);
});
