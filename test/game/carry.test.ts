import { expect, test } from "vitest";
import { scripted } from "../ecs/scripted.ts";
import { problemsOf } from "../support.ts";

const SOURCE = `export class Item extends Script({ uses: int(3), used: signal() }) {}
  export class Main extends Script({ bag: list(text(), ["map"]), kills: dict(int()), seen: grid(flag()), home: cell({ x: 1, y: 0 }) }) {
    _input() { this.bag = []; this.kills.set("rat", 2); this.seen.set({ x: 1, y: 0 }, true); this.home = null; } }
  export class Hero extends Script({ worn: list(ref()), friend: ref(), heard: int() }) {
    hear() { this.heard++; }
    _input({ action }) {
      if (action === "up") return this.worn[0].used.emit();
      const sword = this.tree.spawn("sword", undefined, this);
      sword.uses--;
      sword.used.connect(this, "hear");
      this.worn.push(sword, this.getNode("/main"));
      this.getNode("lamp").free();
      this.addToGroup("armed");
      this.get(Health).current -= 4;
      this.startTimer(9, "hear");
      this.tree.win();
    } }`;
const HERO = { name: "hero", script: "Hero", health: { current: 9 }, fields: { friend: "/main" } };

const played = (carry, second = ["..", "..", ".@"]) =>
  scripted(SOURCE, {
    map: undefined,
    carry,
    legend: { ".": {}, "@": { ...HERO, children: [{ name: "lamp" }] } },
    prefabs: { sword: { name: "sword", script: "Item" } },
    levels: [{ map: ["@.."] }, { map: second }],
  });

test("carry takes lists, dictionaries, grids and cells, empty ones too", () => {
  const { game, reopen } = played(["main:bag", "main:kills", "main:seen", "main:home"]);
  game.step("left");
  const next = game.nextLevel();
  const seen = [
    [false, true],
    [false, false],
    [false, false],
  ];
  expect(next.toJSON().entities[0].fields).toEqual({ bag: [], kills: { rat: 2 }, seen, home: null });
  expect(reopen(next.save()).hash).toBe(next.hash);
});

test("carry takes a whole node with its children, to where the next level puts it", () => {
  const { game, reopen } = played(["hero"]);
  game.step("left");
  const next = game.nextLevel();
  next.input("up\nrestart\nup");
  for (const each of [next, reopen(next.save())]) {
    const hero = each.getNode("hero");
    expect(hero.getChildren().map(({ name }) => name)).toEqual(["sword"]);
    expect(each.toJSON().entities[1]).toMatchObject({
      position: { x: 1, y: 2 },
      health: { current: 5 },
      groups: ["armed"],
    });
    expect(hero.worn.map((item) => item?.uses)).toEqual([2, undefined]);
    expect([hero.friend.name, hero.heard, each.undo()]).toEqual(["main", 1, true]);
  }
});

test("a carried node that the next level lacks is added to it", () => {
  const { game } = played(["hero"], [".."]);
  game.step("left");
  expect(game.nextLevel().getNode("hero/sword").uses).toBe(2);
});

test("a misspelt node is reported", () => {
  expect(problemsOf(() => played(["hreo"]))[0].message).toBe('no node is named "hreo"; did you mean "hero"?');
});
