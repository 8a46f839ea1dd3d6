import { type Command, InvalidArgumentError } from "commander";
import { parseJson } from "../../scene/json/json.ts";

/** A parser of a flag's value. */
export function wholeNumber(least = 0): (text: string) => number {
  return (text) => {
    if (/^\d{16,}$/.test(text)) throw new InvalidArgumentError("It is past the limit of 15 digits.");
    if (/^-?\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number${least > -Infinity ? `, ${least} or more` : ""}.`);
  };
}

/** JSON, except that plain text needs no quotes. */
function readValue(text: string): unknown {
  const isJson = /^(["[{].*|true|false|null|-?\d+(\.\d+)?)$/s.test(text);
  return isJson ? parseJson(text, "--set").data : text;
}

function addOverride(text: string, earlier: Record<string, unknown> = {}): Record<string, unknown> {
  const equals = text.indexOf("=");
  if (equals < 1) throw new InvalidArgumentError("Write PATH=VALUE, as in settings.chain=false.");
  return { ...earlier, [text.slice(0, equals)]: readValue(text.slice(equals + 1)) };
}

/** Adds the flags that say which game to open. They arrive as LoadOptions. */
export function withGameOptions(command: Command): Command {
  return command
    .option("--level <N>", "pick a level from a file of several; the first is 1", wholeNumber(1))
    .option("--seed <N>", "seed the random numbers", wholeNumber(-Infinity))
    .option("--set <PATH=VALUE>", "override one value of the scene; may be repeated", addOverride)
    .option("--scene <FILE>", "for a save of a game with its own scripts: the scene that names them");
}

export const GAME_HELP = "a shipped scene's name, or the path of a scene, a level file or a save";
