import type { Game } from "../../../game/game.ts";
import { el } from "../dom.ts";
import { type Part, part } from "./part.ts";

const MOST_LINES = 200;

/** What a game without a board has printed, with the newest line in sight. */
export function log(game: Game): Part {
  const element = el("div", { className: "log", role: "log" });
  const lines = part(
    element,
    () => game.log.slice(-MOST_LINES),
    (shown) => shown.map((line) => el("p", {}, line)),
  );
  const update = (): void => {
    lines.update();
    element.scrollTop = element.scrollHeight;
  };
  return { element, update };
}
