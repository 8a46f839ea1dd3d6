import { GridotError, type Place, placed } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { Scene } from "../scene/scene.ts";
import { repeatsBothWays } from "../tree/input/held.ts";
import { dropVariables, editedMethod, liveLoopsIn } from "../tree/waiting/waiting.ts";
import { Game, type Start } from "./game.ts";
import { RESTART, type Resumption, tooManyTicks } from "./history.ts";
import { RESTART_TOKEN } from "./save.ts";
import type { State } from "./state.ts";

/** The part of a save that says what was played. */
export interface Recording extends Start {
  readonly tick: number;
  readonly hash: string;
  readonly state: State;
  readonly resumption?: Resumption;
  readonly inputs: readonly (readonly (readonly string[])[])[];
  readonly entries: string;
  readonly position: number;
  /** By the number of a restart's entry. */
  readonly restartLines?: Readonly<Record<string, readonly string[]>>;
}

export interface Opened {
  readonly game: Game;
  /** Something that the player should be told. */
  readonly notice?: string;
}

const ZERO = 48;

const HISTORY_LOST = "the rules have changed since this game was saved, so earlier moves cannot be undone";

/** Rebuilds a game and its history by playing the inputs. If they no longer lead to the saved state, it starts there. */
export function replay(scene: Scene, recording: Recording, locate: (key: string) => Place): Opened {
  const entries = reading("entries", locate, () => unpackEntries(recording));
  let replayed: Game | undefined;
  try {
    replayed = playRecording(scene, recording, entries);
    if (replayed.hash === recording.hash) return { game: replayed };
    const asPlayed = replayWithBothWaysRepeating(scene, recording);
    if (asPlayed) return { game: asPlayed };
  } catch (error) {
    if (!(error instanceof GridotError)) throw error;
  }
  return reading("state", locate, () => {
    const game = new Game(scene, recording);
    game.history.resume({ tick: recording.tick, state: recording.state });
    // A waiting method cannot resume in code that has changed.
    const edited = editedMethod(game.tree);
    if (!edited && replayed && differOnlyInLoops(replayed, game)) return { game: replayed };
    if (!edited) return { game, notice: HISTORY_LOST };
    if (!replayed) throw edited;
    return { game: replayed, notice: `${edited.message}, so the saved moves were played again under the new code` };
  });
}

/** Gridot 0.1 repeated both of two opposite keys that were held at once. Its saves keep that rule. */
function replayWithBothWaysRepeating(scene: Scene, recording: Recording): Game | undefined {
  if (!recording.inputs.flat().some(([action]) => action === "press")) return undefined;
  let matching: Game | undefined;
  repeatsBothWays.add(scene);
  try {
    const game = playRecording(scene, recording);
    if (game.hash === recording.hash) matching = game;
  } finally {
    if (!matching) repeatsBothWays.delete(scene);
  }
  return matching;
}

/** Gridot 0.1 saved a copy of a waiting loop's items, where the state now has what they come from. */
function differOnlyInLoops(replayed: Game, saved: Game): boolean {
  const loops = liveLoopsIn(replayed.tree);
  if (loops.size === 0) return false;
  const [ours, theirs] = [replayed.clone(), saved.clone()];
  for (const { tree } of [ours, theirs]) dropVariables(tree, loops);
  return ours.hash === theirs.hash;
}

function reading<T>(key: string, locate: (key: string) => Place, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof GridotError) || error.problems[0].file) throw error;
    throw placed(new GridotError(`this save cannot be opened: ${error.message}`), locate(key));
  }
}

/** Replays the recorded inputs under the present rules. */
export function playRecording(scene: Scene, recording: Recording, entries = unpackEntries(recording)): Game {
  const game = new Game(scene, recording);
  const { history } = game;
  const codes = recording.inputs.map((events) =>
    history.inputs.codeOf(events.map(([action, ...args]) => ({ action, args }))),
  );
  if (recording.resumption) history.resume(recording.resumption);
  for (let i = 0; i < entries.length; i++) if (entries[i] !== RESTART) entries[i] = codes[entries[i]];
  history.load(entries);
  for (const [entry, lines] of Object.entries(recording.restartLines ?? {})) history.restartLines.set(+entry, lines);
  while (history.position < recording.position) history.redo();
  return game;
}

function unpackEntries({ entries, inputs, position }: Recording): Int32Array<ArrayBuffer> {
  // Character by character, since there may be ten million of them.
  const eachRun = (visit: (entry: number, count: number) => void): void => {
    let at = 0;
    const readNumber = (): number => {
      const start = at;
      let number = 0;
      for (let digit = entries.charCodeAt(at) - ZERO; digit >= 0 && digit <= 9; digit = entries.charCodeAt(at) - ZERO) {
        number = 10 * number + digit;
        if (++at === entries.length) break;
      }
      return at > start ? number : Number.NaN;
    };
    const skip = (mark: string): boolean => at < entries.length && entries[at] === mark && ++at > 0;
    while (at < entries.length) {
      if (skip(" ")) continue;
      const entry = skip(RESTART_TOKEN) ? RESTART : readNumber();
      const count = skip("*") ? readNumber() : 1;
      if (!(entry < inputs.length && count > 0)) throw new GridotError("an entry is malformed");
      visit(entry, count);
    }
  };
  let length = 0;
  eachRun((_entry, count) => {
    length += count;
    if (length > LIMITS.ticks) throw tooManyTicks();
  });
  if (position > length) throw new GridotError("some of its entries are missing");
  const unpacked = new Int32Array(length);
  let filled = 0;
  eachRun((entry, count) => {
    for (const end = filled + count; filled < end; filled++) unpacked[filled] = entry;
  });
  return unpacked;
}
