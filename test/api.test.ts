// All that users may rely on, as one listing. A line that changes or goes is a broken promise; a new line is a new one.

import { relative, resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { BUILTIN_COMPONENTS } from "../src/rules/components.ts";
import { BUILTIN_SYSTEMS } from "../src/rules/systems.ts";
import { sceneSchema } from "../src/scene/schema.ts";
import { BUILTIN_SIGNALS } from "../src/tree/signals/signal.ts";
import { gridot } from "./support.ts";

const TYPES = resolve("dist/types");
const SCRIPTS = ts.sys.readDirectory(resolve("scripts")).map((file) => relative(".", file).replace(/\.ts$/, ""));
const ENTRIES = {
  gridot: `${TYPES}/src/index.d.ts`,
  "gridot/testing": `${TYPES}/src/testing/index.d.ts`,
  "gridot/web": `${TYPES}/src/web.d.ts`,
  "gridot/agents": `${TYPES}/src/agents.d.ts`,
  "gridot/vite": `${TYPES}/src/apps/plugin/vite.d.ts`,
  "gridot/esbuild": `${TYPES}/src/apps/plugin/esbuild.d.ts`,
  "gridot/vitest": `${TYPES}/src/testing/vitest.d.ts`,
  ...Object.fromEntries(SCRIPTS.sort().map((script) => [`gridot/${script}`, `${TYPES}/${script}.d.ts`])),
};

const section = (title, lines) => [`## ${title}`, ...lines, ""].join("\n");

/** The published declaration of each export, then of each type that those name. */
function declarations() {
  const options = { noLib: true, noResolve: true, types: [], moduleResolution: ts.ModuleResolutionKind.Bundler };
  const program = ts.createProgram(ts.sys.readDirectory(TYPES), options);
  const checker = program.getTypeChecker();
  const printer = ts.createPrinter({ removeComments: true });
  const original = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const isTopLevel = (node) => ts.isVariableDeclaration(node) || (node.parent && ts.isSourceFile(node.parent));
  const named = new Set();

  function collect(node) {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (symbol && original(symbol).declarations?.some(isTopLevel)) named.add(original(symbol));
    ts.forEachChild(node, collect);
  }
  function print(node) {
    collect(node);
    const text = printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
    const bare = text.replace(/^(export )?(declare )?/, ts.isVariableDeclaration(node) ? "const " : "");
    return bare.replace(/^ *private .*\n/gm, "").replace(/import\("[^"]*"\)\./g, "");
  }
  const printAll = (symbol) => symbol.declarations.map(print).join("\n");

  const exported = new Set();
  const sections = Object.entries(ENTRIES).map(([name, file]) => {
    const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
    const lines = symbols
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map((symbol) => {
        if (name === "gridot/web" && exported.has(original(symbol))) return `export ${symbol.name}`;
        exported.add(original(symbol));
        const isTypeOnly = symbol.declarations.some(ts.isTypeOnlyImportOrExportDeclaration);
        return `export ${isTypeOnly ? "type " : ""}${symbol.name}: ${printAll(original(symbol))}`;
      });
    return section(name, lines);
  });
  const additions = program
    .getSourceFiles()
    .flatMap(({ statements }) => statements.filter(ts.isModuleDeclaration))
    .map(print);
  const reached = [];
  for (const symbol of named) if (!exported.has(symbol)) reached.push(printAll(symbol));
  return [...sections, section("added to vitest", additions), section("types that these name", reached.sort())];
}

function commands() {
  const help = (...command) => gridot([...command, "--help"]).stdout;
  const terms = (text) => [...text.matchAll(/^ {2}(\S.*?)(?: {2}|$)/gm)].map(([, term]) => term);
  const flags = (text) => terms(text).flatMap((term) => (term.startsWith("-") ? `    ${term}` : []));
  const main = help();
  const names = terms(main.split("Commands:")[1]).map((term) => term.split(" ")[0]);
  const texts = [main, ...names.filter((name) => name !== "help").map((name) => help(name))];
  return texts.flatMap((text) => [text.split("\n")[0].replace("Usage: ", ""), ...flags(text)]);
}

/** A line for each path into a scene. `above` holds the schemas on the way, since a node's children are nodes. */
function keys(schema, path, above = []) {
  const { def } = schema;
  const below = (inner, step = "") => keys(inner, path + step, [...above, schema]);
  if (above.includes(schema)) return [`${path}: a ${"children" in def.shape ? "node" : "look"}`];
  if (def.innerType) return below(def.innerType);
  if (def.type === "lazy") return below(def.getter());
  if (def.type === "union") return def.options.flatMap((option) => below(option));
  if (def.type === "array") return below(def.element, "[]");
  if (def.type === "record") return below(def.valueType, ".*");
  if (def.type === "object") return Object.entries(def.shape).flatMap(([key, inner]) => below(inner, `.${key}`));
  const values = def.values ?? (def.entries && Object.values(def.entries));
  return [`${path}: ${values?.map((value) => JSON.stringify(value)).join(" | ") ?? def.type}`];
}

/** Nodes and looks may stand in several places; their keys are listed in one. */
function sceneKeys() {
  const { prefabs, looks } = sceneSchema.def.shape;
  const shared = [prefabs, looks].map((table) => table.def.innerType.def.valueType);
  return [...keys(sceneSchema, "scene", shared), ...keys(shared[0], "node", [shared[1]]), ...keys(shared[1], "look")];
}

const withFields = (name, fields) => [
  name,
  ...Object.entries(fields).map(([key, field]) => `    ${key}: ${JSON.stringify(field)}`),
];

test("the public surface is as listed", async () => {
  const listing = [
    ...declarations(),
    section("commands", commands()),
    section("scene keys", sceneKeys()),
    section(
      "components",
      BUILTIN_COMPONENTS.flatMap(({ name, fields }) => withFields(name, fields)),
    ),
    section(
      "systems and their settings",
      BUILTIN_SYSTEMS.flatMap(({ name, settings }) => withFields(name, settings)),
    ),
    section("signals", [...BUILTIN_SIGNALS].sort()),
  ];
  await expect(listing.join("\n")).toMatchFileSnapshot("fixtures/api.txt");
});
