import type { Game } from "../../game/game.ts";
import { shownValue } from "../../view/pixel/figures.ts";
import { button, el, form } from "./dom.ts";
import { scoreboard, tellStory } from "./menus.ts";
import type { Player } from "./player.ts";

const LONGEST_NAME = 16;

/** The ends that are on the scoreboard already, by the game's hash. */
const entered = new WeakMap<Game, string>();

/** The score for the scoreboard, unless it runs on into the next level. */
function finalScore(game: Game, next: Game | undefined): number | undefined {
  const { score = "", state, carry } = game.scene.data;
  const value = game.state[score];
  return typeof value !== "number" || (next && carry?.includes(state?.[score] ?? "")) ? undefined : value;
}

export function endMenu(player: Player, game: Game): void {
  const { dialogs, memory, source } = player;
  const isWon = game.status === "won";
  const next = isWon ? player.attempt(() => game.nextLevel()) : undefined;
  const leave = (): void => tellStory(player, isWon && !next ? source.closingMessages : [], () => player.leave());
  const travel = (command: "undo" | "restart") => (): void => player.run(command);
  const score = finalScore(game, next);
  const name = el("input", { className: "first", ariaLabel: "Your name", placeholder: "Your name", required: true });
  name.maxLength = LONGEST_NAME;
  const enter = (): void => {
    entered.set(game, game.hash);
    const place = memory.addScore({ name: name.value.trim(), score: score as number });
    scoreboard(player, () => endMenu(player, game), place);
  };
  const asksName = score !== undefined && entered.get(game) !== game.hash && memory.isTopScore(score);
  const values = Object.entries(game.state).map(([key, value]) =>
    el("div", {}, el("dt", {}, key), el("dd", {}, shownValue(value))),
  );
  const { isRealTime } = game.scene;
  const title = !isWon ? "Game over" : next ? "Level complete!" : "You win!";
  const content = [
    el("dl", "values", ...values),
    asksName && el("p", {}, "That is a top score!"),
    asksName && form(enter, name, el("button", {}, "Enter score")),
    next && button("Next level", () => player.begin(next), "primary"),
    el(
      "div",
      "row",
      !isWon && button("Undo", travel("undo"), isRealTime ? "" : "primary"),
      button(isWon ? "Play again" : "Try again", travel("restart"), !isWon && isRealTime ? "primary" : ""),
      button("Main menu", leave, isWon && !next ? "primary" : ""),
    ),
  ];
  dialogs.open(title, () => dialogs.close(), content, "end");
}
