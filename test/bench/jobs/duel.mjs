// 100,000 random commands, from the start of the process to its end. Both programs must print the same.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { GRIDOT, godot, median, report, rounded, run, scratch, seeded, times } from "../measure.mjs";

const random = seeded(1);
const NAMES = ["Ada", "Brom", "Cleo", "Dunn", "Edda", "Finn"];
const name = () => NAMES[random(NAMES.length)];
const attack = () => `attack ${name()}|${name()}`;
const cast = () => `cast ${name()}|${random(40)}|${name()}`;
const learn = () => `learn ${name()}|Spell ${random(20)}|${random(60)}|${random(400) / 4}`;
const COMMANDS = [attack, attack, attack, cast, cast, learn, () => `level ${name()}`, () => `status ${name()}`];

const heroes = NAMES.map((hero, index) => `hero ${["warrior", "mage", "rogue"][index % 3]}|${hero}`);
const input = [...heroes, ...times(100_000 - heroes.length, () => COMMANDS[random(COMMANDS.length)]())].join("\n");
const file = join(scratch, "commands.txt");
writeFileSync(file, input);

const rounds = times(5, () => [
  run(process.execPath, [GRIDOT, "run", "duel"], { input }),
  godot("duel.gd", { COMMANDS: file }),
]);
const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side]?.ms)));
const JOB = "duel, 100,000 commands";
if (theirs) {
  assert.ok(rounds[0][1].stdout.includes(rounds[0][0].stdout), "Godot printed something else");
  report(JOB, theirs / ours, "× as fast as Godot 3", [">=", 5], `${rounded(ours)} and ${rounded(theirs)} ms`);
} else report(JOB, ours, "ms", undefined, "install godot3-server for the ratio");
