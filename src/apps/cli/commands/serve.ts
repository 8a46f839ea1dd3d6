import type { Command } from "commander";
import type { LoadOptions } from "../../../game/load-options.ts";
import { nodeHost } from "../../../platform/node/host.ts";
import { existingProject, FIRST_GAME } from "../../server/launch.ts";
import { GAME_HELP, withGameOptions } from "../options.ts";
import { openStudio, type StudioFlags, withStudioOptions } from "../studio.ts";

const PORT = 4747;

export function define(command: Command): void {
  withStudioOptions(withGameOptions(command), PORT)
    .argument("[GAME]", `${GAME_HELP}; without it, all shipped games`)
    .action(serve);
}

async function serve(game: string | undefined, flags: StudioFlags & LoadOptions): Promise<void> {
  const { port, root, level, seed, set, scene } = flags;
  const choices = game === undefined ? [...nodeHost.shippedScenes().keys()] : undefined;
  const session = { mode: "serve", game: game ?? FIRST_GAME, level, seed, set, choices } as const;
  await openStudio(existingProject(session, root, scene), port);
}
