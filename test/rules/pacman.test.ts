import { Ghost, loadGame } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { ghostGoal } from "../../src/rules/maze/ghost-goal.ts";
import { folderWith, problemsOf } from "../support.ts";

const maze = (rows, options) => testGame([rows].flat(), { extends: "pacman", ...options });
const ghost = (game, name) => game.getNode(name).get(Ghost);
const gap = (cells) => " ".repeat(cells);

/** The ticks at which `read` gives something new, with what it gives. */
function changes(game, ticks, read) {
  const found = {};
  let last = read();
  while (game.tick < ticks && game.step()) {
    if (read() !== last) found[game.tick] = read();
    last = read();
  }
  return found;
}

describe("walk", () => {
  test("steps every 8 ticks, eats, and wins with the last dot", () => {
    const game = maze("#.o.@#");
    expect(changes(game, 99, () => game.state.score)).toEqual({ 8: 10, 16: 60, 24: 70 });
    expect(game).toBeWon();
  });

  test("remembers a turn until it is open", () => {
    const game = maze(["#.###", "#  @#"]);
    game.step("up");
    game.wait(99);
    expect([game.status, game.tick]).toEqual(["won", 24]);
  });

  test("stands at a wall or a door, and steps as soon as a way is asked for", () => {
    const game = maze(".-@ ");
    game.wait(20);
    game.step("right");
    expect(game).toHaveBoard(".- @");
  });

  test("never wins a maze with nothing to eat", () => {
    const game = maze("  @");
    game.wait(50);
    expect(game).toBePlaying();
  });
});

describe("ghost-ai", () => {
  const targets = (rows) => {
    const game = maze(rows);
    game.step();
    return Object.fromEntries(
      game.tree.query(Ghost).map((node) => [node.name, [node.get(Ghost).targetX, node.get(Ghost).targetY]]),
    );
  };

  test("gives each ghost its own target", () => {
    expect(targets([`@${gap(8)}c`, `  b i p${gap(2)}.`])).toEqual({
      blinky: [0, 0],
      pinky: [-2, 0],
      inky: [-6, -1],
      clyde: [0, 0],
    });
    expect(targets([`@${gap(7)}c`, `    i${gap(3)}.`])).toEqual({ inky: [-8, -1], clyde: [0, 1] });
  });

  test("breaks a tie upward, and turns back only in a dead end", () => {
    const tie = maze(["   .", "@#b ", "    "]);
    tie.wait(9);
    expect(tie.getNode("blinky").position).toEqual({ x: 2, y: 0 });
    const corridor = maze(`# b${gap(20)}@#.`);
    expect(changes(corridor, 27, () => corridor.getNode("blinky").position.x)).toEqual({ 9: 1, 18: 2, 27: 3 });
  });

  test("lets the house out in the order of the table", () => {
    const game = maze(`.#@${gap(90)}-cp`);
    const modes = () => `${ghost(game, "pinky").mode} ${ghost(game, "clyde").mode}`;
    expect(changes(game, 200, modes)).toEqual({
      60: "leaving waiting",
      78: "chase waiting",
      180: "chase leaving",
      189: "chase chase",
    });
  });

  test("sends an eaten ghost home by the shortest way, a tunnel if need be", () => {
    const game = maze(`1 bo@${gap(9)}1#.`, { settings: { frightenedPeriod: 99 } });
    const modes = changes(game, 140, () => ghost(game, "blinky").mode);
    expect(modes).toMatchObject({ 8: "frightened", 16: "waiting", 136: "chase" });
  });

  test("numbers a fifth ghost", () => {
    expect(
      maze("bb#@.")
        .tree.query(Ghost)
        .map(({ name }) => name),
    ).toEqual(["blinky", "blinky2"]);
  });
});

describe("fright", () => {
  test("lasts 360 ticks, and blinks for the last 120", () => {
    const game = maze(`#o@${gap(70)}b#.`);
    const look = () => `${ghost(game, "blinky").mode} ${ghost(game, "blinky").blinking}`;
    expect(changes(game, 400, look)).toEqual({ 8: "frightened false", 248: "frightened true", 368: "chase false" });
  });

  test("scores 200, 400, 600, 800", () => {
    const game = maze("#.#bpic  o@#");
    const points = [];
    game.on("ateGhost", ({ args }) => points.push(args[1]));
    game.wait(110);
    expect(points).toEqual([200, 400, 600, 800]);
  });
});

