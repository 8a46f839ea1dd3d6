import { argumentChoices } from "../../scene/input/actions.ts";
import { type Command, sameKey } from "./controls.ts";
import type { Session } from "./session.ts";
import type { Request } from "./ui.ts";
import { ENGLISH } from "./words/english.ts";

/** What a typed line means: a command of the front end, a run of the scene's keys, or a line for the game. */
export type Typed = Request | { readonly actions: readonly string[] } | { readonly line: string };

const OTHER_WORDS = new Map<string, Command>([
  ["back", "undo"],
  ["exit", "quit"],
]);

/** The word that gives a command, which is its name in the menus. */
export const commandWord = ({ words }: Session, command: Command): string => words.commands[command];

/** The commands that a line can give. */
export const lineCommands = ({ controls }: Session): Command[] =>
  controls.commands.filter((command) => command !== "type" && command !== "pause");

/** A scene's own actions and keys win over the front end's. English words work in every language. */
export function interpret(session: Session, typed: string): Typed {
  const { controls, game } = session;
  const line = typed.trim();
  const [, word = "", rest = ""] = /^(\S+)\s*(.*)$/s.exec(line) ?? [];
  if (game.actions.some(({ name }) => sameKey(name, word))) return { line };
  const keyed = controls.actionOf(line || typed);
  if (keyed) return { actions: [keyed.name] };
  const named = (text: string): Command | undefined =>
    lineCommands(session).find((command) =>
      [ENGLISH.commands[command], commandWord(session, command)].some((known) => sameKey(known, text)),
    ) ??
    OTHER_WORDS.get(text.toLowerCase()) ??
    (text.length === 1 ? controls.commandOf(text) : undefined);
  const command = named(line);
  if (command) return { command };
  const actions = [...line.replace(/\s/g, "")].map((key) => controls.actionOf(key)?.name);
  if (line !== "" && actions.every((action) => action !== undefined)) return { actions };
  return named(word) === "save" ? { command: "save", name: rest } : { line };
}

/** The lines that `text` can become: by a command's name, or by a value of the argument being typed. */
export function completeLine(session: Session, text: string): string[] {
  const { actions, tree } = session.game;
  const matching = (options: readonly string[], start: string): string[] =>
    options.filter((option) => option.toLowerCase().startsWith(start.trimStart().toLowerCase()));
  const [, word, rest] = /^\s*(\S+)\s(.*)$/s.exec(text) ?? [];
  if (word === undefined) {
    const names = actions.map(({ name, args }) => (args.length > 0 ? `${name} ` : name));
    return matching([...names, ...lineCommands(session).map((command) => commandWord(session, command))], text);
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
