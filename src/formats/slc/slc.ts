import { XMLParser, XMLValidator } from "fast-xml-parser";
import { messageOf } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { printable } from "../../base/wording.ts";
import type { TextSpan } from "../text/heading.ts";
import { readSokobanRows } from "../text/sokoban-rows.ts";
import { assemble, type Details, type ParsedLevel, SIDE_LIMIT, type Source, type Span } from "../text/source.ts";

interface Element {
  text: string;
  attributes: Record<string, string | undefined>;
}

/** A tag: where it stands, and its name in lower case, with the "/" of a closing one. */
interface Tag extends Span {
  name: string;
}

/** No tag or row of a board within the limits is longer, even with every glyph written as an entity. */
const LONGEST_ELEMENT = 64 * LIMITS.boardSide;
const MARKUP = /<!--|<!\[CDATA\[|<(\/?(?:level|l|levelcollection|description))(?=[\s/>])/gi;

/**
 * Reads an SLC collection. Its tags are found by a scan and only single elements go to the XML parser, so that a
 * large file opens at once, every row has a place, and no entity that the file declares is ever expanded.
 */
export function readSlc(source: Source): (() => ParsedLevel)[] {
  const starts: Tag[] = [];
  const header: Tag[] = [];
  let rows = 0;
  for (const tag of tags(source, 0, source.text.length)) {
    if (tag.name === "level") [starts[starts.length], rows] = [tag, 0];
    else if (tag.name === "l" && ++rows > LIMITS.boardSide)
      throw source.error(`this board is past ${SIDE_LIMIT}`, tag.start);
    else if (starts.length === 0 && header.length < LIMITS.problems) header.push(tag);
  }
  if (starts.length === 0) throw source.error("this XML has no <Level>, so it is no SLC collection", source.start);

  const named = (name: string) => header.find((tag) => tag.name === name);
  const shared = (): Details => {
    const [collection, opening, closing] = ["levelcollection", "description", "/description"].map(named);
    const described = starts.length === 1 && opening && closing;
    return {
      author: collection && attributesOf(source, collection).copyright,
      notes: described ? parseElement(source, { start: opening.start, end: closing.end }).text.trim() : undefined,
    };
  };
  return starts.map((tag, index) => () => readLevel(source, tag, starts[index + 1]?.start, shared()));
}

function readLevel(source: Source, tag: Tag, end: number | undefined, shared: Details): ParsedLevel {
  const lines: TextSpan[] = [];
  let opening: Tag | undefined;
  let closing: Tag | undefined;
  for (const inner of tags(source, tag.end, end ?? source.text.length)) {
    if (opening && inner.name !== "/l") throw source.error("this <L> is never closed; add </L>", opening.start);
    if (inner.name === "/l") {
      if (!opening) throw source.error("this </L> has no <L> before it", inner.start);
      const { text } = parseElement(source, { start: opening.start, end: inner.end });
      lines.push({ text: text.trimEnd() || " ", start: opening.end, end: inner.start });
      opening = undefined;
    } else if (inner.name === "l") {
      if (source.text[inner.end - 2] === "/") lines.push({ text: " ", start: inner.start, end: inner.end });
      else opening = inner;
    }
    if (inner.name !== "/level") continue;
    closing = inner;
    break;
  }
  if (!closing) throw source.error("this <Level> is never closed; is the file cut short?", tag.start);
  if (lines.length === 0) throw source.error("this <Level> has no rows; put each in <L> and </L>", tag.start);

  const { id, copyright, width } = attributesOf(source, tag);
  const map = readSokobanRows(source, lines);
  if (Number(width) <= LIMITS.boardSide) map[0].glyphs = map[0].glyphs.padEnd(Number(width));
  const details = { title: id?.trim(), author: (copyright || shared.author)?.trim(), notes: shared.notes };
  return assemble(source, "slc", details, { map, tag, title: tag, whole: { start: tag.start, end: closing.end } });
}

function* tags(source: Source, start: number, end: number): Generator<Tag> {
  const { text } = source;
  for (let offset = start; ; ) {
    MARKUP.lastIndex = offset;
    const match = MARKUP.exec(text);
    if (!match || match.index >= end) return;
    const closer = match[0] === "<!--" ? "-->" : "]]>";
    const last = match[1] ? tagEnd(text, MARKUP.lastIndex) : text.indexOf(closer, MARKUP.lastIndex);
    if (last < 0) return;
    offset = last + 1;
    if (match[1]) yield { name: match[1].toLowerCase(), start: match.index, end: offset };
  }
}

/** The ">" that ends a tag. One in quotes does not, and a "<" shows that a quote was left open. */
function tagEnd(text: string, from: number): number {
  let quote = "";
  for (let at = from; at < text.length; at++) {
    const character = text[at];
    if (character === "<") return at - 1;
    if (character === quote) quote = "";
    else if (!quote && character === ">") return at;
    else if (!quote && (character === '"' || character === "'")) quote = character;
  }
  return -1;
}

function attributesOf(source: Source, tag: Tag): Element["attributes"] {
  return parseElement(source, tag, source.text.slice(tag.start, tag.end).replace(/\/?>$/, "/>")).attributes;
}

let parser: XMLParser | undefined;

function parseElement(source: Source, { start, end }: Span, xml = source.text.slice(start, end)): Element {
  if (xml.length > LONGEST_ELEMENT) throw source.error("this element is past the limit of its length", start);
  const plain = /^<l>([^<&]*)<\/l>$/i.exec(xml);
  if (plain) return { text: plain[1], attributes: {} };

  const broken = (cause: string) => source.error(`this is not valid XML: ${printable(cause.slice(0, 200))}`, start);
  const verdict = XMLValidator.validate(xml);
  if (verdict !== true) throw broken(verdict.err.msg);
  parser ??= new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    transformAttributeName: (name) => name.toLowerCase(),
    trimValues: false,
    parseTagValue: false,
    htmlEntities: true,
  });
  try {
    const [{ ":@": attributes = {}, ...named }] = parser.parse(xml);
    const children = Object.values<{ "#text"?: string }[]>(named).flat();
    return { text: children.map((child) => child["#text"] ?? "").join(""), attributes };
  } catch (error) {
    throw broken(messageOf(error));
  }
}
