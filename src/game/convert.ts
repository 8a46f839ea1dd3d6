import { GridotError, placed } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { quote } from "../base/wording.ts";
import { detectFormat } from "../formats/detect.ts";
import type { LevelData } from "../formats/level.ts";
import { UNREADABLE } from "../formats/text/encoding.ts";
import { hasPreface } from "../formats/text/preface.ts";
import { FORMATS } from "../formats/text/spelling.ts";
import { droppedBy, type WrittenFormat as Format, jsonText, writeLevels } from "../formats/write.ts";
import { namesFiles } from "../scene/art/files.ts";
import type { Host } from "../scene/host.ts";
import type { JsonObject } from "../scene/json/document.ts";
import { parseJson } from "../scene/json/json.ts";
import { mapNodes } from "../scene/nodes.ts";
import type { Draft } from "../scene/resolve/draft.ts";
import { difference } from "../scene/resolve/merge.ts";
import { openerOf } from "../scene/resolve/openers.ts";
import { isScriptFile } from "../scene/resolve/resolver.ts";
import { Levels, readGame } from "./levels.ts";
import { isSave } from "./save.ts";

export interface Converted {
  text: string;
  /** What the text leaves out, such as "the solution". None of it changes how a level plays. */
  lost: string[];
}

/** A level's own data, and the keys in which it differs from the shipped game that it extends. */
interface Portable {
  data: LevelData;
  changes: JsonObject;
}

const LEVEL_KEYS = ["title", "author", "notes", "map", "target", "solution", "progress"];
/** Keys that never count as a change to the game's rules. */
const NO_CHANGE = [...LEVEL_KEYS, "$schema", "version", "levels", "generator"];

/** The levels of a file or a shipped game, or only level `only`, in another format. */
export function convertLevels(host: Host, file: string, format: Format, only?: number): Converted {
  const source = readGame(host, file);
  if (isSave(source)) throw new GridotError("this is a saved game; convert its level's file instead", { file });
  try {
    const from = detectFormat(source);
    if (from === "tiled")
      throw new GridotError("a Tiled map needs its pictures, so it is not converted; use it as it is");
    const levels = new Levels(host, file, source);
    if (from === "puzzlescript") return wholeGame(levels, format, only);
    if (only === undefined && levels.count > 1 && (format === "board" || format === "lay"))
      throw new GridotError(`${FORMATS[format].name} holds one level, not ${levels.count}; pick one with --level`);
    const games = new Map<string, JsonObject>();
    const numbers = only === undefined ? levels.all.map((_, index) => index + 1) : [only];
    const portables = numbers.map((number) => readLevel(host, levels, number, format, games));
    const all = portables.map(({ data }) => data);
    const plain = writeLevels(all, format);
    const text = format === "json" ? withChanges(plain, portables) : plain;
    assertLoadable(text, format);
    const lost = [...droppedBy(all, format), ...(only === undefined ? lostOfList(levels) : [])];
    if (format !== "json" && portables.some(({ changes }) => changes.description)) lost.push("the description");
    if (format !== "json" && portables.some(({ changes }) => changes.solution)) lost.push("the recorded solution");
    if (all.length > 1 && hasPreface(source, all[0])) lost.push("the collection's title and preface");
    if (source.includes(UNREADABLE)) lost.push("the texts with unreadable letters");
    return { text, lost };
  } catch (error) {
    throw placed(error, { file });
  }
}

/** A game that brings its own rules, as one scene. */
function wholeGame(levels: Levels, format: Format, only: number | undefined): Converted {
  if (format !== "json") throw new GridotError(`${FORMATS[format].name} cannot hold a game's rules; use JSON`);
  levels.scene(only);
  const scene = levels.shared().sources[0].data as JsonObject;
  const boards = (scene.levels as JsonObject[]).filter(({ map }) => map);
  const text = jsonText(only === undefined ? scene : { ...scene, levels: [boards[only - 1]] });
  assertLoadable(text, format);
  return { text, lost: [] };
}

