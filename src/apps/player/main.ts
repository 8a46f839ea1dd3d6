// The script of an exported page. It is its own hint worker too, so the page holds the engine only once.

import { answerHints } from "../../platform/browser/hint-answers.ts";
import { workerFrom } from "../../platform/browser/hints.ts";
import { unpackGame } from "../../platform/browser/packed-game.ts";
import { returnToLevel } from "../../play/menus/levels.ts";
import type { Play } from "../../play/play.ts";
import type { GameSource } from "../../play/source.ts";
import { LANGUAGES } from "../../view/language.ts";
import { Player } from "./player.tsx";

/** A link's level is only where play begins. The tab's history holds the level in play, so a reload returns there. */
function followLink(play: Play, source: GameSource, level: number): void {
  const visited: { level?: number } | null = history.state;
  if (!visited) play.start(level);
  else if (visited.level) returnToLevel(play, source, visited.level);
  play.events.on("changed", () => {
    const current = play.session?.isOver ? undefined : play.session?.level;
    if (!history.state || history.state.level !== current) history.replaceState({ level: current }, "");
  });
}

/** The address may end in `#seed=7&level=2&lang=pl`. The player is `gridot` in the browser's console. */
function startPage(): void {
  const link = new URLSearchParams(location.hash.slice(1));
  const [seed, level] = ["seed", "level"].map((key) =>
    /^-?\d{1,15}$/.test(`${link.get(key)}`) ? Number(link.get(key)) : undefined,
  );
  const source = unpackGame(JSON.parse(document.getElementById("game")?.textContent ?? ""), seed);
  const code = document.currentScript?.textContent ?? "";
  const player = new Player(document.body, source, {
    keysFrom: document,
    language: LANGUAGES.find((language) => language === link.get("lang")),
    hintWorker: () => workerFrom(code),
    linkTo: (seed, level) => new URL(`#seed=${seed}&level=${level}`, location.href).href,
  });
  if (level) followLink(player.play, source, level);
  window.onhashchange = () => location.reload();
  Object.assign(window, { gridot: player });
}

if (typeof document === "undefined") answerHints();
else startPage();
