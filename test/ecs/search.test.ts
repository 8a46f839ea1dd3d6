import { expect, test } from "vitest";
import { searchAnyGame } from "../../src/solver/general/search.ts";
import { finish } from "../../src/solver/outcome.ts";
import { scripted } from "./scripted.ts";

function searched(source, keys) {
  const { game } = scripted(source, keys);
  let polls = 0;
  const solution = finish(
    searchAnyGame(game, { optimal: true, actionsOnly: true, memoryBytes: 1e8, shouldStop: () => ++polls > 20_000 }),
  );
  for (const action of solution.actions) game.step(action);
  return { ...solution, end: game.status };
}

test("equal lists, dictionaries, grids and tiles are equal positions", () => {
  const source = `export class Main extends Script({ queue: list(int()), counts: dict(int()), seen: grid(flag()) }) {
    _input({ action }) {
      const at = { x: this.queue.length, y: 0 };
      if (action === "left") { if (this.queue.push(1) > 2) this.queue.splice(0, 3); }
      else if (action === "right") this.counts.delete("a") || this.counts.set("a", 1);
      else if (action === "up") this.seen.set(at, !this.seen.get(at));
      else this.tree.tiles.layer("top").setCell(at, this.tree.tiles.has(at, "mark") ? null : "mark");
    } }`;
  expect(searched(source, { tiles: { mark: { layer: "top" } } })).toMatchObject({
    status: "unsolvable",
    expanded: 3 * 2 * 8 * 8,
  });
});

const QUEUE = (wins) => `export class Guest extends Script({ way: text(), before: ref() }) {}
  export class Main extends Script({ guests: list(ref()) }) {
    _input({ action }) {
      const guest = new Guest();
      guest.way = action;
      guest.before = this.guests.at(-1) ?? null;
      this.addChild(guest);
      if (this.guests.push(guest) > 2) this.guests.shift().free();
      if (${wins}) this.tree.win();
    } }`;

test("positions that differ only in the ids of spawned nodes are equal", () => {
  expect(searched(QUEUE("false"))).toMatchObject({ status: "unsolvable", expanded: 1 + 4 + 16 });
  const wins = `this.tree.query(Guest).map(({ way }) => way).join() === "down,up" && guest.before.way === "down"`;
  expect(searched(QUEUE(wins))).toMatchObject({ actions: ["down", "up"], end: "won" });
});

test("unless a script reads an id", () => {
  const { actions, end } = searched(QUEUE("guest.id === this.id + 5"));
  expect([actions.length, end]).toEqual([5, "won"]);
});

test("a script may count without making every position new, until it reads the count", () => {
  const counting = (more) => `export class Main extends Script({ moves: counter(), plain: int() }) {
    _input() { this.moves++; this.moves += 3; --this.moves; const other = { moves: 1 }; other.moves++; this.plain = other.moves; }
    ${more} }`;
  expect(searched(counting(""))).toMatchObject({ status: "unsolvable", expanded: 2 });
  const reads = "_process() { if (this.moves === 9 && this.plain === 2) this.tree.win(); }";
  expect(searched(counting(reads))).toMatchObject({ actions: ["left", "left", "left"], end: "won" });
});

test("the tick belongs to a position once a script lists its actions by it", () => {
  const source = `export class Main extends Script() {
    _legalActions() { return this.tree.tick < 3 ? ["left"] : ["up"]; }
    _input({ action }) { if (action === "up") this.tree.win(); } }`;
  expect(searched(source).actions).toEqual(["left", "left", "left", "up"]);
});
