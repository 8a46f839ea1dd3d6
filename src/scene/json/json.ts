import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";
import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { grouped, quote } from "../../base/wording.ts";
import type { Document, JsonObject } from "./document.ts";
import { JsonPlaces } from "./places.ts";

const OPTIONS = { allowTrailingComma: true };

const ADVICE: Record<string, string> = {
  InvalidSymbol: 'this is not JSON; put keys and text in straight double quotes (")',
  InvalidNumberFormat: "this number is malformed",
  PropertyNameExpected: "a key in double quotes is missing here",
  ValueExpected: "a value is missing here",
  ColonExpected: "a colon is missing after the key",
  CommaExpected: "a comma is missing before this",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "the file goes on after its last }; remove the rest",
  UnexpectedEndOfComment: "a comment has no closing */",
  UnexpectedEndOfString: "this text has no closing quote",
  InvalidEscapeCharacter: "a backslash in text must be written twice",
  InvalidCharacter: "text cannot hold a tab or a control character",
};

/** Advice for stray characters that come with JSON copied from a web page or a chat. */
function strayAdvice(text: string, offset: number): string | undefined {
  if (text.startsWith("```", offset)) return "this ``` line is Markdown, not JSON; remove it";
  if (!/^(?![ \t\r\n])[\p{Z}\p{Cc}\p{Cf}]/u.test(text.charAt(offset))) return undefined;
  const code = text.charCodeAt(offset).toString(16).toUpperCase().padStart(4, "0");
  return `an invisible character (U+${code}) stands here; replace it by a plain space`;
}

/** Values in a scene's file, and nodes once its instances are filled in. Checking more would exhaust the memory. */
export const MOST_VALUES = 500_000;

/** Reads JSON with comments and trailing commas. */
export function parseJson(text: string, file: string, mostValues = MOST_VALUES): Document {
  const places = new JsonPlaces(text, file);
  return { file, data: parseValue(text, places, mostValues), locate: (path) => places.locate(path) };
}

function parseValue(text: string, places: JsonPlaces, mostValues: number): unknown {
  const result: unknown[] = [];
  const open: (JsonObject | unknown[])[] = [result];
  let key = "";
  let values = 0;
  const fail = (message: string, offset: number): never => {
    throw new GridotError(message, places.at(offset));
  };
  const add = (value: unknown, offset: number): void => {
    if (++values > mostValues) fail(`past the limit of ${grouped(mostValues)} values in a JSON file`, offset);
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  };
  const begin = (container: JsonObject | unknown[], offset: number): void => {
    add(container, offset);
    if (open.push(container) > LIMITS.nesting + 1) fail(`nested past the limit of ${LIMITS.nesting} levels`, offset);
  };
  const visitor = {
    onObjectBegin: (offset: number) => begin({}, offset),
    onArrayBegin: (offset: number) => begin([], offset),
    onObjectEnd: () => void open.pop(),
    onArrayEnd: () => void open.pop(),
    onLiteralValue: add,
    onObjectProperty(name: string, offset: number) {
      if (name === "__proto__") fail('"__proto__" cannot be a key; choose another name', offset);
      if (Object.hasOwn(open[open.length - 1], name)) fail(`the key ${quote(name)} stands twice; remove one`, offset);
      key = name;
    },
    onError: (code: ParseErrorCode, offset: number) =>
      fail(strayAdvice(text, offset) ?? ADVICE[printParseErrorCode(code)] ?? "this is not valid JSON", offset),
  };
  visit(text, visitor, OPTIONS);
  return result[0];
}
