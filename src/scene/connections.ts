// Checks connections as far as that is possible without building the scene.

import { quote, suggest } from "../base/wording.ts";
import { GROUP_PREFIX } from "../ecs/component.ts";
import { cell, type Field, fieldMistake, text } from "../ecs/fields.ts";
import { BUILTIN_SIGNALS } from "../tree/signals/signal.ts";
import type { Looks } from "./art/looks.ts";
import type { Path } from "./json/document.ts";
import type { Report } from "./json/shapes.ts";
import type { Registry } from "./registry.ts";
import type { ConnectionData } from "./schema.ts";

/** The built-in signals whose first argument is a node. */
const SIGNALS_WITH_BODY = ["entered", "exited", "bumped"];

/** What `set` takes besides the fields of components and scripts. */
const NODE_FIELDS: ReadonlyMap<string, Field> = new Map<string, Field>([
  ["look", text()],
  ["position", cell()],
]);

export function checkBy({ signal, by }: ConnectionData, { components }: Registry, path: Path, report: Report): void {
  if (by === undefined) return;
  if (!by.startsWith(GROUP_PREFIX) && !components.has(by))
    report(path, `unknown component ${quote(by)}; ${suggest(by, components.keys())}`);
  if (BUILTIN_SIGNALS.includes(signal) && !SIGNALS_WITH_BODY.includes(signal))
    report(path, `no other node takes part in ${quote(signal)}; remove "by"`);
}

/** The arguments of a connection to the built-in method `set`. */
export function checkSet(
  { method, args }: ConnectionData,
  registry: Registry,
  looks: Looks,
  path: Path,
  report: Report,
): void {
  // A script's own `set` comes first, and may take anything.
  if (method !== "set" || [...registry.classes.values()].some(({ Class }) => "set" in Class.prototype)) return;
  const [property, value] = args ?? [];
  if (args?.length !== 2 || typeof property !== "string") {
    report(path, '"set" needs a field and a value, as in "args": ["wall.solid", false]');
    return;
  }
  const field = NODE_FIELDS.get(property) ?? registry.propertyField(property);
  // Several scripts may each have a field of this name, of different types.
  const mistake = field && (property.includes(".") || NODE_FIELDS.has(property)) && fieldMistake(field, value);
  if (!field) report([...path, 0], registry.propertyMistake(property) as string);
  else if (mistake) report([...path, 1], `${quote(property)} ${mistake}`);
  else if (property === "look" && !looks.has(value as string))
    report([...path, 1], looks.explainMissing(value as string));
}
