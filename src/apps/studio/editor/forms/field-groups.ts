// What the form can edit: a node's fields, from the declarations of its components and its script.

import type { Fields } from "../../../../ecs/fields.ts";
import type { JsonObject, Path } from "../../../../scene/json/document.ts";
import { mapNodes } from "../../../../scene/nodes.ts";
import type { Scene } from "../../../../scene/scene.ts";
import type { Glyphs } from "../painting/glyphs.ts";

export interface FieldGroup {
  readonly title: string;
  /** From the subject to the object that holds these fields. */
  readonly path: Path;
  readonly fields: Fields;
  /** What the scene gives. */
  readonly given: JsonObject;
  /** What holds where the scene gives nothing. */
  readonly defaults: JsonObject;
}

export interface Subject {
  readonly title: string;
  readonly path: Path;
  readonly groups: readonly FieldGroup[];
}

const initialValues = (fields: Fields): JsonObject =>
  Object.fromEntries(Object.entries(fields).map(([name, { initial }]) => [name, initial ?? ""]));

function groupsOf(node: JsonObject, { registry }: Scene): FieldGroup[] {
  const script = registry.classes.get(node.script as string);
  const parts = Object.keys(node).flatMap((key) => {
    const component = registry.components.get(key);
    return component ? { title: key, key, component } : [];
  });
  if (script) parts.unshift({ title: `script ${script.name}`, key: "fields", component: script.component });
  return parts.map(({ title, key, component: { fields, options } }) => {
    const given = (node[key] ?? {}) as JsonObject;
    return { title, path: [key], fields, given, defaults: { ...initialValues(fields), ...options.defaults?.(given) } };
  });
}

function allNodes(scene: Scene): Subject[] {
  const subjects: Subject[] = [];
  mapNodes(scene.data as JsonObject, (node, path) => {
    subjects.push({ title: String(node.title ?? node.name ?? path.join(" ")), path, groups: groupsOf(node, scene) });
    return node;
  });
  return subjects;
}

/** The nodes that a glyph stands for. */
export function subjectsOfGlyph(glyph: string, glyphs: Glyphs): Subject[] {
  const swatches = [glyph, ...glyphs.partsOf(glyph).filter((part) => typeof part === "string")].map((member) =>
    glyphs.swatchOf(member),
  );
  return allNodes(glyphs.scene).flatMap((subject) => {
    const [table, key, ...below] = subject.path;
    const swatch = table === "legend" && swatches.find((known) => known?.key === key);
    return swatch ? { ...subject, title: below.length === 0 ? swatch.title : subject.title } : [];
  });
}

/** The settings of the scene's systems, then its own nodes. */
export function subjectsOfScene(scene: Scene): Subject[] {
  const fields: Fields = Object.assign({}, ...scene.systems.map(({ settings }) => settings));
  const given = scene.data.settings ?? {};
  const settings = { title: "settings", path: [], fields, given, defaults: initialValues(fields) };
  return [
    ...(Object.keys(fields).length > 0 ? [{ title: "settings", path: ["settings"], groups: [settings] }] : []),
    ...allNodes(scene).filter(({ path }) => path[0] === "nodes"),
  ];
}
