import { dirname, relative, sep } from "node:path";
import type { Game } from "../../game/game.ts";
import { isSave } from "../../game/save.ts";
import { nodeHost } from "../../platform/node/host.ts";

const isShipped = (game: string): boolean => nodeHost.shippedScenes().has(game);

/**
 * What the file `save` should call a game that was opened from `name`, whose content is `text`: a path from the save's
 * folder, so that the two can be moved together.
 */
export function nameInSave(save: string, game: Game, opened: { name: string; text: string; scene?: string }): string {
  const { origin } = game.scene;
  const saved = (): string => (isShipped(origin.game) ? origin.game : nodeHost.resolve(opened.name, origin.game));
  const source = opened.scene ?? (isSave(opened.text) ? saved() : opened.name);
  const path = relative(dirname(save), source).replaceAll(sep, "/");
  return isShipped(source) ? source : isShipped(path) ? `./${path}` : path;
}
