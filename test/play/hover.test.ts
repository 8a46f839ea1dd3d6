import { describe, expect, test } from "vitest";
import { seededRandom } from "../../src/ecs/random.ts";
import { KNIGHT, KNIGHT_FILES } from "./knight.ts";
import { player } from "./player.ts";

const knight = (options = {}) => player(KNIGHT, { files: KNIGHT_FILES, ...options }).choose("Play");
const cells = (all) => all.map(({ x, y }) => `${x},${y}`).join(" ");

function at(me, x, y) {
  me.play.input.point({ x, y });
  return me.play.session.pointer.highlights;
}

/** A hero whose script has these members, with a click that previews. */
function scripted(members, scene = {}, options = {}) {
  const script = `import { Health, hurt, Script } from "gridot";
    export class Hero extends Script() {
      ${members}
    }
    export class Imp extends Script() {
      _hover() { return "An imp"; }
      _input() { hurt(this.tree.getNode("hero"), 1); this.tree.print("The imp shoots"); }
    }`;
  const game = {
    version: 1,
    scripts: ["./hero.ts"],
    input: { go: { pointer: "left", preview: true } },
    tiles: { rock: { layer: "walls", solid: true } },
    legend: {
      ".": {},
      "#": { tile: "rock" },
      "@": { name: "hero", script: "Hero", controlled: {}, health: { max: 9 }, look: { layer: 2 } },
      i: { script: "Imp", look: { layer: 2 } },
    },
    map: ["@...."],
    ...scene,
  };
  return player(game, { files: { "hero.ts": script }, ...options }).choose("Play");
}

describe("marks and tooltips", () => {
  test("follow the position and the pointer, wait for the animation, and come back with undo", () => {
    const me = knight();
    const reach = () => cells(me.play.session.pointer.highlights.marks);
    const first = reach();
    expect([first.split(" ").length, at(me, 5, 0).tooltip]).toEqual([11, ["A rat with 5 health", "Out of reach."]]);
    me.play.input.click({ x: 0, y: 0 }, "left");
    expect([reach(), me.wait(1) && reach(), me.keys("z").wait(1) && reach()]).toEqual(["", "1,0 0,1", first]);
  });

  test("leave the hash, the random numbers and the history as they were", () => {
    const members = `_input({ cell }) { this.position = cell; this.tree.print(String(this.tree.random())); }
      _hover(cell) { return { marks: [{ at: [cell, this], text: 1 }] }; }`;
    const [watched, plain] = [scripted(members), scripted(members)];
    const random = seededRandom(1);
    for (let turn = 0; turn < 20; turn++) {
      const [x, looked] = [Math.floor(5 * random()), Math.floor(5 * random())];
      expect(at(watched.wait(1), looked, 0).marks).toHaveLength(2);
      for (const me of [watched, plain]) me.game.step(`go ${x}|0`);
    }
    expect([watched.game.hash, watched.game.log, watched.game.history.length]).toEqual([
      plain.game.hash,
      plain.game.log,
      20,
    ]);
  });

  test.each([
    ["this.position = cell", "changes only inside a tick"],
    ["this.tree.random()", "changes only inside a tick"],
    ["this.get(Health).current--", "changes only inside a tick"],
    ["return { marks: [{ at: cell, colour: 'red' }] }", 'did you mean "color"'],
    ["return [{ at: cell }]", "is an object"],
  ])("%s is an error at its line, and the game goes on", (body, message) => {
    const me = scripted(`_hover(cell) { ${body}; }`);
    const { hash } = me.game;
    expect(at(me, 2, 0).cursor).toEqual({ x: 2, y: 0 });
    expect([me.play.notice.text, me.game.hash]).toEqual([expect.stringMatching(/hero\.ts:3:/), hash]);
    expect(me.play.notice.text).toContain(message);
  });

  test("a game without a pointer action gets a cursor that starts at the hero, and goes when he moves", () => {
    const me = scripted("_hover({ x }) { return 'Cell ' + x; }", {
      input: undefined,
      translations: { pl: { "Cell {0}": "Pole {0}" } },
    });
    me.play.input.keyDown({ key: "ArrowRight", shiftKey: true });
    expect([me.play.session.pointer.highlights.tooltip, me.game.tick]).toEqual([["Cell 1"], 0]);
    expect(me.keys("Right").wait(1).play.session.pointer.highlights.tooltip).toEqual([]);
  });

  test("a pushing puzzle shows the way that a click would walk", () => {
    const me = player(undefined, { text: "######\n#@ $.#\n#    #\n######\n" }).choose("Play");
    expect([cells(at(me, 4, 1).marks).slice(-11), cells(at(me, 3, 1).marks)]).toEqual(["3,2 4,2 4,1", ""]);
  });
});

