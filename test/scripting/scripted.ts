import { loadGame } from "gridot";
import { onTestFinished } from "vitest";
import { LIMITS } from "../../src/base/limits.ts";
import { folderWith } from "../support.ts";

const NAMES = "dict, Health, int, list, Node, Script, signal, text";

/** Files in which the node "main" runs the class `Main` of `source`. The source begins on line 2 of main.ts. */
export const filesOf = (source, keys = {}) => ({
  "main.ts": `import { ${NAMES} } from "gridot";\n${source}`,
  "game.json": {
    version: 1,
    scripts: ["./main.ts"],
    nodes: [{ name: "main", script: "Main" }],
    legend: { ".": {} },
    map: ["..."],
    ...keys,
  },
});

export const scripted = (source, keys) => loadGame(folderWith(filesOf(source, keys))("game.json"));

/** A game whose only script has these members. They begin on line 2. */
export const withMembers = (members, keys) =>
  scripted(`export class Main extends Script({ bag: list(int()), rang: signal() }) { ${members} }`, keys);

/** Lowers limits for one test. */
export function lower(limits) {
  const before = { ...LIMITS };
  Object.assign(LIMITS, limits);
  onTestFinished(() => void Object.assign(LIMITS, before));
}
