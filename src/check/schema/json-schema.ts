// The JSON Schema of a scene as people write it, made from the schema that loading uses and from the declarations.

import * as z from "zod/mini";
import { GridotError } from "../../base/errors.ts";
import type { Field, Fields } from "../../ecs/fields.ts";
import { Levels } from "../../game/levels.ts";
import type { Host } from "../../scene/host.ts";
import type { Registry } from "../../scene/registry.ts";
import { INHERITED, merge } from "../../scene/resolve/merge.ts";
import { sceneSchema } from "../../scene/schema.ts";
import { collecting, type Finding } from "../finding.ts";
import { COMPONENTS, CONNECTION_KEYS, type Descriptions, LOOK_KEYS, NODE_KEYS, SCENE_KEYS } from "./descriptions.ts";

export interface JsonSchema {
  type?: string | string[];
  description?: string;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  definitions?: Record<string, JsonSchema>;
  required?: string[];
  enum?: readonly unknown[];
  [keyword: string]: unknown;
}

type Properties = Record<string, JsonSchema>;

const TYPES = { int: "integer", counter: "integer", float: "number", flag: "boolean", text: "string", ref: "string" };

/**
 * The schema (draft 7) of the scenes and levels of `game`, a shipped scene's name or a path, whose scripts it runs.
 * Without one, it covers all shipped games.
 */
export function sceneJsonSchema(host: Host, game?: string): JsonSchema {
  const games = game === undefined ? [...host.shippedScenes().keys()] : [game];
  const registries = games.flatMap((name) => registriesOf(new Levels(host, name)));
  const schema = z.toJSONSchema(sceneSchema, { target: "draft-7", io: "input" }) as JsonSchema;
  const keys = schema.properties as Properties;
  const node = Object.values(schema.definitions ?? {}).find(({ properties }) => properties?.children) as JsonSchema;
  const namesOf = (list: (registry: Registry) => Iterable<string>): string[] => [
    ...new Set(registries.flatMap((registry) => [...list(registry)])),
  ];
  completeNode(node, registries);
  (node.properties as Properties).script.examples = namesOf(({ classes }) => classes.keys());
  keys.extends.examples = [...host.shippedScenes().keys()];
  keys.systems.items = { type: "string", enum: namesOf(({ systems }) => systems.keys()) };
  keys.settings = objectOf(
    registries.flatMap(({ systems }) =>
      [...systems.values()].map(({ name, settings }) => [`the system "${name}"`, settings]),
    ),
  );
  const signals = namesOf((registry) => registry.signals);
  eachSchema(schema, (inner) => {
    const { properties, pattern } = inner;
    // A pattern has lost its flags, and colours are written in either case.
    if (typeof pattern === "string") inner.pattern = pattern.replaceAll("a-f", "a-fA-F");
    if (properties?.hidden && properties.glyph) describe(properties, LOOK_KEYS);
    if (!properties?.signal || !properties.oneShot) return;
    properties.signal.enum = signals;
    describe(properties, CONNECTION_KEYS);
  });
  describe(keys, SCENE_KEYS);
  allowMerging(schema);
  keys.levels = {
    description: keys.levels.description,
    type: ["array", "null"],
    items: levelSchema(Object.keys(keys)),
  };
  keys.version = { description: keys.version.description, const: 1 };
  return { title: "Gridot scene", ...schema, required: ["version"] };
}

/** One for each set of scripts that a level uses. A broken level is passed over if another one loads. */
function registriesOf(levels: Levels): Registry[] {
  const findings: Finding[] = [];
  const scenes = levels.all.flatMap((_, index) => collecting(findings, {}, () => levels.scene(index + 1)) ?? []);
  if (scenes.length === 0) throw new GridotError(findings);
  return [...new Map(scenes.map(({ data, registry }) => [String(data.scripts), registry])).values()];
}

function completeNode(node: JsonSchema, registries: readonly Registry[]): void {
  const keys = node.properties as Properties;
  const components = registries.flatMap((registry) => [...registry.components.values()]);
  for (const { name } of components) {
    const namesakes = components.filter((other) => other.name === name);
    keys[name] = objectOf(namesakes.map(({ fields }) => [`the component "${name}"`, fields]));
    keys[name].description = Object.hasOwn(COMPONENTS, name) ? COMPONENTS[name] : "A component that a script defines.";
  }
  keys.fields = objectOf(
    registries.flatMap(({ classes }) => [...classes.values()].map(({ name, component }) => [name, component.fields])),
  );
  keys.tile ??= { anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }] };
  keys.instance = { type: "string" };
  node.additionalProperties = false;
  describe(keys, NODE_KEYS);
}

