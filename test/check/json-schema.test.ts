import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { fromJSONSchema } from "zod";
import { COMPONENTS, CONNECTION_KEYS, LOOK_KEYS, NODE_KEYS, SCENE_KEYS } from "../../src/check/schema/descriptions.ts";
import { sceneJsonSchema } from "../../src/check/schema/json-schema.ts";
import { nodeHost } from "../../src/platform/node/host.ts";
import { project, stones } from "./project.ts";

const validator = (schema) => {
  // zod follows references into `definitions` only.
  const copy = JSON.parse(JSON.stringify(schema).replaceAll("#/properties/", "#/definitions/"));
  const compiled = fromJSONSchema({ ...copy, definitions: { ...copy.definitions, ...copy.properties } });
  return (scene) => compiled.safeParse(scene).error?.issues ?? [];
};
const schema = sceneJsonSchema(nodeHost);
const issuesOf = validator(schema);

test("every shipped scene and level passes", () => {
  const files = ["scenes", "levels"].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith(".json") && !file.endsWith("tsconfig.json"))
      .map((file) => join(folder, file)),
  );
  expect(files.length).toBeGreaterThan(10);
  for (const file of files) expect(issuesOf(parse(readFileSync(file, "utf8"))), file).toEqual([]);
});

test.each([
  { legend: { "%": null, "#": { wall: null, look: { color: null } } }, settings: { chain: null }, levels: null },
  { systems: ["...", "walk"], nodes: ["...", { instance: "x", children: ["..."] }], connections: ["..."] },
  { extends: ["stones", "./art.json"], levels: ["a.txt", { message: "Hello" }, { map: ["*"], title: "One" }] },
  { looks: { wall: { color: "#FFCC00" } } },
])("what is not yet resolved passes: %j", (scene) => expect(issuesOf({ version: 1, ...scene })).toEqual([]));

test.each([
  { titel: "x" },
  { version: 2 },
  { systems: ["psuh"] },
  { settings: { chian: true } },
  { settings: { chain: 1 } },
  { legend: { "#": { wal: {} } } },
  { legend: { "#": { health: { max: -1 } } } },
  { nodes: [{ children: [{ mover: { direction: "north" } }] }] },
  { connections: [{ signal: "pushd", method: "free" }] },
  { connections: [{ signal: "pushed" }] },
  { levels: [{ mapp: [] }] },
  { looks: { wall: { color: "#ggg" } } },
])("a typo fails: %j", (scene) => expect(issuesOf({ version: 1, ...scene })).not.toEqual([]));

/** The keys of each kind of object in the schema that has the key `mark`. */
function keysBeside(mark, inner = schema) {
  if (typeof inner !== "object" || inner === null) return [];
  const own = inner.properties?.[mark] && !inner.properties[mark].$ref ? [inner.properties] : [];
  return [...own, ...Object.values(inner).flatMap((each) => keysBeside(mark, each ?? null))];
}

test.each([
  ["a scene", "legend", SCENE_KEYS],
  ["a node", "children", { ...NODE_KEYS, ...COMPONENTS }],
  ["a connection", "oneShot", CONNECTION_KEYS],
  ["a look", "when", LOOK_KEYS],
])("each key of %s has a description, and none is left over", (_, mark, descriptions) => {
  const scripts = readdirSync("scripts", { recursive: true }).filter((file) => file.endsWith(".ts"));
  const code = scripts.map((file) => readFileSync(join("scripts", file), "utf8")).join("");
  const keys = keysBeside(mark)
    .flatMap(Object.keys)
    .filter((key) => !code.includes(`defineComponent("${key}"`));
  expect(new Set(keys)).toEqual(new Set(Object.keys(descriptions)));
});

test("descriptions reach the schema", () => {
  expect(schema.properties.map.description).toContain("glyphs");
  expect(schema.properties.settings.properties.chain.description).toContain("The default is true");
});

test("a game's own components, systems, settings, fields and signals are known", () => {
  const level = stones(["*A."], ["..A"], {
    scripts: ["ice.ts"],
    systems: ["...", "melt"],
    settings: { heat: 2 },
    nodes: [
      { script: "Sun", fields: { rays: 3 }, ice: { state: "thin" }, connections: [{ signal: "rose", method: "free" }] },
    ],
  });
  const folder = project({
    "game.json": level,
    "ice.ts": `import { defineComponent, defineSystem, int, oneOf, Script, signal } from "gridot";
      export const Ice = defineComponent("ice", { state: oneOf(["thick", "thin"]) });
      export const melt = defineSystem("melt", () => () => {}, { settings: { heat: int() } });
      export class Sun extends Script({ rays: int(), rose: signal() }) {}`,
  });
  const issuesInGame = validator(sceneJsonSchema(nodeHost, join(folder, "game.json")));
  expect(issuesInGame(level)).toEqual([]);
  expect(issuesInGame({ ...level, nodes: [{ ice: { state: "thn" } }] })).not.toEqual([]);
  expect(issuesOf(level)).not.toEqual([]);
});
