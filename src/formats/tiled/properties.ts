// Custom properties, and all that a tile or an object inherits.

import { type Dict, isDict, type TiledElement } from "./element.ts";
import type { ProjectClasses } from "./project.ts";

/** The class and the properties of a tile in a cell, or of an object. */
export interface Traits {
  readonly className: string;
  /** Those that Tiled shows for it, without `solid`. */
  readonly properties: Dict;
  /** Those of its layer, groups and tileset. They may be meant for other tools, so only known fields take them. */
  readonly shared: Dict;
  /** Undefined if no property sets it. A container can make it true, but not false. */
  readonly solid: boolean | undefined;
}

const withoutUnset = (pairs: readonly (readonly [string, unknown])[]): Dict =>
  Object.fromEntries(pairs.filter(([name, value]) => value !== undefined && name !== "__proto__"));

/** Later dicts win. Values of a custom class are merged member by member. */
function merged(dicts: readonly Dict[]): Dict {
  const all: Dict = {};
  for (const [name, value] of dicts.flatMap(Object.entries)) {
    const earlier = Object.hasOwn(all, name) ? all[name] : undefined;
    all[name] = isDict(value) && isDict(earlier) ? merged([earlier, value]) : value;
  }
  return all;
}

export class Properties {
  private readonly defaults = new Map<string, Dict>();

  /** `nameOf` gives the name of the map's object with an id. Without it, references to objects are left unset. */
  constructor(
    private readonly classes: ProjectClasses = new Map(),
    private readonly isGameClass: (name: string) => boolean = () => false,
    private readonly nameOf?: (id: number) => string | undefined,
  ) {}

  /** An element's own properties. A value of a custom class is a dict, and a reference to an object is its path. */
  of(entry: TiledElement, hasReferences = false): Dict {
    return this.dictOf(entry.list("properties"), hasReferences);
  }

  /**
   * `own` are the object, its template and its tile, and `containers` are its layer, that layer's groups and its
   * tileset, both nearest first. As in Tiled, own values win over the class's defaults. A container's values lie between.
   */
  resolve(own: readonly TiledElement[], containers: readonly TiledElement[], object?: TiledElement): Traits {
    const className = own.map((entry) => entry.className).find(Boolean) ?? this.inheritedClass(containers);
    // Only a node needs its references, and a template's or a tile's cannot point into this map.
    const referrer = this.isGameClass(className) ? object : undefined;
    const values = merged(own.toReversed().map((entry) => this.of(entry, entry === referrer)));
    const defaults = this.defaultsOf(className);
    const given = merged(containers.toReversed().map((entry) => this.of(entry)));
    const shared = merged([...containers.toReversed().map((entry) => this.defaultsOf(entry.containerClass)), given]);
    const overrides = withoutUnset(Object.entries(given).filter(([name]) => Object.hasOwn(defaults, name)));
    const { solid = String(shared.solid) === "true" || undefined, ...properties } = merged([
      defaults,
      overrides,
      values,
    ]);
    const { solid: _solid, ...rest } = shared;
    return { className, properties, shared: rest, solid: solid === undefined ? undefined : String(solid) === "true" };
  }

  /**
   * The nearest class of a container that the game has. A layer of tiles keeps its class even if neither the game nor
   * the project has it, so that a misspelt one is reported.
   */
  private inheritedClass(containers: readonly TiledElement[]): string {
    const isKept = (entry: TiledElement): boolean =>
      this.isGameClass(entry.containerClass) ||
      (entry.raw("type") === "tilelayer" && !this.classes.has(entry.containerClass));
    return containers.find((entry) => entry.containerClass && isKept(entry))?.containerClass ?? "";
  }

  defaultsOf(className: string): Dict {
    const { defaults } = this;
    if (!defaults.has(className)) {
      // A class that contains itself finds this empty dict.
      defaults.set(className, {});
      defaults.set(className, this.dictOf(this.classes.get(className) ?? [], false));
    }
    return defaults.get(className) as Dict;
  }

  private dictOf(properties: readonly TiledElement[], hasReferences: boolean): Dict {
    return withoutUnset(properties.map((each) => [each.text("name").trim(), this.valueOf(each, hasReferences)]));
  }

  private valueOf(property: TiledElement, hasReferences: boolean): unknown {
    const type = property.text("type");
    const key = property.has("default") ? "default" : "value";
    if (type === "int" || type === "float") return property.number(key, 0);
    if (type === "bool") return property.flag(key, false);
    if (type === "object") return hasReferences ? this.pathOf(property.number(key, 0), property) : undefined;
    if (type === "list")
      return property
        .list(property.has(key) ? key : "items")
        .map((item) => this.valueOf(item, hasReferences))
        .filter((item) => item !== undefined);
    if (type !== "class") return property.raw(key) ?? "";
    const className = classOf(property);
    const value = property.raw(key);
    const members = isDict(value)
      ? this.typed(value, className, property, hasReferences)
      : this.of(property, hasReferences);
    return merged([this.defaultsOf(className), members]);
  }

  /** JSON stores the members of a class without their types, so the project says which are references. */
  private typed(values: Dict, className: string, property: TiledElement, hasReferences: boolean): Dict {
    const members = this.classes.get(className) ?? [];
    const convert = (name: string, value: unknown): unknown => {
      const member = members.find((each) => each.text("name") === name);
      if (member?.text("type") === "object") return hasReferences ? this.pathOf(Number(value), property) : undefined;
      if (member?.text("type") === "list" && Array.isArray(value))
        return value.map((item) => (isDict(item) ? item.value : item));
      const isNested = member && isDict(value);
      return isNested ? this.typed(value, classOf(member), property, hasReferences) : value;
    };
    return withoutUnset(Object.entries(values).map(([name, value]) => [name, convert(name, value)]));
  }

  private pathOf(id: number, property: TiledElement): string | undefined {
    if (id === 0 || !this.nameOf) return undefined;
    const name = this.nameOf(id);
    if (name === undefined)
      throw property.error(`this points to the object ${id}, which the map lacks; choose another`);
    if (name === "") throw property.error("this points to an object without a name; give that object one");
    return `../${name}`;
  }
}

/** Maps spell this key in lower case, and projects do not. */
const classOf = (property: TiledElement): string => property.text("propertytype") || property.text("propertyType");