describe("a preview", () => {
  test("shows a walk, a blow, and what would vanish", () => {
    const me = knight();
    const { faintCopies, marks } = at(me, 0, 3).preview;
    expect([cells(faintCopies), marks.length]).toEqual(["0,3", 3]);
    me.game.step("go 1|2");
    expect(at(me.wait(1), 1, 3).preview.texts.map(({ text }) => text)).toEqual(["-3"]);
    me.game.step("go 1|3");
    expect(at(me.wait(1), 1, 3).preview.marks).toMatchObject([{ x: 1, y: 3, shape: "cross" }]);
  });

  test("shows a tile that would be laid, and a floating text", () => {
    const me = scripted(
      `_input({ cell }) { this.tree.tiles.place(cell, "rock"); this.tree.effect(cell, { text: "Thud" }); }`,
    );
    expect(at(me, 2, 0).preview).toMatchObject({
      faintCopies: [{ x: 2, glyph: "#" }],
      texts: [{ x: 2, text: "Thud" }],
    });
  });

  test.each([
    ["const x = this.tree.randomInt(2)", ["Before", "The rest is up to chance."]],
    ["const x = 0; this.tree.endPreview()", ["Before"]],
  ])("ends at %s", (secret, tooltip) => {
    const me = scripted(`_input({ cell }) {
      this.position = cell; this.tree.print("Before");
      ${secret};
      this.position = { x, y: 0 }; this.tree.print("After"); hurt(this, 1); this.tree.effect(this, { text: "Ouch" });
    }`);
    const shown = at(me, 3, 0);
    expect([shown.tooltip, cells(shown.preview.faintCopies), shown.preview.texts]).toEqual([tooltip, "3,0", []]);
  });

  test("is the same whatever the coming random numbers are", () => {
    const members =
      "_input({ cell }) { this.position = cell; if (this.tree.random() < 0.5) this.tree.refuse('Miss'); }";
    const shown = [1, 2, 3, 4, 5, 6].map((seed) => at(scripted(members, {}, { seed }), 3, 0));
    expect(new Set(shown.map(({ tooltip, preview }) => `${tooltip} ${preview.faintCopies.length}`)).size).toBe(1);
    expect(shown[0].tooltip).toEqual(["The rest is up to chance."]);
  });

  test("is the same whatever the fog hides", () => {
    const shownWith = (row) => {
      const me = scripted("_input({ cell }) { this.position = cell; }", { fog: { radius: 2 }, map: [row] });
      return [2, 5].map((x) => at(me, x, 0)).map(({ tooltip, preview }) => [tooltip, preview?.marks, preview?.texts]);
    };
    expect(shownWith("@..i.i#")).toEqual(shownWith("@......"));
    expect(shownWith("@i.....")[0][0]).toEqual(["An imp", "The imp shoots"]);
  });

  test("by touch, comes with the first tap on a cell, and the second plays", () => {
    const me = knight();
    const tap = (x, y) => {
      me.play.input.click({ x, y }, "left", true);
      return [me.wait(1).game.tick, me.play.session.pointer.highlights.tooltip];
    };
    const again = ["Tap again to play."];
    expect([tap(0, 0), tap(0, 1), tap(0, 1), tap(0, 0)]).toEqual([
      [0, again],
      [0, again],
      [1, []],
      [1, again],
    ]);
    // The preview was of a position that is gone.
    me.keys("z").wait(1);
    expect(tap(0, 0)).toEqual([0, again]);
    expect(tap(6, 3)).toEqual([0, ["Out of reach."]]);
    // A tooltip goes with the tap that plays, so that it does not cover what follows.
    expect([tap(1, 2), tap(1, 2), tap(1, 3), tap(1, 3)].slice(2)).toEqual([
      [1, ["A rat with 5 health", ...again]],
      [2, []],
    ]);
  });

  test("a tap with nothing to preview plays at once", () => {
    const me = scripted("_input() { this.addToGroup('selected'); }");
    me.play.input.click({ x: 0, y: 0 }, "left", true);
    expect(me.game.tick).toBe(1);
  });
});
