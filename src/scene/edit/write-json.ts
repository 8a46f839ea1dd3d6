// Writes new data into JSON text, and leaves its comments, spacing and line endings as they are.
// jsonc-parser's `modify` would reformat the lines around an edit, and drop the comments beside a removed item.

import { type Node as JsonNode, parseTree } from "jsonc-parser";
import { isObject } from "../json/document.ts";
import { commonEnds, isEqual, isRows, isRowsKey, keysOf, valueAt } from "./data.ts";

const COMMENT = String.raw`//[^\r\n]*|/\*[^]*?\*/`;
const COMMA = new RegExp(String.raw`^((?:\s|(?=(${COMMENT}))\2)*),`);
const REST_OF_LINE = new RegExp(String.raw`^(?:[ \t]*(?:${COMMENT}))*`);
/** A new value that is wider than this, in a file of many lines, gets several. */
const WIDEST = 100;

/** A key with its value, or an item of a list. The comments above it and beside it go where it goes. */
interface Member {
  readonly above: string;
  readonly body: string;
  readonly beside: string;
}

/** A member of the new data: an old one by its index, with its new text, or a new one. */
type Pick = { from: number; body: string } | { from?: undefined; spell(indent?: string): string };

const endOf = ({ offset, length }: JsonNode): number => offset + length;
const indentIn = (space: string): string | undefined => /[\r\n]([ \t]*)$/.exec(space)?.[1];
const hasComment = (space: string): boolean => space.trim() !== "";

/** `before` is the parsed `text`. Its ids match those in `after`. */
export function writeJson(text: string, before: unknown, after: unknown): string {
  const root = parseTree(text, [], { allowTrailingComma: true }) as JsonNode;
  return text.slice(0, root.offset) + new Writer(text).value(root, before, after, "", "") + text.slice(endOf(root));
}

class Writer {
  private readonly newline: string;
  private readonly step: string;

  constructor(private readonly text: string) {
    this.newline = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
    this.step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "";
  }

  /** `indent` is that of its line, if its key begins one. */
  value(node: JsonNode, before: unknown, after: unknown, key: string, indent?: string): string {
    if (isEqual(before, after)) return this.text.slice(node.offset, endOf(node));
    const children = node.children ?? [];
    const isBare = children.length === 0 && !hasComment(this.text.slice(node.offset + 1, endOf(node) - 1));
    if (!isBare && isObject(before) && isObject(after)) {
      const keys = children.map((property) => property.children?.[0].value as string);
      const kept = children.flatMap((property, from): Pick[] => {
        const [name, value] = [keys[from], property.children?.[1] as JsonNode];
        if (valueAt(after, [name]) === undefined) return [];
        const written = this.value(value, before[name], after[name], name, this.indentOf(property));
        return [{ from, body: this.text.slice(property.offset, value.offset) + written }];
      });
      const added = Object.keys(after).filter((name) => !keys.includes(name) && after[name] !== undefined);
      return this.join(node, [...kept, ...added.map((name) => this.newPair(name, after[name]))]);
    }
    if (isBare || !Array.isArray(before) || !Array.isArray(after)) return this.spell(after, key, indent);
    const origins =
      isRowsKey(key) && isRows(before) && isRows(after) ? rowOrigins(before, after) : originsOf(before, after);
    const picks = after.map((item, at): Pick => {
      const from = origins[at];
      if (from === undefined) return { spell: (margin) => this.spell(item, "", margin) };
      return { from, body: this.value(children[from], before[from], item, "", this.indentOf(children[from])) };
    });
    return this.join(node, picks);
  }

  private newPair(key: string, value: unknown): Pick {
    return { spell: (indent) => `${JSON.stringify(key)}: ${this.spell(value, key, indent)}` };
  }

  private indentOf({ offset }: JsonNode): string | undefined {
    let start = offset;
    while (/[ \t]/.test(this.text[start - 1])) start--;
    return indentIn(this.text.slice(start - 1, offset));
  }

  /**
   * Formats a value. Rows get a line each, as do the members of a value that contains rows, unless its key shares a
   * line.
   */
  private spell(value: unknown, key: string, indent?: string): string {
    if (typeof value !== "object" || value === null) return JSON.stringify(value);
    const isList = Array.isArray(value);
    const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
    const members = (margin?: string): string[] =>
      entries.map(([name, inner]) => (isList ? "" : `${JSON.stringify(name)}: `) + this.spell(inner, name, margin));
    const [open, close] = isList ? "[]" : "{}";
    const gap = isList || entries.length === 0 ? "" : " ";
    const line = open + gap + members().join(", ") + gap + close;
    if (indent === undefined || entries.length === 0) return line;
    const tall = members(indent + this.step);
    if (!isRowsKey(key) && line.length < WIDEST && !tall.join().includes(this.newline)) return line;
    const margin = this.newline + indent + this.step;
    return open + margin + tall.join(`,${margin}`) + this.newline + indent + close;
  }