/** An object with the fields of all the owners. Where two declare one name differently, either will do. */
function objectOf(owners: readonly (readonly [owner: string, fields: Fields])[]): JsonSchema {
  const choices = new Map<string, Map<string, JsonSchema>>();
  for (const [owner, fields] of owners)
    for (const [name, field] of Object.entries(fields)) {
      const known = choices.get(name) ?? new Map();
      const key = JSON.stringify({ ...field, initial: undefined });
      if (!known.has(key)) known.set(key, fieldSchema(field, owner));
      choices.set(name, known);
    }
  const properties = [...choices].map(([name, known]) => {
    const anyOf = [...known.values()];
    return [name, anyOf.length > 1 ? { anyOf } : anyOf[0]];
  });
  return { type: "object", properties: Object.fromEntries(properties), additionalProperties: false };
}

function fieldSchema(field: Field, owner: string): JsonSchema {
  if (field.type === "ref") return { type: "string", description: `Of ${owner}: the path of a node.` };
  const initial = field.initial instanceof Map ? Object.fromEntries(field.initial) : field.initial;
  const facts = `Of ${owner}. The default is ${[JSON.stringify(initial), field.unit].join(" ").trim()}.`;
  const description = field.help ? `${field.help} ${facts}` : facts;
  return { description, default: initial, ...valueSchema(field, ["$glyph", "$GLYPH"]) };
}

function valueSchema({ type, of, choices = [], min, max }: Field, placeholders: string[] = []): JsonSchema {
  const item = of && valueSchema(of);
  const whole = { type: "integer" };
  switch (type) {
    case "enum":
      return { type: "string", enum: [...choices, ...placeholders] };
    case "cell":
      return {
        anyOf: [{ type: "object", properties: { x: whole, y: whole }, required: ["x", "y"] }, { type: "null" }],
      };
    case "list":
      return { type: "array", items: item };
    case "dict":
      return { type: "object", additionalProperties: item };
    case "grid":
      return { type: "array", items: { type: "array", items: item } };
    case "structured":
      return {};
  }
  return { type: TYPES[type], minimum: min, maximum: max };
}

function describe(properties: Properties, descriptions: Descriptions): void {
  for (const [key, description] of Object.entries(descriptions))
    if (properties[key]) properties[key] = { ...properties[key], description };
}

/** Visits the schemas inside `schema` before it, and says of each whether it is inside an item of a list. */
function eachSchema(schema: JsonSchema, visit: (schema: JsonSchema, isItem: boolean) => void, isItem = false): void {
  const { properties = {}, definitions = {}, additionalProperties, anyOf = [], items } = schema;
  for (const inner of [...Object.values(properties), ...Object.values(definitions), additionalProperties, ...anyOf])
    if (typeof inner === "object") eachSchema(inner, visit, isItem);
  if (items) eachSchema(items, visit, true);
  visit(schema, isItem);
}

/** Before `extends` is resolved, any key may be null or come from a base, and some lists may hold "...". */
function allowMerging(whole: JsonSchema): void {
  const isExtendable = (key: string): boolean => String(merge({ [key]: [] }, { [key]: [INHERITED] })[key]) === "";
  eachSchema(whole, (schema, isItem) => {
    const { properties = {}, additionalProperties } = schema;
    if (!isItem) delete schema.required;
    for (const [key, value] of Object.entries(properties)) {
      if (value.items && isExtendable(key)) value.items = { anyOf: [value.items, { const: INHERITED }] };
      if (!isItem) properties[key] = orNull(value);
    }
    if (typeof additionalProperties === "object") schema.additionalProperties = orNull(additionalProperties);
  });
}

function orNull(schema: JsonSchema): JsonSchema {
  const { description, type, anyOf, enum: values } = schema;
  if (anyOf) return { ...schema, anyOf: [...anyOf, { type: "null" }] };
  if (typeof type !== "string" || "const" in schema) return { description, anyOf: [schema, { type: "null" }] };
  return { ...schema, type: [type, "null"], enum: values && [...values, null] };
}

function levelSchema(keys: readonly string[]): JsonSchema {
  const closed = (properties: Properties): JsonSchema => ({ type: "object", properties, additionalProperties: false });
  return {
    anyOf: [
      { type: "string", description: "The path of a level file." },
      closed({ message: { type: "string", description: "Shown between two levels." } }),
      closed(Object.fromEntries(keys.map((key) => [key, { $ref: `#/properties/${key}` }]))),
    ],
  };
}
