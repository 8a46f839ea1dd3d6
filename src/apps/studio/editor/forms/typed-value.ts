// A field's value as a person types it, and back.

import type { Field } from "../../../../ecs/fields.ts";
import { isObject } from "../../../../scene/json/document.ts";

/** Between the cells of a grid's row. Cells have a comma of their own. */
const separatorOf = ({ of }: Field): string => (of?.type === "cell" ? ";" : ",");

/** What cannot be read stays text, for `fieldMistake` to refuse. */
export function readTyped(field: Field, text: string): unknown {
  const word = text.trim();
  switch (field.type) {
    case "text":
    case "ref":
    case "enum":
      return text;
    case "flag":
      return /^(1|true)$/i.test(word) || (/^(0|false|)$/i.test(word) ? false : text);
    case "cell": {
      const [, x, y] = /^(-?\d+)[\s,]+(-?\d+)$/.exec(word) ?? [];
      return x ? { x: Number(x), y: Number(y) } : word || null;
    }
    case "grid":
      return word
        .split("\n")
        .map((row) => row.split(separatorOf(field)).map((item) => readTyped(field.of as Field, item.trim())));
    default:
      return Number(word.replace(",", "."));
  }
}

export function typedForm(field: Field, value: unknown): string {
  if (field.type === "cell") return isObject(value) ? `${value.x}, ${value.y}` : "";
  if (field.type === "flag") return value ? "1" : "0";
  if (field.type !== "grid") return String(value ?? "");
  const rows: unknown[][] = Array.isArray(value) ? value : [];
  return rows
    .map((row) => row.map((item) => typedForm(field.of as Field, item)).join(`${separatorOf(field)} `))
    .join("\n");
}
