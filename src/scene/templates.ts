import { quote, suggest } from "../base/wording.ts";
import { Position } from "../ecs/builtin.ts";
import { type Component, groupTag } from "../ecs/component.ts";
import { type Field, type Fields, fieldMistake, fromScene } from "../ecs/fields.ts";
import type { Blueprint } from "../tree/blueprint.ts";
import type { ScriptClass } from "../tree/nodes/script.ts";
import type { Looks } from "./art/looks.ts";
import { checkBy, checkSet } from "./connections.ts";
import { isObject, type JsonObject, type Path } from "./json/document.ts";
import type { Report } from "./json/shapes.ts";
import { NODE_KEYS } from "./nodes.ts";
import type { Registry } from "./registry.ts";
import type { ConnectionData, NodeData } from "./schema.ts";

/** A field that holds nodes, which is set once all nodes exist. */
export interface Reference {
  readonly component: Component;
  readonly field: string;
  /** As the scene gives it: with paths. */
  readonly target: unknown;
  readonly path: Path;
}

export interface ConnectionTemplate extends ConnectionData {
  readonly path: Path;
}

/** A node of a scene, checked and ready to be made any number of times. */
export interface Template {
  readonly name: string;
  readonly script: ScriptClass | undefined;
  /** Its components, its groups and its script's fields. */
  readonly parts: readonly (readonly [Component, JsonObject])[];
  readonly look: { name: string; glyph: string; layer: number } | undefined;
  readonly references: readonly Reference[];
  readonly connections: readonly ConnectionTemplate[];
  readonly children: readonly Template[];
}

/** The values of `given` that suit `fields`. The others are reported. */
export function checkedValues(
  fields: Fields,
  given: JsonObject,
  owner: string,
  path: Path,
  report: Report,
): JsonObject {
  const values: JsonObject = {};
  for (const [key, value] of Object.entries(given)) {
    const mistake = valueMistake(fields, key, value, owner);
    if (mistake) report([...path, key], mistake);
    else values[key] = fromScene(fields[key], value);
  }
  return values;
}

function valueMistake(fields: Fields, key: string, value: unknown, owner: string): string | undefined {
  if (!Object.hasOwn(fields, key)) return `unknown key ${quote(key)} in ${owner}; ${suggest(key, Object.keys(fields))}`;
  const mistake = fieldMistake(fields[key], value);
  return mistake && `${quote(key)} ${mistake}`;
}

const holdsNodes = ({ type, of }: Field): boolean => (of?.type ?? type) === "ref";

/** Whether the value of a node's key "tile" names tiles. An object is a user's component of that name. */
export const placesTiles = (value: unknown): boolean => typeof value === "string" || Array.isArray(value);

export class TemplateCompiler {
  constructor(
    private readonly registry: Registry,
    private readonly looks: Looks,
    private readonly scene: Pick<Blueprint, "width" | "height" | "signals">,
    private readonly report: Report,
  ) {}

  /** `glyph` is the legend's, and stands in for "$glyph", or in capitals for "$GLYPH". */
  compile(node: NodeData, path: Path, glyph = ""): Template {
    const script = node.script === undefined ? undefined : this.registry.classes.get(node.script);
    const parts: [Component, JsonObject][] = [];
    const references: Reference[] = [];
    let shownGlyph = glyph;
    for (const [component, given, at] of this.givenParts(node, script, path, this.report)) {
      const filled = Object.entries(given).map(([key, value]) => {
        if (value === "$glyph") shownGlyph = `{${component === script?.component ? "" : `${component.name}.`}${key}}`;
        return [key, value === "$glyph" ? glyph : value === "$GLYPH" ? glyph.toUpperCase() : value];
      });
      const values = checkedValues(component.fields, Object.fromEntries(filled), component.name, at, this.report);
      for (const field of Object.keys(values).filter((key) => holdsNodes(component.fields[key]))) {
        references.push({ component, field, target: Object.fromEntries(filled)[field], path: [...at, field] });
        delete values[field];
      }
      this.checkFit(component, values, at);
      parts.push([component, values]);
    }
    for (const group of node.groups ?? []) parts.push([groupTag(group), {}]);
    return {
      name: node.name?.replaceAll("$glyph", () => glyph) ?? "",
      script,
      parts,
      look: this.lookOf(node, path, shownGlyph, parts),
      references,
      connections: this.connections(node.connections, path),
      children: (node.children ?? []).map((child, index) => this.compile(child, [...path, "children", index])),
    };
  }

