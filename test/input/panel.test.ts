import { dict, int, list, Script, text } from "gridot";
import { testGame } from "gridot/testing";
import { expect, test } from "vitest";
import { panelOf } from "../../src/view/panel.ts";

class Bearer extends Script({
  bag: list(text(), ["gem", "rope"]),
  purse: dict(int(), { gem: 2, air: 0 }),
  age: int(),
}) {
  _input() {
    this.bag = ["g", "?=g"];
  }
}

const withPanel = (panel) =>
  testGame("*.", {
    scripts: [{ Bearer }],
    nodes: [{ name: "bearer", script: "Bearer" }],
    looks: { gem: {}, rock: {} },
    tiles: { rock: { layer: "walls" } },
    legend: { "a-z": null, g: { look: "gem" }, "=": { tile: "rock" } },
    panel,
  });

test("a list shows items, with their looks and counts", () => {
  expect(panelOf(withPanel({ Bag: { list: "bearer:bag" }, Purse: { list: "bearer:purse" } }))).toEqual([
    { title: "Bag", items: [{ text: "gem", look: "gem" }, { text: "rope" }] },
    { title: "Purse", items: [{ text: "gem", look: "gem", count: 2 }] },
  ]);
});

test("a picture shows the legend's looks, and nothing for a node that is not there", () => {
  const game = withPanel({ Map: { picture: "bearer:bag" }, Lost: { picture: "nobody:bag" } });
  game.step("up");
  expect(panelOf(game).map(({ picture }) => picture)).toEqual([
    [
      ["gem", null, null],
      [null, "rock", "gem"],
    ],
    [],
  ]);
});

test.each([
  [{}, 'either a "list" or a "picture"'],
  [{ list: "bearer:bga" }, 'did you mean "bag"?'],
  [{ list: "bearer:age" }, "must be a list, or a dict(int())"],
  [{ picture: "bearer:purse" }, "must be a list(text())"],
])("the box %j is a mistake", (box, message) => {
  expect(() => withPanel({ Box: box })).toThrow(message);
});
