import type { Game } from "../game/game.ts";
import { formatEvent } from "../game/lines.ts";
import { summarize } from "../game/report.ts";
import { rewound } from "./emissions.ts";

/** `playing, tick 3, moves 3`, then the board. */
export function picture(game: Game): string {
  return [summarize(game), ...game.board.rows()].join("\n");
}

/** The game so far as text for a snapshot: each input, what it printed, and the state and board that it led to. */
export function transcript(game: Game): string {
  const copy = rewound(game);
  const { history } = copy;
  const nextInput = (): string =>
    history.inputs.all[history.codes[history.position]].events.map(formatEvent).join(" + ");
  const frames = [[...copy.log, picture(copy)].join("\n")];
  while (copy.tick < game.tick) {
    const { tick } = copy;
    const printed = copy.log.length;
    const input = nextInput();
    do copy.redo();
    while (input === "" && copy.tick < game.tick && nextInput() === "");
    frames.push([`> ${input || `wait ${copy.tick - tick}`}`, ...copy.log.slice(printed), picture(copy)].join("\n"));
  }
  return `${frames.join("\n\n")}\n`;
}
