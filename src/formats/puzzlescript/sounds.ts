// The SOUNDS section. A seed becomes a short tune of Gridot's own, so it does not sound as in PuzzleScript.

import { quote, suggest } from "../../base/wording.ts";
import { seededRandom } from "../../ecs/random.ts";
import { CANCELLED, MESSAGE } from "../../rules/rewrite/compile/program.ts";
import { parseEvents } from "../../rules/rewrite/language/conditions.ts";
import type { Names } from "../../rules/rewrite/language/names.ts";
import { type Complain, forkMistake } from "../../rules/rewrite/language/words.ts";
import type { Line } from "../text/source.ts";
import { wordsIn } from "./sections.ts";

/** The scene's name for each of PuzzleScript's moments. */
const MOMENTS = new Map([
  ["startlevel", "start"],
  ["endlevel", "won"],
  ["showmessage", MESSAGE],
  ["cancel", CANCELLED],
  ["undo", "undo"],
  ["restart", "restart"],
  ["titlescreen", "title"],
  ["startgame", "startGame"],
  ["endgame", "endGame"],
  ["closemessage", "closeMessage"],
]);

/** A seed ends in the number of the editor's button that made it: these are their tunes, in semitones. */
const TUNES = [
  { wave: "square", base: 880, steps: [0, 5], seconds: 0.12 },
  { wave: "sawtooth", base: 1100, steps: [0, -18], seconds: 0.15, glide: true },
  { wave: "sawtooth", base: 90, steps: [0, -5, 2, -9, -4, -14], seconds: 0.35 },
  { wave: "square", base: 330, steps: [0, 4, 7, 12], seconds: 0.3 },
  { wave: "sawtooth", base: 260, steps: [0, -16], seconds: 0.1, glide: true },
  { wave: "square", base: 300, steps: [0, 12], seconds: 0.15, glide: true },
  { wave: "square", base: 620, steps: [0], seconds: 0.06 },
  { wave: "triangle", base: 120, steps: [0, -3], seconds: 0.1, glide: true },
  { wave: "triangle", base: 440, steps: [0, 7, 3, 10], seconds: 0.3 },
  { wave: "sine", base: 2000, steps: [0, 5, -2, 7], seconds: 0.18, glide: true },
];

export interface Sound {
  /** The signal or the moment that plays it. */
  readonly name: string;
  readonly tune: Record<string, unknown>;
  /** What a tile does to emit that signal, as in a scene's `signals`. */
  readonly event?: string;
  readonly at: number;
}

const isMoment = (word: string): boolean => MOMENTS.has(word) || /^sfx(\d|10)$/.test(word);

export function readSounds(lines: readonly Line[], names: Names, complain: Complain): Sound[] {
  return lines.flatMap((line): Sound[] => {
    const words = wordsIn(line);
    const [first] = words;
    const seed = words[words.length - 1];
    const fork = words.find(({ text }) => /^(afx\d+$|\d+:\d|\w+:\w)/.test(text));
    const faults: Parameters<Complain>[] = [];
    const isEvent = !isMoment(first.text) || words.length > 2;
    const event = line.text
      .slice(0, seed.at - line.start)
      .trimEnd()
      .toLowerCase();
    if (fork) complain(forkMistake(`a sound written with ${quote(fork.text)}`), fork.at);
    else if (!isMoment(first.text) && !names.has(first.text)) {
      const advice = suggest(first.text, [...names.all, ...MOMENTS.keys(), "sfx0"]);
      faults.push([`${quote(first.text)} is no object or event; ${advice}`, first.at]);
    } else if (words.length < 2 || !/^\d+$/.test(seed.text))
      faults.push(['a sound ends in its number, as in "Crate move 36772507" or "sfx0 49518300"', seed.at]);
    else if (isEvent) parseEvents(event, names, (message, at) => faults.push([message, line.start + at]));
    for (const [message, at] of faults) complain(`this sound is left out: ${message}`, at, true);
    if (fork || faults.length > 0) return [];
    const [tune, at] = [tuneOf(Number(seed.text.slice(-15))), line.start];
    if (isEvent) return [{ name: event.replace(/\s+/g, "-"), tune, event, at }];
    return [{ name: MOMENTS.get(first.text) ?? first.text, tune, at }];
  });
}

function tuneOf(seed: number): Record<string, unknown> {
  const { base, steps, ...tune } = TUNES[seed % TUNES.length];
  const shift = Math.floor(seededRandom(seed)() * 12) - 6;
  return { ...tune, pitches: steps.map((step) => Math.round(base * 2 ** ((step + shift) / 12))) };
}
