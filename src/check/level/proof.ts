import { Budget } from "../../analysis/budget.ts";
import { breachesOf } from "../../analysis/intent.ts";
import { unneededThings } from "../../analysis/unneeded.ts";
import { quote } from "../../base/wording.ts";
import type { Game } from "../../game/game.ts";
import { lettersOf } from "../../solver/notation.ts";
import { REASONS } from "../../solver/outcome.ts";
import { type SolveOptions, solve } from "../../solver/solve.ts";
import { collecting, type Finding } from "../finding.ts";
import { storedMoves } from "./solution.ts";

export interface Proof {
  readonly findings: Finding[];
  readonly notes: Finding[];
  readonly isProved: boolean;
}

/** Proves that a level without other mistakes can be won as its `intent` says, and notes what the solution does without. */
export function prove(game: Game, options: SolveOptions): Proof {
  const { scene } = game;
  const place = scene.locate(["map"]);
  const findings: Finding[] = [];
  if (scene.players.length > 0 && !scene.isRealTime) return proveForPlayers(game, options);
  // It has been played, and wins.
  const stored = storedMoves(scene, "solution", () => {});
  if (scene.isRealTime || game.board.height === 0) {
    const message = `not searched: the solver is for games ${scene.isRealTime ? "of turns" : "with a board"}`;
    return { findings, notes: stored.length > 0 ? [] : [{ ...place, message }], isProved: stored.length > 0 };
  }
  // The solver goes first, since it may find a short cut that the author's solution does not take.
  const found = collecting(findings, place, () => solve(game, options));
  const actions = found?.status === "solved" ? found.actions : stored;
  const isProved = found?.status === "solved" || stored.length > 0;
  if (found && !isProved) {
    const advice = found.reason === "time" ? '; raise --time, or give the level a "solution"' : "";
    const message = found.reason
      ? `this level is not proved winnable: ${REASONS[found.reason]}${advice}`
      : "this level cannot be won: the solver has ruled out every way; change the map";
    findings.push({ ...place, message });
  }
  const intent = isProved && scene.data.intent;
  const breaches = intent
    ? collecting(findings, place, () => breachesOf(game, intent, actions, new Budget(options)))
    : [];
  for (const { path, message, shortcut } of breaches ?? [])
    findings.push({
      ...scene.locate(["intent", ...path]),
      message: message + (shortcut ? `: ${movesText(shortcut)}` : ""),
    });
  const notes = (unneededThings(game, actions, new Budget(options)) ?? []).map(({ title, glyph, x, y }) => ({
    ...scene.locate(["map", y, x]),
    message: `the level can be won without this ${title} (${quote(glyph)})`,
  }));
  return { findings, notes, isProved };
}

const movesText = (actions: readonly string[]): string =>
  actions.length === 0 ? "it is won at the start" : (lettersOf(actions) ?? actions.join(", "));

/** A game between players need not be won by anyone, and most are too large to solve, so its value is only a note. */
function proveForPlayers(game: Game, options: SolveOptions): Proof {
  const place = game.scene.locate(["players"]);
  const findings: Finding[] = [];
  const found = collecting(findings, place, () => solve(game, options));
  if (!found) return { findings, notes: [], isProved: false };
  const message = found.reason
    ? `its value under best play is not known: ${REASONS[found.reason]}`
    : `under best play, this is a ${found.value} for ${quote(game.player)}`;
  return { findings, notes: [{ ...place, message }], isProved: false };
}
