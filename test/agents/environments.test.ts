import { makeEnvironments } from "gridot/agents";
import { expect, test } from "vitest";
import { folderWith, problemsOf } from "../support.ts";

const ROOMS = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n#    #\n######\n";

const messageOf = (action) => problemsOf(action)[0].message;

function scripted(members, keys = {}) {
  const source = `import { int, Script } from "gridot"; export class Main extends Script({ n: int() }) { ${members} }`;
  const scene = {
    version: 1,
    nodes: [{ name: "main", script: "./main.ts" }],
    legend: { ".": {} },
    map: ["..."],
    ...keys,
  };
  return folderWith({ "main.ts": source, "game.json": scene })("game.json");
}

/** The names of what the first game shows in a cell. */
function seenAt(games, { board }, x, y) {
  const { width, height, layers, kinds } = games;
  return layers.map((_, layer) => kinds[board[(layer * height + y) * width + x]]).filter(Boolean);
}

test("observations show each cell by layers, padded to the largest level", () => {
  const games = makeEnvironments(folderWith({ "rooms.xsb": ROOMS })("rooms.xsb"));
  const start = games.reset(1, { level: 1 });
  expect([games.width, games.height, games.actions]).toEqual([6, 4, ["left", "right", "up", "down"]]);
  expect([0, 2, 3, 5].map((x) => seenAt(games, start, x, 1))).toEqual([
    ["seen", "wall"],
    ["seen", "box"],
    ["seen", "goal"],
    [],
  ]);
  expect([...start.masks]).toEqual([0, 1, 0, 0]);
  const end = games.step([1]);
  expect(seenAt(games, end, 3, 1)).toEqual(["seen", "goal", "box (inPlace)"]);
  expect([end.rewards[0], end.terminated[0], end.won[0], [...end.state]]).toEqual([1, 1, 1, [1, 1]]);
});

test("a stone level shows its kinds and its target", () => {
  const level = { version: 1, extends: "stones", map: ["*AB."], target: [".B.A"] };
  const games = makeEnvironments(folderWith({ "level.json": level })("level.json"));
  expect(seenAt(games, games.reset(), 1, 0)).toEqual(["seen", "target B", "stone A"]);
});

test("the seed picks the level, and an ended episode is followed by another", () => {
  const games = makeEnvironments(folderWith({ "rooms.xsb": ROOMS })("rooms.xsb"), { count: 20, maxSteps: 1 });
  const first = structuredClone(games.reset(3));
  expect(new Set(first.level)).toEqual(new Set([1, 2]));
  const ended = games.step(Array(20).fill(1));
  expect([...ended.terminated]).toEqual([...first.level].map((level) => Number(level === 1)));
  expect([...ended.truncated]).toEqual([...first.level].map((level) => Number(level === 2)));
  const next = games.step(Array(20).fill(1));
  expect([games.game(0).tick, ...new Set(next.terminated), ...new Set(next.truncated)]).toEqual([0, 0, 0]);
  expect(next.seed).not.toEqual(first.seed);
  expect(games.reset(3)).toEqual(first);
});

test("the reward is the change of the score or a named value, and a refused action changes nothing", () => {
  const members = `_input({ action }) { this.n += 5; if (action === "up") this.tree.refuse("no"); if (action === "down") this.tree.lose(); }`;
  const rewards = (keys, options) => {
    const games = makeEnvironments(scripted(members, keys), options);
    games.reset();
    return [0, 2, 3].map((action) => games.step([action]).rewards[0]);
  };
  expect(rewards({ state: { score: "main:n" } })).toEqual([5, 0, 4]);
  expect(rewards({ state: { gold: "main:n" } })).toEqual([0, 0, -1]);
  expect(rewards({ state: { gold: "main:n" }, reward: "gold" }, { lossReward: -100 })).toEqual([5, 0, -95]);
  expect(rewards({ state: { time: "main:n" }, score: "time", best: "lowest" })).toEqual([-5, 0, -6]);
});

test("with players, the reward is that of the one who acted, and a draw gives none", () => {
  const members = `_input({ action }) { const { tree } = this;
    if (action === "left") tree.endTurn(); if (action === "right") tree.win("o"); if (action === "up") tree.draw(); }`;
  const games = makeEnvironments(scripted(members, { players: ["x", "o"] }), { count: 3 });
  games.reset();
  expect([games.players, [...games.step([3, 0, 0]).player]]).toEqual([
    ["x", "o"],
    [0, 1, 1],
  ]);
  const { rewards, won, terminated } = games.step([1, 1, 2]);
  expect([rewards, won, terminated].map(String)).toEqual(["-1,1,0", "0,1,0", "1,1,1"]);
});

