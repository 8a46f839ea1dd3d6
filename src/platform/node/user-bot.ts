// A user's bot: a module whose default export chooses an action. It is compiled as a game's scripts are, but may keep state.

import { Console } from "node:console";
import { createContext, runInContext } from "node:vm";
import { GridotError, messageOf, type Place, Refusal } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import type { Game } from "../../game/game.ts";
import { parseLine } from "../../game/lines.ts";
import { type Bot, type Entrant, Forfeit, seedFrom } from "../../match/bots.ts";
import { reseed } from "../../match/play.ts";
import type { CompiledScripts } from "../../scripting/compiled.ts";
import { evaluateProgram } from "../../scripting/evaluate.ts";
import { inputMayMatter, mayMatter } from "../../tree/tick/probe.ts";
import { running } from "../../tree/tick/running.ts";
import { compileScripts } from "./compile.ts";

interface Loaded {
  readonly bot: Bot;
  /** Where an error of the bot's came from, or else where the bot is. */
  placeOf(error?: unknown): Place;
}

/** A bot that does not compile forfeits its games, so that one broken file does not stop a whole class's match. */
export function userBot(file: string, seconds: number): Entrant {
  let compiled: CompiledScripts | undefined;
  return (random) => {
    let loaded: Loaded | undefined;
    const ask = (copy: Game): unknown => {
      try {
        compiled ??= compileScripts([file], { unguarded: true });
        return runBot(seconds, random, () => {
          loaded ??= load(compiled as CompiledScripts, file);
          return loaded.bot(copy, { random });
        });
      } catch (error) {
        const [problem] = error instanceof GridotError ? error.problems : [{ message: messageOf(error) }];
        throw new Forfeit([problem.line ? problem : { ...problem, file, ...loaded?.placeOf(error) }]);
      }
    };
    return (game) => {
      const { scene, tree } = game;
      if (scene.listsEveryInput && !scene.choices(tree).some((event) => mayMatter(tree, event))) return [];
      // The bot may play on its copy, and learns nothing there about the real game's random numbers.
      const action = ask(reseed(game.clone(), seedFrom(random)));
      const mistake = mistakeIn(game, action);
      if (mistake) throw new Forfeit(mistake, loaded?.placeOf());
      return [action as string];
    };
  };
}

/** Runs the module anew, so that its variables last for one game, whichever thread plays it. */
function load(compiled: CompiledScripts, file: string): Loaded {
  const { exports, locate } = evaluateProgram(compiled, [file]);
  const bot = exports[file].default;
  if (typeof bot !== "function")
    throw new GridotError("a bot is a function of the game; write: export default (game) => game.legalActions()[0]");
  return { bot: bot as Bot, placeOf: (error) => locate(error) ?? locate(bot) ?? { file } };
}

const timed = createContext({ action: undefined });

/** Runs a bot's code with a seeded `Math.random` and its console on stderr. Only `vm` can end it from this thread. */
function runBot<T>(seconds: number, random: () => number, action: () => T): T {
  const usual = { random: Math.random, console };
  Math.random = random;
  globalThis.console = new Console(process.stderr);
  timed.action = action;
  try {
    return runInContext("action()", timed, { timeout: Math.ceil(seconds * 1000) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    // It may have been stopped inside a tick of its copy.
    running.tree = null;
    throw new GridotError(`the bot is past the limit of ${seconds} s for an action`);
  } finally {
    Math.random = usual.random;
    globalThis.console = usual.console;
  }
}

function mistakeIn({ actions, history, tree }: Game, action: unknown): string | undefined {
  if (action instanceof Promise) action.catch(() => {});
  if (typeof action !== "string")
    return `the bot must return an action as text, not ${action instanceof Promise ? "a promise" : quote(String(action))}`;
  const illegal = (why: string): string => `the bot played ${quote(action)}, which is illegal: ${why}`;
  try {
    const line = parseLine(action, actions);
    if (line.kind !== "tick" || line.events.length > 1) return illegal("it must be one of the game's actions");
    const code = history.inputs.codeOf(line.events);
    if (inputMayMatter(tree, history.inputs.all[code])) return undefined;
    // Played only to learn whether the game refuses it, and why. The game is over either way.
    history.step(code);
    return illegal("it changes nothing");
  } catch (error) {
    if (error instanceof Refusal) return illegal(error.problems[0].message);
    throw error;
  }
}
