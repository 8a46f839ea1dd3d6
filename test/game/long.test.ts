// Games that write so much that the journal is emptied many times, and freed nodes give up their room.

import fc from "fast-check";
import { expect, test } from "vitest";
import { scripted } from "../ecs/scripted.ts";

const SWARM = `export class Bee extends Script({ label: text(), friend: ref(), a: int(1), b: int(2), c: int(3) }) {}
  export class Main extends Script({ first: ref(), elders: list(ref()), sum: int() }) {
    _input({ action }) {
      const { tree } = this;
      if (action === "up") tree.checkpoint();
      if (action === "down") return;
      const bees = Array.from({ length: 400 }, () => tree.spawn("bee", { x: tree.randomInt(3), y: 0 }));
      for (const bee of bees) bee.label = "bee " + bee.id;
      const elder = bees.pop();
      elder.friend = bees[0];
      elder.name = "elder" + tree.tick;
      this.first ??= elder;
      if (this.elders.push(elder) > 3) this.elders.splice(1, 1)[0].free();
      for (const bee of bees) bee.free();
      tree.tiles.layer("sky").setCell(elder.position, action === "left" ? "cloud" : null);
      this.sum += this.elders.reduce((sum, each) => sum + each.label.length, 0);
      tree.print(tree.query(Bee).map(({ label }) => label).join());
    } }`;
const swarm = () => scripted(SWARM, { prefabs: { bee: { script: "Bee" } }, tiles: { cloud: { layer: "sky" } } });

test("any way through a long history gives what a journal of it all gives", () => {
  const { game, reopen } = swarm();
  const plain = game.clone();
  plain.history.keepJournal();
  const moves = fc.array(fc.constantFrom("left", "right", "down"), { minLength: 12, maxLength: 20 });
  const jumps = fc.tuple(fc.constantFrom("undo", "back", "redo"), fc.integer({ min: 1, max: 14 }));
  const batches = fc.oneof(
    moves,
    jumps.map(([line, count]) => Array(count).fill(line)),
    fc.constantFrom(["restart", "undo"], ["up", "left", "left", "restart"], ["restart"]),
  );
  const view = (each) => ({ ...each.toJSON(), position: each.history.position });
  for (const lines of fc.sample(batches, { seed: 11, numRuns: 14 })) {
    for (const each of [game, plain]) each.input(lines.join("\n"));
    expect(view(game)).toEqual(view(plain));
  }
  expect(game.tree.world.lastId).toBeLessThan(plain.tree.world.lastId);
  const copy = game.clone();
  expect(reopen({ ...JSON.parse(game.save()), hash: "" }).hash).toBe(plain.hash);
  while (plain.undo()) expect([copy.undo(), copy.hash]).toEqual([true, plain.hash]);
});

test("memory follows what is alive, and a node that someone holds stays itself", () => {
  const { game } = swarm();
  game.play("2l");
  const doomed = game.getNode("elder2");
  game.play("30l");
  const elder = game.getNode("elder32");
  const { id, label } = elder;
  game.play("50d");
  game.play("l");
  const { capacity, texts, journal } = game.tree.world;
  expect([elder.id, elder.label, elder === game.getNode("elder32"), doomed.isFreed]).toEqual([id, label, true, true]);
  expect(id).toBeGreaterThan(12_000);
  expect(Math.max(capacity, texts.all.length)).toBeLessThan(12_000);
  expect(journal.length).toBeLessThan(200_000);
  while (game.tick > 2) game.undo();
  expect([doomed.name, elder.isFreed]).toEqual(["elder2", true]);
});
