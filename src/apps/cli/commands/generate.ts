import { existsSync, mkdirSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { GridotError } from "../../../base/errors.ts";
import { grouped, printable, quote, suggest } from "../../../base/wording.ts";
import type { LevelData } from "../../../formats/level.ts";
import { FORMATS } from "../../../formats/text/spelling.ts";
import { writeLevels } from "../../../formats/write.ts";
import { DEFAULT_SEED } from "../../../game/game.ts";
import { Levels } from "../../../game/levels.ts";
import { openGame } from "../../../game/open.ts";
import { generateLevels, openGenerated, rulesOf } from "../../../generator/index.ts";
import { EXTRAS, type Extra, GRADES, type Grade } from "../../../generator/request.ts";
import { fileError, readText } from "../../../platform/node/files.ts";
import { nodeHost } from "../../../platform/node/host.ts";
import { writeWhole } from "../../../platform/node/write.ts";
import { openerOf } from "../../../scene/resolve/openers.ts";
import { formatOption } from "../format-option.ts";
import { wholeNumber } from "../options.ts";

interface Flags {
  seed: number;
  count: number;
  size?: { width: number; height: number };
  stones?: number;
  with?: Extra[];
  grade?: Grade;
  to: keyof typeof EXTENSIONS;
  out?: string;
  force?: boolean;
}

const EXTENSIONS = { json: "json", board: "txt", xsb: "xsb", slc: "slc" };
const MOST_LEVELS = 9999;

export function define(command: Command): void {
  command
    .argument("<GAME>", 'a shipped game or a scene that names a "generator"')
    .option("--seed <N>", "the same seed gives the same levels", wholeNumber(-Infinity), DEFAULT_SEED)
    .option("--count <N>", "how many levels", wholeNumber(1), 1)
    .option("--size <WxH>", "the board's width and height, such as 7x6", readSize)
    .option("--stones <N>", "how many stones or boxes; 3 by default", wholeNumber(1))
    .option("--with <LIST>", `what a stone level must need, from ${EXTRAS.join(",")}`, addExtras)
    .addOption(new Option("--grade <GRADE>", "only levels of this grade").choices(Object.keys(GRADES)))
    .addOption(formatOption(Object.keys(EXTENSIONS) as Flags["to"][]).default("json"))
    .option("-o, --out <FOLDER>", "write a file for each level here; without it, print the levels")
    .option("--force", "replace files that hold something else")
    .action(generate);
}

function readSize(text: string): Flags["size"] {
  const match = /^\s*(\d+)\s*[x×,]\s*(\d+)\s*$/i.exec(text);
  if (!match) throw new InvalidArgumentError("Write the width and height, such as 7x6.");
  return { width: Number(match[1]), height: Number(match[2]) };
}

function addExtras(text: string, earlier: Extra[] = []): Extra[] {
  const words = text.toLowerCase().match(/[^\s,]+/g) ?? [];
  const extras = words.map((word) => {
    const extra = EXTRAS.find((name) => name === word || name === `${word}s`);
    if (!extra) throw new InvalidArgumentError(`${quote(word)} is unknown; ${suggest(word, EXTRAS)}`);
    return extra;
  });
  return [...earlier, ...extras];
}

function generate(game: string, flags: Flags): void {
  const { seed, count, size, stones, grade, to, out } = flags;
  const rules = rulesOf(new Levels(nodeHost, game).shared().data);
  if (!rules) {
    const advice = 'add "generator": "stones", "sokoban" or "maze" if the rules of one of those are its own';
    throw new GridotError(`no generator makes levels for this game; ${advice}`, { file: game });
  }
  assertWritable(game, flags);
  const levels = generateLevels({ ...rules, ...size, seed, stones, grade, extras: flags.with });
  const base = nodeHost.shippedScenes().has(game) ? game : pathFrom(out ?? ".", game);
  const made: LevelData[] = [];
  while (made.length < count) {
    const level = { ...levels.next().value, extends: base };
    const file = fileOf(made.length + 1, flags);
    const text = writeLevels([level], to);
    // The very text that will be written.
    openGenerated(game, level, () => openGame(nodeHost, file, {}, text).game);
    made.push(level);
    if (out === undefined) continue;
    save(file, text, flags);
    process.stdout.write(`${printable([file, level.notes].filter(Boolean).join("  "))}\n`);
  }
  if (out === undefined) process.stdout.write(writeLevels(made, to));
}

/** Refuses before any level is made. */
function assertWritable(game: string, { count, to, out }: Flags): void {
  if (count > MOST_LEVELS) throw new GridotError(`--count is past the limit of ${grouped(MOST_LEVELS)} levels`);
  if (to !== "json" && openerOf(nodeHost, to) !== game)
    throw new GridotError(`${FORMATS[to].name} holds only ${openerOf(nodeHost, to)} levels; use --to json`);
  if (to === "board" && count > 1 && out === undefined)
    throw new GridotError("a board file holds one level; name a folder with --out");
}

function pathFrom(folder: string, file: string): string {
  const path = relative(resolve(folder), resolve(file)).replaceAll(sep, "/");
  return path.startsWith("../") ? path : `./${path}`;
}

function fileOf(number: number, { out = ".", seed, to }: Flags): string {
  const digits = String(number).padStart(String(MOST_LEVELS).length, "0");
  return join(out, `seed${seed}-${digits}.${EXTENSIONS[to]}`);
}

function save(file: string, text: string, { out = ".", force }: Flags): void {
  try {
    mkdirSync(out, { recursive: true });
  } catch (error) {
    throw existsSync(out)
      ? new GridotError("--out must be a folder, not a file", { file: out })
      : fileError(error, "write", file);
  }
  if (!force && existsSync(file) && readText(file) !== text)
    throw new GridotError("this file holds something else; use another --out or --seed, or --force", { file });
  writeWhole(file, text);
}
