import { type Command, Option } from "commander";
import { GridotError } from "../../../base/errors.ts";
import { DEFAULT_SEED } from "../../../game/game.ts";
import { Levels, readGame } from "../../../game/levels.ts";
import { isSave } from "../../../game/save.ts";
import { generateLevels, generatorOf } from "../../../generator/index.ts";
import { EXTRAS, GRADES } from "../../../generator/request.ts";
import { nodeHost } from "../../../platform/node/host.ts";
import { formatOption } from "../format-option.ts";
import {
  addExtras,
  addText,
  EXTENSIONS,
  type Flags,
  parseDifficulty,
  parseEffort,
  parseSize,
} from "../generate/flags.ts";
import { generateLike } from "../generate/like.ts";
import { Output } from "../generate/output.ts";
import { wholeNumber } from "../options.ts";
import { parseMemory, parseSeconds } from "../solve-options.ts";

const LIKE_FLAGS = [
  "keep",
  "keepCounts",
  "difficulty",
  "needs",
  "minMoves",
  "effort",
  "time",
  "jobs",
  "memory",
] as const;

export function define(command: Command): void {
  command
    .argument("<GAME>", "a shipped scene's name, or the path of a scene or a level file")
    .addOption(
      new Option("--like <N>", "make harder variations of this level, in any game of turns")
        .argParser(wholeNumber(1))
        .conflicts(["size", "stones", "with"]),
    )
    .option("--seed <N>", "the same seed gives the same levels", wholeNumber(-Infinity), DEFAULT_SEED)
    .option("--count <N>", "how many levels", wholeNumber(1), 1)
    .addOption(
      new Option("--grade <GRADE>", "only levels of this grade").choices(Object.keys(GRADES)).conflicts("difficulty"),
    )
    .addOption(formatOption(Object.keys(EXTENSIONS) as Flags["to"][]).default("json"))
    .option("-o, --out <FOLDER>", "write a file for each level here; without it, print the levels")
    .option("--force", "replace files that hold something else")
    .option("--keep <CELLS>", "with --like: leave X,Y or X,Y-X,Y or a glyph's cells alone; may be repeated", addText)
    .option("--keep-counts", "with --like: add and remove nothing but walls")
    .option("--difficulty <RANGE>", "with --like: aim at a difficulty, such as 12, 10-15 or 20-", parseDifficulty)
    .option("--needs <RULE|THING>", "with --like: what a level must need, as in an intent; may be repeated", addText)
    .option("--min-moves <N>", "with --like: no win may be shorter", wholeNumber(1))
    .option("--effort <N>", "with --like: search N times as long (default: 1)", parseEffort)
    .option("--time <SECONDS>", "with --like: stop early, and keep what has been found", parseSeconds)
    .option("--jobs <N>", "with --like: how many threads (default: one for each core)", wholeNumber(1))
    .option("--memory <SIZE>", "with --like: the memory for all threads together (default: 2GB)", parseMemory)
    .option("--size <WxH>", "without --like: the board's width and height, such as 7x6", parseSize)
    .option("--stones <N>", "without --like: how many stones or boxes; 3 by default", wholeNumber(1))
    .option("--with <LIST>", `without --like: what a stone level must need, from ${EXTRAS.join(",")}`, addExtras)
    .action(generate);
}

async function generate(game: string, flags: Flags): Promise<void> {
  const { seed, count, size, stones, grade, like } = flags;
  const text = readGame(nodeHost, game);
  if (isSave(text)) throw new GridotError("this is a save; name its game", { file: game });
  const levels = new Levels(nodeHost, game, text);
  if (like !== undefined) return generateLike(levels, text, like, flags, new Output(levels, flags));

  const kind = generatorOf(levels.shared().data);
  if (!kind || LIKE_FLAGS.some((name) => flags[name] !== undefined)) {
    const reason = kind
      ? "these flags need a level to start from"
      : "no generator makes levels for this game from nothing";
    throw new GridotError(`${reason}; name one with --like, such as --like 1`, { file: game });
  }
  const output = new Output(levels, flags);
  const made = generateLevels({ kind, ...size, seed, stones, grade, extras: flags.with }, (layout) =>
    output.sceneOf(layout),
  );
  for (let number = 0; number < count; number++) output.add(made.next().value);
  output.close();
}
