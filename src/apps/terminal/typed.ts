// Games that are played by typing lines: at a prompt, or without a screen.

import { COMMAND_KEYS, type Command, sameKey } from "../../play/input/controls.ts";
import { actionTitle, type KeyHint, keyLabels } from "../../play/input/key-hints.ts";
import type { Session } from "../../play/session/session.ts";
import { ENGLISH } from "../../play/words/english.ts";
import { argumentChoices, usage } from "../../scene/input/actions.ts";
import type { TerminalApp } from "./app.ts";

/** What a typed line means: a command, perhaps with the name of a save, or else lines for the game. */
type Typed = { readonly command: Command; readonly name?: string } | { readonly lines: readonly string[] };

const OTHER_WORDS = new Map<string, Command>([
  ["back", "undo"],
  ["exit", "quit"],
]);
const KEYS_ONLY: readonly Command[] = ["type", "pause", "mute"];
const LINE_COMMANDS = (Object.keys(COMMAND_KEYS) as Command[]).filter((command) => !KEYS_ONLY.includes(command));

/** Whether a game has no keys at all, and so gets a prompt. */
export const isPrompted = ({ controls, game }: Session): boolean =>
  controls.keyed.length === 0 && !game.scene.isRealTime;

const lineCommands = ({ controls }: Session): Command[] =>
  controls.commands.filter((command) => LINE_COMMANDS.includes(command));

/** What can be typed in place of each key. */
export function lineHints(session: Session): KeyHint[] {
  const { controls, words } = session;
  const actions = controls.keyed.map((action): KeyHint => {
    const letters = action.pointer ? [] : action.keys.filter((key) => /^\S$/u.test(key));
    return [keyLabels(session, letters).join(" ") || `"${usage(action)}"`, actionTitle(session, action)];
  });
  const commands = lineCommands(session).map((command): KeyHint => {
    const key = controls.keyOf(command);
    return key?.length === 1 ? [key.toUpperCase(), words.commands[command]] : [`"${words.commands[command]}"`, ""];
  });
  return [...actions, ...commands];
}

/** A scene's own actions and keys win over the commands. English words work in every language. */
function interpret({ controls, game, words }: Session, typed: string): Typed {
  const line = typed.trim();
  const [, word = "", rest = ""] = /^(\S+)\s*(.*)$/s.exec(line) ?? [];
  if (game.actions.some(({ name }) => sameKey(name, word))) return { lines: [line] };
  const keyed = controls.actionOf(line || typed);
  if (keyed) return { lines: [keyed.name] };
  const named = (text: string): Command | undefined =>
    LINE_COMMANDS.find((command) => [ENGLISH, words].some(({ commands }) => sameKey(commands[command], text))) ??
    OTHER_WORDS.get(text.toLowerCase()) ??
    (text.length === 1 ? controls.commandOf(text) : undefined);
  const command = named(line);
  if (command) return { command };
  const lines = [...line.replace(/\s/g, "")].map((key) => controls.actionOf(key)?.name);
  if (line !== "" && lines.every((action) => action !== undefined)) return { lines };
  return named(word) === "save" ? { command: "save", name: rest } : { lines: [line] };
}

/** Carries out a typed line. What is for the game goes to `turn`, a line at a time. Returns the command, if it was one. */
export function enterLine(
  { play, words }: TerminalApp,
  session: Session,
  text: string,
  turn: (line: string) => void,
): Command | undefined {
  const typed = interpret(session, text);
  if ("lines" in typed) {
    for (const line of typed.lines) {
      if (session.opponent.isToMove) break;
      turn(line);
      if (session.isOver || play.menu || play.session !== session) break;
    }
    return undefined;
  }
  const isOffered = session.controls.commands.includes(typed.command);
  if (isOffered) play.run(typed.command, typed.name);
  else play.notify(words.notOffered(play.words.commands[typed.command]), "bad");
  return isOffered ? typed.command : undefined;
}

/** The lines that `text` can become: by a command's name, or by a value of the argument being typed. */
export function completeLine(session: Session, text: string): string[] {
  const { actions, tree } = session.game;
  const matching = (options: readonly string[], start: string): string[] =>
    options.filter((option) => option.toLowerCase().startsWith(start.trimStart().toLowerCase()));
  const [, word, rest] = /^\s*(\S+)\s(.*)$/s.exec(text) ?? [];
  if (word === undefined) {
    const names = actions.map(({ name, args }) => (args.length > 0 ? `${name} ` : name));
    return matching([...names, ...lineCommands(session).map((command) => session.words.commands[command])], text);
  }
  const args = actions.find(({ name }) => sameKey(name, word))?.args ?? [];
  const given = rest.split("|");
  const start = given.pop() ?? "";
  if (given.length >= args.length) return [];
  const before = text.slice(0, text.length - start.length);
  const values = matching(argumentChoices(args[given.length], tree), start);
  // While Tab still goes through several values, it must not lead on to the next argument.
  const after = values.length === 1 && given.length + 1 < args.length ? "|" : "";
  return values.map((value) => before + value + after);
}
