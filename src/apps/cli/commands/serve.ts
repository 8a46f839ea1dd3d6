import type { Command } from "commander";
import type { LoadOptions } from "../../../game/load-options.ts";
import { existingProject, gameNamed, shippedGames } from "../../server/launch.ts";
import { GAME_HELP, withGameOptions } from "../options.ts";
import { openStudio, type StudioFlags, withStudioOptions } from "../studio.ts";

const PORT = 4747;

export function define(command: Command): void {
  withStudioOptions(withGameOptions(command), PORT)
    .argument("[GAME]", `${GAME_HELP}, or a folder with a game.json; without it, all shipped games`)
    .action(serve);
}

async function serve(game: string | undefined, flags: StudioFlags & LoadOptions): Promise<void> {
  const { port, root, level, seed, set, scene } = flags;
  const choices = game === undefined ? shippedGames() : undefined;
  const session = { mode: "serve", game: gameNamed(game ?? shippedGames()[0]), level, seed, set, choices } as const;
  await openStudio(existingProject(session, root, scene && gameNamed(scene)), port);
}
