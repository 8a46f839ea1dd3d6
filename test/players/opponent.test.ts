import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/ecs/random.ts";
import { planTurn } from "../../src/solver/players/opponent.ts";
import { solve } from "../../src/solver/solve.ts";
import { problemsOf } from "../support.ts";
import { coin, gameWith, heap, lines, marks, sceneWith } from "./games.ts";

const solved = (game) => solve(game, { seconds: 60, now: () => performance.now() });

test("known games have their known values", () => {
  expect([20, 21, 400].map((stones) => solved(loadGame(heap(stones))).value)).toEqual(["loss", "win", "loss"]);
  expect(solved(loadGame(heap(22))).actions).toEqual(["take 2"]);
  expect(solved(loadGame(lines())).value).toBe("draw");
});

test("no value is claimed for a game of chance", () => {
  expect(solved(loadGame(coin()))).toMatchObject({ status: "unknown", value: null, reason: "chance" });
});

/** Each of 12 places has three exits: to a place, with or without passing the turn; to an end; or refused. */
function randomGraph(random) {
  const exit = () => {
    const kind = random();
    return kind < 0.72
      ? [Math.floor(random() * 12), random() < 0.8]
      : ["lose", "lose", "win", "draw", "no", "no"][Math.floor(random() * 6)];
  };
  return Array.from({ length: 12 }, () => [exit(), exit(), exit()]);
}

/** For the player to move at place 0, by plain iteration: what is never decided is a draw. */
function valueByIteration(graph) {
  let values = graph.map(() => 0);
  for (let round = 0; round < 30; round++)
    values = graph.map((exits, place) => {
      const legal = exits.filter((exit) => exit !== "no" && !(exit[0] === place && !exit[1]));
      const worth = (exit) => ({ win: 1, lose: -1, draw: 0 })[exit] ?? values[exit[0]] * (exit[1] ? -1 : 1);
      return legal.length > 0 ? Math.max(...legal.map(worth)) : 0;
    });
  return ["loss", "draw", "win"][values[0] + 1];
}

test("on random games with cycles and turns of several actions, the value is that of plain iteration", () => {
  const random = seededRandom(7);
  const graphs = Array.from({ length: 300 }, () => randomGraph(random));
  const path = sceneWith(
    { input: { go: { args: [{ name: "exit", choices: ["0", "1", "2"] }] }, use: { args: [{ name: "graph" }] } } },
    "graph: int(), place: int()",
    `_legalActions() { return ["go 0", "go 1", "go 2"]; }
    _input({ action, args }) {
      if (action === "use") return void (this.graph = Number(args[0]));
      const exit = GRAPHS[this.graph][this.place][args[0]];
      if (exit === "no") this.tree.refuse("no");
      if (typeof exit === "string") return this.tree[exit]();
      this.place = exit[0];
      if (exit[1]) this.tree.endTurn();
    } }
    const GRAPHS = ${JSON.stringify(graphs)}; {`,
  );
  const game = loadGame(path);
  const values = graphs.map((_, index) => game.step(`use ${index}`) && solved(game).value);
  expect(values).toEqual(graphs.map(valueByIteration));
  expect(new Set(values).size).toBe(3);
});

test("it loses noughts and crosses to no line of play", () => {
  const game = loadGame(
    lines({
      more: '_legalActions() { return this.board.cells().filter((at) => this.board.glyphAt(at) === ".").map(({ x, y }) => "mark " + x + "|" + y); }',
    }),
  );
  const explore = (actions = game.legalActions()) => {
    for (const action of actions) {
      game.step(action);
      expect(game.winner).not.toBe("x");
      if (game.status === "playing") {
        game.step(planTurn(game)[0]);
        explore();
        game.undo();
      }
      game.undo();
    }
  };
  explore(["mark 0|0", "mark 1|0", "mark 1|1"]);
});

test("the weakest setting still takes a win, and leaves the game untouched", () => {
  const game = loadGame(lines());
  game.input(marks("00 01 10 11"));
  const { hash } = game;
  expect(planTurn(game, { strength: 1 })).toEqual(["mark 2|0"]);
  expect(game.hash).toBe(hash);
});

test("its choice depends on its own seed, and never on the game's coming random numbers", () => {
  const path = coin();
  const calls = (seed) =>
    Array.from({ length: 6 }, (_, game) => planTurn(loadGame(path, { seed: game }), { seed, strength: "easy" })[0]);
  const bySeed = [1, 2, 3, 4, 5, 6].map((seed) => [...new Set(calls(seed))].join());
  expect(new Set(bySeed)).toEqual(new Set(["heads", "tails"]));
});

test("it takes the better odds", () => {
  const game = loadGame(coin(["heads", "tails", "bet"]));
  const choices = Array.from({ length: 20 }, (_, seed) => planTurn(game, { seed })[0]);
  expect(new Set(choices)).toEqual(new Set(["bet"]));
});

test("it plans a turn of several actions by the script's estimate, without going round in circles", () => {
  const game = gameWith(
    { input: { select: [], gain: [], pass: [] } },
    "selected: flag(), lead: int(), turns: int()",
    `_input({ action }) {
      if (action === "select") return void (this.selected = !this.selected);
      if (action === "gain" && !this.selected) this.tree.refuse("select first");
      if (action === "gain") this.lead += this.tree.player === "x" ? 1 : -1;
      this.selected = false;
      this.turns++;
      this.tree.endTurn();
    }
    _winChance(player) { return 0.5 + (player === "x" ? this.lead : -this.lead) / 10000; }`,
  );
  for (let seed = 0; seed < 5; seed++) expect(planTurn(game, { strength: "easy", seed })).toEqual(["select", "gain"]);
});

test.each([
  [{ fog: { radius: 2 } }, "see all that the fog hides"],
  [{ input: { say: { args: [{ name: "word" }] } } }, "free text"],
  [{ clock: 10 }, "real time"],
  [{ players: undefined }, "no players"],
])("it says why it cannot play %j", (scene, reason) => {
  expect(problemsOf(() => planTurn(loadGame(lines({ scene }))))[0].message).toContain(reason);
});

test("a script's error in a position that it tries has its line and the way there", () => {
  const body = "_input() { if (++this.n > 2) null.x; this.tree.endTurn(); }";
  const [problem] = problemsOf(() => solved(gameWith({ input: { go: [] } }, "n: int()", body)));
  expect(problem).toMatchObject({ line: 3, message: expect.stringContaining("after the input go, go, go") });
});
