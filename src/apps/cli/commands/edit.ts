import type { Command } from "commander";
import { GridotError } from "../../../base/errors.ts";
import { existingProject, gameNamed, isNewLevel, newProject } from "../../server/launch.ts";
import { wholeNumber } from "../options.ts";
import { openStudio, type StudioFlags, withStudioOptions } from "../studio.ts";

const PORT = 4748;

export function define(command: Command): void {
  withStudioOptions(command, PORT)
    .argument(
      "<FILE>",
      "a scene, a level file, or a folder for its game.json; a .json file that does not exist yet starts a new level",
    )
    .option("--level <N>", "open this level of several; the first is 1", wholeNumber(1))
    .option(
      "--extends <GAME>",
      "the game of a new level: a shipped scene's name or a path (default: the folder's game.json, or the first shipped game)",
    )
    .action(edit);
}

async function edit(named: string, flags: StudioFlags & { extends?: string }): Promise<void> {
  const file = gameNamed(named);
  const { port, root, level, extends: base } = flags;
  const session = { mode: "edit", game: file, level } as const;
  const isNew = isNewLevel(file);
  const project = isNew ? newProject(session, base, root) : existingProject(session, root);
  if (!isNew && base !== undefined)
    throw new GridotError("--extends is for a new level, and this one exists; leave it out", { file });
  await openStudio(project, port);
}
