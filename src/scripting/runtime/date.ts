// biome-ignore-all lint/style/noRestrictedGlobals: only its calendar is used, and never its clock

import { GridotError } from "../../base/errors.ts";

const ISO_DATE = /^\d{4}(-\d\d(-\d\d)?)?(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;

/** Engines agree on the ISO form alone. */
function parse(text: string): number {
  if (!ISO_DATE.test(text)) throw new GridotError('write a date as "2000-12-31" or "2000-12-31T23:59"');
  return Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text);
}

/** A script's `Date`, for which the time zone is UTC on every machine, and `now` stands for the clock. */
export function utcDate(now: () => number): unknown {
  class UtcDate extends Date {
    static override now = now;
    static override parse = parse;

    constructor(...args: unknown[]) {
      const [first] = args;
      if (args.length === 0) super(now());
      else if (args.length > 1) super(Date.UTC(...(args as [number, number])));
      else super(typeof first === "string" ? parse(first) : (first as number));
    }

    override getTimezoneOffset(): number {
      return 0;
    }
  }
  const define = (name: string, value: unknown): unknown =>
    Object.defineProperty(UtcDate.prototype, name, { value, writable: true });
  for (const name of Object.getOwnPropertyNames(Date.prototype)) {
    if (/^[gs]etUTC/.test(name)) define(name.replace("UTC", ""), Reflect.get(Date.prototype, name));
    if (/^to(Locale)?(Date|Time)?String$/.test(name)) define(name, refuseText);
  }
  return UtcDate;
}

function refuseText(): never {
  throw new GridotError("this text of a date differs between machines; use toISOString()");
}
