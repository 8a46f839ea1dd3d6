// Whether a sound file is whole. Decoding it is left to the browser.

import { GridotError } from "../../base/errors.ts";
import { kindOf, lettersAt, viewOf, wrongKind } from "./kinds.ts";

const CUT_SHORT = "it is cut short";
/** What a program that writes to a pipe puts for a length that it does not know yet. */
const UNKNOWN_LENGTH = 0x7fff0000;
const OGG_HEADER_BYTES = 27;
/** In kilobits a second, for MPEG 1 and for MPEG 2 and 2.5. */
const MP3_BITRATES = [
  [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
  [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];
const MP3_SAMPLE_RATES = [44_100, 48_000, 32_000];

/** Throws if the file is damaged, or not a sound that browsers play. Returns the file's usual extension. */
export function checkSound(bytes: Uint8Array): string {
  const kind = kindOf(bytes);
  if (kind !== "WAV" && kind !== "Ogg" && kind !== "MP3") throw new GridotError(wrongKind(bytes, "WAV, Ogg or MP3"));
  const damage = { WAV: wavDamage, Ogg: oggDamage, MP3: mp3Damage }[kind](bytes);
  if (damage) throw new GridotError(`this ${kind} file is damaged: ${damage}; export it again`);
  return kind.toLowerCase();
}

function wavDamage(bytes: Uint8Array): string | undefined {
  let hasFormat = false;
  for (let start = 12; start + 8 <= bytes.length; ) {
    const [type, length] = [lettersAt(bytes, start, 4), viewOf(bytes).getUint32(start + 4, true)];
    if (type === "data" && !hasFormat) return "it does not say its format";
    if (type === "data") return start + 8 + length > bytes.length && length < UNKNOWN_LENGTH ? CUT_SHORT : undefined;
    hasFormat ||= type === "fmt ";
    start += 8 + length + (length % 2);
  }
  return CUT_SHORT;
}

function oggDamage(bytes: Uint8Array): string | undefined {
  let [start, pages] = [0, 0];
  for (; lettersAt(bytes, start, 4) === "OggS"; pages++) {
    const table = start + OGG_HEADER_BYTES;
    const segments = bytes[table - 1] ?? 0;
    start = bytes.subarray(table, table + segments).reduce((sum, length) => sum + length, table + segments);
  }
  // The first two pages only describe the sound, and some programs put a tag after the last.
  if (start > bytes.length || pages < 3) return CUT_SHORT;
  return start === bytes.length || lettersAt(bytes, start, 3) === "TAG" ? undefined : "a page of it is missing";
}

/** Players skip junk and a broken end, so two frames in a row are proof enough. */
function mp3Damage(bytes: Uint8Array): string | undefined {
  const tag = lettersAt(bytes, 0, 3) === "ID3" ? bytes.subarray(6, 10).reduce((sum, part) => 128 * sum + part, 0) : 0;
  for (let start = bytes.indexOf(0xff, tag); start >= 0; start = bytes.indexOf(0xff, start + 1)) {
    const length = mp3FrameLength(bytes, start);
    if (length > 0 && mp3FrameLength(bytes, start + length) > 0) return undefined;
  }
  return "it holds no sound";
}

function mp3FrameLength(bytes: Uint8Array, start: number): number {
  const [sync, kind, rates] = bytes.subarray(start, start + 3);
  if (sync !== 0xff || (kind & 0xe6) !== 0xe2) return 0;
  const version = (kind >> 3) & 3;
  const [bitrates, samples] = version === 3 ? [MP3_BITRATES[0], 1152] : [MP3_BITRATES[1], 576];
  const sampleRate = MP3_SAMPLE_RATES[(rates >> 2) & 3] / (version === 0 ? 4 : 4 - version);
  return Math.floor((125 * samples * bitrates[rates >> 4]) / sampleRate) + ((rates >> 1) & 1);
}
