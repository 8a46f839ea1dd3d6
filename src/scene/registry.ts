import { quote, suggest } from "../base/wording.ts";
import { Connection, Globals, Identity, Look } from "../ecs/builtin.ts";
import { Component } from "../ecs/component.ts";
import type { Field } from "../ecs/fields.ts";
import { BUILTIN_COMPONENTS } from "../rules/components.ts";
import { BUILTIN_SYSTEMS } from "../rules/systems.ts";
import { Destination } from "../tree/destination.ts";
import { Held } from "../tree/input/held.ts";
import { Rank } from "../tree/nodes/hierarchy.ts";
import { Removed } from "../tree/nodes/removal.ts";
import { describeClass, isNodeClass, type NodeClass, type ScriptClass } from "../tree/nodes/script.ts";
import { BUILTIN_SIGNALS } from "../tree/signals/signal.ts";
import { System } from "../tree/tick/system.ts";
import { Turn } from "../tree/turns.ts";
import { PendingDialog } from "../tree/waiting/dialog.ts";
import { Waiting } from "../tree/waiting/waiting.ts";
import { type ScriptModules, SHIPPED_SCRIPT } from "./host.ts";
import { NODE_KEYS } from "./nodes.ts";

export const ENGINE_COMPONENTS: readonly Component[] = [
  Globals,
  Identity,
  Look,
  Connection,
  Held,
  Waiting,
  PendingDialog,
  Rank,
  Removed,
  Destination,
  Turn,
];

/** Everything that a scene can name: what is built in, and what its scripts export. */
export class Registry {
  readonly components = new Map(BUILTIN_COMPONENTS.map((component) => [component.name, component]));
  readonly systems = new Map(BUILTIN_SYSTEMS.map((system) => [system.name, system]));
  readonly classes = new Map<string, ScriptClass>();
  readonly signals = new Set(BUILTIN_SIGNALS);
  readonly mistakes: string[] = [];

  constructor(readonly modules: ScriptModules) {
    // Shipped scripts first, so that a class keeps its name when a user's script exports it again.
    const ids = Object.keys(modules.exports).sort((a, b) => +isShipped(b) - +isShipped(a));
    for (const id of ids)
      for (const [name, value] of Object.entries(modules.exports[id])) {
        if (value instanceof Component) this.addComponent(value);
        else if (value instanceof System) this.addUnique(this.systems, "system", value.name, value);
        else if (isNodeClass(value) && !this.nameOf(value)) this.addClass(className(id, name), value);
      }
  }

  nameOf(Class: unknown): string | undefined {
    return [...this.classes.values()].find((known) => known.Class === Class)?.name;
  }

  /** A class by its name. A shipped one may go without its folder. */
  findClass(name: string): ScriptClass | undefined {
    return this.classes.get(name) ?? [...this.classes.values()].find((known) => known.name.endsWith(`/${name}`));
  }

  /** What is wrong with `component.field`, or with the name of a script's field, if anything. */
  propertyMistake(property: string): string | undefined {
    if (this.propertyField(property)) return undefined;
    const known = [
      ...[...this.components.values()].flatMap(({ name, fields }) =>
        Object.keys(fields).map((key) => `${name}.${key}`),
      ),
      ...[...this.classes.values()].flatMap(({ component }) => Object.keys(component.fields)),
    ];
    return `unknown field ${quote(property)}; ${suggest(property, known)}`;
  }

  propertyField(property: string): Field | undefined {
    const dot = property.indexOf(".");
    const key = property.slice(dot + 1);
    const owners =
      dot < 0
        ? [...this.classes.values()].map((known) => known.component)
        : [this.components.get(property.slice(0, dot))];
    return owners.find((owner) => owner && Object.hasOwn(owner.fields, key))?.fields[key];
  }

  private addComponent(component: Component): void {
    const { name } = component;
    if (NODE_KEYS.includes(name) || ENGINE_COMPONENTS.some((taken) => taken.name === name) || /[.:]/.test(name))
      this.mistakes.push(`a component cannot be named ${quote(name)}; give it another name`);
    else this.addUnique(this.components, "component", name, component);
  }

  private addClass(name: string, Class: NodeClass): void {
    const described = describeClass(name, Class);
    this.addUnique(this.classes, "class", name, described);
    for (const signal of described.signals) this.signals.add(signal);
  }

  private addUnique<T>(table: Map<string, T>, kind: string, name: string, value: T): void {
    if (table.has(name) && table.get(name) !== value)
      this.mistakes.push(`there is already a ${kind} named ${quote(name)}; give yours another name`);
    else table.set(name, value);
  }
}

export const isShipped = (id: string): boolean => id.startsWith(SHIPPED_SCRIPT);

/** A class goes by its export name, so a save outlives minifying and moved files. A shipped one adds its folder. */
function className(id: string, exported: string): string {
  const parts = id.replace(SHIPPED_SCRIPT, "").split(/[/\\]/);
  const name = exported === "default" ? parts[parts.length - 1].replace(/\.\w+$/, "") : exported;
  return isShipped(id) ? `${parts[0]}/${name}` : name;
}
