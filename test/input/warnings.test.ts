import { parseGame } from "gridot";
import { describe, expect, test } from "vitest";
import { warningsOf } from "../../src/scene/warnings.ts";
import { check, stones } from "../check/project.ts";
import { folderWith, gridot } from "../support.ts";

const level = (keys) => stones(["*A."], ["..A"], keys);
const warnings = (keys, options) => warningsOf(parseGame(level(keys), options).scene).map(({ message }) => message);

describe("a key", () => {
  test.each([
    ["MouseLeft", 'give the action "pointer"'],
    ["click", 'give the action "pointer"'],
    ["Left", 'did you mean "ArrowLeft"?'],
    ["KeyW", 'did you mean "w"?'],
    ["Entr", 'did you mean "Enter"?'],
    ["", "unknown key"],
    ["\u0301", "unknown key"],
  ])("%j is reported", (key, advice) => {
    expect(warnings({ input: { act: [key] } })).toEqual([expect.stringContaining(advice)]);
    expect(warnings({ input: { act: { keys: ["q", key] } } })).toHaveLength(1);
  });

  test("of a keyboard is not", () => {
    expect(warnings({ input: { act: [" ", "space", "ż", "Я", "F5", "ENTER", "Ctrl+a", "+"] } })).toEqual([]);
  });

  test("is found by check, at its place", () => {
    const findings = check({ "a.json": level({ input: { act: ["q", "MouseLeft"] } }) });
    expect(findings.map(({ at }) => at)).toEqual(['"MouseLeft"']);
  });
});

describe("a group that no node is in", () => {
  const nodes = [{ groups: ["coins"] }];

  test.each([
    { collect: ["group:cions"] },
    { bars: { cions: {} } },
    { input: { take: { args: [{ name: "coin", group: "cions" }] } } },
    { fog: { group: "cions" } },
  ])("is reported in %j", (keys) => {
    expect(warnings({ nodes, ...keys })).toEqual(['no node is in the group "cions"; did you mean "coins"?']);
  });

  test("may be one that a script fills", () => {
    const script = `import { Script } from "gridot";
      export class Gem extends Script() { _ready() { this.addToGroup('gems'); } }`;
    const file = folderWith({ "gem.ts": script })("a.json");
    expect(warnings({ scripts: ["./gem.ts"], collect: ["group:gems", "group:gmes"] }, { file })).toHaveLength(1);
  });

  test("is told by run, which still plays the level", () => {
    const path = folderWith({ "a.json": level({ nodes, collect: ["group:cions"] }) })("a.json");
    const { status, stderr } = gridot(["run", path, "--moves", "r", "--expect", "won"]);
    expect([status, stderr]).toEqual([0, expect.stringMatching(/a\.json:\d+:\d+: no node is in the group "cions"/)]);
  });
});
