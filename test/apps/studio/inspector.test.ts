import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { existingProject } from "../../../src/apps/server/launch.ts";
import { Project } from "../../../src/apps/server/project.ts";
import { EventLog } from "../../../src/apps/studio/inspector/event-log.ts";
import { findAfterReload, nextInCell } from "../../../src/apps/studio/inspector/inspected.ts";
import { movesIn, movesOf, replayMoves } from "../../../src/apps/studio/inspector/moves.ts";
import { partsOf } from "../../../src/apps/studio/inspector/parts.ts";
import { answerFor } from "../../../src/apps/studio/inspector/rule-answer.ts";
import { bookmarkIn, findBookmark, firstBookmark, loadSource } from "../../../src/apps/studio/serve/served-game.ts";
import { loadGame, parseGame } from "../../../src/index.ts";
import { scripted } from "../../ecs/scripted.ts";
import { folderWith, LEVEL, PULL, PUSH, YARD } from "./folders.ts";

const line = fc.constantFrom("left", "right", "up", "down", "wait 7", "undo", "redo", "back", "restart");

test.each(["stones", "pacman"])("in %s, replayed moves lead to the same state and the same signals", (name) => {
  const start = loadGame(name, { seed: 5 });
  const property = (lines) => {
    const game = start.clone();
    const live = new EventLog(game);
    for (const text of lines) {
      game.input(text);
      live.follow();
    }
    const moves = movesOf(game);
    const replayed = replayMoves(game.scene, moves).game;
    expect([replayed.tick, replayed.hash]).toEqual([game.tick, game.hash]);
    expect(replayMoves(game.scene, movesOf(replayed)).game.history.length).toBe(replayed.history.length);
    expect(new EventLog(replayed).signals).toEqual(live.signals);
  };
  fc.assert(fc.property(fc.array(line, { maxLength: 25 }), property), { seed: 6, numRuns: 12 });
});

test("the signals are listed for a game that was played elsewhere, and again when a restart is undone", () => {
  const game = parseGame(LEVEL);
  game.play("r");
  const log = new EventLog(game);
  const after = (text) => {
    game.input(text);
    log.follow();
    return log.signals.map(({ signal }) => signal);
  };
  const first = after("");
  expect(first).toContain("pushed");
  expect([after("restart"), after("undo")]).toEqual([[], first]);
});

test("a replay stops at an action that the scene no longer has, and says so", () => {
  const game = parseGame(LEVEL);
  game.play("dru");
  const replayed = replayMoves(parseGame({ ...LEVEL, input: { up: null } }).scene, movesOf(game));
  expect(replayed.game.tick).toBe(2);
  expect(replayed.problems[0].message).toContain('unknown action "up"');
});

test("an attempt that a restart abandoned is not replayed", () => {
  const game = parseGame(LEVEL);
  game.input("down\nup\nrestart\nright\ndown\nundo");
  const replayed = replayMoves(parseGame({ ...LEVEL, input: { up: null } }).scene, movesOf(game));
  const { position, length } = replayed.game.history;
  expect([replayed.problems, position, length, replayed.game.board.rows()]).toEqual([[], 1, 2, game.board.rows()]);
});

test("nor is one that a restart to a checkpoint abandoned", () => {
  const { game: start } = scripted(`export class Main extends Script({ path: text() }) { _input({ action }) {
    this.path += action[0];
    if (action === "up") this.tree.checkpoint();
  } }`);
  const lines = fc.array(fc.constantFrom("left", "right", "up", "restart", "undo", "redo"), { maxLength: 25 });
  const property = (before, after) => {
    const game = start.clone();
    game.input(before.join("\n"));
    if (before.length % 3 === 1) game.history.arrange(() => {});
    game.input(after.join("\n"));
    const moves = movesOf(game);
    const replayed = replayMoves(game.scene, moves).game;
    expect([replayed.hash, moves.position]).toEqual([game.hash, game.tick - (moves.resumption?.tick ?? 0)]);
    expect(replayMoves(game.scene, movesIn(JSON.parse(game.save()))).game.hash).toBe(game.hash);
  };
  fc.assert(fc.property(lines, lines, property), { seed: 1, numRuns: 200 });
});

