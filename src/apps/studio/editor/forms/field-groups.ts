// What the form can edit: a node's fields, from the declarations of its components and its script.

import type { Fields } from "../../../../ecs/fields.ts";
import type { JsonObject, Path } from "../../../../scene/json/document.ts";
import { mapNodes } from "../../../../scene/nodes.ts";
import type { Scene } from "../../../../scene/scene.ts";
import type { Glyphs } from "../painting/glyphs.ts";

export interface FieldGroup {
  readonly title: string;
  /** From the node to the object that holds these fields. */
  readonly path: Path;
  readonly fields: Fields;
  /** What the scene gives. */
  readonly given: JsonObject;
  /** What holds where the scene gives nothing. */
  readonly defaults: JsonObject;
}

/** A node of the scene, or its settings, with the fields that the form shows. */
export interface NodeFields {
  readonly title: string;
  readonly path: Path;
  readonly groups: readonly FieldGroup[];
}

const initialValues = (fields: Fields): JsonObject =>
  Object.fromEntries(Object.entries(fields).map(([name, { initial }]) => [name, initial ?? ""]));

/** An internal field is shown only where the scene gives it a value, so that the value can be removed. */
const editable = (fields: Fields, given: JsonObject): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([name, { isInternal }]) => !isInternal || name in given));

function groupsOf(node: JsonObject, { registry }: Scene): FieldGroup[] {
  const script = registry.classes.get(node.script as string);
  const parts = Object.keys(node).flatMap((key) => {
    const component = registry.components.get(key);
    return component ? { title: key, key, component } : [];
  });
  if (script) parts.unshift({ title: `script ${script.name}`, key: "fields", component: script.component });
  return parts.map(({ title, key, component: { fields, options } }) => {
    const given = (node[key] ?? {}) as JsonObject;
    const defaults = { ...initialValues(fields), ...options.defaults?.(given) };
    return { title, path: [key], fields: editable(fields, given), given, defaults };
  });
}

function allNodes(scene: Scene): NodeFields[] {
  const nodes: NodeFields[] = [];
  mapNodes(scene.data as JsonObject, (node, path) => {
    nodes.push({ title: String(node.title ?? node.name ?? path.join(" ")), path, groups: groupsOf(node, scene) });
    return node;
  });
  return nodes;
}

/** The nodes that a glyph stands for. */
export function nodesOfGlyph(glyph: string, glyphs: Glyphs): NodeFields[] {
  const swatches = [glyph, ...glyphs.partsOf(glyph).filter((part) => typeof part === "string")].map((member) =>
    glyphs.swatchOf(member),
  );
  return allNodes(glyphs.scene).flatMap((node) => {
    const [table, key, ...below] = node.path;
    const swatch = table === "legend" && swatches.find((known) => known?.key === key);
    return swatch ? { ...node, title: below.length === 0 ? swatch.title : node.title } : [];
  });
}

/** The settings of the scene's systems, then its own nodes. */
export function nodesOfScene(scene: Scene): NodeFields[] {
  const fields: Fields = Object.assign({}, ...scene.systems.map(({ settings }) => settings));
  const given = scene.data.settings ?? {};
  const settings = {
    title: "settings",
    path: [],
    fields: editable(fields, given),
    given,
    defaults: initialValues(fields),
  };
  return [
    ...(Object.keys(fields).length > 0 ? [{ title: "settings", path: ["settings"], groups: [settings] }] : []),
    ...allNodes(scene).filter(({ path }) => path[0] === "nodes"),
  ];
}
