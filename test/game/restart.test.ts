import { expect, test } from "vitest";
import { scripted } from "../ecs/scripted.ts";

const COUNTER = `export class Main extends Script({ n: int() }) { _input({ action }) {
  this.n++;
  if (action === "up") this.tree.checkpoint();
  if (action === "down") this.tree.restart();
  if (action === "right") this.tree.restartAfterTick();
} }`;

function after(lines, keys) {
  const { game, reopen } = scripted(COUNTER, keys);
  game.input(lines.replaceAll(" ", "\n"));
  expect(reopen(game.save()).hash).toBe(game.hash);
  return [game.tick, game.getNode("main").n];
}

test.each([
  ["left up left left restart", 2],
  ["left up left restart restart undo", 3],
  ["left up left up left restart left restart undo undo undo", 5],
  ["left up undo left restart", 0],
  ["left left down", 0],
  ["left up left down", 2],
  ["left up left down back", 3],
  ["left right", 0],
  ["left right back", 2],
])("a restart returns to the last checkpoint: %s", (lines, tick) => expect(after(lines)).toEqual([tick, tick]));

test.each(["restart", "restartAfterTick"])("the message of a %s is in the log after redo and load", (method) => {
  const { game, reopen } = scripted(`export class Main extends Script({ n: int() }) { _input({ action }) {
    this.n++;
    if (action === "down") { this.tree.${method}(); this.tree.print("Splat"); }
  } }`);
  game.input("left\ndown");
  expect([game.log, reopen(game.save()).log]).toEqual([["Splat"], ["Splat"]]);
  game.input("undo\nundo");
  for (const each of [reopen(game.save()), game.clone(), game]) {
    each.input("redo\nredo");
    expect([each.tick, each.log]).toEqual([0, ["Splat"]]);
  }
  game.input("undo\nundo\nleft\nrestart");
  expect([game.log, reopen(game.save()).log]).toEqual([[], []]);
});

test("a scene can switch off the player's undo and restart, but not the tools", () => {
  const keys = { undo: false, restart: false };
  expect(after("left left back restart", keys)).toEqual([2, 2]);
  expect(after("left left undo", keys)).toEqual([1, 1]);
  expect(after("left down", keys)).toEqual([0, 0]);
});

test("undo stops at an arranged position, which a save and an undone restart come back to", () => {
  const { game, reopen } = scripted(COUNTER);
  game.play("lul");
  game.history.arrange(() => Object.assign(game.getNode("main"), { n: 50 }));
  game.input("left\nrestart");
  expect(game.getNode("main").n).toBe(50);
  for (const each of [reopen(game.save()), game]) {
    expect([each.undo(), each.getNode("main").n]).toEqual([true, 51]);
    expect([each.undo(), each.undo(), each.getNode("main").n]).toEqual([true, false, 50]);
  }
});
