import { InvalidArgumentError } from "commander";

const MOST_SECONDS = 1_000_000;
const MB = 2 ** 20;
const LEAST_BYTES = 16 * MB;

export function parseSeconds(text: string): number {
  const [, digits] = /^(\d*\.?\d+)s?$/.exec(text.trim()) ?? [];
  const seconds = Number(digits);
  if (!(seconds > 0)) throw new InvalidArgumentError("It must be a number of seconds above 0, such as 10 or 0.5.");
  if (seconds > MOST_SECONDS) throw new InvalidArgumentError("It is past the limit of a million seconds.");
  return seconds;
}

/** In bytes. A bare number is megabytes. */
export function parseMemory(text: string): number {
  const [, digits, unit = "m"] = /^(\d*\.?\d+) ?(?:([mg])(?:i?b)?)?$/.exec(text.trim().toLowerCase()) ?? [];
  const bytes = Number(digits) * (unit === "g" ? 1024 * MB : MB);
  if (bytes >= LEAST_BYTES) return bytes;
  throw new InvalidArgumentError("Write a size of 16 MB or more, such as 500MB or 4GB; a bare number is megabytes.");
}

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

export function parseShard(text: string): Shard {
  const [, index, count] = (/^(\d{1,9})\/(\d{1,9})$/.exec(text.trim()) ?? []).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Write I/N with I from 1 to N, as in 2/8.");
}
