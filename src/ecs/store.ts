import { GridotError } from "../base/errors.ts";
import { quote, suggest } from "../base/wording.ts";
import { Column } from "./column.ts";
import type { Component } from "./component.ts";
import { type Field, type Fields, flag, type Values } from "./fields.ts";
import type { Query } from "./query.ts";
import type { World } from "./world.ts";

/** What accessors to declared fields need from their object: a component's view, or a script. */
export interface FieldHolder {
  readonly $serial: number;
  readonly $columns: readonly Column[];
}

/** Makes `name` on `prototype` read and write the holder's column number `index`. */
export function defineAccessor(prototype: object, name: string, index: number, { type }: Field): void {
  // Numbers and nodes are read most often, so they skip the general decoding. All classes share these functions, which
  // makes each access to `this` slow in V8, so they read `$serial` once and avoid the `$entity` getter.
  function number(this: FieldHolder): unknown {
    const column = this.$columns[index];
    return column.data[column.serialMap.idOf(this.$serial)];
  }
  function node(this: FieldHolder): unknown {
    const column = this.$columns[index];
    return column.node(column.serialMap.idOf(this.$serial));
  }
  function decoded(this: FieldHolder): unknown {
    const column = this.$columns[index];
    return column.get(column.serialMap.idOf(this.$serial));
  }
  function setNumber(this: FieldHolder, value: unknown): void {
    const column = this.$columns[index];
    column.setNumber(column.serialMap.idOf(this.$serial), value);
  }
  function set(this: FieldHolder, value: unknown): void {
    const column = this.$columns[index];
    column.set(column.serialMap.idOf(this.$serial), value);
  }
  const isNumber = type === "int" || type === "float";
  Object.defineProperty(prototype, name, {
    enumerable: true,
    get: isNumber ? number : type === "ref" ? node : decoded,
    set: isNumber ? setNumber : set,
  });
}

const PRESENT = flag();

/** One world's columns for one component. */
export class Store<F extends Fields = Fields> {
  readonly present: Column;
  readonly columns: readonly Column[];
  readonly fields: { readonly [K in keyof F]: Column };
  /** How many entities have the component. */
  count = 0;
  /** The query for this component alone, once asked for. */
  query: Query | null = null;
  private readonly View: ViewClass;
  /** By entity id: the view that was handed out last. */
  private readonly views: (FieldHolder | undefined)[] = [];

  constructor(
    private readonly world: World,
    readonly component: Component<F>,
  ) {
    this.present = new Column(world, this, "", PRESENT);
    this.columns = Object.entries(component.fields).map(
      ([name, field]) => new (field.Column ?? Column)(world, this, name, field),
    );
    this.fields = Object.fromEntries(this.columns.map((column) => [column.name, column])) as Store<F>["fields"];
    this.View = viewClass(component);
    this.reserve(world.capacity);
    this.present.listen((_id, value, old) => {
      this.count += value - old;
    });
  }

  /**
   * Gives each column room for `capacity` entities. They share one buffer, whose overhead exceeds a small column's
   * size.
   */
  reserve(capacity: number): void {
    const columns = [this.present, ...this.columns];
    const shared = new Float64Array(columns.length * capacity);
    for (const [index, column] of columns.entries()) {
      shared.set(column.data, index * capacity);
      column.data = shared.subarray(index * capacity, (index + 1) * capacity);
    }
  }

  has(id: number): boolean {
    return this.present.data[id] === 1;
  }

  /** Gives `id` the component. If it has it already, only the given values change. */
  add(id: number, values: Partial<Values<F>> = {}): void {
    const { name, fields, options } = this.component;
    for (const key in values)
      if (!Object.hasOwn(fields, key))
        throw new GridotError(`${name} has no field ${quote(key)}; ${suggest(key, Object.keys(fields))}`);
    const fresh = !this.has(id);
    const defaults = fresh ? options.defaults?.(values) : undefined;
    for (const column of this.columns) {
      let value: unknown = values[column.name];
      if (value === undefined && fresh) value = defaults?.[column.name] ?? column.field.initial;
      if (value !== undefined) column.assign(id, value);
    }
    this.present.write(id, 1);
  }

  remove(id: number): void {
    this.present.write(id, 0);
    for (const column of this.columns) column.clear(id);
  }

  /** An object whose properties are the entity's fields, live. */
  view(id: number): Values<F> {
    const serial = this.world.serialOf(id);
    let view = this.views[id];
    if (view?.$serial !== serial) view = this.views[id] = new this.View(this.world, serial, this.columns);
    return view as unknown as Values<F>;
  }

  values(id: number): Record<string, unknown> {
    return Object.fromEntries(this.columns.map((column) => [column.name, column.plain(id)]));
  }
}

type ViewClass = new (world: World, serial: number, columns: readonly Column[]) => FieldHolder;

const viewClasses = new WeakMap<Component, ViewClass>();

function viewClass(component: Component): ViewClass {
  const known = viewClasses.get(component);
  if (known) return known;
  const template = {};
  for (const [index, name] of Object.keys(component.fields).entries()) {
    if (name === "id") throw new GridotError(`${component.name} cannot have a field named "id"; rename it`);
    defineAccessor(template, name, index, component.fields[name]);
  }
  const fields = Object.getOwnPropertyDescriptors(template);
  // The fields are its only own enumerable properties, so that spreading it, its keys and its JSON give just those.
  class View implements FieldHolder {
    declare readonly $world: World;
    declare readonly $serial: number;
    declare readonly $columns: readonly Column[];

    constructor(world: World, serial: number, columns: readonly Column[]) {
      Object.defineProperty(this, "$world", { value: world });
      Object.defineProperty(this, "$serial", { value: serial });
      Object.defineProperty(this, "$columns", { value: columns });
      Object.preventExtensions(Object.defineProperties(this, fields));
    }

    get id(): number {
      return this.$world.exposeSerial(this.$serial);
    }
  }
  viewClasses.set(component, View);
  return View;
}
