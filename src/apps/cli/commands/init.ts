import { cpSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import type { Command } from "commander";
import { GridotError } from "../../../base/errors.ts";
import { printable } from "../../../base/wording.ts";
import { sceneJsonSchema } from "../../../check/schema/json-schema.ts";
import { fileError, readText } from "../../../platform/node/files.ts";
import { nodeHost } from "../../../platform/node/host.ts";
import { packageRoot } from "../../../platform/node/package.ts";
import { writeWhole } from "../../../platform/node/write.ts";
import { isObject } from "../../../scene/json/document.ts";
import { parseJson } from "../../../scene/json/json.ts";

interface Manifest {
  files?: string[];
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

const STARTER = join(packageRoot, "scenes", "starter");
const STARTER_SCENE = "game.json";
/** The starter's files that a folder may have its own of. */
const SETTINGS = ["README.md", "tsconfig.json", "vitest.config.ts"];
const MANIFEST = "package.json";
const SCHEMA = "gridot.schema.json";
/** Where a project that does not depend on Gridot yet gets a copy of this one. */
const ENGINE_COPY = ".gridot";

export function define(command: Command): void {
  command.argument("<FOLDER>", "where to write it; . is this folder").action(init);
}

function init(folder: string): void {
  const names = readdirSync(STARTER, { recursive: true, encoding: "utf8" }).filter(extname);
  const taken = names.find((name) => !SETTINGS.includes(name) && existsSync(join(folder, name)));
  if (taken)
    throw new GridotError("this file exists, and init overwrites nothing; choose an empty folder", {
      file: join(folder, taken),
    });
  const engine = readManifest(packageRoot);
  const own = existsSync(join(folder, MANIFEST)) ? readManifest(folder) : { private: true, type: "module" };
  try {
    for (const name of names) writeNew(join(folder, name), readText(join(STARTER, name)));
    writeNew(join(folder, ".gitignore"), "node_modules\n");
    writeNew(join(folder, SCHEMA), asJson(sceneJsonSchema(nodeHost, join(folder, STARTER_SCENE))));
    writeWhole(join(folder, MANIFEST), asJson(completed(own as Manifest, engine, folder)));
  } catch (error) {
    throw fileError(error, "write", folder);
  }
  const steps = [`cd ${JSON.stringify(folder)}`, "npm install", `npx gridot play ${STARTER_SCENE}`, "npm test"];
  const next = steps.slice(resolve(folder) === resolve() ? 1 : 0).map((step) => `  ${printable(step)}\n`);
  process.stdout.write(`Wrote a small game. Next:\n${next.join("")}`);
}

const asJson = (data: object): string => `${JSON.stringify(data, null, 2)}\n`;

function readManifest(folder: string): Manifest {
  const file = join(folder, MANIFEST);
  const { data } = parseJson(readText(file), file);
  if (!isObject(data)) throw new GridotError("this must be an object in { }", { file, line: 1 });
  return data;
}

function writeNew(file: string, text: string): void {
  if (existsSync(file)) return;
  mkdirSync(dirname(file), { recursive: true });
  writeWhole(file, text);
}

/** A project's manifest with Gridot, vitest and a test command, where it lacks them. */
function completed(own: Manifest, engine: Manifest, folder: string): Manifest {
  const has = (name: string): boolean => name in { ...own.dependencies, ...own.devDependencies };
  const manifest = { ...own };
  if (!has("gridot")) manifest.dependencies = { ...own.dependencies, gridot: copyEngine(engine, folder) };
  if (!has("vitest"))
    manifest.devDependencies = { ...own.devDependencies, vitest: engine.devDependencies?.vitest ?? "*" };
  const test = own.scripts?.test;
  if (!test || test.includes("no test specified")) manifest.scripts = { ...own.scripts, test: "vitest run" };
  return manifest;
}

// A link to this installation would break when it moves, and would find another vitest than the project's.
function copyEngine({ scripts: _scripts, devDependencies: _tools, ...manifest }: Manifest, folder: string): string {
  const copy = join(folder, ENGINE_COPY);
  for (const name of [...(manifest.files ?? []), "LICENSE"])
    cpSync(join(packageRoot, name), join(copy, name), { recursive: true });
  writeWhole(join(copy, MANIFEST), asJson(manifest));
  return `file:${ENGINE_COPY}`;
}
