import { replay } from "../../../game/recording.ts";
import { NO_SCRIPTS } from "../../../scene/host.ts";
import { Registry } from "../../../scene/registry.ts";
import { Scene } from "../../../scene/scene.ts";
import { advise } from "../../../solver/hint.ts";
import { loadScripts } from "../scripts.ts";
import { answerWith, now } from "./answer.ts";
import type { HintQuestion } from "./hints.ts";

answerWith(({ data, save, seconds, memoryBytes }: HintQuestion) => {
  const modules = data.scripts?.length ? loadScripts(data.scripts) : NO_SCRIPTS;
  const scene = new Scene(data, new Registry(modules), { game: "hint", level: 1 });
  const { game } = replay(scene, JSON.parse(save), () => ({}));
  return advise(game, { seconds, memoryBytes, now });
});
