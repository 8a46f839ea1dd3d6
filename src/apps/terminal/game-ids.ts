import { resolve } from "node:path";
import { nodeHost } from "../../platform/node/host.ts";
import type { Origin } from "../../scene/scene.ts";

/** Ends the name of a random level's game, so that its save says where it came from. */
export const RANDOM = "#random";

/** A game's name in saves, scores and progress: a shipped scene's name, or a whole path. */
export const gameId = (name: string): string => (nodeHost.shippedScenes().has(name) ? name : resolve(name));

export const isRandom = ({ game }: Pick<Origin, "game">): boolean => game.endsWith(RANDOM);

/** The game that a level belongs to. */
export const ownerOf = (origin: Pick<Origin, "game">): string =>
  isRandom(origin) ? origin.game.slice(0, -RANDOM.length) : origin.game;
