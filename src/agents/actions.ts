import { GridotError, Refusal } from "../base/errors.ts";
import { quote } from "../base/wording.ts";
import type { Game } from "../game/game.ts";
import { WAIT } from "../game/inputs.ts";
import { formatEvent, parseLine } from "../game/lines.ts";
import { listChoices } from "../scene/input/actions.ts";
import { codeOfScripts } from "../scene/warnings.ts";
import { inputMayMatter } from "../tree/tick/probe.ts";
import { answers } from "../tree/waiting/dialog.ts";

type Size = { readonly width: number; readonly height: number };

const PASS = "wait 1";
/** A dialog's choices are not known beforehand, so an agent names them by their place. */
const ANSWERS = Array.from({ length: 8 }, (_, index) => `answer #${index + 1}`);
const ADVICE = 'list the lines to choose from in the option "actions"';
export const UNAVAILABLE = -1;

/** The lines that the user gave, checked; by default, all that the levels offer. */
export function listActions(samples: readonly Game[], size: Size, given?: readonly string[]): readonly string[] {
  if (!given) return offeredBy(samples, size);
  const games = [...new Map(samples.map((game) => [JSON.stringify(game.actions), game])).values()];
  for (const line of given.filter((each) => !ANSWERS.includes(each))) {
    const codes = games.map((game) => codeOf(game, line));
    if (codes.every((code) => typeof code === "string"))
      throw new GridotError(`${quote(line)} in "actions": ${codes[0]}`);
  }
  return given;
}

/** A line's code in a game's history, or what is wrong with it. */
function codeOf({ actions, history }: Game, text: string): number | string {
  try {
    const line = parseLine(text, actions);
    if (line.kind === "tick") return history.inputs.codeOf(line.events);
    return line.kind === "wait" && line.ticks === 1 ? WAIT : "an action must be one tick";
  } catch (error) {
    if (error instanceof GridotError) return error.problems[0].message;
    throw error;
  }
}

/** Every input that some level offers at its start, or on some cell of the padded board. */
function offeredBy(samples: readonly Game[], { width, height }: Size): string[] {
  const lines = new Set<string>();
  for (const { scene, tree } of samples) {
    if (scene.isRealTime) lines.add(PASS);
    for (const { name, pointer } of scene.actions)
      if (pointer && !lines.has(`${name} 0|0`))
        for (let cell = 0; cell < width * height; cell++)
          lines.add(`${name} ${cell % width}|${Math.floor(cell / width)}`);
    const typed = scene.actions.filter(({ pointer }) => !pointer);
    for (const event of [...listChoices(typed, tree), ...(scene.actionList?.read(tree) ?? [])])
      if (!event.args.includes("")) lines.add(formatEvent(event));
  }
  if (samples.some(({ scene }) => codeOfScripts(scene).some((code) => /\.say\b/.test(code))))
    for (const line of ANSWERS) lines.add(line);
  if (lines.size === 0) throw new GridotError(`this game's actions take free text; ${ADVICE}`);
  return [...lines];
}

/** An environment's numbered actions, as inputs of one game. */
export class Actions {
  /** By action: its code in the game's history, or for an answer UNAVAILABLE less its place. */
  private readonly codes: Int32Array;

  /** `areGiven` says that the user chose the lines, and so may have left some out on purpose. */
  constructor(
    private readonly game: Game,
    lines: readonly string[],
    private readonly areGiven: boolean,
  ) {
    this.codes = Int32Array.from(lines, (line) => {
      const place = ANSWERS.indexOf(line);
      return place < 0 ? this.codeHere(line) : UNAVAILABLE - 1 - place;
    });
  }

  /** The action's input code in the present position, or UNAVAILABLE. */
  codeNow(action: number): number {
    const code = this.codes[action];
    if (code >= UNAVAILABLE) return code;
    const event = answers(this.game.tree)?.[UNAVAILABLE - 1 - code];
    return event ? this.game.history.inputs.codeOf([event]) : UNAVAILABLE;
  }

  /** Plays a step of `ticks` ticks in the game, with its history. A refusal or a dialog ends the step early. */
  play(action: number, ticks: number): void {
    const { history, tree } = this.game;
    const code = this.codeNow(action);
    try {
      if (code === UNAVAILABLE || !history.step(code)) return;
      for (let left = ticks - 1; left > 0 && !tree.dialog && history.step(WAIT); left--);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** Writes 1 for each action that may change something now. */
  writeMask(mask: Int8Array): void {
    const { tree, scene, status } = this.game;
    if (status !== "playing") {
      mask.fill(0);
      return;
    }
    const hasDialog = tree.dialog !== null;
    const listed = hasDialog ? undefined : this.listedCodes();
    for (let action = 0; action < mask.length; action++) {
      const code = this.codeNow(action);
      const isOffered = code !== UNAVAILABLE && (!listed || code === WAIT || listed.has(code));
      mask[action] = isOffered && ((scene.isRealTime && !hasDialog) || this.mayMatter(code)) ? 1 : 0;
    }
  }

  private mayMatter(code: number): boolean {
    const { tree, history } = this.game;
    // A tick that only asks for a restart writes nothing itself.
    const matters = inputMayMatter(tree, history.inputs.all[code]) || tree.restartTick === tree.world.tick + 1;
    tree.restartTick = 0;
    return matters;
  }

  /** The inputs that scripts list in `_legalActions`, if any script does. */
  private listedCodes(): Set<number> | undefined {
    const { scene, tree, history } = this.game;
    const events = scene.actionList?.read(tree);
    if (!events) return undefined;
    const listed = new Set(events.map((event) => history.inputs.codeOfChoice(event)));
    const missing = this.areGiven ? undefined : [...listed].find((code) => !this.codes.includes(code));
    if (missing === undefined) return listed;
    const line = quote(formatEvent(history.inputs.all[missing].events[0]));
    throw new GridotError(`_legalActions lists ${line}, which no level offers at its start; ${ADVICE}`);
  }

  /** A line that only other levels know, or a cell that only they have, is unavailable in this one. */
  private codeHere(line: string): number {
    const { history, board } = this.game;
    const code = codeOf(this.game, line);
    const isHere =
      typeof code === "number" && history.inputs.all[code].events.every(({ cell }) => !cell || board.contains(cell));
    return isHere ? code : UNAVAILABLE;
  }
}
