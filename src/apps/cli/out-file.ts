import { existsSync, statSync } from "node:fs";
import { parse } from "node:path";
import { GridotError } from "../../base/errors.ts";

/** The file to write: the one that `--out` asks for, or else the game's name with `extension`. */
export function outFile(game: string, asked: string | undefined, extension: string): string {
  const file = asked ?? parse(game).name + extension;
  assertNotAnInput(file, "--out", [game]);
  return file;
}

/** Refuses to let `flag` name a file that the command reads, whether by the same path or through a link. */
export function assertNotAnInput(
  file: string | undefined,
  flag: string,
  inputs: readonly (string | undefined)[],
): void {
  const target = identityOf(file);
  if (target !== undefined && inputs.some((input) => identityOf(input) === target))
    throw new GridotError(`this would overwrite a file that the command reads; give ${flag} another name`, { file });
}

function identityOf(file: string | undefined): string | undefined {
  const stats = file !== undefined && existsSync(file) ? statSync(file, { bigint: true }) : undefined;
  return stats?.isFile() ? `${stats.dev} ${stats.ino}` : undefined;
}