test("clicks on a cell select what it holds from the top, and then nothing", () => {
  const game = parseGame({ version: 1, extends: "sokoban", map: ["#@$*.#"] });
  const first = nextInCell(game, { x: 3, y: 0 });
  const second = nextInCell(game, { x: 3, y: 0 }, first);
  const lookOf = ({ node }) => game.board.at({ x: 3, y: 0 }).find(({ $serial }) => $serial === node).look;
  expect([lookOf(first), lookOf(second), nextInCell(game, { x: 3, y: 0 }, second)]).toEqual(["box", "goal", undefined]);
});

test("the chosen node stays chosen when the level gains or loses another", () => {
  const played = (map) => {
    const game = parseGame({ version: 1, extends: "stones", map, target: ["......", "...AA."] });
    game.play("r");
    return game;
  };
  const [before, after] = [played(["##....", "*A.A.."]), played([".#....", "*A.A.."])];
  const at = (game, x, y) => ({ node: game.board.at({ x, y })[0].$serial });
  for (const [x, y] of [
    [1, 0],
    [1, 1],
    [2, 1],
    [3, 1],
  ])
    expect(findAfterReload(at(before, x, y), before, after)).toEqual(at(after, x, y));
  expect(findAfterReload(at(before, 0, 0), before, after)).toBeUndefined();
});

describe("a chosen rule", () => {
  const gameOf = (...rules) => parseGame({ ...YARD, rules });

  test("is explained for the tick just played, or for a next one, and the game stays as it is", () => {
    const game = gameOf(PUSH);
    expect(answerFor(game, { rule: 0 })).toMatchObject({ last: undefined, next: expect.any(String) });
    game.play("r");
    const { hash } = game;
    const mismatch = { cell: { x: 1, y: 0 }, offset: PUSH.indexOf("crate") };
    expect(answerFor(game, { rule: 0, cell: { x: 0, y: 0 } })).toMatchObject({ last: "right", mismatch });
    expect(answerFor(game, { rule: 0, input: "right" })).toMatchObject({ next: "right", outcome: "fired" });
    expect(answerFor(game, { rule: 0, cell: { x: 9, y: 0 } }).message).toContain("not on the board");
    expect([game.hash, game.history.length]).toEqual([hash, 1]);
  });

  test("takes a click as its cell, and stays chosen when it is moved or mended", () => {
    const [game, cell] = [gameOf(PUSH, PULL), { x: 2, y: 0 }];
    const chosen = nextInCell(game, cell, { rule: 1 });
    expect([chosen, nextInCell(game, cell, chosen)]).toEqual([{ rule: 1, cell }, { rule: 1 }]);
    const after = (...rules) => findAfterReload(chosen, game, gameOf(...rules));
    expect([after(PULL, PUSH), after(PUSH, `left ${PULL}`), after(PUSH)]).toEqual([
      { rule: 0, cell },
      chosen,
      undefined,
    ]);
  });
});

const fieldsOf = (game, name) =>
  Object.fromEntries(partsOf(game, game.getNode(name).$entity).flatMap(({ fields }) => fields));

