import { existsSync, statSync } from "node:fs";
import { parse } from "node:path";
import { GridotError } from "../../base/errors.ts";

/** The file to write: the one asked for, or else the game's name with `extension`. It is never the game's own file. */
export function outFile(game: string, asked: string | undefined, extension: string): string {
  const file = asked ?? parse(game).name + extension;
  const [source, target] = [game, file].map((path) => (existsSync(path) ? statSync(path) : undefined));
  if (source?.isFile() && source.ino === target?.ino && source.dev === target.dev)
    throw new GridotError("this would overwrite the game itself; give --out another name", { file });
  return file;
}