describe("a meeting", () => {
  test.each([3, 4, 5])("costs a life across a gap of %i, and three lose the game", (cells) => {
    const game = maze(`.#b${gap(cells)}@`);
    expect(Object.values(changes(game, 500, () => game.state.lives))).toEqual([2, 1, 0]);
    expect(game).toBeLost();
    expect(game).toHaveEmitted("defeated", { from: "pacman", times: 1 });
  });

  test("costs one life however many ghosts there are, and eaten dots stay eaten", () => {
    const game = maze([".#  ", "#b.@", "##p#"]);
    game.wait(9);
    expect(game.state).toMatchObject({ lives: 2, score: 10 });
    expect(game).toHaveBoard([".#  ", "#b @", "##p#"]);
  });

  test("happens at a tunnel's near mouth too", () => {
    const game = maze("1 @#b1#.");
    game.wait(16);
    expect(game.state.lives).toBe(2);
  });
});

describe("a ghost's goal", () => {
  const goal = (game) => ghostGoal(game.getNode("blinky"));

  test("is its target from tick 0 on, and after a life is lost", () => {
    const game = maze(".#b     @ ");
    expect(goal(game)).toEqual({ x: 8, y: 0 });
    while (game.state.lives === 3) game.step();
    expect(goal(game)).toEqual({ x: 8, y: 0 });
  });

  test("is nothing while it waits, then the first cell outside", () => {
    const game = maze(`.#@${gap(9)}- b`);
    expect(goal(game)).toBe(null);
    game.wait(60);
    expect(goal(game)).toEqual({ x: 11, y: 0 });
  });

  test("is nothing while it is frightened, and its home once it is eaten", () => {
    const game = maze("#.#b     o@#");
    const goals = changes(game, 60, () => `${ghost(game, "blinky").mode} ${goal(game)?.x}`);
    expect(Object.values(goals)).toContain("frightened undefined");
    expect(Object.values(goals)).toContain("eaten 3");
  });
});

test.each(["undefined", "null", "5", '{ x: "1", y: 2 }', "{ x: 1 }"])(
  "a target() of %s is reported at its line",
  (cell) => {
    const path = folderWith({
      "lost.ts": `import { Script } from "gridot";\nexport class Lost extends Script() {\n  target() { return ${cell}; }\n}`,
      "maze.json": { version: 1, extends: "pacman", legend: { b: { script: "./lost.ts" } }, map: [".b @"] },
    });
    const [{ file, line, message }] = problemsOf(() => loadGame(path("maze.json")).step());
    expect([file, line, message]).toEqual([
      expect.stringMatching(/lost\.ts$/),
      3,
      expect.stringContaining("must return a cell"),
    ]);
  },
);

describe("a hazard", () => {
  const legend = { "^": { hazard: {} }, "|": { wall: {}, hazard: { damage: 2 } }, p: { hazard: {} } };

  test.each([
    ["spikes", ".^ @#b   ", 2],
    ["a wall that hurts", ".|  @#b   ", 1],
    ["a ghost that is a hazard too", "p   @#.", 2],
  ])("%s: he is hurt once, and all go back to the start", (_, row, lives) => {
    const game = maze(row, { legend });
    const start = game.board.rows();
    while (game.state.lives === 3 && game.tick < 99) game.step();
    expect([game.state.lives, game.board.rows()]).toEqual([lives, start]);
    game.wait(5);
    expect(game.state.lives).toBe(lives);
  });

  test("sends him back too when a script moves him onto it at the end of a tick", () => {
    const belt = `import { Script } from "gridot";
      export class Belt extends Script() {
        onEntered(body) { this.callDeferred("carry", body); }
        carry(body) { body.position = { x: this.position.x - 2, y: 0 }; }
      }`;
    const connections = [{ signal: "entered", to: ".", method: "onEntered" }];
    const scene = {
      version: 1,
      extends: "pacman",
      legend: { ...legend, "<": { script: "./belt.ts", connections } },
      map: [".^ <@#b   "],
    };
    const game = loadGame(folderWith({ "game.json": scene, "belt.ts": belt })("game.json"));
    const start = game.board.rows();
    while (game.state.lives === 3 && game.tick < 99) game.step();
    expect([game.state.lives, game.board.rows()]).toEqual([2, start]);
  });
});
