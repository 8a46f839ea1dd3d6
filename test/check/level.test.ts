import { parseGame } from "gridot";
import { describe, expect, test } from "vitest";
import { checkLevel } from "../../src/check/level/level.ts";
import { seededRandom } from "../../src/ecs/random.ts";
import { solve } from "../../src/solver/solve.ts";
import { check, messages, stones } from "./project.ts";

const like = (text) => expect.stringContaining(text);
const sokoban = (...map) => ({ version: 1, extends: "sokoban", map });
const maze = (map, more = {}) => ({ version: 1, extends: "pacman", map, ...more });

describe("a target that cannot be met", () => {
  test.each([
    ["other counts", stones(["*A.A."], ["....A"]), "the map has 2 stones and the target 1", '"target"'],
    ["another kind", stones(["*A.."], ["...B"]), '0 stones of kind "B" for 1 place, and no changer', 'B"'],
    ["a changer to a third kind", stones(["*Ac."], ["...B"]), "no changer makes more", 'B"'],
    ["a goal in a wall", stones(["*A.#"], ["...A"]), "inside a solid wall", 'A"'],
    ["a goal behind a wall", stones(["*A.#."], ["....A"]), "walls keep it out", 'A"'],
    ["a goal on another kind's changer", stones(["*A.b"], ["...A"]), 'makes it "B"', 'A"'],
    ["a stone in a corner", stones([".*A", "..."], ["...", ".A."]), "starts in a corner", 'A"'],
    ["a stone out of reach", stones(["*.#.A."], [".A...."]), "never get to this stone", 'A."'],
    ["too few goals", sokoban("@$ $."), "2 boxes and 1 goal", '"map"'],
    ["too few goals within reach", sokoban("@$ #."), "a box must lie here", '."'],
    [
      "a solution that stops short",
      stones(["*A.."], ["...A"], { solution: "r" }),
      "after 1 move the game is not yet won",
      '"solution"',
    ],
    ["a solution that is none", stones(["*A.."], ["...A"], { solution: "rx" }), '"x" is not a move', '"solution"'],
  ])("%s", (_, level, message, at) => {
    const found = check({ "level.json": level });
    expect(found).toMatchObject([{ message: like(message) }]);
    expect(found[0].at.slice(0, at.length)).toBe(at);
  });

  test("a changer that does not run", () => {
    const level = stones(["*Ab."], ["...B"], { systems: ["input", "push", "match-target"] });
    expect(check({ "level.json": level })).toMatchObject([
      { file: "level.json", at: 'b."', message: like('add "change-kind"') },
      { message: like("no changer") },
    ]);
  });

  const fragile = { pushable: {}, connections: [{ signal: "pushed", method: "free" }] };
  test.each([
    ["a changer", stones(["*Ab."], ["...B"])],
    ["a cracked wall", stones(["*A.%"], ["...A"])],
    ["a teleporter", stones(["*A1#1..", "...#..."], ["......A", "......."])],
    ["a stone that is in place in a corner", stones(["A*B."], ["A..B"])],
    ["a spare goal behind a wall", sokoban("@$.#.")],
    ["a stone that a signal frees", stones(["*X.", ".A."], ["...", "..A"], { legend: { X: fragile } })],
  ])("no alarm for %s", (_, level) => expect(check({ "level.json": level })).toEqual([]));

  test("no level that the solver wins is called impossible", () => {
    const random = seededRandom(7);
    const rows = (glyphs) => {
      const cells = [...glyphs.padEnd(20, ".")].map((cell) => ({ cell, order: random() }));
      return cells
        .sort((a, b) => a.order - b.order)
        .map(({ cell }) => cell)
        .join("")
        .match(/.{5}/g);
    };
    const tally = { solved: 0, refused: 0 };
    for (let round = 0; round < 400; round++) {
      const game = parseGame(stones(rows("*A##%b11"), rows(random() < 0.5 ? "A" : "B")));
      const isRefused = checkLevel(game.scene, { play: false }).length > 0;
      // Sound levels only show that the solver wins such boards at all.
      if (!isRefused && tally.solved > 40) continue;
      const isSolved = solve(game, { seconds: 1, now: () => 0 }).status === "solved";
      expect(isRefused && isSolved, `${game.board.rows()} to ${game.board.target}`).toBe(false);
      tally.solved += isSolved;
      tally.refused += isRefused;
    }
    expect(Math.min(tally.solved, tally.refused)).toBeGreaterThan(40);
  });
});

describe("scripts that change the rules", () => {
  const withScript = (map, target, body, imports = "") => ({
    "level.json": stones(map, target, { nodes: [{ name: "rules", script: "rules.ts" }] }),
    "rules.ts": `import { Script, int${imports} } from "gridot";
      export class Rules extends Script({ turns: int() }) { _process() { ${body}\n } }`,
  });

  test("may spawn stones", () =>
    expect(
      check(withScript(["*..."], ["..A."], 'if (++this.turns === 9) this.tree.spawn("A", { x: 2, y: 0 });')),
    ).toEqual([]));

  test("may open plain walls", () =>
    expect(
      check(
        withScript(
          ["*A#."],
          ["...A"],
          "for (const wall of this.tree.query(Wall)) wall.get(Wall).solid = false;",
          ", Wall",
        ),
      ),
    ).toEqual([]));

  test("do not silence the check if they only count", () =>
    expect(messages(withScript(["*A.#."], ["....A"], "this.turns++; // spawn, Wall"))).toEqual([
      like("walls keep it out"),
    ]));
});

describe("things to collect", () => {
  test("one finding for each closed room", () => {
    const found = check({ "maze.json": maze(["##########", "#@.#..o#.#", "##########"]) });
    expect(found).toMatchObject([
      { message: like("this dot, nor 2 more"), at: '..o#.#",' },
      { message: like("this dot;"), at: '.#",' },
    ]);
  });

  test("a tunnel leads in, and the ghosts' door does not", () => {
    expect(check({ "maze.json": maze(["########", "1@.#.. 1", "########"]) })).toEqual([]);
    expect(messages({ "maze.json": maze(["######", "#@.-.#", "######"]) })).toEqual([like("never reach this dot")]);
  });

  test("a door with a name may open", () => {
    const legend = { D: { name: "door", wall: {} } };
    expect(check({ "maze.json": maze(["######", "#@.D.#", "######"], { legend }) })).toEqual([]);
  });

  test("there must be some", () =>
    expect(messages({ "maze.json": maze(["#####", "#@  #", "#####"]) })).toEqual([
      like('add a dot (".") or a power-up ("o")'),
    ]));
});

test.each([
  [{ state: { life: "heor:health.current" } }, 'no node at "heor"; did you mean "hero"?'],
  [{ carry: ["hero:health.current"] }, 'the node "hero" has no "health.current"'],
  [{ score: "movs" }, 'did you mean "moves"?'],
  [{ icons: { moves: "heor" } }, 'unknown look "heor"'],
  [{ input: { jump: ["L"] } }, 'the key "L" already means "left"'],
  [{ looks: { hero: { sprite: "nothing" } } }, 'unknown sprite "nothing"'],
  [{ collect: ["wal"] }, 'unknown component "wal"'],
])("a name that leads nowhere: %j", (more, message) =>
  expect(messages({ "level.json": stones(["*A.."], ["...A"], more) })).toEqual([like(message)]),
);
