import { PackedGame } from "./packed-game.ts";
import { Player } from "./player.ts";

/** Plays the game that an exported page holds. The player is `gridot` in the browser's console. */
export function startPage(hintWorker?: () => Worker): void {
  const game = new PackedGame(JSON.parse(document.getElementById("game")?.textContent ?? ""));
  Object.assign(window, { gridot: new Player(document.body, game, { hintWorker }) });
}
