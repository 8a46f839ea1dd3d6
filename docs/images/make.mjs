// Draws the pictures in this folder with the built command.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadGame } from "../../dist/index.js";

/** The first ticks of a level's solution, whose repeats are all of the form `24l`. */
function opening(game, level, ticks) {
  const { solution } = loadGame(game, { level }).scene.data;
  return solution.replace(/(\d+)(\D)/g, (_, count, letter) => letter.repeat(count)).slice(0, ticks);
}

const FIGHT = [
  "hero warrior|Bran",
  "hero mage|Mira",
  "hero rogue|Vex",
  "learn Mira|Fireball|30|25",
  "attack Bran|Mira",
  "cast Mira|0|Bran",
  "attack Vex|Bran",
];

const DROPS = [-4, 4, -1, 2, -3, 0, 4, -4, 1, -2, 3].flatMap((shift) => [
  ...Array(Math.abs(shift)).fill(shift < 0 ? "left" : "right"),
  "drop",
  "wait 20",
]);

/** The lines that a picture's `--input -` reads. */
const INPUTS = {
  "duel.png": FIGHT,
  "mines.png": ["dig 4|4", "dig 0|0", "flag 6|3", "flag 2|1", "flag 1|2"],
  "blocks.png": [...DROPS, "wait 150"],
};

/** The files of the manual's 2048. */
const example = mkdtempSync(join(tmpdir(), "gridot-images-"));
const page = readFileSync(join(import.meta.dirname, "../making/animation.md"), "utf8");
for (const [, file, code] of page.matchAll(/^```\w+ (\S+)\n(.*?)^```/gms)) writeFileSync(join(example, file), code);

const PICTURES = {
  "2048.gif": [join(example, "2048.json"), "--moves", "4(ldrd)", "--scale", 3],
  "stones.gif": ["stones", "--level", 9, "--scale", 2],
  "sokoban.png": ["sokoban", "--level", 4, "--scale", 2],
  "pacman.gif": ["pacman", "--moves", opening("pacman", 1, 560), "--scale", 1],
  "pacman.png": ["pacman", "--moves", opening("pacman", 1, 400), "--scale", 2],
  "pacman-arcade.png": ["pacman-arcade", "--moves", opening("pacman-arcade", 1, 520), "--scale", 2],
  "duel.png": ["duel", "--input", "-", "--scale", 2],
  "dungeon.png": ["dungeon", "--level", 5, "--moves", opening("dungeon", 5, 2), "--scale", 2],
  "moonflower.png": ["moonflower", "--level", 8, "--moves", opening("moonflower", 8, 12), "--bare", "--scale", 2],
  "skirmish.png": ["skirmish", "--bare", "--scale", 2],
  "mines.png": ["mines", "--seed", 2, "--input", "-", "--bare", "--scale", 2],
  "blocks.png": ["blocks", "--seed", 2, "--input", "-", "--bare", "--scale", 1],
  "snake.png": [
    "snake",
    "--moves",
    "112r8d128l8d128r8d128l8d128r8d136l88u16(136r8d128l8d4(128r8d128l8d)128r8d136l88u)136r8d128l8d60r",
    "--scale",
    1,
  ],
};

for (const [file, args] of Object.entries(PICTURES)) {
  const command = [join(import.meta.dirname, "../../dist/gridot.cjs"), "render", ...args.map(String)];
  const input = INPUTS[file]?.join("\n");
  execFileSync(process.execPath, [...command, "--out", join(import.meta.dirname, file)], { input });
}
rmSync(example, { recursive: true });
