// For a longer search: FUZZ_RUNS=20000 FUZZ_SEED=1000000 npx vitest run test/strain/fuzz

import { readdirSync, readFileSync } from "node:fs";
import { GridotError } from "gridot";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { openGame } from "../../src/game/open.ts";
import { nodeHost } from "../../src/platform/node/host.ts";
import { BUILTIN_COMPONENTS } from "../../src/rules/components.ts";
import { BUILTIN_SYSTEMS } from "../../src/rules/systems.ts";
import { BUNDLE_NAME } from "../../src/scripting/evaluate.ts";
import { SHIPPED_GAMES } from "../support.ts";
import { mutate, randomFrom, somePlace, someValue } from "./mutate.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 150);
const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 1);
const ENGINE_FAULTS = [TypeError, RangeError, ReferenceError];

const compiled = new Map();
const host = {
  ...nodeHost,
  loadScripts(ids) {
    const key = ids.toSorted().join();
    if (!compiled.has(key)) compiled.set(key, nodeHost.loadScripts(ids));
    return compiled.get(key);
  },
};

const open = (name, text, options = {}) => openGame(host, name, options, text).game;
const FILES = ["scenes", "levels"].flatMap((folder) =>
  readdirSync(folder, { recursive: true }).flatMap((file) => (file.endsWith(".json") ? `${folder}/${file}` : [])),
);

function playSome(game, random, ticks) {
  if (game.board.height === 0 && game.actions.some(({ name }) => name === "hero"))
    game.input("hero warrior|Ada\nhero mage|Orc\nattack Ada|Orc");
  for (let tick = 0; tick < ticks; tick++) game.step(random.pick(game.legalActions()));
}

function exercise(game, random) {
  JSON.stringify(game);
  game.redo();
  playSome(game, random, 6);
  game.undo();
  game.restart();
  game.undo();
  game.back();
  JSON.stringify(game.clone());
  game.save();
}

const saves = new Map();
function saveOf(name) {
  if (!saves.has(name)) {
    const game = open(name);
    playSome(game, randomFrom(1), 8);
    game.undo();
    saves.set(name, game.save());
  }
  return saves.get(name);
}
const someSave = (random) => JSON.parse(saveOf(random.pick(SHIPPED_GAMES)));

/** What is wrong with how `error` came out, if anything. Only an error in opening a file must have a place. */
function faultOf(error, isOpening) {
  if (!(error instanceof GridotError)) return error.stack;
  // A script may trip over a scene that lacks what it counts on; that is its own error, at its own line.
  if (error.cause?.stack?.split("\n")[1].includes(BUNDLE_NAME)) return undefined;
  if (ENGINE_FAULTS.some((kind) => error.cause instanceof kind)) return error.cause.stack;
  if (/\[object Object]|\bundefined\b|\bNaN\b/.test(error.message)) return `garbled: ${error.message}`;
  return isOpening && !error.problems.every(({ file }) => file) ? `no place: ${error.message}` : undefined;
}

/** `make` gives a function that opens a game, and notes what it did to the input. */
function fuzz(make) {
  const faults = new Map();
  const outcomes = { played: 0, refused: 0 };
  for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) {
    const random = randomFrom(seed);
    const notes = [];
    const start = make(random, (note) => notes.push(note));
    let isOpening = true;
    try {
      const game = start();
      isOpening = false;
      exercise(game, random);
      outcomes.played++;
    } catch (error) {
      outcomes.refused++;
      const fault = faultOf(error, isOpening)?.split("\n").slice(0, 4).join("\n");
      if (fault) faults.set(fault.replace(/"[^"]*"/g, ""), `seed ${seed}: ${notes.join("; ")}\n${fault}`);
    }
  }
  expect([...faults.values()].join("\n\n")).toBe("");
  expect(Math.min(outcomes.played, outcomes.refused)).toBeGreaterThan(0);
}

const damage = (data, random, note) => {
  for (let left = 1 + random.below(2); left > 0; left--) note(mutate(data, random));
};

