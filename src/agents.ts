import { Environments } from "./agents/environments.ts";
import type { EnvironmentOptions } from "./agents/options.ts";
import { nodeHost } from "./platform/node/host.ts";

export type { Batch, Environments, EpisodeState } from "./agents/environments.ts";
export type { EnvironmentOptions, ResetOptions } from "./agents/options.ts";

/** A batch of episodes of `game`: a shipped scene's name, or the path of a scene or a file of levels. */
export function makeEnvironments(game: string, options: EnvironmentOptions = {}): Environments {
  return new Environments(nodeHost, game, options);
}
