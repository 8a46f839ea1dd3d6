// Tiled's XML, turned into the shape of its JSON, so that one reader serves both.

import { XMLParser, XMLValidator } from "fast-xml-parser";
import { GridotError, messageOf } from "../../base/errors.ts";
import { printable } from "../../base/wording.ts";
import { Source } from "../text/source.ts";
import { type Dict, isDict, type Parsed, type Path } from "./element.ts";

/** As the parser gives it: `{ name: children, ":@": attributes }`, or `{ "#text": … }`. */
type Node = Record<string | symbol, unknown>;

const LAYER_TYPES: Dict = { layer: "tilelayer", objectgroup: "objectgroup", imagelayer: "imagelayer", group: "group" };
/** The list that each of these elements joins. */
const LISTS: Dict = {
  tileset: "tilesets",
  tile: "tiles",
  object: "objects",
  chunk: "chunks",
  property: "properties",
  frame: "animation",
  item: "items",
  objecttype: "objecttypes",
};

export function parseXml(text: string, file: string): Parsed {
  // The parser counts its offsets after the same change.
  const source = new Source(text.replace(/\r\n?/g, "\n"), file);
  const starts = new WeakMap<object, number>();
  const position = XMLParser.getMetaDataSymbol() as symbol;

  function fill(element: Dict, node: Node, name: string): Dict {
    for (const child of node[name] as Node[]) {
      const [inner] = Object.keys(child);
      if (inner === "#text") addText(element, name, String(child[inner]));
      else if (inner === "polygon" || inner === "polyline") element[inner] = pointsOf(read(child, inner));
      else if (inner === "ellipse") element.ellipse = true;
      else if (inner === "properties" || inner === "animation") fill(element, child, inner);
      else if (inner === "data") fill(Object.assign(element, child[":@"]), child, inner);
      else if (Object.hasOwn(LAYER_TYPES, inner))
        join(element, "layers", Object.assign(read(child, inner), { type: LAYER_TYPES[inner] }));
      else if (Object.hasOwn(LISTS, inner)) join(element, LISTS[inner] as string, read(child, inner));
      else if (inner === "image" || inner === "tileoffset") element[inner] = read(child, inner);
    }
    return element;
  }

  function read(node: Node, name: string): Dict {
    const element = { ...(node[":@"] as Dict) };
    starts.set(element, (node[position] as { startIndex: number }).startIndex);
    return fill(element, node, name);
  }

  const root = parseNodes(source).find((node) => /^\w/.test(Object.keys(node)[0])) ?? { none: [] };
  const data = read(root, Object.keys(root)[0]);
  const locate = (path: Path) => {
    let [value, start]: [unknown, number] = [data, starts.get(data) ?? 0];
    for (const step of path) {
      value = (value as Dict | undefined)?.[step];
      if (isDict(value)) start = starts.get(value) ?? start;
    }
    return source.place(start);
  };
  return { data, locate };
}

/** A string of several lines stands between its property's tags, with all its spaces. Elsewhere they are only layout. */
function addText(element: Dict, tag: string, text: string): void {
  if (tag === "property" || tag === "item") {
    if (element.type !== "class" && element.type !== "list") element.value ??= text;
  } else if (text.trim() !== "") element.data = text.trim();
}

function pointsOf({ points }: Dict): Dict[] {
  const pairs = String(points ?? "").match(/\S+/g) ?? [];
  return pairs.map((pair) => pair.split(",")).map(([x, y]) => ({ x, y }));
}

function join(element: Dict, key: string, item: Dict): void {
  const list = element[key];
  if (Array.isArray(list)) list.push(item);
  else element[key] = [item];
}

function parseNodes(source: Source): Node[] {
  const { text, file } = source;
  const broken = (cause: string, line = 1, column?: number): GridotError =>
    new GridotError(`this is not valid XML: ${printable(cause.slice(0, 200))}`, { file, line, column });
  if (text.includes("<!ENTITY")) throw source.error("entities are not expanded; remove this", text.indexOf("<!ENTITY"));
  const verdict = XMLValidator.validate(text.trimStart());
  if (verdict !== true)
    throw broken(verdict.err.msg, verdict.err.line + (source.place(text.search(/\S/)).line ?? 1) - 1, verdict.err.col);
  try {
    return new XMLParser({
      preserveOrder: true,
      captureMetaData: true,
      ignoreAttributes: false,
      attributeNamePrefix: "",
      parseTagValue: false,
      trimValues: false,
      htmlEntities: true,
    }).parse(text);
  } catch (error) {
    throw broken(messageOf(error));
  }
}