test("a damaged scene or level plays, or gets a located error", () =>
  fuzz((random, note) => {
    const file = random.pick(FILES);
    const data = parse(readFileSync(file, "utf8"));
    note(file);
    damage(data, random, note);
    return () => open(file.replace(/[^/]*$/, "fuzz.json"), JSON.stringify(data));
  }));

test("so does a scene with any --set", () =>
  fuzz((random, note) => {
    const { game, scene } = someSave(random);
    const { path, value } = somePlace(scene, random);
    if (random.below(3) === 0)
      path.splice(
        random.below(path.length + 1),
        1,
        String(JSON.stringify(someValue(scene, random))).replaceAll('"', ""),
      );
    const set = { [path.join(".")]: someValue(scene, random, value) };
    note(`${game} ${JSON.stringify(set).slice(0, 200)}`);
    return () => open(game, undefined, { set });
  }));

test("so does any mix of the built-in components and systems", () =>
  fuzz((random, note) => {
    const { game, scene } = someSave(random);
    const nodes = Object.entries({ legend: scene.legend, prefabs: scene.prefabs, nodes: scene.nodes }).flatMap(
      ([table, entries = {}]) => Object.entries(entries).map(([key, node]) => [`${table}.${key}`, node]),
    );
    const set = {};
    for (let left = 1 + random.below(3); left > 0; left--) {
      const [path, node] = random.pick(nodes.filter(([, node]) => !Array.isArray(node)));
      const kind = random.below(5);
      if (kind < 2) set[`${path}.${random.pick(BUILTIN_COMPONENTS).name}`] = {};
      if (kind === 2) set[`${path}.${random.pick(Object.keys(node)) ?? "name"}`] = null;
      if (kind === 3) set.systems = scene.systems.toSpliced(random.below(scene.systems.length), 1);
      if (kind === 4) set.systems = scene.systems.toSpliced(random.below(4), 0, random.pick(BUILTIN_SYSTEMS).name);
    }
    note(`${game} ${JSON.stringify(set)}`);
    return () => open(game, undefined, { set });
  }));

test("so does a save that is damaged anywhere, or cut short", () =>
  fuzz((random, note) => {
    const save = someSave(random);
    note(save.game);
    if (random.below(2) === 0) save.hash = "0";
    damage(random.pick([save, save, save.scene]), random, note);
    const text = JSON.stringify(save);
    return () => open("a.save", random.below(8) === 0 ? text.slice(0, random.below(text.length)) : text);
  }));

test("so does a save that has to open from a damaged state", () =>
  fuzz((random, note) => {
    const save = { ...someSave(random), hash: "0" };
    note(save.game);
    const lost = random.below(3) === 0 ? random.pick(Object.keys(save.state)) : undefined;
    if (lost) delete save.state[lost];
    else damage(save.state, random, note);
    note(`without ${lost}`);
    return () => open("a.save", JSON.stringify(save));
  }));

test("any input line is played, or refused at its line", () =>
  fuzz((random, note) => {
    const game = open(random.pick(SHIPPED_GAMES));
    const names = game.actions.map(({ name }) => name);
    const words = [
      "wait",
      "undo",
      "redo",
      "back",
      "restart",
      "Ada",
      "Orc",
      "mage",
      "constructor",
      "__proto__",
      "..",
      "/",
    ];
    const marks = ["+", "#", "0", "3", "-1", "1e3", "9".repeat(400), "\0", "\ud800", "", ...names];
    const word = () => random.pick(random.pick([words, marks]));
    const line = () => {
      const action = random.pick(game.actions);
      if (random.below(4) > 0) return `${action.name} ${action.args.map(word).join("|")}`;
      return Array.from({ length: 1 + random.below(3) }, word).join(random.pick([" ", "|", " + ", "\t"]));
    };
    const lines = [line(), line(), line()].join("\n");
    note(JSON.stringify(lines));
    return () => {
      playSome(game, random, 1);
      game.input(lines);
      return game;
    };
  }));
