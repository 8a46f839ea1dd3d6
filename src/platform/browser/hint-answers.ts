import { replay } from "../../game/recording.ts";
import type { SceneData } from "../../scene/schema.ts";
import { advise } from "../../solver/hint.ts";
import { sceneFrom } from "./packed-game.ts";

export interface HintQuestion {
  readonly code: string;
  readonly data: SceneData;
  readonly save: string;
  readonly seconds: number;
}

/** Little enough for a phone. */
const HINT_BYTES = 256 * 2 ** 20;

/** Makes this worker answer questions for hints. */
export function answerHints(): void {
  self.onmessage = ({ data: { code, data, save, seconds } }: MessageEvent<HintQuestion>) => {
    const { game } = replay(sceneFrom(data, { code }, { game: "hint", level: 1 }), JSON.parse(save), () => ({}));
    self.postMessage(advise(game, { seconds, memoryBytes: HINT_BYTES, now: () => performance.now() }));
  };
}