  /** An object or a list as its members, what follows the last, and whether that has a comma. */
  private split(node: JsonNode): { members: Member[]; opening: string; closing: string; endsInComma: boolean } {
    const children = node.children ?? [];
    const starts = [node.offset + 1, ...children.map(endOf)];
    const gaps = starts.map((start, at) => this.text.slice(start, children[at]?.offset ?? endOf(node) - 1));
    const parts = gaps.map((gap) => {
      const bare = gap.replace(COMMA, "$1");
      const [beside] = /[\r\n]/.test(bare) ? (REST_OF_LINE.exec(bare) as string[]) : [""];
      return { beside, rest: bare.slice(beside.length) };
    });
    const members = children.map((child, at) => ({
      above: parts[at].rest,
      body: this.text.slice(child.offset, endOf(child)),
      beside: parts[at + 1].beside,
    }));
    const last = children.length;
    return { members, opening: parts[0].beside, closing: parts[last].rest, endsInComma: COMMA.test(gaps[last]) };
  }

  private join(node: JsonNode, picks: readonly Pick[]): string {
    const { text, newline } = this;
    const children = node.children ?? [];
    if (picks.length === children.length && picks.every(({ from }, at) => from === at)) {
      const starts = [node.offset, ...children.map(endOf)];
      const gapBefore = (at: number): string => text.slice(starts[at], children[at]?.offset ?? endOf(node));
      return (
        picks.map((pick, at) => gapBefore(at) + ("body" in pick ? pick.body : "")).join("") + gapBefore(picks.length)
      );
    }
    const { members, opening, closing, endsInComma } = this.split(node);
    const indent = members.map(({ above }) => indentIn(above)).findLast((found) => found !== undefined);
    const usual = indent === undefined ? " " : newline + indent;
    let result = text[node.offset] + opening;
    let remark = opening;
    const add = (space: string): void => {
      // Anything after a `//` comment must go on a new line.
      result += /\/\/[^\r\n]*$/.test(remark) && !/^[ \t]*[\r\n]/.test(space) ? newline + space : space;
      remark = space;
    };
    const taken = new Set(picks.map(({ from }) => from));
    let passed = 0;
    // The comments of a removed member stay: one may be a heading for those that follow.
    const keepComments = (until: number): void => {
      for (; passed < until; passed++) {
        const { above, beside } = members[passed];
        if (taken.has(passed)) continue;
        if (hasComment(above)) add(above.trimEnd());
        if (beside) add(usual + beside.trim());
      }
    };
    for (const [at, pick] of picks.entries()) {
      const member = members[pick.from ?? -1];
      keepComments(pick.from ?? 0);
      // The space after the opening bracket belongs to that place, not to the member.
      const first = members[0]?.above ?? " ";
      const keepsSpace = member && (hasComment(member.above) || (at === 0) === (pick.from === 0));
      add(keepsSpace ? member.above : at > 0 || hasComment(first) ? usual : first);
      result += ("body" in pick ? pick.body : pick.spell(indent)) + (at < picks.length - 1 || endsInComma ? "," : "");
      remark = "";
      add(member?.beside ?? "");
    }
    keepComments(members.length);
    add(closing);
    return result + text[endOf(node) - 1];
  }
}

function originsOf(before: readonly unknown[], after: readonly unknown[]): (number | undefined)[] {
  const places = new Map(keysOf(before).map((key, at) => [key, at]));
  const origins = keysOf(after).map((key) => places.get(key));
  // A value that was replaced keeps the comments of its place.
  const taken = new Set(origins);
  const isFree = (at: number): boolean => at < before.length && !taken.has(at) && !isObject(before[at]);
  return origins.map((from, at) => from ?? (isFree(at) ? at : undefined));
}

/** Matches rows by their index among the unchanged ones, so that a comment stays beside its row. */
function rowOrigins(before: string[], after: string[]): (number | undefined)[] {
  const { tail } = commonEnds(before, after);
  const paired = Math.min(before.length, after.length) - tail;
  return after.map((_, y) =>
    y < paired ? y : y >= after.length - tail ? y + before.length - after.length : undefined,
  );
}
