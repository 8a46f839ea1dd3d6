// Components on a level's nodes that will do nothing, because a system or another component is missing.

import { capitalized, quote } from "../../base/wording.ts";
import type { JsonObject, Path } from "../../scene/json/document.ts";
import type { Report } from "../../scene/json/shapes.ts";
import { isShipped } from "../../scene/registry.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Template } from "../../scene/templates.ts";
import { type CodeOf, mentions } from "./abilities.ts";

/** By component: the system that acts on it. */
const SYSTEMS: Readonly<Record<string, string>> = {
  pushable: "push",
  rigidBody: "push",
  changer: "change-kind",
  goal: "match-target",
  teleporter: "teleport",
  hazard: "combat",
  hit: "combat",
  timer: "scripts",
  ghost: "ghost-ai",
};

/** By component: the one that its node must also have. */
const PARTNERS: Readonly<Record<string, string>> = { ghost: "mover", lure: "ghost", ghostDoor: "wall", hit: "health" };

const valuesOf = ({ parts }: Template, component: string): JsonObject | undefined =>
  parts.find(([{ name }]) => name === component)?.[1];

const has = (template: Template, component: string): boolean => valuesOf(template, component) !== undefined;

/** A component that the user's own scripts name is never reported, since they may act on it. */
export function checkUnused(scene: Scene, report: Report, codeOf?: CodeOf): void {
  const scripts = scene.data.scripts ?? [];
  const own = scripts.filter((id) => !isShipped(id));
  const places = placesOfNodes(scene);
  const hasMovers = [...places.keys()].some((node) => has(node, "mover"));
  const isListed = (system: string): boolean => scene.systems.some(({ name }) => name === system);
  const needs = (system: string | undefined): string | undefined =>
    system === undefined || isListed(system) ? undefined : `add ${quote(system)} to "systems"`;
  const pushes = (node: Template): boolean =>
    has(node, "mover") ? valuesOf(node, "mover")?.pushes === true : has(node, "controlled");

  /** What would make `component` of `node` do something, if it does nothing now. */
  function remedyFor(component: string, node: Template): string | undefined {
    const partner = Object.hasOwn(PARTNERS, component) && PARTNERS[component];
    if (partner && !has(node, partner) && !node.script) return `give this node ${quote(partner)} too`;
    const system = needs(Object.hasOwn(SYSTEMS, component) ? SYSTEMS[component] : undefined);
    if (system) return system;
    switch (component) {
      // A node's script often does the moving itself.
      case "mover":
        return node.script || has(node, "ghost") ? undefined : needs("walk");
      case "controlled":
        return node.script ? undefined : (needs("input") ?? needs(has(node, "mover") ? undefined : "push"));
      case "pushable":
        if (own.length > 0 || scene.templates.some(pushes) || !hasMovers) return undefined;
        return 'nothing pushes it, so give the hero or a ghost "mover": { "pushes": true }';
      case "hazard":
        if (scripts.length > 0 || scene.templates.some((other) => has(other, "health"))) return undefined;
        return 'nothing can be hurt, so give the hero "health"';
      case "health":
        return mentions(scripts, /\b(Health|hurt|eatGhost)\b/, codeOf) ? undefined : needs("combat");
    }
    return undefined;
  }

  const reported = new Set<string>();
  for (const [node, path] of places)
    for (const [{ name }] of node.parts) {
      const remedy = remedyFor(name, node);
      const message = `${quote(name)} does nothing here; ${remedy}`;
      if (!remedy || reported.has(message) || mentions(own, new RegExp(`\\b${capitalized(name)}\\b`), codeOf)) continue;
      reported.add(message);
      report(path, message);
    }
}

/** The nodes that the level starts with, each with its first place. An inherited legend may describe many more. */
function placesOfNodes({ data, legend, nodes }: Scene): Map<Template, Path> {
  const places = new Map<Template, Path>(nodes.map((node, index) => [node, ["nodes", index]]));
  for (const [y, row] of (data.map ?? []).entries())
    for (const glyph of new Set(row))
      for (const node of legend.entries.get(glyph)?.templates ?? [])
        if (!places.has(node)) places.set(node, ["map", y, row.indexOf(glyph)]);
  // Iterating a Map also visits the entries added meanwhile.
  for (const [{ children }, path] of places) for (const child of children) places.set(child, path);
  return places;
}