test("a ghost's line and fields say where it goes, at tick 0 and once it is eaten", () => {
  const game = parseGame({ version: 1, extends: "pacman", map: ["##########", "#.@o    b#", "##########"] });
  expect(fieldsOf(game, "blinky")["heads for"]).toMatch(/^\((?!0, 0)/);
  while (fieldsOf(game, "blinky").mode !== "eaten" && game.tick < 500) game.step("right");
  expect(fieldsOf(game, "blinky")).toMatchObject({ mode: "eaten", "heads for": "(8, 1)" });
});

test("lists, dictionaries, grids, cells and the tiles under a node are shown", () => {
  const { path } = folderWith({
    "hero.ts": `import { cell, dict, flag, grid, int, list, Script } from "gridot";
      export class Hero extends Script({ bag: list(int()), kills: dict(int()), seen: grid(flag()), home: cell() }) {}`,
    "a.json": {
      version: 1,
      tiles: { grass: { layer: "ground" } },
      legend: {
        ".": {},
        "@": {
          name: "hero",
          tile: "grass",
          script: "./hero.ts",
          fields: { bag: Array(42).fill(7), kills: { bat: 2 }, seen: [[false, true]], home: { x: 1, y: 0 } },
        },
      },
      map: ["@.", ".."],
    },
  });
  expect(fieldsOf(loadGame(path("a.json")), "hero")).toMatchObject({
    bag: `[${"7, ".repeat(40)}2 more]`,
    kills: "{bat: 2}",
    seen: "\n· ■\n· ·",
    home: "(1, 0)",
    ground: "grass",
  });
});

test("a waiting method is shown with what it awaits and its variables", () => {
  const { path } = folderWith({
    "gate.ts": `import { Script } from "gridot";
      export class Gate extends Script({}) {
        async _ready() { for (let left = 2; left > 0; left--) await this.rest(left + 1); await this.signal("moved"); }
        async rest(ticks) { await this.tree.wait(ticks); this.tree.print(ticks); }
      }`,
    "a.json": { version: 1, nodes: [{ name: "gate", script: "./gate.ts" }] },
  });
  const game = loadGame(path("a.json"));
  const waiting = () => partsOf(game, game.getNode("gate").$entity).filter(({ name }) => !name.startsWith("script"));
  expect(waiting()).toEqual([
    {
      name: "Gate.rest()",
      fields: [
        ["awaits", "tick 3"],
        ["ticks", "3"],
      ],
    },
    {
      name: "Gate._ready()",
      fields: [
        ["awaits", "Gate.rest()"],
        ["left", "2"],
      ],
    },
  ]);
  game.wait(5);
  expect(waiting()).toEqual([{ name: "Gate._ready()", fields: [["awaits", "gate.moved"]] }]);
});

describe("serve", () => {
  const level = (row) => ({ map: [row], target: [`${".".repeat(row.length - 1)}A`] });
  const [A, B, C] = ["*A..", "..*A....", ".....*A......"].map(level);
  const gameOf = (...levels) => ({ version: 1, extends: "stones", levels });
  const open = async (game, scene) => {
    const snapshot = await new Project(existingProject({ mode: "serve", game }, undefined, scene)).current();
    return { snapshot, source: loadSource(snapshot) };
  };

  test("keeps the moves with their level, however the list changes", async () => {
    const { path, write } = folderWith({ "game.json": gameOf(A, B, C) });
    const { source } = await open(path("game.json"));
    const bookmark = JSON.parse(JSON.stringify(bookmarkIn(source, source.scene(2), {})));
    const numberIn = async (...levels) => {
      write("game.json", gameOf(...levels));
      return findBookmark(bookmark, (await open(path("game.json"))).source);
    };
    expect([await numberIn(B, C, A), await numberIn(C, A, { ...B, map: ["#.*A...."] })]).toEqual([1, 3]);
    expect(await numberIn(A, level("*.A."), { ...C, title: "New" })).toBe(2);
    await expect(numberIn(A, C)).rejects.toThrow("no longer in the game");
  });

  test("plays a save's moves on the rules as they are now, and shows a script's mistake", async () => {
    const script = (body) =>
      `import { int, Script } from "gridot";\nexport class Hero extends Script({ total: int() }) { _input() { ${body} } }`;
    const game = (...levels) => ({ ...gameOf(...levels), legend: { "*": { script: "./hero.ts" } } });
    const { path, write } = folderWith({ "game.json": game(A, B), "hero.ts": script("this.total++;") });
    const saved = loadGame(path("game.json"), { level: 2 });
    saved.play("lll");
    write("bug.save", saved.save());
    write("game.json", game(B, A));
    write("hero.ts", script('if ((this.total += 10) > 20) throw new Error("too many");'));
    const { snapshot, source } = await open(path("bug.save"), path("game.json"));
    const bookmark = firstBookmark(snapshot, source);
    const replayed = replayMoves(source.scene(findBookmark(bookmark, source)), bookmark.moves);
    expect([replayed.game.board.rows(), replayed.game.getNode("hero").total]).toEqual([["*..A...."], 20]);
    expect(replayed.problems).toMatchObject([{ line: 2, message: expect.stringContaining("too many") }]);
  });

  test("goes on from a shipped game's save to its next level, with the same settings", async () => {
    const saved = loadGame("stones", { level: 2, set: { "settings.chain": false } });
    const { path } = folderWith({ "a.save": saved.save() });
    const { snapshot, source } = await open(path("a.save"));
    expect(findBookmark(firstBookmark(snapshot, source), source)).toBe(2);
    expect([2, 3].map((number) => source.scene(number).settings.chain)).toEqual([false, false]);
  });
});
