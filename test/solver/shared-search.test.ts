import { loadGame, parseGame } from "gridot";
import { testGame } from "gridot/testing";
import { expect, test } from "vitest";
import { findComponent } from "../../src/game/state.ts";
import { Helper } from "../../src/solver/general/helpers.ts";
import { SharedNameTable } from "../../src/solver/shared/shared-names.ts";
import { solve } from "../../src/solver/solve.ts";
import { scripted } from "../ecs/scripted.ts";
import { ample, statusAfter } from "./helpers.ts";

/** Helpers in this thread, each with a world of its own. One that `hangs` never answers. */
function helpersFor(game, { hangs = false } = {}) {
  const buffers = [new SharedArrayBuffer(2 ** 20), new SharedArrayBuffer(2 ** 20)];
  const layoutOf = () => ({
    places: new SharedNameTable(buffers[0]),
    texts: new SharedNameTable(buffers[1]),
    component: (name) => findComponent(name, game.scene.registry),
  });
  const members = [new Helper(game, layoutOf()), new Helper(game, layoutOf())];
  const replies = [];
  return {
    layout: layoutOf(),
    count: members.length,
    answered: 0,
    get hasRoom() {
      return replies.length < members.length;
    },
    send(batch) {
      replies.push(members[replies.length].expand(batch));
    },
    receive() {
      const reply = hangs ? undefined : replies.pop();
      if (reply?.edges) this.answered++;
      return reply;
    },
  };
}

const words = (wins) =>
  scripted(`export class Main extends Script({ word: text(), said: list(text()) }) {
    _input({ action }) {
      this.word += action[0];
      this.said.push(action);
      if (this.word.length === 5) this.tree.root.addChild(new Node());
      if (this.word.length === 5 && action === "up") this.addToGroup(this.word);
      if (${wins}) this.tree.win();
      else if (this.word.length === 6) this.tree.lose();
    } }`).game;

const crates = () =>
  parseGame({
    version: 1,
    systems: ["rewrite"],
    tiles: { goal: { layer: "floor" }, player: { layer: "things" }, crate: { layer: "things" } },
    legend: { ".": {}, p: { tile: "player" }, c: { tile: "crate" }, g: { tile: "goal" } },
    rules: ["[ > player | crate ] -> [ > player | > crate ]"],
    win: ["all goal on crate"],
    map: ["p....g", ".cc...", "..c...", "g....g"],
  });

const plates = () =>
  testGame(["*....", ".AA..", "....^"], {
    systems: ["input", "push"],
    legend: { "^": { connections: [{ signal: "entered", to: "/hero", method: "free" }] } },
  });

test.each([
  ["a game of rules", crates],
  ["a game of scripts", () => loadGame("dungeon", { level: 1 })],
  ["like nodes", plates],
  ["new texts, lists, nodes and groups", () => words(`this.isInGroup("dlrdu") && this.said[5] === "down"`)],
  ["a tick that is read late", () => words(`this.word === "ddddd" && this.tree.tick === 5`)],
])("helpers share the search for the fewest moves in %s, and change no answer", (_name, open) => {
  const game = open();
  const options = { ...ample, optimal: true, actionsOnly: true };
  const alone = solve(game, options);
  for (const hangs of [false, true]) {
    const helpers = helpersFor(game, { hangs });
    const { status, actions, expanded } = solve(game, { ...options, helpers });
    expect([status, actions.length, helpers.answered > 0]).toEqual([alone.status, alone.actions.length, !hangs]);
    if (status === "solved") expect(statusAfter(game, actions)).toBe("won");
    else expect(expanded).toBe(alone.expanded);
  }
});
