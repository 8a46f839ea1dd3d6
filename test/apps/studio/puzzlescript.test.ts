import { expect, test } from "vitest";
import {
  addLevel,
  addMessage,
  copyEntry,
  deleteEntry,
  moveEntry,
} from "../../../src/apps/studio/editor/model/arrange.ts";
import { resize } from "../../../src/apps/studio/editor/painting/resize.ts";
import { EventLog } from "../../../src/apps/studio/inspector/event-log.ts";
import { loadGame } from "../../../src/index.ts";
import { editing } from "./editing.ts";
import { folderWith } from "./folders.ts";

const RULES = `title Barrels

OBJECTS
Background .
black

Wall #
gray

Player P
white

Barrel B
brown

Spot o
green

LEGEND
@ = Barrel and Spot

COLLISIONLAYERS
Background
Spot
Player, Wall, Barrel

RULES
[ > Player | Barrel ] -> [ > Player | > Barrel ]

WINCONDITIONS
all Spot on Barrel

LEVELS

`;
const FIRST = "######\n#pb.o# (the way)\n#\n";
const SECOND = "(the second)\n#####\n#PBo#\n#####\n";
const GAME = `${RULES}${FIRST}message Half way\n${SECOND}`;

test.each(["\n", "\r\n"])("a save changes only the rows that were drawn on, with line ends %j", async (newline) => {
  const { editor, draw, save, read } = await editing({ "a.txt": GAME.replaceAll("\n", newline) });
  const saved = async () => {
    await save();
    return read("a.txt").split(newline).join("\n");
  };
  draw("B", 4, 1);
  expect(await saved()).toBe(GAME.replace("#pb.o#", "#PB.@#"));
  editor.undo();
  editor.draw(resize({ height: 4 }));
  expect(await saved()).toBe(GAME.replace("(the way)\n#\n", "(the way)\n#....#\n######\n"));
  editor.draw((drawing) => ({ ...drawing, map: drawing.map.slice(0, 2) }));
  expect(await saved()).toBe(GAME.replace("(the way)\n#\n", "(the way)\n"));
});

test("levels and messages are arranged in the file, with their comments", async () => {
  const { editor, draw, open, save, read, path } = await editing({ "a.txt": GAME }, 2);
  moveEntry(editor, editor.outline[0]);
  open(2);
  deleteEntry(editor);
  addMessage(editor);
  open(0);
  copyEntry(editor);
  await save();
  expect(read("a.txt")).toBe(`${RULES}${SECOND}\n#####\n#PBo#\n#####\n\n${FIRST}\nmessage Well done!\n`);
  addLevel(editor);
  draw("P", 1, 1);
  await save();
  expect(loadGame(path("a.txt"), { level: 3 }).board.rows()[1]).toBe("#P......#");
});

test("a mix of layers that the legend lacks is named, and not painted", async () => {
  const { editor, draw } = await editing({ "a.txt": GAME });
  const { layer } = editor.level.glyphs.partsOf("o")[0];
  draw("o", 1, 1, { layer });
  expect([editor.notice, editor.workspace.unsaved]).toEqual([expect.stringMatching(/player \+ spot/i), []]);
});

test("the inspector has the rules that fired in the last turn, and where", () => {
  const game = loadGame(folderWith({ "a.txt": GAME }).path("a.txt"));
  const log = new EventLog(game);
  const after = (line) => {
    game.input(line);
    log.follow();
    return log.fired.map(({ index, cells }) => [game.scene.locate(["rules", index]).line, ...cells.map(({ x }) => x)]);
  };
  const line = RULES.split("\n").indexOf("RULES") + 2;
  expect(["right", "left", "undo", "restart", "undo"].map(after)).toEqual([
    [[line, 1, 2]],
    [],
    [[line, 1, 2]],
    [],
    [[line, 1, 2]],
  ]);
});
