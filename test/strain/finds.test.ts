// The smallest forms of input that once crashed the loader, or garbled its message.

import { loadGame, parseGame } from "gridot";
import { expect, test } from "vitest";
import { readLevels } from "../../src/formats/read.ts";
import { parseJson } from "../../src/scene/json/json.ts";
import { problemsOf } from "../support.ts";

const NO_TEXT = { toString: 1 };
const messageOf = (action) => problemsOf(action)[0].message;

test.each([
  [{ legend: { "A-Z": { pushable: { kind: NO_TEXT } } } }, /^"kind" must be/],
  [{ legend: { "*": { count: [] } } }, /^"count" must be at least 1 long/],
  [{ looks: { a: { when: { inPlace: { glyph: "{pushable.knd}" } } } } }, /^unknown field "pushable.knd"/],
  [{ levels: {} }, /^"levels" must be a list/],
  [{ extends: Array(65).fill("stones") }, /^"extends" is past the limit of 64 scenes/],
])("a scene with %j", (keys, message) => {
  const scene = { version: 1, extends: "stones", map: ["*A."], target: ["..A"], ...keys };
  expect(messageOf(() => parseGame(scene))).toMatch(message);
});

test("--set passes a list item whose name is no text", () => {
  const scene = { version: 1, nodes: [{ name: NO_TEXT }] };
  expect(parseGame(scene, { set: { "nodes.0.name": "a" } }).getNode("a").name).toBe("a");
});

test.each([
  [(save) => save.state.globals.fields.status.pop(), "globals.status has 0 values for 1 nodes"],
  [(save) => save.state.globals.gaps.push(NO_TEXT), "a list is malformed"],
  [(save) => save.state.globals.gaps.push([1, -1]), "a list is malformed"],
  [(save) => Object.assign(save, { entries: "0*" }), "an entry is malformed"],
  [(save) => Object.assign(save, { entries: "1" }), "an entry is malformed"],
])("a damaged save (%#)", (damage, message) => {
  const save = { ...JSON.parse(loadGame("stones").save()), hash: "0" };
  damage(save);
  expect(messageOf(() => parseGame(save))).toContain(`this save cannot be opened: ${message}`);
});

test("input saved as UTF-16 is told to be UTF-8", () => {
  const text = Buffer.from("\ufeffleft\r\n", "utf16le").toString();
  expect(messageOf(() => loadGame("stones").input(text))).toBe("this is not UTF-8 text; save it again as UTF-8");
});

test("places are found past comments and brackets in text, in any order", () => {
  const { locate } = parseJson('// {\r\n{ "a": ["]", { "b": [] }, /* , */ "\\"x",],\r\n  "c": 1, }', "f");
  const paths = [["c"], ["a", 2, 1], ["a", 1, "b", 0], ["a", 3], ["d"], ["a", 0], ["c", "e"]];
  const places = paths.map((path) => locate(path)).map(({ line, column }) => `${line}:${column}`);
  expect(places).toEqual(["3:3", "2:38", "2:16", "2:3", "2:1", "2:9", "3:3"]);
});

test.each([
  ['{\n\u00a0"version": 1 }', "<text>:2:1: an invisible character (U+00A0) stands here"],
  ['```json\n{ "version": 1 }\n```', "<text>:1:1: this ``` line is Markdown"],
  ['{ "format": "gridot-save", "version": 1', "<text>:1:40: this save is damaged: a closing } is missing"],
])("the message for %j names the cause", (text, message) => expect(() => parseGame(text)).toThrow(message));

test.each([
  ["in one paragraph with its number", "; My set\n; Made one winter.\n; 1\n\nBOARD\n; 2\n\nBOARD", "1"],
  ["whose title follows it", "My set\nMade one winter.\n\nBOARDTitle: One\n\nBOARDTitle: Two", "One"],
  ["without a title", "My set\nMade one winter.\n\nBOARD\nBOARD", undefined],
])("a collection's preface is no part of a first level %s", (_name, text, title) => {
  const { data } = readLevels(text.replaceAll("BOARD", "#####\n#@$.#\n#####\n"), "a.sok")[0]();
  expect([data.title, data.notes]).toEqual([title, undefined]);
});

test.each([
  [{ seed: 0.5 }, "the seed must be a whole number"],
  [{ set: { extends: "pacman" } }, "--set extends: this key is followed before --set applies"],
  [{ set: { "levels.0.title": "a" } }, "--set levels.0.title: this key is followed before --set applies"],
])("the options %j are refused, not lost", (options, message) =>
  expect(() => loadGame("stones", options)).toThrow(message),
);
