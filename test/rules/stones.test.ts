import { Health, Script, Wall } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";

function played(rows, moves, options) {
  const game = testGame(rows, options);
  game.play(moves);
  return game;
}

describe("push", () => {
  const systems = ["input", "push"];

  test.each([
    ["walks", "*..", ".*.", { moves: 1, pushes: 0 }],
    ["pushes a chain", "*ABA.", ".*ABA", { moves: 1, pushes: 1 }],
    ["leaves what lies past a gap", "*A.B.", ".*AB.", { moves: 1, pushes: 1 }],
    ["stops at a wall", "*AB#", "*AB#", { moves: 0, pushes: 0 }],
    ["stops at the edge", "*AB", "*AB", { moves: 0, pushes: 0 }],
    ["does a cracked wall no harm alone", "*%", "*%", { moves: 0, pushes: 0 }],
  ])("%s", (_, before, after, state) => {
    const game = played(before, "r", { systems });
    expect(game).toHaveBoard(after);
    expect(game.state).toEqual(state);
  });

  test("moves one stone at a time when chains are off", () => {
    expect(played("*AB.", "r", { systems, settings: { chain: false } })).toHaveBoard("*AB.");
  });

  test("moves several heroes front first, as one move", () => {
    const game = played("**.", "r", { systems, legend: { "*": { count: null } } });
    expect(game).toHaveBoard(".**");
    expect(game.state.moves).toBe(1);
  });

  test("emits pushed for each stone, and bumped on what is in the way", () => {
    const game = played("*AB.#", "rr", { systems });
    expect(game).toHaveEmitted("pushed", { args: ["right"], times: 2 });
    expect(game).toHaveEmitted("bumped", { from: "#", tick: 2 });
  });

  test("passes an open door", () => {
    expect(played("*#", "r", { systems, legend: { "#": { wall: { solid: false } } } })).toHaveBoard(".*");
  });
});

describe("teleport", () => {
  test.each([
    ["sends the hero", "*1.1.", "r", ".1.*."],
    ["does not send back on arrival or while standing", "*1#1#", "rrr", ".1#*#"],
    ["sends a stone", "*A1.1", "r", ".*1.A"],
    ["waits while the twin is taken", "*AB1.1", "rr", "..*A.B"],
    ["leaves a chain that covers both twins", "*AB1.1.", "rr", "..*A.B."],
  ])("%s", (_, before, moves, after) => {
    expect(played(before, moves)).toHaveBoard(after);
  });
});

describe("change-kind", () => {
  test("changes a stone but not the hero, and shows again when left", () => {
    expect(played("*Ac..", "rrr")).toHaveBoard("..c*C");
  });
});

describe("combat", () => {
  test("wears a cracked wall down, and frees it when it is defeated", () => {
    const game = played("*A%.", "r", { legend: { "%": { health: { max: 2 } } }, systems: ["input", "push", "combat"] });
    expect(game.board.find({ x: 2, y: 0 }, Wall).get(Health).current).toBe(1);
    expect(game).not.toHaveEmitted("defeated");
    game.play("r");
    expect(game).toHaveBoard("*A..");
    expect(game).toHaveEmitted("defeated", { times: 1 });
    expect(game.state).toEqual({ moves: 2, pushes: 0 });
  });
});

describe("the end", () => {
  test.each([
    ["*A..", "#.A*", "r", "won"],
    ["*A..", "..B.", "r", "playing"],
    ["*A..", "..AA", "r", "playing"],
    ["*A", ".A", "", "won"],
    ["*A#", "A..", "", "lost"],
    ["*A%", "A..", "", "playing"],
    ["*1#1", "A...", "r", "lost"],
  ])("%s to %s after '%s' is %s", (map, target, moves, status) => {
    expect(played(map, moves, { target }).status).toBe(status);
  });

  test("stops the ticks, but not undo", () => {
    const game = played("*A..", "rrr", { target: "..A." });
    expect(game.tick).toBe(1);
    game.undo();
    expect(game).toBePlaying();
  });

  test("lets goals stay empty in Sokoban", () => {
    const game = played("@$..", "r", { extends: "sokoban" });
    expect(game).toBeWon();
    expect(game).toHaveBoard(" @*.");
  });

  test("is not lost while a timer runs", () => {
    const game = testGame("*#", { nodes: [{ timer: { wait: 3 } }] });
    game.wait(9);
    expect([game.status, game.tick]).toEqual(["lost", 3]);
  });

  test("is not lost while a script gives another action an effect", () => {
    class Dig extends Script() {
      _input({ action }) {
        if (action === "dig") this.board.find({ x: 1, y: 0 }, Wall)?.free();
      }
    }
    const game = testGame("*#", { scripts: [{ Dig }], nodes: [{ script: "Dig" }], input: { dig: [] } });
    expect(game).toBePlaying();
    expect(game).toHaveBoard("*#");
  });
});