test("a script's list gives the actions and their mask", () => {
  const members = `_legalActions() { return [["say a", "say b"], ["say b"], ["say c"]][this.n]; } _input() { this.n++; }`;
  const file = scripted(members, { input: { say: { args: [{ name: "what" }] } } });
  const games = makeEnvironments(file);
  expect([games.actions, [...games.reset().masks], [...games.step([0]).masks]]).toEqual([
    ["say a", "say b"],
    [1, 1],
    [0, 1],
  ]);
  expect(messageOf(() => games.step([1]))).toMatch(/"say c".*option "actions"/);
});

test("a reset's level holds for one episode, and a reset can leave games alone", () => {
  const games = makeEnvironments(folderWith({ "rooms.xsb": ROOMS })("rooms.xsb"), { count: 20, maxSteps: 1 });
  expect(new Set(games.reset(1, { level: 2 }).level)).toEqual(new Set([2]));
  games.step(Array(20).fill(0));
  const resetMask = Array.from({ length: 20 }, (_, index) => index === 3);
  expect([...games.reset(1, { resetMask }).truncated]).toEqual(resetMask.map((isReset) => Number(!isReset)));
  expect(new Set(games.step(Array(20).fill(0)).level)).toEqual(new Set([1, 2]));
});

test("a fog hides what the player cannot see", () => {
  const level = {
    version: 1,
    extends: "stones",
    map: ["*.#A.", "..#.."],
    target: ["....A", "....."],
    fog: { radius: 9 },
  };
  const games = makeEnvironments(folderWith({ "level.json": level })("level.json"));
  const batch = games.reset();
  expect([2, 3, 4].map((x) => seenAt(games, batch, x, 0))).toEqual([["seen", "wall"], [], []]);
});

test("a dialog is answered by a choice's place, and masks all else", () => {
  const games = makeEnvironments(
    scripted(
      `async _ready() { if ((await this.tree.say("Go?", { choices: ["no", "yes"] })) === "yes") this.tree.win(); }`,
    ),
  );
  const { masks } = games.reset();
  expect(games.actions.filter((_, action) => masks[action])).toEqual(["answer #1", "answer #2"]);
  expect(games.step([games.actions.indexOf("answer #2")]).won[0]).toBe(1);
});

test("a state can be put back many times, in any game of the batch", () => {
  const games = makeEnvironments("pacman", { count: 2, ticks: 30 });
  games.reset(1);
  games.step([1, 2]);
  const state = games.copyState(0);
  games.step([2, 2]);
  const { hash } = games.game(0);
  for (const index of [1, 0, 0]) {
    games.restoreState(index, state);
    games.step([2, 2]);
    expect(games.game(index).hash).toBe(hash);
  }
});

test("a generator makes each seed's level", () => {
  const games = makeEnvironments("sokoban", { count: 2, generate: { width: 6, height: 6, stones: 1 } });
  const rows = () => [0, 1].map((index) => games.game(index).board.toString());
  games.reset([4, 5]);
  const [four, five] = rows();
  expect(four).not.toBe(five);
  games.reset([5, 4]);
  expect(rows()).toEqual([five, four]);
});

test("a game whose actions take free text is given its lines", () => {
  expect(messageOf(() => makeEnvironments(scripted("", { input: { shout: { args: [{ name: "what" }] } } })))).toMatch(
    /option "actions"/,
  );
  const games = makeEnvironments(
    scripted("_input({ args }) { this.tree.print(args[0]); }", { input: { shout: { args: [{ name: "what" }] } } }),
    { actions: ["shout hey"] },
  );
  games.reset();
  games.step([0]);
  expect(games.game().log).toEqual(["hey"]);
});

test.each([
  [() => makeEnvironments("stones", { maxStep: 3 }), /unknown option "maxStep".*"maxSteps"/],
  [() => makeEnvironments("stones", { count: 0 }), /"count" must be/],
  [() => makeEnvironments("stones", { actions: ["lft"] }), /"lft".*"left"/],
  [() => makeEnvironments("stones", { reward: "move" }), /"moves"/],
  [() => makeEnvironments("stones").step([0]), /reset first/],
  [() => makeEnvironments("stones").reset(1, { level: 99 }), /no level 99/],
  [() => makeEnvironments("stones", { levels: [1] }).reset(1, { level: 12 }), /option "size"/],
])("a mistake is named: %#", (action, message) => {
  expect(messageOf(action)).toMatch(message);
});
