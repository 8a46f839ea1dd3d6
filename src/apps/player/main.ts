// The script of an exported page. It is its own hint worker too, so the page holds the engine only once.

import { uses } from "../../base/uses.ts";
import { answerHints } from "../../platform/browser/hint-answers.ts";
import { PackedGame } from "../../platform/browser/packed-game.ts";
import { Player } from "./player.ts";

function startPage(): void {
  const game = new PackedGame(JSON.parse(document.getElementById("game")?.textContent ?? ""));
  const code = document.currentScript?.textContent ?? "";
  // A page from file:// may start a worker from a Blob, though not from a file.
  const hintWorker = (): Worker => new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
  const player = new Player(document.body, game, {
    hintWorker: uses("hint worker") ? hintWorker : undefined,
    keysFrom: document,
  });
  Object.assign(window, { gridot: player });
}

if (uses("hint worker") && typeof document === "undefined") answerHints();
else startPage();
