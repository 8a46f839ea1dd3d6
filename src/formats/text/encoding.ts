import { GridotError, type Problem } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { Source } from "./source.ts";

/** The replacement character, which stands for bytes that cannot be decoded. */
export const UNREADABLE = "\ufffd";
export const NOT_UTF8 = "this text is not UTF-8, so some of its letters cannot be read; save the file as UTF-8";

const DECLARATION = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']*)/i;
const DECLARATION_BYTES = 200;

/** The encoding that an XML file declares, and otherwise UTF-8. */
export function encodingOf(bytes: Uint8Array): string {
  const declared = DECLARATION.exec(String.fromCharCode(...bytes.subarray(0, DECLARATION_BYTES)))?.[1];
  // A declaration that reads as ASCII is not in UTF-16, whatever it says; .NET writes such files.
  return declared === undefined || /^utf-?(8|16)/i.test(declared) ? "utf-8" : declared;
}

/** A file's text, without its BOM. Bytes that cannot be decoded become UNREADABLE. */
export function decodeText(bytes: Uint8Array, file: string): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding).decode(bytes);
  } catch {
    throw new GridotError(`the encoding ${quote(encoding)} is unknown; save the file as UTF-8`, { file, line: 1 });
  }
}

/** The complaint about the unreadable letter at `offset`. */
export const unreadableAt = (text: string, file: string, offset: number): Problem =>
  new Source(text, file).problem(NOT_UTF8, offset);
