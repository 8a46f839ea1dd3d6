// Whatever the batch shares or caches, each episode must be the game that its level, seed and actions make.

import { loadGame, parseGame } from "gridot";
import { makeEnvironments } from "gridot/agents";
import { afterEach, expect, test, vi } from "vitest";
import { ObservationWriter } from "../../src/agents/observation-writer.ts";
import { StepCache } from "../../src/agents/step-cache.ts";
import { Vocabulary } from "../../src/agents/vocabulary.ts";
import { SeededRandom } from "../../src/generator/seeded-random.ts";
import { folderWith, SHIPPED_GAMES } from "../support.ts";

const COUNT = 3;

const RULES = `
OBJECTS
Background
black

Player
red

Crate
blue

Flag
green

Pit
gray

LEGEND
. = Background
P = Player
C = Crate
F = Flag
X = Pit

COLLISIONLAYERS
Background
Flag, Pit
Player, Crate

RULES
[ > Player | Crate ] -> [ > Player | > Crate ]
late [ Player Flag ] -> [ Player ] checkpoint
late [ Player Pit ] -> restart
MORE

WINCONDITIONS
some Crate on Pit

LEVELS
.FX.
PC..
X.F.
`;

const rules = (more) => folderWith({ "game.txt": RULES.replace("MORE", more) })("game.txt");

function scripted(body, members = "") {
  const source = `import { Goal, int, list, Script, Tally } from "gridot";
    export class Main extends Script({ n: int(), seen: list(int()) }) {
      _input({ action }) { const { tree } = this; const hero = tree.getNode("player"); ${body} } ${members} }`;
  const scene = {
    version: 1,
    extends: "sokoban",
    nodes: [{ name: "main", script: "./main.ts" }],
    state: { n: "main:n" },
    levels: [{ map: ["@   ", " $ .", "    "] }, { map: [" @ ", " $ ", " . "] }],
  };
  return folderWith({ "main.ts": source, "game.json": scene })("game.json");
}

// Each uses the thing late, when other episodes already have snapshots without it.
const FAR = "hero.position.y === 2";
const GAMES = {
  "rules with checkpoints and restarts": () => rules(""),
  "random rules": () => rules("late [ Crate Flag ] -> [ Crate random Pit random Flag ]"),
  "a script that draws a random number": () => scripted(`if (${FAR}) this.n = Math.floor(Math.random() * 99);`),
  "a script whose start is random": () => scripted("", "_ready() { this.n = Math.floor(Math.random() * 99); }"),
  "a script that reads the tick": () =>
    scripted(`if (${FAR}) this.n = tree.tick; if (action === "up") tree.restart();`),
  "a script that reads a counter": () => scripted(`if (${FAR}) this.n = tree.root.get(Tally).moves;`),
  "a script that sets a counter": () => scripted(`if (${FAR}) tree.root.get(Tally).moves = 1;`),
  "a script that spawns and frees": () =>
    scripted(`if (action === "left") tree.spawn(".", hero.position);
      if (action === "up") { this.seen.push(1); this.n = this.seen.length; tree.query(Goal).at(-2)?.queueFree(); }`),
  "a script that refuses, sets checkpoints and restarts": () =>
    scripted(`if (action === "left") tree.refuse("no"); if (action === "down") tree.checkpoint();
      if (action === "up") tree.restart();`),
  "a script that lists its actions": () =>
    scripted("", `_legalActions() { return this.tree.tick % 3 ? ["left", "down"] : ["right", "up"]; }`),
  ...Object.fromEntries(
    SHIPPED_GAMES.filter((name) => loadGame(name).board.height > 0).map((name) => [name, () => name]),
  ),
};

function play(game, line, ticks) {
  const [, place] = /^answer #(\d)/.exec(line) ?? [];
  const input = place ? game.tree.dialog && game.legalActions()[place - 1] : line;
  try {
    if (input) game.step(input);
    for (let left = ticks - 1; input && left > 0 && !game.tree.dialog; left--) game.step();
  } catch (error) {
    if (error.constructor.name !== "Refusal") throw error;
  }
}

function expectSame(games, batch, index, game, vocabulary) {
  const partOf = (all) => all.subarray((index * all.length) / COUNT, ((index + 1) * all.length) / COUNT);
  const codes = partOf(batch.board).slice();
  new ObservationWriter(game, vocabulary).drawAll({ codes, width: games.width, height: games.height });
  expect(partOf(batch.board).join()).toBe(codes.join());
  expect([...partOf(batch.state)]).toEqual(games.stateNames.map((name) => Math.fround(Number(game.state[name]))));
  expect([batch.terminated[index], batch.won[index]]).toEqual([+(game.status !== "playing"), +(game.status === "won")]);
  if (game.tree.dialog || game.scene.isRealTime || games.actions.length > 20) return;
  // An action that only restarts the game is legal for an agent too.
  const legal = game.legalActions();
  const restarts = (line) => {
    const trial = game.clone();
    play(trial, line, 1);
    return trial.tree.restartTick !== 0 || trial.tick < game.tick;
  };
  for (const [action, line] of games.actions.entries())
    if (line.startsWith("answer")) expect(partOf(batch.masks)[action]).toBe(0);
    else if (partOf(batch.masks)[action] !== +legal.includes(line))
      expect([line, partOf(batch.masks)[action], restarts(line)]).toEqual([line, 1, true]);
}

afterEach(() => vi.restoreAllMocks());

test.each(Object.entries(GAMES))("episodes of %s are exact", (name, make) => {
  const file = make();
  const isShipped = file === name;
  const dice = new SeededRandom(name.length);
  vi.spyOn(StepCache.prototype, "isFull", "get").mockImplementation(() => dice.chance(0.03));
  for (const ticks of isShipped ? [loadGame(file).scene.isRealTime ? 9 : 1] : [1, 2]) {
    const games = makeEnvironments(file, { count: COUNT, maxSteps: 14, ticks, levels: isShipped ? [1] : undefined });
    const vocabulary = new Vocabulary(games.levelStarts().map(({ scene }) => scene));
    const batch = games.reset(7);
    const begin = (index) => loadGame(file, { level: batch.level[index], seed: batch.seed[index] });
    const plain = Array.from({ length: COUNT }, (_, index) => begin(index));
    const kept = [];
    for (let step = 0; step < (isShipped ? 25 : 70); step++) {
      const ended = plain.map((_, index) => batch.terminated[index] + batch.truncated[index] > 0);
      const actions = plain.map(() => dice.below(games.actions.length));
      games.step(actions);
      for (const [index, action] of actions.entries())
        if (ended[index]) plain[index] = begin(index);
        else play(plain[index], games.actions[action], ticks);
      const index = dice.below(COUNT);
      if (dice.chance(0.1)) kept.push([games.copyState(index), plain[index].clone()]);
      else if (kept.length > 0 && dice.chance(0.12)) {
        const [state, game] = dice.pick(kept);
        games.restoreState(index, dice.chance(0.5) ? state : JSON.parse(JSON.stringify(state)));
        plain[index] = game.clone();
      }
      for (const [each, game] of plain.entries()) expectSame(games, batch, each, game, vocabulary);
      if (dice.chance(0.1)) expect(games.game(index).hash).toBe(plain[index].hash);
    }
    const replayed = parseGame(games.game(0).save(), { scene: file });
    expect([replayed.hash, replayed.history.length]).toEqual([plain[0].hash, plain[0].history.length]);
  }
});
