import { GridotError } from "../../base/errors.ts";
import type { Host } from "../host.ts";
import type { JsonObject } from "../json/document.ts";
import { parseJson } from "../json/json.ts";

const found = new WeakMap<Host, Map<string, string>>();

/** The shipped scene whose rules a format's levels are played by: the one that lists the format in `opens`. */
export function openerOf(host: Host, format: string): string {
  const openers = found.get(host) ?? new Map<string, string>();
  found.set(host, openers);
  for (const [name, file] of host.shippedScenes()) {
    if (openers.has(format)) break;
    const text = host.read(file);
    // Parsing every scene would slow the start.
    if (!text.includes(`"${format}"`)) continue;
    for (const opened of ((parseJson(text, file).data as JsonObject).opens ?? []) as string[])
      openers.set(opened, name);
  }
  const name = openers.get(format);
  if (name === undefined) throw new GridotError(`no shipped scene opens the format "${format}"; reinstall Gridot`);
  return name;
}
