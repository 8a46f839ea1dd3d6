import { isShipped } from "../scene/registry.ts";
import type { TickInput } from "../tree/tick/tick-input.ts";
import type { Game } from "./game.ts";
import { RESTART } from "./history.ts";
import { WAIT } from "./inputs.ts";
import { captureState } from "./state.ts";

export const SAVE_FORMAT = "gridot-save";
export const SAVE_VERSION = 1;

/** In a save's `entries`, where any other entry is an index into its `inputs`. */
export const RESTART_TOKEN = "R";

/** Entries are joined in batches, since a list of a million strings would take more memory than the game. */
const BATCH_TOKENS = 4096;

/** Whether a file's text is a save. A save that lost its end still counts, and is reported as a damaged one. */
export const isSave = (text: string): boolean =>
  text.includes(`"${SAVE_FORMAT}"`) && /"format"\s*:\s*"gridot-save"/.test(text);

export const baseName = (path: string): string => path.replace(/.*[/\\]/, "");

/** A save may be shared, so it must not contain absolute paths. */
const portableName = (game: string): string => (/^(?:[a-z]:)?[/\\]/i.test(game) ? baseName(game) : game);

/**
 * `name` is what the save calls its game: a shipped scene's name, or a path, best from the save's own folder.
 * `opponent` says which sides the computer was playing.
 */
export function writeSave(game: Game, name = portableName(game.scene.origin.game), opponent?: object): string {
  const { scene, history, start } = game;
  const { inputs, entries } = packEntries(history.codes.subarray(0, history.length), history.inputs.all);
  const restartLines = [...history.restartLines].filter(
    ([entry, lines]) => lines.length > 0 && entry < history.length && history.codes[entry] === RESTART,
  );
  const save = {
    format: SAVE_FORMAT,
    version: SAVE_VERSION,
    game: name,
    level: scene.origin.level,
    set: Object.keys(scene.origin.set ?? {}).length > 0 ? scene.origin.set : undefined,
    status: game.status,
    tick: game.tick,
    hash: game.hash,
    ...start,
    opponent,
    // A user's script is only named: a save never says which code to run.
    scene: {
      ...scene.data,
      scripts: scene.data.scripts?.map((id) => (isShipped(id) ? id : baseName(id))),
    },
    state: captureState(game.tree.world),
    resumption: history.resumption ?? undefined,
    inputs,
    entries,
    position: history.position,
    restartLines: restartLines.length > 0 ? Object.fromEntries(restartLines) : undefined,
  };
  const lines = Object.entries(save).flatMap(([key, value]) =>
    value === undefined ? [] : `"${key}": ${JSON.stringify(value)}`,
  );
  return `{\n${lines.join(",\n")}\n}\n`;
}

/** Numbers the inputs in order of first use, and writes a run of one entry as `ENTRY*COUNT`. */
function packEntries(codes: Int32Array, all: readonly TickInput[]): { inputs: string[][][]; entries: string } {
  const indexes = new Map([[WAIT, 0]]);
  const batches: string[] = [];
  let tokens: (string | number)[] = [];
  for (let start = 0, end = 0; start < codes.length; start = end) {
    const code = codes[start];
    while (end < codes.length && codes[end] === code) end++;
    if (code !== RESTART && !indexes.has(code)) indexes.set(code, indexes.size);
    const token = indexes.get(code) ?? RESTART_TOKEN;
    tokens.push(end - start > 1 ? `${token}*${end - start}` : token);
    if (tokens.length < BATCH_TOKENS && end < codes.length) continue;
    batches.push(tokens.join(" "));
    tokens = [];
  }
  const inputs = [...indexes.keys()].map((code) => all[code].events.map(({ action, args }) => [action, ...args]));
  return { inputs, entries: batches.join(" ") };
}