/** `games` keeps each shipped game's resolved data. */
function readLevel(
  host: Host,
  levels: Levels,
  number: number,
  format: Format,
  games: Map<string, JsonObject>,
): Portable {
  // Past the last level, `scene` says how many there are.
  if (number > levels.count) levels.scene(number);
  const draft = levels.all[number - 1].draft();
  const label = levels.count > 1 ? `level ${number}` : "this level";
  const name = shippedBase(host, draft);
  if (!name) throw new GridotError(`${label} extends no shipped game, so only its own JSON can hold its rules`);
  if (!draft.data.map) throw new GridotError(`${label} has no map, so there is nothing to convert`);
  if (format !== "json" && name !== openerOf(host, format)) {
    const holds = `${FORMATS[format].name} holds only ${openerOf(host, format)} levels`;
    throw new GridotError(`${holds}, but ${label} extends ${quote(name)}; use JSON`);
  }
  if (!games.has(name)) games.set(name, new Levels(host, name).shared().data);
  const different = difference(games.get(name) as JsonObject, draft.data);
  const changes = Object.fromEntries(Object.entries(different).filter(([key]) => !NO_CHANGE.includes(key)));
  assertHeld(changes, format, draft, label);

  const { author, notes, map = [], target, solution: stored, progress } = levels.scene(number).data;
  // A solution that is a list of input lines is no row of moves, so only JSON holds it.
  const solution = typeof stored === "string" ? stored : undefined;
  if (stored !== solution) changes.solution = stored;
  // A level inherits the title of the game or list that it is in, which is not its own.
  const inherited = levels.count > 1 ? undefined : different.title;
  const title = ((draft.sources[0].data as JsonObject).title ?? inherited ?? undefined) as string | undefined;
  return { data: { version: 1, extends: name, title, author, notes, map, target, solution, progress }, changes };
}

/** The nearest shipped scene that a level extends. */
function shippedBase(host: Host, { sources }: Draft): string | undefined {
  const names = new Map([...host.shippedScenes()].map(([name, file]) => [file, name]));
  return sources.map(({ file }) => names.get(file)).find(Boolean);
}

function assertHeld(changes: JsonObject, format: Format, { sources }: Draft, label: string): void {
  if (format === "json") {
    if (!needsFolder(changes)) return;
    throw new GridotError(`${label} needs scripts, scenes or pictures beside it; copy its folder instead`);
  }
  const keys = Object.keys(changes).filter((key) => key !== "description");
  if (keys.length === 0) return;
  const owner = sources.find(({ data }) => Object.hasOwn(data as JsonObject, keys[0])) ?? sources[0];
  const what = `${keys.map(quote).join(", ")}, which ${label} changes`;
  throw new GridotError(`${FORMATS[format].name} cannot hold ${what}; use JSON`, owner.locate([keys[0]]));
}

/** Names what a list of levels holds besides the levels, which a conversion drops. */
function lostOfList(levels: Levels): string[] {
  const list = levels.shared().sources[0].data as JsonObject;
  if (!list.levels) return [];
  const hasMessages = levels.closingMessages.length > 0 || levels.all.some(({ messages }) => messages.length > 0);
  const lost = ["title", "notes"].filter((key) => list[key]).map((key) => `the list's ${key}`);
  return hasMessages ? [...lost, "the messages between levels"] : lost;
}

/** Whether the changes name files, whose paths work only from the original folder. */
function needsFolder(changes: JsonObject): boolean {
  let found = changes.scripts !== undefined || namesFiles(changes);
  mapNodes(changes, (node) => {
    const { script, instance } = node;
    found ||=
      (typeof script === "string" && isScriptFile(script)) || (typeof instance === "string" && /[./\\]/.test(instance));
    return node;
  });
  return found;
}

function withChanges(text: string, portables: Portable[]): string {
  const scene = JSON.parse(text);
  for (const [index, { changes }] of portables.entries()) Object.assign(scene.levels?.[index] ?? scene, changes);
  return jsonText(scene);
}

function assertLoadable(text: string, format: Format): void {
  if (text.includes(UNREADABLE))
    throw new GridotError("a text in this game has unreadable letters; mend them, and save the file as UTF-8");
  const refusal = (cause: string) =>
    new GridotError(`the result could not be loaded, as it is ${cause}; pick a level with --level, or split the file`);
  if (new TextEncoder().encode(text).length > LIMITS.fileBytes)
    throw refusal(`past the limit of ${LIMITS.fileBytes / 2 ** 20} MB for a file`);
  try {
    if (format === "json") parseJson(text, "");
  } catch (error) {
    throw error instanceof GridotError ? refusal(error.problems[0].message) : error;
  }
}
