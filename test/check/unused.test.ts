import { parseGame, Script } from "gridot";
import { testGame } from "gridot/testing";
import { expect, test } from "vitest";
import { checkLevel } from "../../src/check/level/level.ts";

const messagesOf = ({ scene }, codeOf = () => "") =>
  checkLevel(scene, { play: false, codeOf }).map(({ message }) => message);
const level = (x, keys) =>
  parseGame({ version: 1, systems: ["input", "push"], legend: { "@": { controlled: {} }, x }, map: ["@x"], ...keys });

test.each([
  [{ teleporter: {} }, 'add "teleport"'],
  [{ changer: {} }, 'add "change-kind"'],
  [{ goal: {} }, 'add "match-target"'],
  [{ hazard: {} }, 'add "combat"'],
  [{ wall: {}, health: {} }, 'add "combat"'],
  [{ timer: {} }, 'add "scripts"'],
  [{ mover: {} }, 'add "walk"'],
  [{ ghost: {}, mover: {} }, 'add "ghost-ai"'],
  [{ ghost: {} }, 'give this node "mover"'],
  [{ ghostDoor: {} }, 'give this node "wall"'],
  [{ lure: {} }, 'give this node "ghost"'],
])("%j does nothing, so: %s", (node, remedy) => {
  expect(messagesOf(level(node))).toEqual([expect.stringContaining(remedy)]);
});

test("a hazard needs something to hurt", () => {
  expect(messagesOf(level({ hazard: {} }, { systems: ["...", "push", "combat"] }))).toEqual([
    expect.stringContaining('give the hero "health"'),
  ]);
});

test("a stone in Pac-Man needs the system, and then somebody who pushes", () => {
  const maze = (systems, pushes) =>
    messagesOf(
      testGame("# A.@#", { extends: "pacman", systems, legend: { A: { pushable: {} }, "@": { mover: { pushes } } } }),
    );
  expect(maze(["..."], true)).toEqual([expect.stringContaining('add "push"')]);
  expect(maze(["...", "push"], false)).toEqual([expect.stringContaining('"pushes": true')]);
  expect(maze(["...", "push"], true)).toEqual([]);
});

test("nothing is said of a glyph that the map lacks, or of a component that a script names", () => {
  expect(messagesOf(level({ teleporter: {} }, { map: ["@"] }))).toEqual([]);
  class Rule extends Script() {}
  const game = testGame("*a", { systems: ["input", "push"], scripts: [{ Rule }] });
  expect(messagesOf(game, () => "tree.query(Changer)")).toEqual([]);
  expect(messagesOf(game)).toHaveLength(1);
});

test.each(["getTarget", "targett", "traget"])("a ghost's method %s is named", (method) => {
  class Sue extends Script() {
    [method]() {}
  }
  const maze = (s) => messagesOf(testGame("s.@", { extends: "pacman", scripts: [{ Sue }], legend: { s } }));
  expect(maze({ instance: "ghost", script: "Sue" })).toEqual([`nothing calls "${method}"; did you mean "target"?`]);
  expect(maze({ script: "Sue" })).toEqual([]);
});
