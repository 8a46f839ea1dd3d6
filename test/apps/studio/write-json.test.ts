import fc from "fast-check";
import { expect, test } from "vitest";
import { readOriginal, textOf } from "../../../src/scene/edit/content.ts";
import { withValue } from "../../../src/scene/edit/data.ts";
import { parseJson } from "../../../src/scene/json/json.ts";

function editJson(text, { path, value }) {
  const original = readOriginal("a.json", text);
  const given = typeof value === "function" ? value(original.data[path[0]]) : value;
  return textOf({ original, data: withValue(original.data, path, given) });
}

const lines = (...all) => all.join("\r\n");
const COMMENTED = lines("{", '\t"map": [', '\t\t"##", // roof', '\t\t"..",', '\t\t"%%" // floor', "\t] // end", "}");

test.each([
  ["a row", ["##", "A.", "%%"], ['"##", // roof', '"A.",', '"%%" // floor']],
  ["a row in between", ["##", "..", "A.", "%%"], ['"##", // roof', '"..",', '"A.",', '"%%" // floor']],
  ["a row at the end", ["##", "..", "%%", "A."], ['"##", // roof', '"..",', '"%%", // floor', '"A."']],
  ["a row less", ["##", "%%"], ['"##", // roof', '"%%" // floor']],
  ["a row with a remark less", ["##", ".."], ['"##", // roof', '".."', "// floor"]],
])("%s leaves each remark where it was", (_, value, rows) => {
  const expected = lines("{", '\t"map": [', ...rows.map((row) => `\t\t${row}`), "\t] // end", "}");
  expect(editJson(COMMENTED, { path: ["map"], value })).toBe(expected);
});

test("a new key is written in the manner of the file", () => {
  expect(editJson(COMMENTED, { path: ["target"], value: ["ab", "cd"] })).toBe(
    COMMENTED.replace("] // end", lines("], // end", '\t"target": [', '\t\t"ab",', '\t\t"cd"', "\t]")),
  );
  expect(editJson('{ "a": 1 }', { path: ["legend", "%", "max"], value: 2 })).toBe(
    '{ "a": 1, "legend": { "%": { "max": 2 } } }',
  );
  expect(editJson('{ "a": 1, "b": {} }', { path: ["b", "c"], value: 2 })).toBe('{ "a": 1, "b": { "c": 2 } }');
});

test("any edits of any layout give the wanted data, and lose no comment", () => {
  const gap = fc.constantFrom("", " ", "\n", "\r\n  ", " /* a, b */ ", ' // "c", ]\n\t');
  const rows = fc.array(fc.constantFrom("#", "..", '"', "\\", "//", ","), { minLength: 1, maxLength: 5 });
  const edit = fc.oneof(
    fc.record({ path: fc.constantFrom(["map"], ["target"]), value: rows }),
    fc.record({ path: fc.constantFrom(["title"], ["other"]), value: fc.option(fc.string(), { nil: undefined }) }),
  );
  const property = (map, gaps, trailing, edits) => {
    const comma = trailing ? [","] : [];
    const items = map.flatMap((row, y) => [...(y > 0 ? [","] : []), JSON.stringify(row)]);
    const tokens = ["{", '"title"', ":", '"t"', ",", '"map"', ":", "[", ...items, ...comma, "]", ...comma, "}"];
    const text = tokens.map((token) => token + gaps.next().value).join("");
    const result = edits.reduce(editJson, text);
    const changes = Object.fromEntries(edits.map(({ path, value }) => [path[0], value]));
    expect(parseJson(result, "result").data).toEqual({ title: "t", map, ...changes });
    // A comment inside a removed key goes with it.
    const comments = (json) => json.match(/\/\* a, b \*\/|\/\/ "c", \]/g)?.length;
    if (edits.every(({ value }) => value !== undefined)) expect(comments(result)).toBe(comments(text));
  };
  fc.assert(fc.property(rows, fc.infiniteStream(gap), fc.boolean(), fc.array(edit, { maxLength: 4 }), property), {
    seed: 6,
    numRuns: 300,
  });
});

test("the items of a list are moved, added and removed in any layout, and no comment is lost", () => {
  const gap = fc.constantFrom("", " ", "\n", "\r\n  ", " /* a, b */ ", ' // "c", ]\n\t');
  const items = ['"a.json"', '{ "message": "Hi" }', '"a.json"', '{ "map": ["#"] }'];
  const property = (order, gaps, trailing) => {
    const tokens = ['{ "levels": [', ...items.flatMap((item) => [item, ","]).slice(0, trailing ? undefined : -1), "]}"];
    const text = tokens.map((token) => token + gaps.next().value).join("");
    const value = (old) => order.map((from) => old[from] ?? { message: `new ${from}` });
    const result = editJson(text, { path: ["levels"], value });
    expect(parseJson(result, "result").data).toEqual({ levels: value(items.map((item) => JSON.parse(item))) });
    const comments = (json) => json.match(/\/\* a, b \*\/|\/\/ "c", \]/g)?.length;
    expect(comments(result)).toBe(comments(text));
  };
  const orders = fc.shuffledSubarray([0, 1, 2, 3, 4, 5]);
  fc.assert(fc.property(orders, fc.infiniteStream(gap), fc.boolean(), property), { seed: 6, numRuns: 300 });
});
