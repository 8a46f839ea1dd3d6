// Whether a level is what its scene's `intent` says.

import { GridotError } from "../base/errors.ts";
import { counted, quote, suggest } from "../base/wording.ts";
import { Game } from "../game/game.ts";
import { ruleIndex } from "../game/rules.ts";
import type { Path } from "../scene/json/document.ts";
import { REASONS } from "../solver/outcome.ts";
import type { Budget } from "./budget.ts";
import { type Thing, thingsOf } from "./things.ts";
import { winOf, withoutRule, withoutThings } from "./variants.ts";

export interface Intent {
  /** Rules, by index or by a piece of their text that has a bracket or a bar, and things, by name or glyph. */
  readonly needs?: readonly (string | number)[];
  /** No win is shorter. */
  readonly minMoves?: number;
}

/** A part of an intent that does not hold, that cannot be read, or that the time did not settle. */
export interface Breach {
  readonly path: Path;
  readonly message: string;
  /** The moves that get round it. */
  readonly shortcut?: readonly string[];
}

/** What an entry of `needs` names, and the level without it. */
export interface Need {
  readonly name: string;
  variant(): Game;
}

export const isRuleNeed = (need: string | number): boolean => typeof need === "number" || /[[\]|]/.test(need);

/** An entry of `needs` for a level at its start, or what is wrong with it. */
export function needOf(game: Game, need: string | number): Need | string {
  if (isRuleNeed(need))
    try {
      const index = ruleIndex(game, need);
      return {
        name: `the rule ${quote(game.scene.data.rules?.[index] ?? "")}`,
        variant: () => withoutRule(game, index),
      };
    } catch (error) {
      if (error instanceof GridotError) return error.message;
      throw error;
    }
  const wanted = String(need);
  const all = thingsOf(game);
  const namesOf = (thing: Thing): string[] =>
    thing.tile ? [thing.title, thing.tile.name] : [thing.title, game.tree.world.nodeOf(thing.node).name];
  const things = all.filter(
    (thing) =>
      (thing.tile?.glyph ?? thing.glyph) === need ||
      namesOf(thing).some((name) => name.toLowerCase() === wanted.toLowerCase()),
  );
  if (need !== "" && things.length > 0) return { name: quote(wanted), variant: () => withoutThings(game, things) };
  return `this level has nothing named ${quote(wanted)}; ${suggest(wanted, new Set(all.map(({ title }) => title)))}`;
}

/** Tests an intent on a level that can be won. `solution` is any known win. */
export function breachesOf(level: Game, intent: Intent, solution: readonly string[], budget: Budget): Breach[] {
  const game = new Game(level.scene, level.start);
  const { needs = [], minMoves } = intent;
  const breaches: Breach[] = [];
  if (minMoves !== undefined) {
    const best = budget.part(1 / (needs.length + 1)).solve(game, true);
    const shortcut = best.status === "solved" ? best.actions : solution;
    const meant = `this level is meant to take at least ${counted(minMoves, "move")}`;
    if (shortcut.length < minMoves)
      breaches.push({ path: ["minMoves"], message: `${meant}, but can be won in ${shortcut.length}`, shortcut });
    else if (best.reason)
      breaches.push({ path: ["minMoves"], message: `${meant}, which is not proved: ${REASONS[best.reason]}` });
  }
  const named = needs.map((need) => needOf(game, need));
  const wins = budget.answer(named, (need, part) =>
    typeof need === "string" ? null : winOf(need.variant, solution, part),
  );
  for (const [index, need] of named.entries()) {
    const [path, shortcut] = [["needs", index], wins[index]];
    if (typeof need === "string") breaches.push({ path, message: need });
    else if (shortcut)
      breaches.push({ path, message: `this level is meant to need ${need.name}, but can be won without it`, shortcut });
    else if (shortcut === undefined)
      breaches.push({
        path,
        message: `this level is meant to need ${need.name}, which is not proved: the time ran out, or the game fails without it`,
      });
  }
  return breaches;
}
