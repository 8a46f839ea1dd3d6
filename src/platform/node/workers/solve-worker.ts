import { problemsOf } from "../../../base/errors.ts";
import { Game } from "../../../game/game.ts";
import { Levels } from "../../../game/levels.ts";
import { openGame } from "../../../game/open.ts";
import { isSave } from "../../../game/save.ts";
import { writeSolution } from "../../../solver/notation.ts";
import { solve } from "../../../solver/solve.ts";
import { nodeHost } from "../host.ts";
import { answerWith, now } from "./answer.ts";
import type { Answer, Opening, OpenQuestion, SearchQuestion } from "./solve-thread.ts";
import { help, TeamHelpers } from "./team-member.ts";

/** The file of the last question, which is sent and read once for all its levels. */
let source: { file: string; text: string; levels?: Levels };
let game: Game;

function open({ file, text, level, load }: OpenQuestion): Opening {
  if (text !== undefined) source = { file, text };
  if (isSave(source.text)) game = openGame(nodeHost, file, load, source.text).game;
  else {
    source.levels ??= new Levels(nodeHost, file, source.text, load.set);
    game = new Game(source.levels.scene(level), { seed: load.seed });
  }
  return { hasScripts: Boolean(game.scene.data.scripts?.length) };
}

/** A helper gives no answer. Its thread is ended with the search. */
function search({ team, ...question }: SearchQuestion): Answer | undefined {
  if (team && !team.leads) return help(game, team);
  const { actions, ...outcome } = solve(game, { ...question, now, helpers: team && new TeamHelpers(game, team) });
  if (game.player) return { ...outcome, player: game.player, inputs: outcome.value ? actions : undefined };
  return outcome.status === "solved" ? { ...outcome, ...writeSolution(game, actions) } : outcome;
}

answerWith((question: OpenQuestion | SearchQuestion): Opening | Answer | undefined => {
  try {
    return "file" in question ? open(question) : search(question);
  } catch (error) {
    // The machine had less to give than --memory allows.
    if (error instanceof RangeError && /allocation failed/.test(error.message))
      return { status: "unknown", reason: "memory" };
    return { status: "unknown", problems: problemsOf(error, source.file) };
  }
});
