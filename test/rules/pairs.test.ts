// Every pair of things on a small board, with random further components, systems and input.

import { Controlled, Ghost, GhostDoor, Hazard, Health, Mover, Position, Pushable, parseGame, Wall } from "gridot";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/ecs/random.ts";
import { solve } from "../../src/solver/solve.ts";
import { ample } from "../solver/helpers.ts";

const health = { max: 2 };
const THINGS = {
  wall: { wall: {} },
  "cracked wall": { wall: {}, health },
  "ghost door": { wall: {}, ghostDoor: {} },
  stone: { pushable: {} },
  plank: { pushable: {}, rigidBody: {} },
  hero: { controlled: {}, health },
  walker: { controlled: {}, mover: { pushes: true }, health },
  mover: { mover: {} },
  ghost: { ghost: {}, mover: {}, hazard: {} },
  poltergeist: { ghost: {}, mover: { pushes: true } },
  "solid ghost": { ghost: {}, mover: {}, wall: {}, health },
  spikes: { hazard: {} },
  changer: { changer: { kind: "B" } },
  teleporter: { teleporter: {} },
  tunnel: { teleporter: { channel: "t", waits: false } },
};
const EXTRAS = [{}, {}, {}, { health }, { hazard: {} }, { rigidBody: {} }, { pushable: {} }, { mover: {} }];
const SYSTEMS = ["fright", "walk", "push", "change-kind", "teleport", "combat", "scripts", "ghost-ai", "stuck"];
const INPUTS = ["left", "right", "up", "down", "wait"];
const [WIDTH, HEIGHT] = [4, 3];

const names = Object.keys(THINGS);
const PAIRS = names.flatMap((one, index) => names.slice(index).map((other) => [one, other]));

function sceneOf(pair, isRealTime, pick) {
  const shuffled = (items) => {
    const left = [...items];
    return items.map(() => left.splice(left.indexOf(pick(left)), 1)[0]);
  };
  const vary = (thing) => {
    const node = { ...pick(EXTRAS), ...thing };
    if (node.mover) node.mover = { ...node.mover, period: isRealTime ? pick([1, 2, 3]) : 1 };
    if (node.health && pick([true, false])) node.connections = [{ signal: "defeated", method: "free" }];
    return node;
  };
  const [a, b, c] = [...pair, pick(names)].map((name) => vary(THINGS[name]));
  const hero = { controlled: {}, health, connections: [{ signal: "defeated", to: "/", method: "lose" }] };
  const exit = { connections: [{ signal: "entered", by: "controlled", to: "/", method: "win" }] };
  const cells = shuffled([..."aabbc*>".padEnd(WIDTH * HEIGHT, ".")]).join("");
  const systems = shuffled(SYSTEMS.filter((name) => name === "push" || pick([1, 1, 1, 1, 1, 0])));
  return {
    version: 1,
    clock: isRealTime ? 60 : "turns",
    systems: [pick(["...", "input"]), ...systems],
    settings: { chain: pick([true, false]), firstWait: 2, nextWait: 1 },
    legend: { ".": {}, a, b, c, "*": hero, ">": exit },
    map: cells.match(new RegExp(`.{${WIDTH}}`, "g")),
  };
}

const isSolid = (node) => node.has(Wall) || node.has(Pushable);
const passes = (ghost, door) => ghost.has(Ghost) && door.has(GhostDoor);

/** The reference's rules, written a second time: whether `one` must never be in the cell of `other`. */
function excludes(one, other) {
  if (passes(one, other) || passes(other, one)) return false;
  if (isSolid(one)) return isSolid(other) || other.has(Controlled) || other.has(Mover);
  return one.has(Controlled) && other.has(Controlled);
}

const cellOf = ({ position: { x, y } }) => y * WIDTH + x;
const isDangerous = (node) => node.has(Hazard) && (!node.has(Ghost) || node.get(Ghost).mode === "chase");

/** Plays one tick, and returns what went wrong in it. */
function faultsOfTick(game, input) {
  const nodes = game.tree.query(Position);
  const before = new Map(nodes.map((node) => [node, { cell: cellOf(node), isDangerous: isDangerous(node) }]));
  const damaged = new Set();
  const stop = game.on("damaged", ({ source }) => damaged.add(source));
  game.step(input);
  stop();
  const hasCombat = game.scene.systems.some(({ name }) => name === "combat") && game.status === "playing";
  const faults = [];
  const left = nodes.filter((node) => !node.isFreed);
  for (const one of left)
    for (const other of left.filter((node) => node !== one)) {
      const [was, otherWas] = [before.get(one), before.get(other)];
      const share = cellOf(one) === cellOf(other);
      if (share && excludes(one, other)) faults.push(`overlap in ${cellOf(one)}`);
      const isAdjacent = [1, WIDTH].includes(Math.abs(was.cell - otherWas.cell));
      const swapped = isAdjacent && cellOf(one) === otherWas.cell && cellOf(other) === was.cell;
      const met = was.cell !== otherWas.cell && (share || swapped);
      if (met && hasCombat && was.isDangerous && other.has(Health) && !damaged.has(other))
        faults.push(`no damage in ${cellOf(other)}`);
    }
  return faults;
}

/** The fewest inputs that win within `depth`, by plain play and undo. */
function shortestWin(game, depth) {
  if (game.status !== "playing" || depth === 0) return game.status === "won" ? 0 : Infinity;
  let best = Infinity;
  for (const input of INPUTS) {
    game.step(input);
    best = Math.min(best, 1 + shortestWin(game, Math.min(depth, best) - 1));
    game.undo();
  }
  return best;
}

function forEveryPair(isRealTime, check) {
  const random = seededRandom(isRealTime ? 2 : 1);
  const pick = (items) => items[Math.floor(random() * items.length)];
  for (const pair of PAIRS) {
    const scene = sceneOf(pair, isRealTime, pick);
    check(parseGame(scene), JSON.stringify(scene), pick);
  }
}

test.each([false, true])("things block, hurt and replay as they should (real time: %s)", (isRealTime) => {
  const heard = new Set();
  forEveryPair(isRealTime, (game, scene, pick) => {
    const defeated = [];
    game.on("*", ({ signal, source }) => heard.add(signal) && signal === "defeated" && defeated.push(source.id));
    const hashes = [game.hash];
    const inputs = [];
    while (game.tick < 30 && game.status === "playing") {
      inputs.push(pick(INPUTS));
      expect(faultsOfTick(game, inputs.at(-1)), `${scene} ${inputs}`).toEqual([]);
      hashes.push(game.hash);
    }
    expect(defeated, scene).toEqual([...new Set(defeated)]);
    const loaded = parseGame(game.save(), { onNotice: expect.unreachable });
    const undone = [loaded.hash];
    while (loaded.undo()) undone.unshift(loaded.hash);
    expect(undone, scene).toEqual(hashes);
    for (const input of inputs) loaded.step(input);
    expect(loaded.hash, scene).toBe(game.hash);
  });
  expect([...heard]).toEqual(expect.arrayContaining(["pushed", "bumped", "teleported", "trapped", "defeated"]));
});

test("the solver finds the shortest win that plain play finds", () => {
  const DEPTH = 4;
  let wins = 0;
  forEveryPair(false, (game, scene) => {
    const shortest = shortestWin(game, DEPTH);
    if (shortest === Infinity) return;
    wins++;
    const { status, actions } = solve(game, { ...ample, optimal: true });
    expect([status, actions.length], scene).toEqual(["solved", shortest]);
  });
  expect(wins).toBeGreaterThan(PAIRS.length / 3);
});
