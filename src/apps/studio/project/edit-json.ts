// Edits of JSON text that leave its comments, spacing and line endings as they are.
// jsonc-parser's `modify` would reformat the lines around an edit, and drop the comments beside a removed item.

import { applyEdits, type Edit, findNodeAtLocation, type Node as JsonNode, parseTree } from "jsonc-parser";
import { GridotError } from "../../../base/errors.ts";
import { isObject, type Path } from "../../../scene/json/document.ts";
import type { ValueEdit } from "./snapshot.ts";

const COMMENT = String.raw`//[^\r\n]*|/\*[^]*?\*/`;
const UP_TO_COMMA = new RegExp(String.raw`(?:\s|(?=(${COMMENT}))\1)*,`, "y");
const REST_OF_LINE = new RegExp(String.raw`(?:[ \t]|${COMMENT})*`, "y");

const endOf = ({ offset, length }: JsonNode): number => offset + length;
const insertion = (offset: number, content: string): Edit => ({ offset, length: 0, content });
const newlineOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";
const isRows = (value: unknown): value is string[] =>
  Array.isArray(value) && value.length > 0 && value.every((row) => typeof row === "string");

function find(text: string, path: Path): JsonNode | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, [...path]);
}

export function editJson(text: string, { path, value }: ValueEdit): string {
  const node = find(text, path);
  if (value === undefined) return node?.parent?.type === "property" ? remove(text, node.parent) : text;
  if (node?.children?.length && node.type === "array" && isRows(value)) return replaceRows(text, path, node, value);
  if (node) {
    const content = spell(value, text, indentOf(text, node.parent?.type === "property" ? node.parent : node));
    return applyEdits(text, [{ offset: node.offset, length: node.length, content }]);
  }
  const key = path.at(-1);
  const parent = find(text, path.slice(0, -1));
  if (typeof key !== "string") throw new GridotError(`the file has no ${path.join(".")} to change`);
  if (parent?.type !== "object") return editJson(text, { path: path.slice(0, -1), value: { [key]: value } });
  return append(text, parent, (indent) => `${JSON.stringify(key)}: ${spell(value, text, indent)}`);
}

/** The white space before a node that begins its line. */
function indentOf(text: string, { offset }: JsonNode): string | undefined {
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return /[\r\n]/.test(text[start - 1] ?? "") ? text.slice(start, offset) : undefined;
}

/** Rows stand one under another, unless their key shares its line. All else is short, and takes one line. */
function spell(value: unknown, text: string, indent?: string): string {
  if (isObject(value)) {
    const pairs = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}: ${spell(inner, text)}`);
    return `{ ${pairs.join(", ")} }`;
  }
  if (!isRows(value)) return JSON.stringify(value);
  const rows = value.map((row) => JSON.stringify(row));
  if (indent === undefined) return `[${rows.join(", ")}]`;
  const margin = newlineOf(text) + indent;
  const inner = margin + (/^[ \t]+(?=")/m.exec(text)?.[0] ?? "");
  return `[${inner}${rows.join(`,${inner}`)}${margin}]`;
}

function matchEnd(pattern: RegExp, text: string, offset: number): number | undefined {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** Adds to the end of an object or a list, in the manner of its last item, which keeps its remark. */
function append(text: string, parent: JsonNode, spellItem: (indent?: string) => string): string {
  const last = parent.children?.at(-1);
  if (!last) return applyEdits(text, [insertion(parent.offset + 1, ` ${spellItem()} `)]);
  const indent = indentOf(text, last);
  const item = spellItem(indent);
  if (indent === undefined) return applyEdits(text, [insertion(endOf(last), `, ${item}`)]);
  const afterComma = matchEnd(UP_TO_COMMA, text, endOf(last));
  const lineEnd = matchEnd(REST_OF_LINE, text, afterComma ?? endOf(last)) as number;
  const between = text.slice(endOf(last), lineEnd);
  const line = newlineOf(text) + indent + item;
  const content = afterComma ? `${between}${line},` : `,${between}${line}`;
  return applyEdits(text, [{ offset: endOf(last), length: between.length, content }]);
}

/** Removes an item with its comma, and with its line if nothing else stands there. */
function remove(text: string, item: JsonNode): string {
  const siblings = item.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(item) - 1];
  const ownComma = matchEnd(UP_TO_COMMA, text, endOf(item));
  const comma = ownComma ?? (previous && matchEnd(UP_TO_COMMA, text, endOf(previous)));
  const withoutComma = (start: number, end: number): string =>
    comma && comma > start && comma <= end
      ? text.slice(start, comma - 1) + text.slice(comma, end)
      : text.slice(start, end);
  const before = withoutComma(0, item.offset).replace(/(?<![ \t])[ \t]+$/, "");
  const after = withoutComma(endOf(item), text.length);
  const indent = indentOf(text, item);
  if (indent === undefined) return before + after;
  return before + (/^[ \t]*[\r\n]/.test(after) ? after.replace(/^[ \t]*(\r\n?|\n)/, "") : indent + after.trimStart());
}

/** Goes row by row, so that each remark stays beside its row. */
function replaceRows(text: string, path: Path, list: JsonNode, rows: string[]): string {
  const items = list.children ?? [];
  const shared = Math.min(items.length, rows.length);
  let head = 0;
  while (head < shared && items[head].value === rows[head]) head++;
  let tail = 0;
  while (head + tail < shared && items.at(-1 - tail)?.value === rows.at(-1 - tail)) tail++;
  const paired = shared - tail;
  const edits = items
    .slice(0, paired)
    .flatMap(({ offset, length, value }, y) =>
      value === rows[y] ? [] : { offset, length, content: JSON.stringify(rows[y]) },
    );
  let result = applyEdits(text, edits);
  for (let left = items.length - rows.length; left > 0; left--)
    result = remove(result, find(result, [...path, paired]) as JsonNode);
  const added = rows.slice(paired, rows.length - tail).map((row) => JSON.stringify(row));
  if (added.length === 0) return result;
  const separator = (indent?: string): string => (indent === undefined ? ", " : `,${newlineOf(text)}${indent}`);
  const next = find(result, [...path, paired]);
  if (!next) return append(result, find(result, path) as JsonNode, (indent) => added.join(separator(indent)));
  return applyEdits(result, [insertion(next.offset, [...added, ""].join(separator(indentOf(result, next))))]);
}