  /** Whether a node that is valid for one glyph is valid for all. It is not if "$glyph" fills a `oneOf` field. */
  acceptsAnyGlyph(node: NodeData): boolean {
    const script = this.registry.classes.get(node.script ?? "");
    return this.givenParts(node, script, [], () => {}).every(([{ fields }, given]) =>
      Object.entries(given).every(
        ([key, value]) => (value !== "$glyph" && value !== "$GLYPH") || fields[key]?.type === "text",
      ),
    );
  }

  connections(connections: readonly ConnectionData[] = [], owner: Path): ConnectionTemplate[] {
    const { signals } = this.scene;
    return connections.map((connection, index) => {
      const { signal } = connection;
      const path = [...owner, "connections", index];
      if (!signals.has(signal))
        this.report([...path, "signal"], `unknown signal ${quote(signal)}; ${suggest(signal, signals)}`);
      checkBy(connection, this.registry, [...path, "by"], this.report);
      checkSet(connection, this.registry, this.looks, [...path, "args"], this.report);
      return { ...connection, path };
    });
  }

  private givenParts(
    node: NodeData,
    script: ScriptClass | undefined,
    path: Path,
    report: Report,
  ): [Component, JsonObject, Path][] {
    const { components } = this.registry;
    const parts: [Component, JsonObject, Path][] = [];
    for (const [key, given] of Object.entries(node)) {
      if (NODE_KEYS.includes(key)) continue;
      const component = components.get(key);
      const at = [...path, key];
      if (component && isObject(given)) parts.push([component, given, at]);
      else report(at, this.keyMistake(key, given));
    }
    if (script) parts.push([script.component, node.fields ?? {}, [...path, "fields"]]);
    else if (Object.keys(node.fields ?? {}).length > 0) report([...path, "fields"], '"fields" needs a "script"');
    return parts;
  }

  private keyMistake(key: string, given: unknown): string {
    const { components } = this.registry;
    if (key === "tile" && placesTiles(given)) return 'only a glyph of the "legend" places tiles';
    if (components.has(key)) return `a component is an object; write ${quote(key)}: {}`;
    return `unknown component or key ${quote(key)}; ${suggest(key, [...components.keys(), ...NODE_KEYS, "tile"])}`;
  }

  /** Reports a position or a grid's rows that lie off the board. */
  private checkFit(component: Component, values: JsonObject, path: Path): void {
    const { width, height } = this.scene;
    const board = `the ${width} × ${height} board`;
    const { x = 0, y = 0 } = values as { x?: number; y?: number };
    if (component === Position && (x < 0 || x >= width || y < 0 || y >= height))
      this.report(path, `(${x}, ${y}) is not a cell of ${board}`);
    for (const [key, rows] of Object.entries(values) as [string, unknown[][]][])
      if (component.fields[key].type === "grid" && (rows.length > height || rows.some(({ length }) => length > width)))
        this.report([...path, key], `these rows do not fit on ${board}`);
  }

  private lookOf(node: NodeData, path: Path, glyph: string, parts: Template["parts"]): Template["look"] {
    if (node.look === undefined && glyph === "") return undefined;
    const name = this.looks.register(node.look, [...path, "look"], this.report);
    const layer =
      this.looks.layerOf(name) ?? parts.reduce((top, [{ options }]) => Math.max(top, options.layer ?? 0), 0);
    return { name, glyph, layer };
  }
}
