import "gridot/testing";
import { expect, test } from "vitest";
import { withMembers } from "./scripted.ts";

const gate = (keys) =>
  withMembers(
    `async _ready() {
      await this.tree.say("Halt!");
      const reply = await this.tree.say("Who goes there?", { choices: ["A foe", "A friend"] });
      this.tree.print(reply);
      if (reply === "A friend") this.tree.win();
    }
    _input({ action }) { this.tree.print(action); }`,
    keys,
  );

test.each([{}, { clock: 60 }])("a dialog keeps every other action out until it is answered, with %j", (keys) => {
  const game = gate(keys);
  expect([game.tree.dialog, game.legalActions()]).toEqual([{ text: "Halt!", choices: [] }, ["answer"]]);
  game.input("left\nanswer\npress right\nrelease right");
  expect(game.legalActions()).toEqual(["answer A foe", "answer A friend"]);
  game.input("answer a FOE\nup");
  expect([game.tree.dialog, game.log]).toEqual([null, ["A foe", "up"]]);
  game.input("undo\nundo");
  expect(game.tree.dialog.text).toBe("Who goes there?");
});

test.each([
  ["answer yes", /has no choices/],
  ["answer\nanswer", /needs a choice; use one of "A foe", "A friend"/],
  ["answer\nanswer A fiend", /did you mean "A friend"/],
  ["answer\nanswer A foe\nanswer", /no dialog/],
])("%j is the player's mistake, and takes no tick", (lines, message) => {
  const game = gate();
  expect(() => game.input(lines)).toThrow(message);
  expect(game.tick).toBe(lines.split("\n").length - 1);
});

test("the solver answers", () => expect(gate()).toBeSolvable({ within: 2 }));

test("dialogs wait in line, awaited or not, and outlast the node that opened them", () => {
  const game = withMembers(
    `async _ready() { this.tree.say("one"); this.queueFree(); await this.tree.say("two"); this.tree.print("no"); }`,
  );
  const texts = [];
  for (; game.tree.dialog; game.step("answer")) texts.push(game.tree.dialog.text);
  expect([texts, game.log]).toEqual([["one", "two"], []]);
});

test.each([['["a", "a"]'], ['["a\\nb"]'], ['[""]'], ['"yes"']])("%s cannot be choices", (choices) =>
  expect(() => withMembers(`_ready() { this.tree.say("?", { choices: ${choices} }); }`)).toThrow(/main\.ts:2.*choice/),
);
