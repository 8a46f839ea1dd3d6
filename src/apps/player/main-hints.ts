// The script of an exported page with hints. It is its own worker too, so the page holds the engine only once.

import { replay } from "../../game/recording.ts";
import { advise } from "../../solver/hint.ts";
import type { HintQuestion } from "./hints.ts";
import { sceneFrom } from "./packed-game.ts";
import { startPage } from "./page.ts";

/** Little enough for a phone. */
const HINT_BYTES = 256 * 2 ** 20;

if (typeof document === "undefined")
  self.onmessage = ({ data: { scripts, data, save, seconds } }: MessageEvent<HintQuestion>) => {
    const { game } = replay(sceneFrom(data, scripts, { game: "hint", level: 1 }), JSON.parse(save), () => ({}));
    self.postMessage(advise(game, { seconds, memoryBytes: HINT_BYTES, now: () => performance.now() }));
  };
else {
  // A page from file:// may start a worker from a Blob, though not from a file.
  const code = URL.createObjectURL(new Blob([document.currentScript?.textContent ?? ""], { type: "text/javascript" }));
  startPage(() => new Worker(code));
}
