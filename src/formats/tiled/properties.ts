import type { Entry, Table } from "./entry.ts";

/** An entry's custom properties. One of a custom class is a table, and one that points to an object is its path. */
export function propertiesOf(entry: Entry, names: ReadonlyMap<number, string> = new Map()): Table {
  const read = (property: Entry): unknown => {
    const type = property.text("type");
    if (type === "int" || type === "float") return property.number("value", 0);
    if (type === "bool") return property.flag("value", false);
    if (type === "class") return property.raw("value") ?? propertiesOf(property, names);
    if (type !== "object") return property.raw("value") ?? "";
    const id = property.number("value", 0);
    if (id === 0 || names.size === 0) return undefined;
    if (!names.get(id)) throw property.error("this points to an object without a name; give that object one");
    return `../${names.get(id)}`;
  };
  const pairs = entry.list("properties").map((property) => [property.text("name").trim(), read(property)]);
  return Object.fromEntries(pairs.filter(([name, value]) => value !== undefined && name !== "__proto__"));
}
