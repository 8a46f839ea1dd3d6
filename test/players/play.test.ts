import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { advise } from "../../src/solver/hint.ts";
import { player } from "../play/player.ts";
import { gridot } from "../support.ts";
import { lines, sceneWith } from "./games.ts";

/** A player whose searches answer only when the test says so. */
function seated(path = lines(), options = {}) {
  const searches = [];
  const hint = (game, opponent) => {
    const copy = game.clone();
    const search = { isCancelled: false, opponent };
    const result = new Promise((resolve) => {
      search.answer = (hint = advise(copy, { seconds: 5, now: Date.now }, opponent).hint) => resolve(hint);
    });
    searches.push(search);
    return { result, cancel: () => Object.assign(search, { isCancelled: true }) };
  };
  const scene = JSON.parse(readFileSync(path, "utf8"));
  const user = player(scene, { path: (name) => join(dirname(path), name), hint, ...options });
  /** Lets the computer think, and then play. */
  const answer = async (who = user, hint = undefined) => {
    who.wait(0.1);
    searches.at(-1).answer(hint);
    await new Promise(setImmediate);
    who.wait(1);
  };
  return { user, searches, answer };
}

const click = ({ play }, x, y) => play.input.click({ x, y }, "left");

test("two people share a screen, and it tells whose turn it is and who won", () => {
  const { user } = seated(lines(), { language: "pl" });
  user.choose("Graj", "Dwie osoby");
  const { session } = user.play;
  const turns = ["00", "01", "10", "11", "20"].map(([x, y]) => {
    const { name } = session.turn;
    click(user, Number(x), Number(y));
    return name;
  });
  expect([turns.join(""), session.turn, session.verdict]).toEqual(["XOXOX", undefined, "Wygrywa X!"]);
});

test("the computer answers; undo and redo go by the person's turns; clicks in its turn do nothing", async () => {
  const { user, searches, answer } = seated();
  user.choose("Play", "I play X", "Easy");
  click(user, 0, 0);
  click(user, 2, 2);
  expect([user.game.tick, user.play.session.turn.name]).toEqual([1, "O (computer)"]);
  await answer();
  expect([user.game.tick, searches[0].opponent.strength]).toEqual([2, "easy"]);
  expect(user.keys("z").game.tick).toBe(0);
  expect(user.keys("y").wait(1).game.tick).toBe(2);
  expect(searches).toHaveLength(1);
});

test.each([
  ["undo", (user) => user.keys("z")],
  ["a restart", (user) => user.keys("r")],
  ["leaving", (user) => user.play.home()],
])("after %s, the answer that it was thinking of is dropped", async (_, interrupt) => {
  const { user, searches, answer } = seated();
  user.choose("Play", "I play X", "Normal");
  click(user, 0, 0);
  const { game } = user.wait(0.1);
  interrupt(user);
  const { hash } = game;
  await answer();
  expect([searches[0].isCancelled, game.hash]).toEqual([true, hash]);
});

test("Continue remembers the opponent, whose opening move cannot be undone", async () => {
  const { user, searches, answer } = seated();
  await answer(user.choose("Play", "I play O", "Hard"));
  expect([user.keys("z").game.tick, user.play.notice.text]).toEqual([1, "There is nothing to undo."]);
  user.play.input.act(user.game.legalActions()[0]);
  const again = user.reload().choose("Continue");
  await answer(again);
  expect([again.game.tick, searches.at(-1).opponent.strength]).toEqual([3, "hard"]);
});

test("a win of the computer's solves no level, and if it has no move a person may make one", async () => {
  const { user, answer } = seated(sceneWith({ input: { go: ["g"] } }, "", "_input() { this.tree.win(); }"));
  await answer(user.choose("Play", "I play O", "Easy"), { kind: "unknown" });
  expect(user.play.session.note).toContain("does not move here");
  expect(user.keys("g").wait(2).shown).toMatch(/X \(computer\) wins![\s\S]*Play again/);
  expect(user.play.progress.solved(user.play.source).size).toBe(0);
});

test("it answers its own dialogs", async () => {
  const body = `async _input() { await this.tree.say("Sure?", { choices: ["yes", "no"] }) === "yes" ? this.tree.win() : this.tree.lose(); }`;
  const { user, answer } = seated(sceneWith({ input: { go: ["g"] } }, "", body));
  await answer(user.choose("Play", "I play O", "Easy"));
  expect(user.game.winner).toBe("x");
});

test("a hint points at the winning cell", async () => {
  const { user, answer } = seated();
  user.choose("Play", "Two people");
  for (const [x, y] of ["00", "01", "10", "11"]) click(user, Number(x), Number(y));
  await answer(user.keys("h"));
  expect([user.play.session.note, user.play.session.pointer.cell]).toEqual(["Hint: mark 2|0.", { x: 2, y: 0 }]);
});

test("by lines, --bot plays in a worker", () => {
  const path = lines();
  const env = { ...process.env, GRIDOT_DATA: join(dirname(path), "data") };
  const play = (...flags) =>
    gridot(["play", path, "--lang", "en", "--seed", "3", ...flags], { env, input: "mark 0|0\n" });
  expect(play("--bot", "O").stdout).toMatch(/O \(computer\) plays: mark 1\|1\n[\s\S]*Turn X/);
  expect(play("--bot", "p").stderr).toContain('unknown player "p"');
});
